//! Minimum-cost perfect matching in a sparse graph, by Edmonds's blossom algorithm (1965).
//!
//! One alternating tree is grown at a time, from an unmatched vertex, much as Dijkstra's search would grow
//! it. So a search costs only what it visits, and in a maze most visit little. As time passes, the duals of
//! outer nodes rise and those of inner nodes fall, until something happens:
//!
//! ```text
//! an edge from an outer node becomes tight, to a node that is
//!     unmatched             augment: the search is over
//!     outside the tree      grow:    it becomes inner, and its mate outer
//!     outer                 shrink:  the odd cycle becomes one outer node, a blossom
//! an inner blossom's dual falls to 0   expand: its nodes come back
//! ```
//!
//! Invariant: no edge costs less than the duals of the vertices and blossoms that it leaves, and matched
//! edges cost exactly that. So the duals prove the matching cheapest once it is perfect.

mod blossoms;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

const WORK_PER_EVENT: usize = 12;
/// What the tables take for each vertex, with its share of blossoms and events.
const BYTES_PER_VERTEX: usize = 512;

/// Two vertices. Seen from a node, the first is inside it.
type Pair = [u32; 2];

fn flipped([one, other]: Pair) -> Pair {
    [other, one]
}

/// The value is how fast the node's dual changes.
#[derive(Clone, Copy, PartialEq, Default)]
enum Label {
    Inner = -1,
    #[default]
    Free = 0,
    Outer = 1,
}

/// A vertex or a blossom. Vertices come first.
#[derive(Clone, Default)]
struct Blossom {
    /// Around the cycle, each child with the edge from it to the next.
    cycle: Vec<(u32, Pair)>,
    /// How many vertices it holds.
    size: u32,
    /// The group that its vertices are in while it is outermost. It is that of its largest child.
    group: u32,
    label: Label,
    /// The dual, less its label times the time.
    dual: i64,
    mate: Option<Pair>,
    /// If it is inner, the edge to its parent in the tree.
    entry: Pair,
    is_marked: bool,
}

/// The vertices of one outermost node, whose potentials change together.
#[derive(Clone, Copy)]
struct Group {
    node: u32,
    label: Label,
    offset: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// An edge from an outer vertex, with its doubled cost.
    Tight(Pair, i64),
    Spent(u32),
}

struct Matcher<'a> {
    /// The other end and the cost of each vertex's edges. Costs are doubled here, which keeps duals whole.
    edges: Rows<(u32, i64)>,
    nodes: Vec<Blossom>,
    spare_nodes: Vec<u32>,
    groups: Vec<Group>,
    group_of: Vec<u32>,
    /// The duals of each vertex and all blossoms around it, less its group's part.
    potentials: Vec<i64>,
    /// No search comes to this vertex yet.
    hidden: Option<u32>,
    time: i64,
    /// By time, and then first come, first served, but for augmentations.
    events: BinaryHeap<Reverse<(i64, usize, Event)>>,
    serial: usize,
    tree: Vec<u32>,
    stack: Vec<u32>,
    /// Work that the budget has not been told of yet.
    work: usize,
    work_limit: u64,
    budget: &'a mut Budget,
}

/// The mate of each vertex, or `None` if there is no perfect matching or it takes more `work`.
/// No cost may be negative.
/// The last vertex is matched last, so it may have many edges at no loss of speed.
pub(super) fn cheapest(
    count: usize,
    edges: &[(Pair, i64)],
    work: u64,
    budget: &mut Budget,
) -> Result<Option<Vec<u32>>, Exhausted> {
    budget.fits(BYTES_PER_VERTEX * count)?;
    budget.spend(WORK_PER_EVENT * count + 2 * edges.len())?;
    let last = count as u32 - 1;
    let halves = edges
        .iter()
        .flat_map(|&(pair, cost)| [(pair, cost), (flipped(pair), cost)]);
    let vertices = 0..count as u32;
    let mut matcher = Matcher {
        edges: Rows::grouped(
            count,
            halves.map(|([from, to], cost)| (from as usize, (to, 2 * cost))),
        ),
        nodes: vertices
            .clone()
            .map(|group| Blossom {
                size: 1,
                group,
                ..Blossom::default()
            })
            .collect(),
        spare_nodes: Vec::new(),
        groups: vertices
            .clone()
            .map(|node| Group {
                node,
                label: Label::Free,
                offset: 0,
            })
            .collect(),
        group_of: vertices.collect(),
        potentials: vec![0; count],
        hidden: Some(last),
        time: 0,
        events: BinaryHeap::new(),
        serial: 0,
        tree: Vec::new(),
        stack: Vec::new(),
        work: 0,
        work_limit: budget.work().saturating_add(work),
        budget,
    };
    let mut unmatched = count;
    for &(pair, cost) in edges {
        if cost == 0
            && pair
                .iter()
                .all(|&end| end != last && matcher.nodes[end as usize].mate.is_none())
        {
            matcher.pair_up(pair);
            unmatched -= 2;
        }
    }
    for vertex in 0..last {
        if matcher.budget.work() >= matcher.work_limit {
            return Ok(None);
        }
        if unmatched > 2 && matcher.node(vertex).mate.is_none() && matcher.search(vertex)? {
            unmatched -= 2;
        }
    }
    matcher.hidden = None;
    let slacks = matcher.edges[last as usize]
        .iter()
        .map(|&(to, cost)| cost - matcher.potential(to));
    matcher.potentials[last as usize] = slacks.min().unwrap_or(0);
    if unmatched != 2 || !matcher.search(last)? {
        return Ok(None);
    }
    matcher.mates().map(Some)
}

