//! The fields that look ahead: those of ghosts, moments, legs and prey.

use std::sync::Arc;

use minijinja::Value;

use super::{Datum, Thing, Variables};
use crate::encoding::forecast::Moment;
use crate::maze::Direction;

pub(super) const GHOST_FIELDS: &[&str] = &[
    "name",
    "tile",
    "heading",
    "edible",
    "dangerous",
    "nest_ticks",
    "predicted",
];
pub(super) const MOMENT_FIELDS: &[&str] = &["name", "tile", "time", "sure_until", "room"];
pub(super) const LEG_FIELDS: &[&str] = &[
    "name",
    "previous",
    "tile",
    "time",
    "ticks",
    "waits",
    "pills",
    "power_pill",
    "pills_left",
    "power_pills_left",
    "catches",
    "risk",
    "closeness",
    "pressure",
    "cut_off",
    "last",
    "clears",
    "goes_on",
    "fright_ticks",
    "prey",
];
pub(super) const PREY_FIELDS: &[&str] = &["name", "tile", "distance"];

impl Variables {
    pub(super) fn ghost_field(self: &Arc<Self>, index: usize, field: &str) -> Option<Datum> {
        let ghost = &self.scene.board().state.ghosts()[index];
        Some(match field {
            "tile" => self.tile(ghost.tile()),
            "heading" => ghost.heading().map(Direction::name).into(),
            "edible" => ghost.is_edible().into(),
            "dangerous" => ghost.is_dangerous().into(),
            "nest_ticks" => ghost.nest_ticks().into(),
            "predicted" => {
                let path = self.scene.forecast().path(index);
                let tiles = path.map(|tile| tile.map(|tile| self.value(self.tile(tile))));
                self.spend(self.scene.mapping.horizon.into());
                Value::from_iter(tiles).into()
            }
            _ => return None,
        })
    }

    pub(super) fn moment_field(&self, moment: &Moment, field: &str) -> Option<Datum> {
        Some(match field {
            "tile" => self.tile(moment.tile),
            "time" => moment.time.into(),
            "sure_until" => moment.sure_until.into(),
            "room" => moment.room.into(),
            _ => return None,
        })
    }

    pub(super) fn leg_field(&self, index: usize, field: &str) -> Option<Datum> {
        let leg = &self.scene.legs()[index];
        let outlook = leg.outlook.as_ref();
        Some(match field {
            "previous" => Datum::Thing(Thing::Leg(leg.previous)),
            "tile" => self.tile(leg.tile()),
            "time" => leg.time.into(),
            "ticks" => (leg.time - self.scene.legs()[leg.previous].time).into(),
            "waits" => leg.waits.into(),
            "pills" => leg.pills.into(),
            "power_pill" => leg.power_pill.into(),
            "pills_left" => leg.pills_left.into(),
            "power_pills_left" => leg.power_pills_left.into(),
            "catches" => self.list(leg.catches.iter().copied().map(Thing::Ghost)),
            "risk" => leg.risk.into(),
            "closeness" => leg.closeness.into(),
            "pressure" => leg.pressure.into(),
            "cut_off" => leg.cut_off.into(),
            "last" => leg.is_last.into(),
            "clears" => leg.clears.into(),
            "goes_on" => outlook.is_some().into(),
            "fright_ticks" => outlook.map_or(0, |state| state.fright_ticks()).into(),
            "prey" => {
                let maze = self.scene.board().maze;
                let ghosts = outlook
                    .map_or(&[][..], |state| state.ghosts())
                    .iter()
                    .enumerate();
                let prey = ghosts
                    .filter(|(_, ghost)| ghost.is_frightened() && maze.is_reachable(ghost.tile()));
                self.list(prey.map(|(ghost, _)| Thing::Prey { leg: index, ghost }))
            }
            _ => return None,
        })
    }

    pub(super) fn prey_field(&self, leg: usize, ghost: usize, field: &str) -> Option<Datum> {
        let outlook = self.scene.legs()[leg].outlook.as_ref()?;
        let ghost = &outlook.ghosts()[ghost];
        Some(match field {
            "tile" => self.tile(ghost.tile()),
            "distance" => {
                let distances = self.scene.board().maze.distances();
                let moves = distances.between(outlook.pacman(), ghost.tile());
                (moves + u32::from(ghost.nest_ticks())).into()
            }
            _ => return None,
        })
    }
}
