//! What a problem template sees. `docs/templates.md` describes each variable and field.

mod ahead;
mod common;
mod maze;
mod objects;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use minijinja::Value;

use super::mapping::Named;
use super::scene::{CORRIDOR_PREFIX, FIRST_LEG, LEG_PREFIX, SEGMENT_PREFIX, Scene};
use super::text::Text;
use crate::game::Personality;
use crate::maze::{Direction, Point, Tile};
pub(super) use common::{CommonField, Small};
pub(super) use maze::VARIABLES;

/// So many tiles count as a step, in a field that may look at every tile to give a short answer.
const TILES_PER_STEP: usize = 4;
/// Room for a name and its padding.
const USUAL_NAME_BYTES: usize = 32;

/// Something that has fields, and prints as its PDDL name.
#[derive(Clone, Copy, Debug)]
pub(super) enum Thing {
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

impl Thing {
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Board => VARIABLES,
            Self::Place(_) => maze::PLACE_FIELDS,
            Self::Column(_) | Self::Row(_) => &["name", "index"],
            Self::Edge(..) => maze::EDGE_FIELDS,
            Self::Corridor(_) | Self::Segment(_) => maze::PASSAGE_FIELDS,
            Self::Ghost(_) => ahead::GHOST_FIELDS,
            Self::Moment(_) => ahead::MOMENT_FIELDS,
            Self::Leg(_) => ahead::LEG_FIELDS,
            Self::Prey { .. } => ahead::PREY_FIELDS,
        }
    }
}

/// The value of a variable or a field.
#[derive(Clone, Debug)]
pub(super) enum Datum {
    Thing(Thing),
    List(Arc<[Thing]>),
    Other(Value),
}

impl Datum {
    #[inline]
    pub fn thing(&self) -> Option<Thing> {
        match *self {
            Self::Thing(thing) => Some(thing),
            _ => None,
        }
    }
}

impl<T: Into<Value>> From<T> for Datum {
    fn from(value: T) -> Self {
        Self::Other(value.into())
    }
}

/// What one run of a template sees.
#[derive(Debug)]
pub(super) struct Variables {
    scene: Arc<Scene>,
    /// The steps left for making lists, paths and plain text, which the engine's own fuel does not pay for.
    allowance: AtomicI64,
    /// The most that the problem may take.
    pub most_bytes: usize,
}

impl Variables {
    pub fn new(scene: Arc<Scene>, allowance: u64, most_bytes: usize) -> Arc<Self> {
        Arc::new(Self {
            scene,
            allowance: AtomicI64::new(allowance as i64),
            most_bytes,
        })
    }

    pub fn is_spent(&self) -> bool {
        self.allowance.load(Ordering::Relaxed) < 0
    }

    pub fn spend(&self, steps: usize) {
        // Only one thread runs a template, so this need not be one locked operation.
        let left = self.allowance.load(Ordering::Relaxed) - steps as i64;
        self.allowance.store(left, Ordering::Relaxed);
    }

    fn list(&self, things: impl Iterator<Item = Thing>) -> Datum {
        let things: Arc<[Thing]> = things.collect();
        self.spend(things.len());
        Datum::List(things)
    }

    #[inline]
    pub fn place(&self, tile: Tile) -> Thing {
        Thing::Place(self.scene.board().maze.point(tile))
    }

    #[inline]
    fn tile(&self, tile: Tile) -> Datum {
        Datum::Thing(self.place(tile))
    }

    fn tiles(&self, tiles: impl IntoIterator<Item = Tile>) -> Datum {
        self.list(tiles.into_iter().map(|tile| self.place(tile)))
    }

    /// Pays for a field that may look at every tile. `None` if the allowance is then spent.
    fn spend_on_tiles(&self) -> Option<()> {
        self.spend(self.scene.board().maze.tile_count() / TILES_PER_STEP);
        (!self.is_spent()).then_some(())
    }

    /// `None` if the thing has no such field, or the allowance is spent.
    pub fn field(self: &Arc<Self>, thing: Thing, field: &str) -> Option<Datum> {
        let scene = &*self.scene;
        if self.is_spent() {
            return None;
        }
        if let Ok(field) = field.parse()
            && let Some(small) = self.common_field(&thing, field)
        {
            return Some(self.widen(small));
        }
        match thing {
            Thing::Board => self.board_field(field),
            _ if field == "name" => Some(self.name(thing).into()),
            Thing::Place(point) => self.place_field(point, field),
            Thing::Column(index) | Thing::Row(index) => (field == "index").then(|| index.into()),
            Thing::Edge(from, direction) => self.edge_field(from, direction, field),
            Thing::Corridor(index) => {
                self.passage_field(&scene.board().maze.corridors()[index].tiles, field)
            }
            Thing::Segment(index) => self.passage_field(scene.segment_tiles(index), field),
            Thing::Ghost(index) => self.ghost_field(index, field),
            Thing::Leg(index) => self.leg_field(index, field),
            Thing::Prey { leg, ghost } => self.prey_field(leg, ghost, field),
            Thing::Moment(index) => self.moment_field(&scene.forecast().moments[index], field),
        }
    }

    fn name(&self, thing: Thing) -> String {
        let mut name = Text::with_capacity(USUAL_NAME_BYTES);
        self.write_name(&thing, &mut name);
        name.into_string()
    }

    #[inline(always)]
    pub fn write_name(&self, thing: &Thing, out: &mut Text) {
        // Most of a problem is names of these two kinds, so the rest are kept out of line.
        match *thing {
            Thing::Place(point) => self.scene.mapping.names[Named::Tile as usize].write(point, out),
            Thing::Segment(index) => write_numbered(SEGMENT_PREFIX, index, out),
            _ => self.write_any_name(*thing, out),
        }
    }

    #[inline(never)]
    fn write_any_name(&self, thing: Thing, out: &mut Text) {
        let names = |named: Named| &self.scene.mapping.names[named as usize];
        match thing {
            Thing::Board => out.push_str(&self.scene.problem_name()),
            Thing::Place(point) => names(Named::Tile).write(point, out),
            Thing::Column(x) => names(Named::Column).write(Point { x, y: 0 }, out),
            Thing::Row(y) => names(Named::Row).write(Point { x: 0, y }, out),
            Thing::Edge(from, direction) => {
                names(Named::Tile).write(self.scene.board().maze.point(from), out);
                out.push_str("-");
                out.push_str(direction.name());
            }
            Thing::Moment(index) => write_numbered("moment", index, out),
            Thing::Corridor(index) => write_numbered(CORRIDOR_PREFIX, index, out),
            Thing::Segment(index) => write_numbered(SEGMENT_PREFIX, index, out),
            Thing::Leg(0) => out.push_str(FIRST_LEG),
            Thing::Leg(index) => write_numbered(LEG_PREFIX, index, out),
            Thing::Ghost(ghost) | Thing::Prey { ghost, .. } => {
                let name = Personality::of(ghost).name();
                match ghost / Personality::ALL.len() {
                    0 => out.push_str(name),
                    round => write_numbered(name, round + 1, out),
                }
            }
        }
    }
}

#[inline(always)]
fn write_numbered(prefix: &str, number: usize, out: &mut Text) {
    out.push_str(prefix);
    out.push_number(number);
}
