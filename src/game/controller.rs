//! How ghosts choose their way. The tick moves them; a controller only picks at junctions.

use std::fmt::Debug;

use serde::Serialize;

use super::personality::PaperGhosts;
use super::{Board, Move};
use crate::dice::Dice;
use crate::maze::{Direction, Exits};

/// The probability that a directional ghost picks among its best moves, and not among all.
const DIRECTIONAL_FOCUS: f64 = 0.8;
/// A controller of your own does not tell its odds. This is a guess at how often it makes its likeliest choice.
const GUESSED_FOCUS: f64 = 0.8;

/// A behaviour for ghosts. Give your own to [`World::with_ghosts`](super::World::with_ghosts).
///
/// It keeps no state of its own, because agents that look ahead call it on boards that never come about.
pub trait GhostController: Debug + Send + Sync {
    /// What results call these ghosts.
    fn name(&self) -> &str;

    /// The way that the ghost at `index` takes, where it has several `options`. Any other answer
    /// counts as the first option. Without `dice`, give the likeliest choice.
    fn choose(&self, board: Board, index: usize, options: Exits, dice: Option<&mut Dice>) -> Move;

    /// Whether the ghost at `index` notes Pac-Man's tile as its [sighting](super::Ghost::sighting),
    /// just before it chooses.
    fn sees_pacman(&self, _board: Board, _index: usize) -> bool {
        false
    }
}

/// The shipped controllers.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GhostKind {
    /// Blinky, Pinky, Inky and Sue, each with its [`Personality`](super::Personality).
    Paper,
    /// Berkeley's ghosts that choose evenly.
    Random,
    /// Berkeley's ghosts that mostly close the Manhattan distance to Pac-Man, or widen it when frightened.
    Directional,
}

impl GhostController for GhostKind {
    fn name(&self) -> &str {
        self.into()
    }

    #[inline(always)]
    fn choose(&self, board: Board, index: usize, options: Exits, dice: Option<&mut Dice>) -> Move {
        match (self, dice) {
            (Self::Paper, dice) => PaperGhosts(board).choose(index, options, dice),
            (Self::Random, Some(dice)) => dice.pick(options.iter()),
            (Self::Directional, Some(dice)) => {
                let is_focused = dice.fraction() < DIRECTIONAL_FOCUS;
                let best = best_directions(board, index, options);
                dice.pick(if is_focused { best } else { options }.iter())
            }
            // No move of a random ghost is likelier than another, so expect the worst.
            (Self::Random | Self::Directional, None) => {
                best_directions(board, index, options).first()
            }
        }
    }

    #[inline(always)]
    fn sees_pacman(&self, board: Board, index: usize) -> bool {
        *self == Self::Paper && PaperGhosts(board).sees_pacman(index)
    }
}

impl Board<'_> {
    /// The probability of each of the `options` of the ghost at `index`, given the `likeliest` of them.
    pub(crate) fn turn_odds(
        self,
        index: usize,
        options: Exits,
        likeliest: Direction,
    ) -> impl Iterator<Item = (Direction, f64)> + use<> {
        // Each kind picks among its favourites with some probability, and otherwise among all its options.
        let (favourites, focus) = match self.world.ghost_kind {
            _ if self.world.own_ghosts().is_some() => (likeliest.into(), GUESSED_FOCUS),
            GhostKind::Paper => (likeliest.into(), 1.0 - self.world.rules().random_move),
            GhostKind::Random => (options, 0.0),
            GhostKind::Directional => (best_directions(self, index, options), DIRECTIONAL_FOCUS),
        };
        let by_chance = (1.0 - focus) / options.len() as f64;
        let by_choice = focus / favourites.len() as f64;
        let odds = move |turn| by_chance + f64::from(favourites.contains(turn)) * by_choice;
        options.iter().map(move |turn| (turn, odds(turn)))
    }
}

/// The `options` that leave a ghost nearest to Pac-Man by Manhattan distance, or farthest if it is frightened.
fn best_directions(board: Board, index: usize, options: Exits) -> Exits {
    let ghost = &board.state.ghosts[index];
    let pacman = board.maze.point(board.state.pacman);
    let (dx, dy) = board.maze.point(ghost.tile).offset_to(pacman);
    // Each step changes the distance by one, so the steps that close it are equally good.
    let closes = |direction: &Direction| {
        let (x, y) = direction.offset();
        x * dx + y * dy > 0
    };
    let closing: Exits = options.iter().filter(closes).collect();
    if ghost.frightened {
        options.preferably_without(closing)
    } else {
        options.preferably_without(options.without(closing))
    }
}
