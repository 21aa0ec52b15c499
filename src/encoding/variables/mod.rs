//! What a problem template sees. `docs/encodings.md` describes each variable and field.

mod ahead;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use minijinja::value::{Object, ObjectRepr};
use minijinja::{Error, ErrorKind, Value};

use super::mapping::Named;
use super::scene::{CORRIDOR_PREFIX, FIRST_LEG, LEG_PREFIX, SEGMENT_PREFIX, Scene};
use crate::diagnostic::Diagnostic;
use crate::game::{Board, Personality};
use crate::maze::{Direction, Point, Tile};

pub(super) const VARIABLES: &[&str] = &[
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
const PLACE_FIELDS: &[&str] = &[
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

/// Fields that may look at every tile to give a short answer, and how many tiles count as a step.
const WHOLE_MAZE_FIELDS: [&str; 6] = ["path", "trail", "drawing", "junctions", "stops", "walls"];
const TILES_PER_STEP: usize = 4;

const TRAIL_MOVES: usize = 40;

#[derive(Clone, Copy, Debug)]
enum Thing {
    Board,
    /// A tile or a wall.
    Place(Point),
    Column(u16),
    Row(u16),
    Edge(Tile, Direction),
    Corridor(usize),
    Segment(usize),
    Ghost(usize),
    Moment(usize),
    Leg(usize),
    /// A ghost that is still frightened at the end of a leg.
    Prey {
        leg: usize,
        ghost: usize,
    },
}

/// What one run of a template sees.
#[derive(Debug)]
pub(super) struct Variables {
    scene: Arc<Scene>,
    /// The steps left for making lists and paths, which the engine's own fuel does not pay for.
    allowance: AtomicI64,
}

impl Variables {
    pub fn new(scene: Arc<Scene>, allowance: u64) -> Arc<Self> {
        Arc::new(Self {
            scene,
            allowance: AtomicI64::new(allowance as i64),
        })
    }

    /// The value whose fields are the variables.
    pub fn root(self: &Arc<Self>) -> Value {
        Value::from_object(View {
            variables: self.clone(),
            thing: Thing::Board,
        })
    }

    pub fn is_spent(&self) -> bool {
        self.allowance.load(Ordering::Relaxed) < 0
    }

    fn spend(&self, steps: usize) {
        self.allowance.fetch_sub(steps as i64, Ordering::Relaxed);
    }
}

/// Prints as its PDDL name.
#[derive(Debug)]
struct View {
    variables: Arc<Variables>,
    thing: Thing,
}

impl View {
    fn scene(&self) -> &Scene {
        &self.variables.scene
    }

    fn view(&self, thing: Thing) -> Value {
        self.variables.spend(1);
        Value::from_object(Self {
            variables: self.variables.clone(),
            thing,
        })
    }

    fn list(&self, things: impl Iterator<Item = Thing>) -> Value {
        things.map(|thing| self.view(thing)).collect()
    }

    fn tile(&self, tile: Tile) -> Value {
        self.view(Thing::Place(self.scene().board().maze.point(tile)))
    }

    fn tiles(&self, tiles: impl IntoIterator<Item = Tile>) -> Value {
        tiles.into_iter().map(|tile| self.tile(tile)).collect()
    }

    fn board_field(&self, field: &str) -> Option<Value> {
        let scene = self.scene();
        let board = scene.board();
        let Board { maze, state, .. } = board;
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
            "stops" => self.tiles(scene.stops()),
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
                (0..scene.ghosts().count())
                    .map(|earlier| points.ghost(earlier))
                    .collect()
            }
            "ghosts_eaten" => state.ghost_streak().into(),
            "trail" => self.tiles(scene.trail(TRAIL_MOVES)),
            _ => return None,
        })
    }

    /// The tile at `point`, if Pac-Man can go there.
    fn floor(&self, point: Point) -> Option<Tile> {
        let maze = self.scene().board().maze;
        maze.tile_at(point).filter(|&tile| maze.is_reachable(tile))
    }

    fn place_field(&self, point: Point, field: &str) -> Option<Value> {
        let board = self.scene().board();
        let tile = self.floor(point);
        let neighbours = || {
            tile.into_iter()
                .flat_map(|tile| self.scene().neighbours(tile))
        };
        Some(match field {
            "x" => point.x.into(),
            "y" => point.y.into(),
            "column" => self.view(Thing::Column(point.x)),
            "row" => self.view(Thing::Row(point.y)),
            "pill" => tile.is_some_and(|tile| board.is_goal_pill(tile)).into(),
            "power_pill" => tile.is_some_and(|tile| board.has_power_pill(tile)).into(),
            "junction" => tile.is_some_and(|tile| board.maze.is_node(tile)).into(),
            "neighbours" => self.tiles(neighbours().map(|(_, next)| next)),
            "up" | "left" | "down" | "right" => neighbours()
                .find(|(way, _)| way.name() == field)
                .map(|(_, next)| self.tile(next))
                .into(),
            "distance" => tile.map(|tile| self.scene().distance(tile)).into(),
            "to_pill" => tile.and_then(|tile| self.scene().to_pill(tile)).into(),
            "to_power_pill" => tile
                .and_then(|tile| self.scene().to_power_pill(tile))
                .into(),
            "path" => self.tiles(tile.map(|tile| self.scene().path(tile)).unwrap_or_default()),
            _ => return None,
        })
    }

    fn edge_field(&self, from: Tile, direction: Direction, field: &str) -> Option<Value> {
        let maze = self.scene().board().maze;
        let to = maze.step(from, direction);
        Some(match field {
            "from" => self.tile(from),
            "to" => self.tile(to),
            "direction" => direction.name().into(),
            "tunnel" => (maze.point(from).manhattan(maze.point(to)) > 1).into(),
            _ => return None,
        })
    }

    fn passage_field(&self, tiles: &[Tile], field: &str) -> Option<Value> {
        let length = tiles.len() - 1;
        let inside = tiles[1..length].iter().copied();
        Some(match field {
            "from" => self.tile(tiles[0]),
            "to" => self.tile(tiles[length]),
            "length" => length.into(),
            "tiles" => self.tiles(inside),
            "pills" => inside
                .filter(|&tile| self.scene().board().is_goal_pill(tile))
                .count()
                .into(),
            _ => return None,
        })
    }

    fn fields(&self) -> &'static [&'static str] {
        match self.thing {
            Thing::Board => VARIABLES,
            Thing::Place(_) => PLACE_FIELDS,
            Thing::Column(_) | Thing::Row(_) => &["name", "index"],
            Thing::Edge(..) => &["name", "from", "to", "direction", "tunnel"],
            Thing::Corridor(_) | Thing::Segment(_) => {
                &["name", "from", "to", "length", "tiles", "pills"]
            }
            Thing::Ghost(_) => ahead::GHOST_FIELDS,
            Thing::Moment(_) => ahead::MOMENT_FIELDS,
            Thing::Leg(_) => ahead::LEG_FIELDS,
            Thing::Prey { .. } => ahead::PREY_FIELDS,
        }
    }
}

