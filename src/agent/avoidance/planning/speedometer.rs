//! Measures the ghosts' speeds, since every search goes wrong with the wrong ones.
//!
//! A ghost's speed in a tick is its steps, at 100 each, plus the change in its progress. Steps are read off
//! its tiles, which hide a turn in a dead end. So a speed counts only when it is seen twice running.

use arrayvec::ArrayVec;

use crate::game::{Board, Ghost, Personality, WHOLE_STEP, World};
use crate::maze::MAX_GHOSTS;

#[derive(Default)]
pub(super) struct Speedometer {
    /// The world with the measured speeds, once they have differed from those that the agent was told.
    measured: Option<World>,
    last: Option<Sighting>,
    /// By ghost: its speed in the last tick, if that was unexpected.
    surprises: [Option<u16>; MAX_GHOSTS],
}

struct Sighting {
    tick: u64,
    ghost_points: u64,
    ghosts: ArrayVec<Ghost, MAX_GHOSTS>,
}

impl Speedometer {
    /// The world to search in, if it is not the board's own.
    pub fn observe(&mut self, board: Board) -> Option<World> {
        let state = board.state;
        let last = self.last.replace(Sighting {
            tick: state.ticks(),
            ghost_points: state.ghost_points(),
            ghosts: state.ghosts().iter().copied().collect(),
        });
        // An eaten ghost jumps home.
        let is_plain_tick = |last: &Sighting| {
            last.tick + 1 == state.ticks() && last.ghost_points == state.ghost_points()
        };
        if let Some(last) = last.filter(is_plain_tick) {
            for (index, (before, after)) in last.ghosts.iter().zip(state.ghosts()).enumerate() {
                if let Some(speed) = speed(board, before, after) {
                    self.note(board, index, speed);
                }
            }
        }
        self.measured.clone()
    }

    /// Is told that the ghosts were put back at their starts.
    pub fn forget_board(&mut self) {
        self.last = None;
    }

    fn note(&mut self, board: Board, index: usize, speed: u16) {
        let world = self.measured.as_ref().unwrap_or(board.world);
        let expected = world.board(board.state).ghost_speed(index);
        let surprise = (speed != expected).then_some(speed);
        let earlier = std::mem::replace(&mut self.surprises[index], surprise);
        if surprise.is_none() || surprise != earlier {
            return;
        }
        let mut rules = world.rules().clone();
        if board.state.ghosts()[index].is_frightened() {
            rules.frightened_speed = speed;
        } else if Personality::of(index) == Personality::Blinky {
            // Nothing shows when he will speed up, so he is taken to stay as he is now.
            rules.blinky_fast_speed = speed;
            rules.blinky_fast_after = 0;
        } else {
            rules.ghost_speed = speed;
        }
        // A speed that no rules allow is a misreading.
        if let Ok(world) = world.with_rules(rules) {
            self.measured = Some(world);
        }
    }
}

/// The speed that took a ghost from `before` to `after` in one tick, if the two show it.
fn speed(board: Board, before: &Ghost, after: &Ghost) -> Option<u16> {
    let has_half_steps = after.is_frightened() && board.world.rules().mechanics().half_steps;
    if !before.is_out() || before.is_frightened() != after.is_frightened() || has_half_steps {
        return None;
    }
    let steps = if before.tile() == after.tile() {
        0
    } else if board.maze.direction(before.tile(), after.tile()).is_some() {
        1
    } else {
        board.maze.distances().between(before.tile(), after.tile())
    };
    let gathered = steps * u32::from(WHOLE_STEP) + u32::from(after.progress());
    let speed = gathered.checked_sub(before.progress().into())?;
    let is_walled_in = board.maze.exits(after.tile()).is_empty();
    u16::try_from(speed).ok().filter(|_| !is_walled_in)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Source;
    use crate::game::{Game, Rules};
    use crate::maze::Maze;

    /// What is measured in five ticks by an agent that is told the default rules.
    fn measure(rules: Rules) -> Option<World> {
        let maze = Maze::parse(&Source::new("corridor", "%P.                    12%")).unwrap();
        let told = World::new(vec![maze], Rules::default(), 1).unwrap();
        let mut game = Game::new(told.with_rules(rules).unwrap(), 0);
        let mut speedometer = Speedometer::default();
        for _ in 0..5 {
            speedometer.observe(told.board(game.state()));
            game.tick(None);
        }
        speedometer.observe(told.board(game.state()))
    }

    #[test]
    fn wrong_speeds_are_put_right_and_true_ones_left_alone() {
        assert!(measure(Rules::default()).is_none());
        let faster = Rules {
            ghost_speed: 120,
            ..Rules::default()
        };
        let measured = measure(faster).unwrap();
        assert_eq!(measured.rules().ghost_speed, 120);
        assert_eq!(measured.rules().blinky_fast_speed, 120);
    }
}
