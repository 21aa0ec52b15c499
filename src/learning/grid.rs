//! A board as a picture, for a convolutional network.

use strum::EnumCount;

use super::Observer;
use crate::game::{Board, World};
use crate::maze::{Cell, Maze, Point};

/// What a plane of a [`Grid`] marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Plane {
    /// Wherever Pac-Man cannot go.
    Walls,
    /// The plain pills that are left.
    Pills,
    /// The power pills that are left.
    PowerPills,
    /// Pac-Man.
    Pacman,
    /// The ghosts that would kill him.
    DangerousGhosts,
    /// The ghosts that he would eat.
    EdibleGhosts,
    /// The tile that each ghost has come from, which shows its heading.
    GhostTrails,
}

/// Planes of zeros and ones, by [`Plane`], row and column. Small mazes are filled out with wall to the
/// size of the world's largest.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    height: usize,
    /// Each maze with all its pills and nobody in it. To copy this is quicker than to draw it.
    backdrops: Vec<Vec<u8>>,
}

impl Grid {
    /// The observer for the boards of `world`.
    pub fn new(world: &World) -> Self {
        let mazes = world.mazes();
        let mut grid = Self {
            width: mazes.iter().map(Maze::width).max().unwrap_or(0),
            height: mazes.iter().map(Maze::height).max().unwrap_or(0),
            backdrops: Vec::new(),
        };
        grid.backdrops = mazes.iter().map(|maze| grid.backdrop(maze)).collect();
        grid
    }

    fn index(&self, plane: Plane, point: Point) -> usize {
        (plane as usize * self.height + usize::from(point.y)) * self.width + usize::from(point.x)
    }

    fn backdrop(&self, maze: &Maze) -> Vec<u8> {
        let mut planes = vec![0; Plane::COUNT * self.height * self.width];
        planes[..self.height * self.width].fill(1);
        for point in maze.points() {
            if matches!(maze.cell(point), Cell::Floor(_)) {
                planes[self.index(Plane::Walls, point)] = 0;
            }
        }
        for &pill in maze.pills() {
            let plane = if maze.has_power_pill(pill) {
                Plane::PowerPills
            } else {
                Plane::Pills
            };
            planes[self.index(plane, maze.point(pill))] = 1;
        }
        planes
    }
}

impl Observer for Grid {
    type Value = u8;

    fn shape(&self) -> Vec<usize> {
        vec![Plane::COUNT, self.height, self.width]
    }

    fn observe(&self, board: Board, values: &mut Vec<u8>) {
        let Board { maze, state, .. } = board;
        let start = values.len();
        values.extend_from_slice(&self.backdrops[state.maze_index()]);
        let mut set = |plane, tile, value| {
            values[start + self.index(plane, maze.point(tile))] = value;
        };
        for pill in board.eaten_pills() {
            set(Plane::Pills, pill, 0);
            set(Plane::PowerPills, pill, 0);
        }
        set(Plane::Pacman, state.pacman(), 1);
        for ghost in state.ghosts().iter().filter(|ghost| ghost.is_out()) {
            let plane = if ghost.is_edible() {
                Plane::EdibleGhosts
            } else {
                Plane::DangerousGhosts
            };
            set(plane, ghost.tile(), 1);
            if let Some(heading) = ghost.heading() {
                let behind = maze.step(ghost.tile(), heading.opposite());
                set(Plane::GhostTrails, behind, 1);
            }
        }
    }
}
