//! A board as one short vector, for a dense network.

use super::{ACTIONS, Observer};
use crate::game::{Board, Ghost, World};
use crate::maze::{Direction, Maze};

const PACMAN_VALUES: usize = 8;
const GHOST_VALUES: usize = 6;

/// Numbers from -1 to 1. Places are shares of the maze's width and height.
///
/// | Values | Say |
/// |---|---|
/// | 8 | Pac-Man's x and y; whether up, down, left and right are open; the shares of the fright and of his lives that are left |
/// | 6 for each ghost | Its x and y; its heading's x and y; whether it is dangerous; whether it is edible |
/// | 1 for each pill and power pill | Whether it is left, in the order of [`Maze::pills`] |
///
/// There is room for the most ghosts and pills of any of the world's mazes, and the rest is zero.
#[derive(Clone, Debug)]
pub struct Compact {
    first_pill: usize,
    mazes: Vec<PillSlots>,
}

#[derive(Clone, Debug)]
struct PillSlots {
    /// The vector with every pill and nothing else.
    backdrop: Vec<f32>,
    /// Each pill's index in the vector, by its tile.
    indices: Vec<usize>,
}

impl Compact {
    /// The observer for the boards of `world`.
    pub fn new(world: &World) -> Self {
        let first_pill = PACMAN_VALUES + GHOST_VALUES * world.most_ghosts();
        let most_pills = world.mazes().iter().map(|maze| maze.pills().len()).max();
        let slots = |maze: &Maze| {
            let mut backdrop = vec![0.0; first_pill + most_pills.unwrap_or(0)];
            let mut indices = vec![0; maze.tile_count()];
            for (pill, index) in maze.pills().iter().zip(first_pill..) {
                backdrop[index] = 1.0;
                indices[pill.index()] = index;
            }
            PillSlots { backdrop, indices }
        };
        Self {
            first_pill,
            mazes: world.mazes().iter().map(slots).collect(),
        }
    }
}

impl Observer for Compact {
    type Value = f32;

    fn shape(&self) -> Vec<usize> {
        vec![self.mazes[0].backdrop.len()]
    }

    fn observe(&self, board: Board, values: &mut Vec<f32>) {
        let slots = &self.mazes[board.state.maze_index()];
        let start = values.len();
        values.extend_from_slice(&slots.backdrop);
        let vector = &mut values[start..];
        for pill in board.eaten_pills() {
            vector[slots.indices[pill.index()]] = 0.0;
        }
        let (pacman, ghosts) = vector[..self.first_pill].split_at_mut(PACMAN_VALUES);
        pacman.copy_from_slice(&describe_pacman(board));
        for (ghost, place) in (board.state.ghosts().iter()).zip(ghosts.as_chunks_mut().0) {
            *place = describe_ghost(ghost, board.maze);
        }
    }
}

fn describe_pacman(Board { world, maze, state }: Board) -> [f32; PACMAN_VALUES] {
    let point = maze.point(state.pacman());
    let exits = maze.exits(state.pacman());
    let is_open = |action: usize| f32::from(ACTIONS[action].is_some_and(|way| exits.contains(way)));
    let share = |part: u16, whole: u16| f32::from(part) / f32::from(whole.max(1));
    [
        share(point.x, maze.width() as u16),
        share(point.y, maze.height() as u16),
        is_open(0),
        is_open(1),
        is_open(2),
        is_open(3),
        share(state.fright_ticks(), world.rules().fright_ticks),
        share(state.lives(), world.rules().lives),
    ]
}

fn describe_ghost(ghost: &Ghost, maze: &Maze) -> [f32; GHOST_VALUES] {
    let (x, y) = ghost.position(maze);
    let (dx, dy) = ghost.heading().map_or((0, 0), Direction::offset);
    [
        x as f32 / maze.width() as f32,
        y as f32 / maze.height() as f32,
        dx as f32,
        dy as f32,
        ghost.is_dangerous().into(),
        ghost.is_edible().into(),
    ]
}
