//! Every state that a model can reach on one board. A step is a move if it makes a position fact true, and
//! bookkeeping otherwise, so what the actions are called plays no part.

use std::collections::hash_map::Entry;
use std::ops::Range;

use pathfinding::prelude::dijkstra;
use rustc_hash::FxHashMap;

use crate::encoding::Export;
use crate::maze::Point;
use crate::pddl::{Simulation, StateSpace, Step};

/// The initial state's index.
pub(super) const START: usize = 0;

/// Sums of costs that are this close are equal.
pub(super) const TOLERANCE: f64 = 1e-6;

/// Costs are compared in this many parts of 1 where a whole number is needed.
const COST_UNITS: f64 = 1e6;

#[derive(Debug)]
pub(super) struct Node {
    /// Where Pac-Man last arrived.
    pub here: Point,
    pub is_goal: bool,
    /// Another place where he is too, if he can move on like that or stays so. Such a state has no edges.
    pub also_at: Option<Point>,
    edges: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Edge {
    pub step: Step,
    pub to: usize,
    pub cost: f64,
    /// Where it takes Pac-Man. `None` for bookkeeping.
    pub arrival: Option<Point>,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Every state within this many moves has its edges. `None` if not even those before the first move do.
    pub horizon: Option<usize>,
    /// Its conditions take so long to test that another board would be no better.
    pub is_out_of_time: bool,
}

struct Explorer<'a> {
    export: &'a Export,
    space: StateSpace<'a>,
    graph: Graph,
    known: FxHashMap<(u64, Point), usize>,
    /// By node, until it has its edges.
    open: Vec<Option<Simulation<'a>>>,
    steps_left: usize,
}

impl Graph {
    /// Follows every walk from `start` of up to `moves` moves, shortest first, until `steps` steps have been tried.
    pub fn explore(export: &Export, start: Point, moves: usize, steps: usize) -> Self {
        let mut explorer = Explorer {
            export,
            space: StateSpace::new(&export.job.task),
            graph: Self {
                nodes: Vec::new(),
                edges: Vec::new(),
                horizon: None,
                is_out_of_time: false,
            },
            known: FxHashMap::default(),
            open: Vec::new(),
            steps_left: steps,
        };
        let initial = explorer.space.start();
        let mut layer = vec![explorer.node(initial, start)];
        for depth in 0..=moves {
            let Some(next) = explorer.expand_layer(layer) else {
                break;
            };
            layer = next;
            if layer.is_empty() {
                explorer.graph.horizon = Some(usize::MAX);
                break;
            }
            explorer.graph.horizon = Some(depth);
        }
        explorer.graph.is_out_of_time = explorer.space.is_out_of_time();
        explorer.graph
    }

    /// Whether every walk of up to `moves` moves is in the graph.
    pub fn covers(&self, moves: usize) -> bool {
        self.horizon >= Some(moves)
    }

