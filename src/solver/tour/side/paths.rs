//! Shortest paths between places, whatever the side state is. They join the pieces of a walk.
//!
//! Each target gets a tree of paths when it is first asked for, by a label-correcting search backwards. On a
//! large map that search stops early, since local search only joins places that are near each other.

use std::collections::VecDeque;

use super::graph::{ArcId, Graph};
use super::walker::Step;
use crate::solver::ids::{Id, IdVec, Packed};
use crate::solver::tour::mover::PlaceId;

/// The most places that the search for one tree expands.
const MAX_EXPANSIONS: usize = 1500;
/// When the trees have more entries than this, they are all forgotten.
const MAX_ENTRIES: usize = 8 << 20;
const WORK_PER_EXPANSION: usize = 4;

/// Which arcs a path may use.
#[derive(Clone, Copy)]
pub(super) enum Care {
    Any,
    /// No event, unless it is the last arc. Such a path neither meets a ghost nor wastes a capsule.
    AvoidEvents,
}

pub(crate) struct Paths<'a> {
    graph: &'a Graph,
    is_event: IdVec<ArcId, bool>,
    /// The places where a walk may end.
    ends: Vec<PlaceId>,
    /// Where each target's tree begins in the two tables below, by [`Care`].
    trees: IdVec<PlaceId, [Option<usize>; 2]>,
    distances: Vec<f32>,
    next_arcs: Vec<Packed<ArcId>>,
    queue: VecDeque<PlaceId>,
    /// Work that the budget has not been told of yet.
    pub work: usize,
}

impl<'a> Paths<'a> {
    pub(super) fn new(graph: &'a Graph, ends: Vec<PlaceId>) -> Self {
        Self {
            graph,
            is_event: IdVec::filled(graph.arcs.len(), false),
            ends,
            trees: IdVec::filled(graph.place_count() + 1, [None; 2]),
            distances: Vec::new(),
            next_arcs: Vec::new(),
            queue: VecDeque::new(),
            work: 0,
        }
    }

    /// Says which arcs are events, before any path is asked for.
    pub(super) fn with_events(self, is_event: IdVec<ArcId, bool>) -> Self {
        Self { is_event, ..self }
    }

    /// A further place that stands for the end of the walk. It is no distance from where a walk may end.
    pub fn end(&self) -> PlaceId {
        PlaceId::new(self.graph.place_count())
    }

    pub fn bytes(&self) -> usize {
        self.distances.capacity() * (size_of::<f32>() + size_of::<ArcId>())
    }

    /// Frees the trees if they have grown too large. No tree that was given out may be used after this.
    pub fn tidy(&mut self) {
        if self.distances.len() > MAX_ENTRIES {
            self.distances.clear();
            self.next_arcs.clear();
            self.trees.fill([None; 2]);
        }
    }

    /// The tree of paths to a target, for [`Self::distances`].
    #[inline]
    pub(super) fn tree(&mut self, target: PlaceId, care: Care) -> usize {
        self.trees[target][care as usize].unwrap_or_else(|| self.grow(target, care))
    }

    /// The distance to a tree's target from each place, and then between it and the end.
    #[inline]
    pub fn distances(&self, tree: usize) -> &[f32] {
        &self.distances[tree..][..self.trees.len()]
    }

    /// In usual steps. `None` if there is no path, or only a very long one.
    pub fn distance(&mut self, from: PlaceId, to: PlaceId) -> Option<f32> {
        let tree = self.tree(to, Care::Any);
        Some(self.distances(tree)[from.index()]).filter(|distance| distance.is_finite())
    }

    #[cold]
    fn grow(&mut self, target: PlaceId, care: Care) -> usize {
        let end = self.end();
        let to_end = (target != end).then(|| self.tree(end, care));
        let tree = self.distances.len();
        self.trees[target][care as usize] = Some(tree);
        self.distances
            .resize(tree + self.trees.len(), f32::INFINITY);
        self.next_arcs.resize(self.distances.len(), Packed::NONE);
        self.work += self.trees.len() / 4;
        self.queue.clear();
        let mut expansions = MAX_EXPANSIONS;
        if let Some(to_end) = to_end {
            self.distances[tree + end.index()] = self.distances[to_end + target.index()];
            self.queue.push_back(target);
        } else {
            expansions += 2 * self.graph.arcs.len();
            self.queue.extend(&self.ends);
        }
        let distances = &mut self.distances[tree..];
        self.queue
            .iter()
            .for_each(|source| distances[source.index()] = 0.0);
        for _ in 0..expansions {
            let Some(place) = self.queue.pop_front() else {
                break;
            };
            self.work += WORK_PER_EXPANSION + self.graph.incoming[place].len();
            for &id in &self.graph.incoming[place] {
                let arc = &self.graph.arcs[id];
                let distance = distances[place.index()] + arc.length;
                let is_avoided =
                    matches!(care, Care::AvoidEvents) && self.is_event[id] && place != target;
                if distance < distances[arc.from.index()] && !is_avoided {
                    distances[arc.from.index()] = distance;
                    self.next_arcs[tree + arc.from.index()] = id.into();
                    self.queue.push_back(arc.from);
                }
            }
        }
        tree
    }

    /// Appends a path, and says whether there is one. Care is taken only if the shortest path needs it.
    pub(super) fn append(
        &mut self,
        from: PlaceId,
        to: PlaceId,
        care: Care,
        steps: &mut Vec<Step>,
    ) -> bool {
        let start = steps.len();
        if from == to || !self.follow(from, to, Care::Any, steps) {
            return from == to;
        }
        let mut inner = steps[start..].iter().rev().skip(1);
        if matches!(care, Care::AvoidEvents) && inner.any(|step| self.is_event[step.arc]) {
            steps.truncate(start);
            return self.follow(from, to, care, steps);
        }
        true
    }

    fn follow(
        &mut self,
        mut from: PlaceId,
        to: PlaceId,
        care: Care,
        steps: &mut Vec<Step>,
    ) -> bool {
        let tree = self.tree(to, care);
        while let Some(arc) = self.next_arcs[tree + from.index()].get() {
            steps.push(arc.into());
            from = self.graph.arcs[arc].to;
        }
        self.distances[tree + from.index()] == 0.0
    }
}