impl Matcher<'_> {
    /// The outermost node that holds a vertex.
    #[inline]
    fn top(&self, vertex: u32) -> u32 {
        self.groups[self.group_of[vertex as usize] as usize].node
    }

    fn node(&self, vertex: u32) -> &Blossom {
        &self.nodes[self.top(vertex) as usize]
    }

    #[inline]
    fn potential(&self, vertex: u32) -> i64 {
        let group = &self.groups[self.group_of[vertex as usize] as usize];
        self.potentials[vertex as usize] + group.offset + group.label as i64 * self.time
    }

    fn pair_up(&mut self, pair: Pair) {
        for pair in [pair, flipped(pair)] {
            let node = self.top(pair[0]);
            self.nodes[node as usize].mate = Some(pair);
        }
    }

    fn set_label(&mut self, id: u32, label: Label) {
        let node = &mut self.nodes[id as usize];
        let change = (node.label as i64 - label as i64) * self.time;
        node.label = label;
        node.dual += change;
        let group = &mut self.groups[node.group as usize];
        group.label = label;
        group.offset += change;
    }

    fn for_vertices(&mut self, node: u32, mut visit: impl FnMut(&mut Self, u32)) {
        self.stack.push(node);
        while let Some(node) = self.stack.pop() {
            self.work += 2;
            match &self.nodes[node as usize].cycle[..] {
                [] => visit(self, node),
                cycle => self.stack.extend(cycle.iter().map(|&(child, _)| child)),
            }
        }
    }

    /// When an edge from an outer vertex will be tight, if that matters.
    #[inline]
    fn due(&self, [from, to]: Pair, cost: i64) -> Option<i64> {
        let near = self.group_of[from as usize];
        let far = self.group_of[to as usize];
        if near == far
            || self.hidden == Some(to)
            || self.groups[near as usize].label != Label::Outer
        {
            return None;
        }
        let slack = cost - self.potential(from) - self.potential(to);
        match self.groups[far as usize].label {
            Label::Inner => None,
            Label::Free => Some(self.time + slack),
            Label::Outer => Some(self.time + slack / 2),
        }
    }

    /// Schedules the edges from a node that has become outer, or those to a node that has left the tree.
    fn scan(&mut self, node: u32, is_outer: bool) {
        self.for_vertices(node, |matcher, vertex| {
            for index in matcher.edges.range(vertex as usize) {
                let (other, cost) = matcher.edges.items()[index];
                matcher.schedule(
                    if is_outer {
                        [vertex, other]
                    } else {
                        [other, vertex]
                    },
                    cost,
                );
            }
        });
    }

    #[inline]
    fn schedule(&mut self, pair: Pair, cost: i64) {
        self.work += 3;
        if let Some(time) = self.due(pair, cost) {
            self.serial += 1;
            let far = self.node(pair[1]);
            let order = if far.mate.is_none() && far.label == Label::Free {
                0
            } else {
                self.serial
            };
            self.events
                .push(Reverse((time, order, Event::Tight(pair, cost))));
        }
    }

    fn make_outer(&mut self, node: u32) {
        self.set_label(node, Label::Outer);
        self.tree.push(node);
        self.scan(node, true);
    }

    fn make_inner(&mut self, entry: Pair) {
        let id = self.top(entry[0]);
        self.set_label(id, Label::Inner);
        self.tree.push(id);
        let node = &mut self.nodes[id as usize];
        node.entry = entry;
        if !node.cycle.is_empty() {
            self.serial += 1;
            self.events
                .push(Reverse((node.dual, self.serial, Event::Spent(id))));
        }
    }

    /// Grows a tree from an unmatched vertex, and says whether that has matched it.
    fn search(&mut self, root: u32) -> Result<bool, Exhausted> {
        self.make_outer(self.top(root));
        let mut is_matched = false;
        while !is_matched
            && self.budget.work() < self.work_limit
            && let Some(Reverse((time, _, event))) = self.events.pop()
        {
            self.budget
                .spend(WORK_PER_EVENT + std::mem::take(&mut self.work))?;
            self.time = time;
            match event {
                Event::Spent(id) => {
                    let node = &self.nodes[id as usize];
                    if node.label == Label::Inner && node.dual == time && !node.cycle.is_empty() {
                        self.expand(id);
                    }
                }
                Event::Tight(pair, cost) => {
                    is_matched = self.due(pair, cost) == Some(time) && self.use_edge(pair);
                }
            }
        }
        self.events.clear();
        while let Some(node) = self.tree.pop() {
            if self.nodes[node as usize].label != Label::Free {
                self.set_label(node, Label::Free);
            }
        }
        self.time = 0;
        Ok(is_matched)
    }

    /// Deals with a tight edge from an outer vertex, and says whether it has augmented the matching.
    fn use_edge(&mut self, mut pair: Pair) -> bool {
        let far = self.node(pair[1]);
        if far.label == Label::Outer {
            self.shrink(pair);
            return false;
        }
        if let Some([_, mate]) = far.mate {
            self.make_inner(flipped(pair));
            self.make_outer(self.top(mate));
            return false;
        }
        loop {
            let old = self.node(pair[0]).mate;
            self.pair_up(pair);
            let Some([_, inner]) = old else {
                return true;
            };
            pair = flipped(self.node(inner).entry);
        }
    }
}
