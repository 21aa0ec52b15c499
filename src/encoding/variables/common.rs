//! The few fields of which most of a problem is made. Their names are looked up once, and their values fit into
//! a register, so a loop over them is quick.

use super::{Datum, Thing, Variables};
use crate::maze::Tile;

#[derive(Clone, Copy, Debug, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(in crate::encoding) enum CommonField {
    From,
    To,
    Length,
    Pills,
    Pill,
    PowerPill,
}

#[derive(Clone, Copy)]
pub(in crate::encoding) enum Small {
    Tile(Tile),
    Count(u32),
    Flag(bool),
}

impl Variables {
    /// `None` unless the thing is a place, an edge, a corridor or a segment that has this field.
    #[inline(always)]
    pub fn common_field(&self, thing: &Thing, field: CommonField) -> Option<Small> {
        let board = self.scene.board();
        let tiles = match (thing, field) {
            (&Thing::Segment(index), _) => self.scene.segment_tiles(index),
            (&Thing::Corridor(index), _) => &board.maze.corridors()[index].tiles,
            (&Thing::Edge(from, _), CommonField::From) => return Some(Small::Tile(from)),
            (&Thing::Edge(from, way), CommonField::To) => {
                return Some(Small::Tile(board.maze.step(from, way)));
            }
            (&Thing::Place(point), CommonField::Pill) => {
                let has_pill = |tile| board.is_goal_pill(tile);
                return Some(Small::Flag(self.floor(point).is_some_and(has_pill)));
            }
            (&Thing::Place(point), CommonField::PowerPill) => {
                let has_pill = |tile| board.has_power_pill(tile);
                return Some(Small::Flag(self.floor(point).is_some_and(has_pill)));
            }
            _ => return None,
        };
        let length = tiles.len() - 1;
        match field {
            CommonField::From => Some(Small::Tile(tiles[0])),
            CommonField::To => Some(Small::Tile(tiles[length])),
            CommonField::Length => Some(Small::Count(length as u32)),
            CommonField::Pills => {
                let pills = tiles[1..length]
                    .iter()
                    .filter(|&&tile| board.is_goal_pill(tile));
                Some(Small::Count(pills.count() as u32))
            }
            CommonField::Pill | CommonField::PowerPill => None,
        }
    }

    pub(super) fn widen(&self, small: Small) -> Datum {
        match small {
            Small::Tile(tile) => self.tile(tile),
            Small::Count(count) => count.into(),
            Small::Flag(holds) => holds.into(),
        }
    }
}