impl Object for View {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, field: &str) -> Option<Value> {
        if WHOLE_MAZE_FIELDS.contains(&field) {
            self.variables
                .spend(self.scene().board().maze.tile_count() / TILES_PER_STEP);
        }
        if self.variables.is_spent() {
            return Some(Error::from(ErrorKind::OutOfFuel).into());
        }
        let value = match self.thing {
            // The engine asks the board first for its own functions, such as `range`.
            Thing::Board => return self.board_field(field),
            _ if field == "name" => Some(self.to_string().into()),
            Thing::Place(point) => self.place_field(point, field),
            Thing::Column(index) | Thing::Row(index) => (field == "index").then(|| index.into()),
            Thing::Edge(from, direction) => self.edge_field(from, direction, field),
            Thing::Corridor(index) => {
                self.passage_field(&self.scene().board().maze.corridors()[index].tiles, field)
            }
            Thing::Segment(index) => self.passage_field(self.scene().segment_tiles(index), field),
            Thing::Ghost(index) => self.ghost_field(index, field),
            Thing::Leg(index) => self.leg_field(index, field),
            Thing::Prey { leg, ghost } => self.prey_field(leg, ghost, field),
            Thing::Moment(index) => {
                self.moment_field(&self.scene().forecast().moments[index], field)
            }
        };
        // An undefined value would pass through filters such as `selectattr` unnoticed.
        value.or_else(|| {
            let cause = Diagnostic::unknown("field", field, self.fields().iter().copied());
            Some(Error::new(ErrorKind::UndefinedError, cause.to_string()).into())
        })
    }

    fn custom_cmp(
        self: &Arc<Self>,
        other: &minijinja::value::DynObject,
    ) -> Option<std::cmp::Ordering> {
        let other = other.downcast_ref::<Self>()?;
        Some(match (self.thing, other.thing) {
            (Thing::Place(one), Thing::Place(other)) => (one.y, one.x).cmp(&(other.y, other.x)),
            _ => self.to_string().cmp(&other.to_string()),
        })
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&**self, out)
    }
}

impl fmt::Display for View {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |named: Named, point, out: &mut fmt::Formatter| {
            self.scene().mapping.names[named as usize].write(point, out)
        };
        match self.thing {
            Thing::Board => out.write_str(&self.scene().problem_name()),
            Thing::Place(point) => name(Named::Tile, point, out),
            Thing::Column(x) => name(Named::Column, Point { x, y: 0 }, out),
            Thing::Row(y) => name(Named::Row, Point { x: 0, y }, out),
            Thing::Edge(from, direction) => {
                name(Named::Tile, self.scene().board().maze.point(from), out)?;
                write!(out, "-{}", direction.name())
            }
            Thing::Moment(index) => write!(out, "moment{index}"),
            Thing::Corridor(index) => write!(out, "{CORRIDOR_PREFIX}{index}"),
            Thing::Segment(index) => write!(out, "{SEGMENT_PREFIX}{index}"),
            Thing::Leg(0) => out.write_str(FIRST_LEG),
            Thing::Leg(index) => write!(out, "{LEG_PREFIX}{index}"),
            Thing::Ghost(ghost) | Thing::Prey { ghost, .. } => {
                out.write_str(Personality::of(ghost).name())?;
                match ghost / Personality::ALL.len() {
                    0 => Ok(()),
                    round => write!(out, "{}", round + 1),
                }
            }
        }
    }
}
