//! The paper's four ghosts. Each heads for a target of its own, along the longer axis first.

use super::{Board, Move};
use crate::dice::Dice;
use crate::maze::{Direction, Exits, Maze, Point};

/// The four ways of hunting. In a maze with more ghosts they repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Personality {
    /// Heads for Pac-Man.
    Blinky,
    /// Heads for the junction ahead of Pac-Man.
    Pinky,
    /// Copies Blinky when near him, and otherwise heads for where it last saw Pac-Man.
    Inky,
    /// Heads for the power pill of Pac-Man's quadrant.
    Sue,
}

impl Personality {
    pub(crate) const ALL: [Self; 4] = [Self::Blinky, Self::Pinky, Self::Inky, Self::Sue];

    /// The personality of the ghost at `index`.
    #[inline(always)]
    pub fn of(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The choices of the paper's ghosts on a board.
pub(super) struct PaperGhosts<'a>(pub Board<'a>);

impl PaperGhosts<'_> {
    #[inline(always)]
    pub fn choose(&self, index: usize, options: Exits, dice: Option<&mut Dice>) -> Move {
        let Board { world, maze, state } = self.0;
        if let Some(dice) = dice
            && dice.fraction() < world.rules().random_move
        {
            return dice.pick(options.iter());
        }
        let ghost = &state.ghosts[index];
        let here = maze.point(ghost.tile);
        let offset = if ghost.frightened {
            maze.point(state.pacman).offset_to(here)
        } else {
            here.offset_to(self.target(index))
        };
        close_axis(offset, options, true)
    }

    /// Inky learns where Pac-Man is from Blinky nearby, or by looking again once he is near the
    /// place where he last saw him.
    #[inline(always)]
    pub fn sees_pacman(&self, index: usize) -> bool {
        if Personality::of(index) != Personality::Inky {
            return false;
        }
        let Board { world, maze, state } = self.0;
        let inky = &state.ghosts[index];
        let blinky = &state.ghosts[index - Personality::Inky as usize];
        let here = maze.point(inky.tile);
        let is_near = |tile| here.manhattan(maze.point(tile)) <= world.rules().inky_near.into();
        blinky.is_out() && is_near(blinky.tile) || is_near(inky.sighting)
    }

    #[inline(always)]
    fn target(&self, index: usize) -> Point {
        let Board { maze, state, .. } = self.0;
        let ghost = &state.ghosts[index];
        let pacman = maze.point(state.pacman);
        match Personality::of(index) {
            Personality::Blinky => pacman,
            Personality::Pinky => self.ambush(maze.point(ghost.tile)).unwrap_or(pacman),
            Personality::Inky => maze.point(ghost.sighting),
            Personality::Sue => self.0.tables().corners[quadrant(maze, pacman)],
        }
    }

    /// The junction ahead of Pac-Man, unless he is still, in a tunnel or over a third of the board away.
    #[inline(always)]
    fn ambush(&self, from: Point) -> Option<Point> {
        let Board { maze, state, .. } = self.0;
        let heading = state.heading?;
        let distance = from.manhattan(maze.point(state.pacman)) as usize;
        if 3 * distance > maze.width() + maze.height() || maze.in_tunnel(state.pacman) {
            return None;
        }
        let came_from = maze.step(state.pacman, heading.opposite());
        let (junction, _) = maze.node_ahead(came_from, heading);
        Some(maze.point(junction))
    }
}

/// Sue's target in each quadrant: the power pill nearest to its corner, or else the corner.
pub(super) fn corners(maze: &Maze) -> [Point; 4] {
    let right = maze.width() as u16 - 1;
    let bottom = maze.height() as u16 - 1;
    [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| {
        let corner = Point { x, y };
        let power_pills = maze.power_pills().iter().map(|&pill| maze.point(pill));
        power_pills
            .filter(|&pill| quadrant(maze, pill) == quadrant(maze, corner))
            .min_by_key(|pill| pill.manhattan(corner))
            .unwrap_or(corner)
    })
}

#[inline(always)]
fn quadrant(maze: &Maze, point: Point) -> usize {
    let is_right = 2 * usize::from(point.x) >= maze.width();
    let is_lower = 2 * usize::from(point.y) >= maze.height();
    usize::from(is_right) + 2 * usize::from(is_lower)
}

/// The one of `options` that best closes an `offset`: along its longer axis first, or else its shorter.
#[inline(always)]
pub(crate) fn close_axis((dx, dy): (i32, i32), options: Exits, longer_first: bool) -> Move {
    use Direction::{Down, Left, Right, Up};
    let horizontal = if dx > 0 { Right } else { Left };
    let vertical = if dy > 0 { Down } else { Up };
    // An axis that is closed already cannot come first.
    let is_horizontal_first = dy == 0 || dx != 0 && (dx.abs() > dy.abs()) == longer_first;
    let (first, second) = if is_horizontal_first {
        (horizontal, vertical)
    } else {
        (vertical, horizontal)
    };
    [first, second, second.opposite(), first.opposite()]
        .into_iter()
        .find(|&direction| options.contains(direction))
}
