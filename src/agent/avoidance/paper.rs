//! The paper's state machine: Normal, Ghost is Close and Energised. It heeds the nearest ghost only.

use super::pursuit::Pursuit;
use super::{Avoidance, Mode};
use crate::agent::strategy::along_corridor;
use crate::agent::{Caution, Interruption, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Ghost, Move, ThreatShape, close_axis};
use crate::maze::{Direction, Exits, Tile};

/// A ghost within this many tiles is close.
const CLOSE: u32 = 3;

/// The paper's hand-written rules.
#[derive(Default)]
pub struct PaperAvoidance {
    mode: Mode,
    /// Pac-Man has turned from a ghost, and is on his way to a node.
    retreating: bool,
    /// The rules that the `pursuit` layer adds.
    pursuit: Option<Pursuit>,
}

impl PaperAvoidance {
    pub fn with_pursuit() -> Self {
        Self {
            pursuit: Some(Pursuit::default()),
            ..Self::default()
        }
    }
}

/// The nearest close ghost.
#[derive(Clone, Copy)]
struct Close {
    index: usize,
    distance: u32,
    way: Direction,
    is_edible: bool,
}

impl Avoidance for PaperAvoidance {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let close = nearest_close(board);
        let threat = close
            .filter(|ghost| !ghost.is_edible)
            .map(|ghost| ghost.way);
        let is_open = |way: &Direction| board.maze.exits(board.state.pacman()).contains(*way);
        if threat.is_none()
            && let Some(step) = close
                .map(|ghost| ghost.way)
                .filter(is_open)
                .or_else(|| hunt(board))
        {
            (self.mode, self.retreating) = (Mode::Hunt, false);
            strategy.interrupt(Interruption::Hunt);
            return Some(step);
        }
        self.mode = if threat.is_some() {
            Mode::Evade
        } else {
            Mode::Collect
        };
        let step = along_corridor(board)
            .filter(|_| self.retreating)
            .or_else(|| {
                let came_from = board
                    .state
                    .heading()
                    .filter(|_| std::mem::take(&mut self.retreating));
                let fled = came_from.map_or(Exits::NONE, |heading| heading.opposite().into());
                let close = threat.and(close).map(|ghost| ghost.index);
                let caution = Caution { fled, close };
                match &mut self.pursuit {
                    Some(pursuit) => pursuit.advise(board, strategy, caution, dice),
                    None => strategy.advise(board, caution, dice),
                }
            });
        // The paper's one rule is to turn back to the last node, so at a node the strategy's word stands.
        let here = board.state.pacman();
        let Some(toward_ghost) = threat.filter(|_| step == threat && !board.maze.is_node(here))
        else {
            return step;
        };
        self.retreating = true;
        strategy.interrupt(Interruption::Escape);
        board.maze.exits(here).without(toward_ghost).first()
    }

    fn reset(&mut self) {
        self.mode = Mode::Collect;
        self.retreating = false;
        self.pursuit.iter_mut().for_each(Pursuit::reset);
    }

    fn mode(&self) -> Mode {
        self.mode
    }
}

fn nearest_close(board: Board) -> Option<Close> {
    let (maze, here) = (board.maze, board.state.pacman());
    let sight = |(index, ghost): (usize, &Ghost)| {
        let (dx, dy) = maze.point(here).offset_to(maze.point(ghost.tile()));
        let (distance, way) = match board.world.rules().threat_shape {
            ThreatShape::Path => {
                // Most ghosts are far even through walls and tunnels, and need no search.
                let round = |gap: i32, size: usize| {
                    gap.unsigned_abs().min(size as u32 - gap.unsigned_abs())
                };
                if round(dx, maze.width()) + round(dy, maze.height()) > CLOSE {
                    return None;
                }
                path_within(board, here, maze.exits(here), ghost.tile(), CLOSE)?
            }
            ThreatShape::Box if dx.unsigned_abs().max(dy.unsigned_abs()) > CLOSE => return None,
            ThreatShape::Box => (
                dx.unsigned_abs() + dy.unsigned_abs(),
                close_axis((dx, dy), Direction::ALL.into_iter().collect(), true)?,
            ),
        };
        Some(Close {
            index,
            distance,
            way,
            is_edible: ghost.is_edible(),
        })
    };
    board
        .state
        .ghosts()
        .iter()
        .enumerate()
        .filter(|(_, ghost)| ghost.is_out())
        .filter_map(sight)
        .min_by_key(|ghost| ghost.distance)
}

/// The length and first step of the shortest path to `target`, if it has at most `moves`.
fn path_within(
    board: Board,
    from: Tile,
    ways: Exits,
    target: Tile,
    moves: u32,
) -> Option<(u32, Direction)> {
    let through = |way: Direction| match board.maze.step(from, way) {
        next if next == target => Some((1, way)),
        _ if moves == 1 => None,
        next => Some((
            path_within(
                board,
                next,
                board.maze.exits(next).without(way.opposite()),
                target,
                moves - 1,
            )?
            .0 + 1,
            way,
        )),
    };
    ways.iter()
        .filter_map(through)
        .min_by_key(|&(length, _)| length)
}

/// The step toward the nearest frightened ghost, unless it is over half the maze away.
fn hunt(board: Board) -> Move {
    if board.state.fright_ticks() == 0 {
        return None;
    }
    let (maze, here) = (board.maze, board.maze.point(board.state.pacman()));
    let prey = board
        .state
        .ghosts()
        .iter()
        .filter(|ghost| ghost.is_edible())
        .map(|ghost| maze.point(ghost.tile()));
    let prey = prey.min_by_key(|&prey| here.manhattan(prey))?;
    if 2 * here.manhattan(prey) as usize > maze.width() + maze.height() {
        return None;
    }
    // Turning back against a wall that hides the ghost would only shuffle on the spot.
    let exits = maze.exits(board.state.pacman());
    let has_just_begun = board.state.fright_ticks() + 1 == board.world.rules().fright_ticks;
    close_axis(
        here.offset_to(prey),
        exits.ahead(board.state.heading().filter(|_| !has_just_begun)),
        false,
    )
}
