//! Beam search with the game's own tick, in one future, whose luck the agent draws itself.

use crate::dice::Dice;
use crate::game::{Board, Events, Move, State};

pub(super) struct Node {
    pub state: State,
    /// The ghosts eaten on the way here.
    pub tally: i32,
    /// Lower is better.
    pub rank: i32,
    /// Whether its next move may be back the way it came.
    pub may_turn: bool,
    /// Its last move in `Beam::moves`.
    pub path: usize,
}

#[derive(Default)]
pub(super) struct Beam {
    /// A stream for each tick, so that Pac-Man cannot change his luck by his own moves. Past the end no ghost is random.
    luck: Vec<Dice>,
    depth: usize,
    /// The nodes at this depth, and space for those of the next. Neither ever shrinks.
    pools: [Vec<Node>; 2],
    /// The nodes that are kept, best first.
    kept: Vec<usize>,
    /// Each move of the search with the index of the one before it. The first stands for the root.
    moves: Vec<(usize, Move)>,
}

impl Beam {
    /// Draws the ghosts' luck for the next `ticks`. With none, the future is the likeliest one.
    pub fn sample(&mut self, ticks: usize, dice: &mut Dice) {
        self.luck.clear();
        self.luck.extend((0..ticks).map(|_| dice.split()));
    }

    pub fn start(&mut self, state: &State) {
        let root = slot(&mut self.pools[0], 0, state);
        (root.tally, root.rank, root.may_turn, root.path) = (0, 0, true, 0);
        self.depth = 0;
        self.kept.clear();
        self.kept.push(0);
        self.moves.clear();
        self.moves.push((0, None));
    }

    /// Goes one tick deeper. `judge` sees a parent and its child, sets the
    /// child's counts, and says whether to keep it.
    pub fn deepen(
        &mut self,
        board: Board,
        mut judge: impl FnMut(&Node, &mut Node, Events) -> bool,
    ) {
        let [nodes, children] = &mut self.pools;
        let mut count = 0;
        for node in self.kept.iter().map(|&index| &nodes[index]) {
            let ways = board
                .maze
                .exits(node.state.pacman())
                .ahead(node.state.heading().filter(|_| !node.may_turn));
            for step in ways.iter().map(Some) {
                let child = slot(children, count, &node.state);
                let events = child.state.advance(
                    board.world,
                    step,
                    self.luck.get(self.depth).cloned().as_mut(),
                );
                child.path = self.moves.len();
                self.moves.push((node.path, step));
                count += usize::from(judge(node, child, events));
            }
        }
        self.kept.clear();
        self.kept.extend(0..count);
        self.kept
            .sort_by_key(|&index| (children[index].rank, children[index].state.pacman()));
        self.pools.swap(0, 1);
        self.depth += 1;
    }

    /// Drops the nodes that `keep` refuses, which sees them best first.
    pub fn retain(&mut self, mut keep: impl FnMut(&Node) -> bool) {
        self.kept.retain(|&index| keep(&self.pools[0][index]));
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn best(&self) -> Option<&Node> {
        self.kept.first().map(|&index| &self.pools[0][index])
    }

    /// The moves of a node's `path`, last first.
    pub fn moves_back(&self, path: usize) -> impl Iterator<Item = Move> {
        std::iter::successors(Some(path), |&index| Some(self.moves[index].0))
            .take_while(|&index| index > 0)
            .map(|index| self.moves[index].1)
    }
}

fn slot<'a>(pool: &'a mut Vec<Node>, index: usize, state: &State) -> &'a mut Node {
    match pool.get_mut(index) {
        Some(node) => node.state.clone_from(state),
        None => pool.push(Node {
            state: state.clone(),
            tally: 0,
            rank: 0,
            may_turn: false,
            path: 0,
        }),
    }
    &mut pool[index]
}
