//! Beam search over Pac-Man's moves in one future, with the game's own tick as the successor function.
//!
//! The caller goes one tick deeper at a time, ranks the children and says which to keep. States are
//! copied over those of two ticks before, so a search allocates nothing once it has warmed up.

use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};

/// A state that the search has reached.
pub(super) struct Candidate {
    pub state: State,
    /// On the way here.
    pub ghosts_eaten: u32,
    /// Lower is better.
    pub rank: i32,
    /// Whether its next move may be back the way it came.
    pub may_reverse: bool,
    pub path: PathId,
}

/// A sequence of moves from the root, as the index of its last move in [`Beam::moves`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PathId(usize);

impl PathId {
    const EMPTY: Self = Self(0);
}

#[derive(Default)]
pub(super) struct Beam {
    /// A stream for each tick, so that Pac-Man cannot change his luck by his own moves. Past the end no
    /// ghost is random.
    luck: Vec<Dice>,
    depth: usize,
    /// The candidates at this depth, and space for those of the next. Neither ever shrinks.
    pools: [Vec<Candidate>; 2],
    /// The indices of the candidates that are kept, best first.
    kept: Vec<usize>,
    /// Each move of the search, after the path that leads to it.
    moves: Vec<(PathId, Move)>,
}

impl Beam {
    /// Draws the ghosts' luck for the next `ticks`. With none, the future is the likeliest one.
    pub fn sample(&mut self, ticks: usize, dice: &mut Dice) {
        self.luck.clear();
        self.luck.resize_with(ticks, || dice.split());
    }

    pub fn start(&mut self, state: &State) {
        let root = overwrite(&mut self.pools[0], 0, state);
        root.ghosts_eaten = 0;
        root.rank = 0;
        root.may_reverse = true;
        root.path = PathId::EMPTY;
        self.depth = 0;
        self.kept.clear();
        self.kept.push(0);
        self.moves.clear();
        self.moves.push((PathId::EMPTY, None));
    }

    /// Goes one tick deeper. `judge` sees a parent and its child, sets the child's counts, and says
    /// whether to keep it.
    pub fn deepen(
        &mut self,
        board: Board,
        mut judge: impl FnMut(&Candidate, &mut Candidate, Events) -> bool,
    ) {
        let [parents, children] = &mut self.pools;
        let mut count = 0;
        for parent in self.kept.iter().map(|&index| &parents[index]) {
            let heading = parent.state.heading().filter(|_| !parent.may_reverse);
            let ways = board.maze.exits(parent.state.pacman()).ahead(heading);
            for step in ways.iter().map(Some) {
                let child = overwrite(children, count, &parent.state);
                let mut luck = self.luck.get(self.depth).cloned();
                let events = child.state.advance(board.world, step, luck.as_mut());
                child.path = PathId(self.moves.len());
                self.moves.push((parent.path, step));
                count += usize::from(judge(parent, child, events));
            }
        }
        self.kept.clear();
        self.kept.extend(0..count);
        self.kept
            .sort_by_key(|&index| (children[index].rank, children[index].state.pacman()));
        self.pools.swap(0, 1);
        self.depth += 1;
    }

    /// Drops the candidates that `keep` refuses, which sees them best first.
    pub fn retain(&mut self, mut keep: impl FnMut(&Candidate) -> bool) {
        self.kept.retain(|&index| keep(&self.pools[0][index]));
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn best(&self) -> Option<&Candidate> {
        self.kept.first().map(|&index| &self.pools[0][index])
    }

    /// The moves of a `path`, last first.
    pub fn moves_back(&self, path: PathId) -> impl Iterator<Item = Move> {
        std::iter::successors(Some(path), |path| Some(self.moves[path.0].0))
            .take_while(|&path| path != PathId::EMPTY)
            .map(|path| self.moves[path.0].1)
    }
}

/// Copies `state` into the candidate at `index`, which is at most one past the end of the `pool`.
fn overwrite<'a>(pool: &'a mut Vec<Candidate>, index: usize, state: &State) -> &'a mut Candidate {
    match pool.get_mut(index) {
        Some(candidate) => candidate.state.clone_from(state),
        None => pool.push(Candidate {
            state: state.clone(),
            ghosts_eaten: 0,
            rank: 0,
            may_reverse: false,
            path: PathId::EMPTY,
        }),
    }
    &mut pool[index]
}
