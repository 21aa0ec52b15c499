//! The variables, and the fields of places, edges, corridors and segments, but for the [`common`](super::common) ones.

use minijinja::Value;

use super::{Datum, Thing, Variables};
use crate::game::Board;
use crate::maze::{Direction, Point, Tile};

pub(in crate::encoding) const VARIABLES: &[&str] = &[
    "name",
    "drawing",
    "width",
    "height",
    "pacman",
    "heading",
    "tiles",
    "walls",
    "columns",
    "rows",
    "edges",
    "pills",
    "power_pills",
    "junctions",
    "corridors",
    "stops",
    "segments",
    "ghosts",
    "fright_ticks",
    "fright_length",
    "level_ticks",
    "tick_limit",
    "attempt",
    "horizon",
    "moments",
    "trail",
    "legs",
    "ghost_points",
    "ghosts_eaten",
];
pub(super) const PLACE_FIELDS: &[&str] = &[
    "name",
    "x",
    "y",
    "column",
    "row",
    "pill",
    "power_pill",
    "junction",
    "neighbours",
    "up",
    "left",
    "down",
    "right",
    "distance",
    "path",
    "to_pill",
    "to_power_pill",
];
pub(super) const EDGE_FIELDS: &[&str] = &["name", "from", "to", "direction", "tunnel"];
pub(super) const PASSAGE_FIELDS: &[&str] = &["name", "from", "to", "length", "tiles", "pills"];

const TRAIL_MOVES: usize = 40;

impl Variables {
    pub(super) fn board_field(&self, field: &str) -> Option<Datum> {
        let scene = &self.scene;
        let board = scene.board();
        let Board { maze, state, .. } = board;
        if let "trail" | "drawing" | "junctions" | "stops" | "walls" = field {
            self.spend_on_tiles()?;
        }
        Some(match field {
            "name" => scene.problem_name().into(),
            "drawing" => scene.drawing().into(),
            "width" => maze.width().into(),
            "height" => maze.height().into(),
            "pacman" => self.tile(state.pacman()),
            "heading" => state.heading().map(Direction::name).into(),
            "tiles" => self.tiles(maze.tiles()),
            "walls" => self.list(
                maze.points()
                    .filter(|&point| self.floor(point).is_none())
                    .map(Thing::Place),
            ),
            "columns" => self.list((0..maze.width() as u16).map(Thing::Column)),
            "rows" => self.list((0..maze.height() as u16).map(Thing::Row)),
            "edges" => self.list(maze.tiles().flat_map(|tile| {
                scene
                    .neighbours(tile)
                    .map(move |(way, _)| Thing::Edge(tile, way))
            })),
            "pills" => self.tiles(board.goal_pills()),
            "power_pills" => self.tiles(board.power_pills()),
            "junctions" => self.tiles(maze.tiles().filter(|&tile| maze.is_node(tile))),
            "corridors" => self.list((0..maze.corridors().len()).map(Thing::Corridor)),
            "stops" => self.tiles(scene.stops().iter().copied()),
            "segments" => self.list((0..scene.segments().len()).map(Thing::Segment)),
            "ghosts" => self.list(scene.ghosts().map(Thing::Ghost)),
            "fright_ticks" => state.fright_ticks().into(),
            "fright_length" => board.world.rules().fright_ticks.into(),
            "attempt" => scene.request.attempt.into(),
            "level_ticks" => state.level_ticks().into(),
            "tick_limit" => board.tick_limit().into(),
            "horizon" => scene.mapping.horizon.into(),
            "moments" => self.list((0..scene.forecast().moments.len()).map(Thing::Moment)),
            "legs" => self.list((1..scene.legs().len()).map(Thing::Leg)),
            "ghost_points" => {
                let points = &board.world.rules().mechanics().points;
                let earlier = 0..scene.ghosts().count();
                Value::from_iter(earlier.map(|earlier| points.ghost(earlier))).into()
            }
            "ghosts_eaten" => state.ghost_streak().into(),
            "trail" => self.tiles(scene.trail(TRAIL_MOVES)),
            _ => return None,
        })
    }

    /// The tile at `point`, if Pac-Man can go there.
    #[inline]
    pub(super) fn floor(&self, point: Point) -> Option<Tile> {
        let maze = self.scene.board().maze;
        maze.tile_at(point).filter(|&tile| maze.is_reachable(tile))
    }

    pub(super) fn place_field(&self, point: Point, field: &str) -> Option<Datum> {
        let board = self.scene.board();
        let tile = self.floor(point);
        let neighbours = || {
            tile.into_iter()
                .flat_map(|tile| self.scene.neighbours(tile))
        };
        Some(match field {
            "x" => point.x.into(),
            "y" => point.y.into(),
            "column" => Datum::Thing(Thing::Column(point.x)),
            "row" => Datum::Thing(Thing::Row(point.y)),
            "junction" => tile.is_some_and(|tile| board.maze.is_node(tile)).into(),
            "neighbours" => self.tiles(neighbours().map(|(_, next)| next)),
            "up" | "left" | "down" | "right" => neighbours()
                .find(|(way, _)| way.name() == field)
                .map_or(Value::from(()).into(), |(_, next)| self.tile(next)),
            "distance" => tile.map(|tile| self.scene.distance(tile)).into(),
            "to_pill" => tile.and_then(|tile| self.scene.to_pill(tile)).into(),
            "to_power_pill" => tile.and_then(|tile| self.scene.to_power_pill(tile)).into(),
            "path" => {
                self.spend_on_tiles()?;
                self.tiles(tile.map(|tile| self.scene.path(tile)).unwrap_or_default())
            }
            _ => return None,
        })
    }

    pub(super) fn edge_field(
        &self,
        from: Tile,
        direction: Direction,
        field: &str,
    ) -> Option<Datum> {
        let maze = self.scene.board().maze;
        let to = maze.step(from, direction);
        Some(match field {
            "direction" => direction.name().into(),
            "tunnel" => (maze.point(from).manhattan(maze.point(to)) > 1).into(),
            _ => return None,
        })
    }

    pub(super) fn passage_field(&self, tiles: &[Tile], field: &str) -> Option<Datum> {
        let inside = tiles[1..tiles.len() - 1].iter().copied();
        (field == "tiles").then(|| self.tiles(inside))
    }
}
