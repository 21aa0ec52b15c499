//! The paper's state machine. It heeds the nearest ghost only.
//!
//! | State | When | Move |
//! |---|---|---|
//! | Ghost is Close | The nearest ghost within three tiles is dangerous | The strategy's, unless that approaches the ghost: then back to the last node |
//! | Energised | A frightened ghost is within half the maze | Toward the nearest one |
//! | Normal | Otherwise | The strategy's |

use super::pursuit::Pursuit;
use super::{Avoidance, Mode};
use crate::agent::strategy::along_corridor;
use crate::agent::{Caution, Interruption, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move, ThreatShape, close_axis};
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

/// A ghost that is close.
#[derive(Clone, Copy)]
struct Close {
    index: usize,
    distance: u32,
    /// The direction in which it lies.
    way: Direction,
    /// Whether a step that way approaches it: along a path always, and in a box if it is on Pac-Man's
    /// row or column.
    is_in_line: bool,
    is_edible: bool,
}

impl PaperAvoidance {
    pub fn with_pursuit() -> Self {
        Self {
            pursuit: Some(Pursuit::default()),
            ..Self::default()
        }
    }

    /// The way on to the node if Pac-Man is retreating, and otherwise the strategy's move.
    fn intended_move(
        &mut self,
        board: Board,
        threat: Option<Close>,
        strategy: &mut dyn Strategy,
        dice: &mut Dice,
    ) -> Move {
        let mut caution = Caution {
            close: threat.map(|ghost| ghost.index),
            fled: Exits::NONE,
        };
        if self.retreating {
            if let Some(onward) = along_corridor(board) {
                return Some(onward);
            }
            self.retreating = false;
            caution.fled = way_back(board);
        }
        match &mut self.pursuit {
            Some(pursuit) => pursuit.advise(board, strategy, caution, dice),
            None => strategy.advise(board, caution, dice),
        }
    }
}

impl Avoidance for PaperAvoidance {
    fn decide(&mut self, board: Board, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let exits = board.maze.exits(board.state.pacman());
        let close = nearest_close(board);
        let threat = close.filter(|ghost| !ghost.is_edible);
        let pounce = close
            .map(|ghost| ghost.way)
            .filter(|&way| exits.contains(way));
        if threat.is_none()
            && let Some(step) = pounce.or_else(|| hunt(board))
        {
            self.mode = Mode::Hunt;
            self.retreating = false;
            strategy.interrupt(Interruption::Hunt);
            return Some(step);
        }

        let step = self.intended_move(board, threat, strategy, dice);
        let Some(ghost) = threat else {
            self.mode = Mode::Collect;
            return step;
        };
        self.mode = Mode::Evade;
        if !ghost.is_in_line || step != Some(ghost.way) {
            return step;
        }
        self.retreating = true;
        strategy.interrupt(Interruption::Escape);
        // He turns round, at a node too. If that is where the ghost is, any other way will do.
        let away = exits.without(ghost.way);
        let back = way_back(board).without(ghost.way).first();
        back.or_else(|| dice.pick(away.iter()))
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

/// The way that Pac-Man came, if he is moving.
fn way_back(board: Board) -> Exits {
    board
        .state
        .heading()
        .map(Direction::opposite)
        .into_iter()
        .collect()
}

/// The first of the nearest ghosts that are close. The cheap agents spend much of each tick here.
fn nearest_close(board: Board) -> Option<Close> {
    let here = board.maze.point(board.state.pacman());
    let shape = board.world.rules().threat_shape;
    let mut nearest: Option<Close> = None;
    for (index, ghost) in board.state.ghosts().iter().enumerate() {
        if !ghost.is_out() {
            continue;
        }
        let (dx, dy) = here.offset_to(board.maze.point(ghost.tile()));
        let seen = match shape {
            ThreatShape::Path => along_path(board, ghost.tile(), (dx, dy)),
            ThreatShape::Box => in_box((dx, dy)),
        };
        if let Some((distance, way)) = seen
            && nearest.is_none_or(|nearest| distance < nearest.distance)
        {
            nearest = Some(Close {
                index,
                distance,
                way,
                is_in_line: shape == ThreatShape::Path || dx == 0 || dy == 0,
                is_edible: ghost.is_edible(),
            });
        }
    }
    nearest
}

/// The Manhattan length of an offset and its direction on the longer axis, if it is in the box around Pac-Man.
#[inline]
fn in_box((dx, dy): (i32, i32)) -> Option<(u32, Direction)> {
    if dx.unsigned_abs() > CLOSE || dy.unsigned_abs() > CLOSE {
        return None;
    }
    let way = close_axis((dx, dy), Direction::ALL.into_iter().collect(), true)?;
    Some((dx.unsigned_abs() + dy.unsigned_abs(), way))
}

/// The length and first step of the shortest path to the `tile` at an offset, if it is close.
fn along_path(board: Board, tile: Tile, (dx, dy): (i32, i32)) -> Option<(u32, Direction)> {
    // Most ghosts are far even through walls and tunnels, and need no search.
    let round = |gap: i32, size: usize| gap.unsigned_abs().min(size as u32 - gap.unsigned_abs());
    if round(dx, board.maze.width()) + round(dy, board.maze.height()) > CLOSE {
        return None;
    }
    let here = board.state.pacman();
    path_within(board, here, board.maze.exits(here), tile, CLOSE)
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
        next => {
            let onward = board.maze.exits(next).without(way.opposite());
            let (rest, _) = path_within(board, next, onward, target, moves - 1)?;
            Some((rest + 1, way))
        }
    };
    ways.iter()
        .filter_map(through)
        .min_by_key(|&(length, _)| length)
}

/// The step toward the nearest frightened ghost, unless it is farther than half the maze's longer side.
fn hunt(board: Board) -> Move {
    if board.state.fright_ticks() == 0 {
        return None;
    }
    let maze = board.maze;
    let here = maze.point(board.state.pacman());
    let edible = board
        .state
        .ghosts()
        .iter()
        .filter(|ghost| ghost.is_edible());
    let prey = edible
        .map(|ghost| maze.point(ghost.tile()))
        .min_by_key(|&prey| here.manhattan(prey))?;
    let size = maze.width().max(maze.height());
    if 2 * here.manhattan(prey) as usize > size {
        return None;
    }
    // He decides at nodes. Turning back in a corridor, against a wall that hides the ghost, would only
    // shuffle on the spot.
    let has_just_begun = board.state.fright_ticks() + 1 == board.world.rules().fright_ticks;
    let may_turn = has_just_begun || maze.is_node(board.state.pacman());
    let heading = board.state.heading().filter(|_| !may_turn);
    let ways = maze.exits(board.state.pacman()).ahead(heading);
    close_axis(here.offset_to(prey), ways, false)
}