    pub fn has_moves(&self) -> bool {
        self.edges.iter().any(|edge| edge.arrival.is_some())
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// The walk with the fewest moves to a node that is `wanted`, and that node.
    pub fn shortest_walk(&self, wanted: impl Fn(usize) -> bool) -> Option<(Vec<Point>, usize)> {
        let moves = |edge: &Edge| (edge.to, usize::from(edge.arrival.is_some()));
        let successors = |&node: &usize| self.edges(node).iter().map(moves);
        let (path, _) = dijkstra(&START, successors, |&node| wanted(node))?;
        let arrival = |pair: &[usize]| {
            let between = self.edges(pair[0]).iter().filter(|edge| edge.to == pair[1]);
            between.min_by_key(|edge| edge.arrival.is_some())?.arrival
        };
        Some((path.windows(2).filter_map(arrival).collect(), *path.last()?))
    }

    /// The cheapest steps that make a walk and end in a node that is `wanted`.
    pub fn steps_of(&self, walk: &[Point], wanted: impl Fn(&Node) -> bool) -> Option<Vec<&Edge>> {
        // A place in this search is a node and the number of moves made.
        let fitting = |(node, made): (usize, usize)| {
            let fits = move |edge: &&Edge| {
                edge.arrival.is_none() || edge.arrival.as_ref() == walk.get(made)
            };
            let follow = move |edge| {
                let edge: &Edge = edge;
                (edge, (edge.to, made + usize::from(edge.arrival.is_some())))
            };
            self.edges(node).iter().filter(fits).map(follow)
        };
        let units = |edge: &Edge| u128::from((edge.cost * COST_UNITS) as u64);
        let successors = |&place: &_| fitting(place).map(|(edge, next)| (next, units(edge)));
        let is_end = |&(node, made): &_| made == walk.len() && wanted(&self.nodes[node]);
        let (path, _) = dijkstra(&(START, 0), successors, is_end)?;
        let taken = |pair: &[(usize, usize)]| {
            let between = fitting(pair[0]).filter(|&(_, next)| next == pair[1]);
            between.map(|(edge, _)| edge).min_by_key(|edge| units(edge))
        };
        path.windows(2).map(taken).collect()
    }
}

impl<'a> Explorer<'a> {
    /// Gives edges to some nodes, and to all that bookkeeping leads to from them. Returns the nodes that are
    /// one move further, or `None` at the limit.
    fn expand_layer(&mut self, mut layer: Vec<usize>) -> Option<Vec<usize>> {
        let mut next = Vec::new();
        while let Some(node) = layer.pop() {
            let Some(simulation) = self.open[node].take() else {
                continue;
            };
            self.expand(node, &simulation)?;
            for edge in self.graph.edges(node) {
                match edge.arrival {
                    Some(_) => next.push(edge.to),
                    None => layer.push(edge.to),
                }
            }
        }
        next.retain(|&node| self.open[node].is_some());
        Some(next)
    }

    fn expand(&mut self, node: usize, simulation: &Simulation<'a>) -> Option<()> {
        let here = self.graph.nodes[node].here;
        let successors = self.space.successors(simulation, self.steps_left)?;
        self.steps_left -= successors.len();
        let arrival = |after: &Simulation| self.export.arrival(after, here);
        let arrivals: Vec<_> = successors.iter().map(|(_, after)| arrival(after)).collect();
        let places = self.export.places(simulation);
        // A move that is split into two actions may have him in both places in between.
        let is_mid_move = || {
            let now = self.space.fingerprint(simulation);
            let is_progress = |(_, after): &(_, _)| self.space.fingerprint(after) != now;
            arrivals.iter().all(Option::is_none) && successors.iter().any(is_progress)
        };
        if places.len() > 1 && !is_mid_move() {
            self.graph.nodes[node].also_at = places.into_iter().find(|&place| place != here);
            return Some(());
        }
        let first = self.graph.edges.len();
        for ((step, after), arrival) in successors.into_iter().zip(arrivals) {
            // With no metric a walk costs its moves, so that bookkeeping actions are free.
            let moves = f64::from(u8::from(arrival.is_some()));
            let cost = self.space.cost_between(simulation, &after).unwrap_or(moves);
            let to = self.node(after, arrival.unwrap_or(here));
            self.graph.edges.push(Edge {
                step,
                to,
                cost,
                arrival,
            });
        }
        self.graph.nodes[node].edges = first..self.graph.edges.len();
        Some(())
    }

    /// The index of a state, which is added if it is new.
    fn node(&mut self, simulation: Simulation<'a>, here: Point) -> usize {
        let key = (self.space.fingerprint(&simulation), here);
        let slot = match self.known.entry(key) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(slot) => slot,
        };
        self.graph.nodes.push(Node {
            here,
            is_goal: simulation.goal_holds(),
            also_at: None,
            edges: 0..0,
        });
        self.open.push(Some(simulation));
        *slot.insert(self.open.len() - 1)
    }
}
