//! Boards so small that every walk on them can be followed.
//!
//! They keep the rules' own capsule time, since a model may have that number written into it. Pac-Man
//! runs a long timer down by walking to and fro.

use super::graph::Graph;
use crate::dice::Dice;
use crate::encoding::Export;
use crate::files::Source;
use crate::game::{Board, Rules, State, World};
use crate::maze::{Maze, Point};

/// The inside of each board, with `/` between its rows.
#[rustfmt::skip]
const LAYOUTS: [&str; 17] = [
    // Moves in each direction, pills, corners and walls.
    "P.", ".P .", "./P/.", "P / .", "P%./   ",
    // A ghost that bars the way, one that does not, and one that can be passed by.
    "PG.", ".PG", "PG./.  ",
    // A capsule alone, and one that is out of reach.
    "Po.", "PGo.",
    // A ghost at an odd and at an even distance, so that he can meet it at every tick of the timer.
    "PoG.", "Po G.", "P/o/G/.",
    // A pill while the timer runs, and the last pill before the ghost.
    "Po.G",
    // What one capsule does for two ghosts, and what a second capsule adds.
    "PoGG.", "PooGG.", "PoGoG.",
];
/// See [`TestBoard::varied`].
const VARIED: [&str; 3] = ["P.oG./. %o./.G...", "Po.G", "P..."];
/// Whole, since they have openings in their walls.
const TUNNELS: [&str; 2] = ["%%%%%%\nTP%%.T\n%%%%%%", "%T%\n%P%\n%%%\n%.%\n%T%"];

/// What a tile of a random board holds, beside its one Pac-Man and one sure pill.
const CONTENTS: [char; 7] = [' ', '.', '.', 'o', 'G', 'G', '%'];
const RANDOM_COLUMNS: usize = 3;
const RANDOM_ROWS: usize = 2;
/// A longer timer multiplies the states, so random boards leave it to the fixed ones.
const SHORT_FRIGHT: u16 = 20;
/// A larger maze of the user's is compared without its capsules.
const SMALL_MAZE_TILES: usize = 40;

/// A board with the world that it belongs to.
#[derive(Clone, Debug)]
pub(super) struct TestBoard {
    pub world: World,
    pub state: State,
}

impl TestBoard {
    pub fn board(&self) -> Board<'_> {
        self.world.board(&self.state)
    }

    /// A few that between them have whatever a template may look for.
    pub fn varied(world: &World) -> [Self; VARIED.len()] {
        VARIED.map(|inside| Self::new(&walled(inside), world).expect("the layout is sound"))
    }

    /// `None` if the layout is no maze, as when a pill is walled in.
    fn new(layout: &str, like: &World) -> Option<Self> {
        let maze = Maze::parse(&Source::new("small", layout)).ok()?;
        let rules = Rules {
            ghost_count: None,
            ..like.rules().clone()
        };
        Self::start_of(maze, rules)
    }

    fn start_of(maze: Maze, rules: Rules) -> Option<Self> {
        let world = World::new(vec![maze], rules, 1).ok()?;
        let state = State::new(&world);
        Some(Self { world, state })
    }

    /// What a model of this board can do, as far as `steps` steps show it.
    pub fn explore(&self, export: &Export, steps: usize) -> Graph {
        Graph::explore(export, self.start(), self.longest_walk(), steps)
    }

    pub fn start(&self) -> Point {
        self.board().maze.point(self.state.pacman())
    }

    /// Enough moves to visit every tile and to run down the timer of each capsule.
    pub fn longest_walk(&self) -> usize {
        let board = self.board();
        let fright = usize::from(self.world.rules().fright_ticks);
        2 * board.maze.tile_count() + board.power_pills().count() * (fright + 2)
    }
}

/// The fixed boards, then `random` more. They have tunnels only if one of the world's mazes does.
pub(super) fn small_boards(world: &World, random: usize, seed: u64) -> Vec<TestBoard> {
    let mut layouts = Vec::from(LAYOUTS.map(walled));
    let mut rows = world.mazes().iter().flat_map(Maze::rows);
    if rows.any(|row| row.contains('T')) {
        layouts.extend(TUNNELS.map(String::from));
    }
    let fixed = |layout: &String| TestBoard::new(layout, world).expect("the layout is sound");
    let mut dice = Dice::new(seed);
    let has_capsules = world.rules().fright_ticks <= SHORT_FRIGHT;
    let drawn = std::iter::repeat_with(|| random_layout(has_capsules, &mut dice));
    let drawn = drawn.filter_map(|layout| TestBoard::new(&layout, world));
    let fixed = layouts.iter().map(fixed);
    fixed.chain(drawn.take(random)).collect()
}

/// The start of each of the world's mazes, with only its farthest pill.
pub(super) fn own_mazes(world: &World) -> Vec<TestBoard> {
    let thinned = |maze: &Maze| {
        let mut start = TestBoard::start_of(maze.clone(), world.rules().clone())?;
        let distances = maze.distances_from([maze.start()]);
        let pills = maze.pills().iter().copied();
        let farthest = pills
            .filter(|&pill| !maze.has_power_pill(pill))
            .max_by_key(|pill| distances[pill.index()])?;
        let has_capsules =
            maze.tile_count() <= SMALL_MAZE_TILES && world.rules().fright_ticks <= SHORT_FRIGHT;
        let is_kept = |pill| pill == farthest || has_capsules && maze.has_power_pill(pill);
        start.state = start.state.with_pills(is_kept);
        Some(start)
    };
    world.mazes().iter().filter_map(thinned).collect()
}

fn random_layout(has_capsules: bool, dice: &mut Dice) -> String {
    let mut cells = vec!['P', '.'];
    while cells.len() < RANDOM_COLUMNS * RANDOM_ROWS {
        let content = CONTENTS[dice.below(CONTENTS.len())];
        if has_capsules || content != 'o' {
            cells.push(content);
        }
    }
    dice.shuffle(&mut cells);
    let rows: Vec<String> = cells
        .chunks(RANDOM_COLUMNS)
        .map(String::from_iter)
        .collect();
    walled(&rows.join("/"))
}

fn walled(inside: &str) -> String {
    let width = inside.find('/').unwrap_or(inside.len());
    let edge = "%".repeat(width + 2);
    format!("{edge}\n%{}%\n{edge}", inside.replace('/', "%\n%"))
}
