//! Makes blossoms of odd cycles, and takes them apart again.
//!
//! ```text
//!              b === c
//! --- base <         |      Whichever child is matched from outside, the others can pair up round the
//!              e === d      cycle. So only a blossom's own mate is kept, until it is taken apart.
//! ```

use super::{Blossom, Label, Matcher, Pair, WORK_PER_EVENT, flipped};
use crate::solver::budget::Exhausted;

impl Matcher<'_> {
    /// The edge from a node of the tree to its parent.
    fn upward(&self, node: u32) -> Option<Pair> {
        let node = &self.nodes[node as usize];
        if node.label == Label::Inner {
            Some(node.entry)
        } else {
            node.mate
        }
    }

    /// The lowest node of the tree that is above both ends of an edge.
    fn common_ancestor(&mut self, pair: Pair) -> u32 {
        let mut climbers = pair.map(|vertex| Some(self.top(vertex)));
        let ancestor = loop {
            climbers.swap(0, 1);
            if let Some(node) = climbers[0] {
                if std::mem::replace(&mut self.nodes[node as usize].is_marked, true) {
                    break node;
                }
                self.stack.push(node);
                climbers[0] = self.upward(node).map(|[_, above]| self.top(above));
            }
        };
        self.work += self.stack.len();
        self.stack
            .drain(..)
            .for_each(|node| self.nodes[node as usize].is_marked = false);
        ancestor
    }

    pub(super) fn shrink(&mut self, pair: Pair) {
        let base = self.common_ancestor(pair);
        let [down, up] = pair.map(|vertex| {
            let nodes = std::iter::successors(Some(self.top(vertex)), |&node| {
                Some(self.top(self.upward(node)?[1]))
            });
            nodes
                .take_while(|&node| node != base)
                .flat_map(|node| Some((node, self.upward(node)?)))
                .collect::<Vec<_>>()
        });
        let mut cycle: Vec<(u32, Pair)> = down
            .iter()
            .rev()
            .map(|&(_, edge)| (self.top(edge[1]), flipped(edge)))
            .collect();
        cycle.push((self.top(pair[0]), pair));
        cycle.extend(up);

        let id = self.spare_nodes.pop().unwrap_or_else(|| {
            self.nodes.push(Blossom::default());
            self.nodes.len() as u32 - 1
        });
        let children = || cycle.iter().map(|&(child, _)| child);
        let were_inner: Vec<u32> = children()
            .filter(|&child| self.nodes[child as usize].label == Label::Inner)
            .collect();
        children().for_each(|child| self.set_label(child, Label::Free));
        let largest = children()
            .max_by_key(|&child| self.nodes[child as usize].size)
            .unwrap_or(base);
        let group = self.nodes[largest as usize].group;
        for child in children() {
            if child != largest {
                self.regroup(child, group);
            }
        }
        self.groups[group as usize].node = id;
        self.nodes[id as usize] = Blossom {
            size: children()
                .map(|child| self.nodes[child as usize].size)
                .sum(),
            group,
            mate: self.nodes[base as usize].mate,
            cycle,
            ..Blossom::default()
        };
        self.set_label(id, Label::Outer);
        self.tree.push(id);
        were_inner
            .into_iter()
            .for_each(|child| self.scan(child, true));
    }

    /// Moves a node's vertices into a group that is not in the tree. Their potentials stay the same.
    fn regroup(&mut self, node: u32, group: u32) {
        self.for_vertices(node, |matcher, vertex| {
            matcher.potentials[vertex as usize] =
                matcher.potential(vertex) - matcher.groups[group as usize].offset;
            matcher.group_of[vertex as usize] = group;
        });
    }

    /// Takes a matched blossom apart, and matches its children. Gives its cycle, from the child with its mate.
    fn dissolve(&mut self, id: u32) -> Vec<(u32, Pair)> {
        self.set_label(id, Label::Free);
        let Blossom {
            mut cycle,
            group,
            mate,
            ..
        } = std::mem::take(&mut self.nodes[id as usize]);
        self.spare_nodes.push(id);
        for &(child, _) in &cycle {
            let own = self.nodes[child as usize].group;
            self.groups[own as usize].node = child;
            if own != group {
                self.regroup(child, own);
            }
        }
        let mate = mate.expect("a blossom is taken apart only when it is matched");
        let base = cycle
            .iter()
            .position(|&(child, _)| child == self.top(mate[0]))
            .unwrap_or(0);
        cycle.rotate_left(base);
        self.nodes[cycle[0].0 as usize].mate = Some(mate);
        cycle
            .iter()
            .skip(1)
            .step_by(2)
            .for_each(|&(_, edge)| self.pair_up(edge));
        cycle
    }

    /// Puts the even side of an inner blossom into the tree in its place. The other side leaves the tree.
    pub(super) fn expand(&mut self, id: u32) {
        let mut entry = self.nodes[id as usize].entry;
        let cycle = self.dissolve(id);
        let mut index = cycle
            .iter()
            .position(|&(child, _)| child == self.top(entry[0]))
            .unwrap_or(0);
        let mut outer = Vec::new();
        self.make_inner(entry);
        while index != 0 {
            if index % 2 == 1 {
                outer.push(cycle[index + 1].0);
                entry = flipped(cycle[index + 1].1);
                index = (index + 2) % cycle.len();
            } else {
                outer.push(cycle[index - 1].0);
                entry = cycle[index - 2].1;
                index -= 2;
            }
            self.make_inner(entry);
        }
        outer.into_iter().for_each(|node| self.make_outer(node));
        for (child, _) in cycle {
            if self.nodes[child as usize].label == Label::Free {
                self.scan(child, false);
            }
        }
    }

    pub(super) fn mates(mut self) -> Result<Vec<u32>, Exhausted> {
        let count = self.potentials.len();
        for vertex in 0..count as u32 {
            while self.top(vertex) != vertex {
                self.dissolve(self.top(vertex));
                self.budget
                    .spend(WORK_PER_EVENT + std::mem::take(&mut self.work))?;
            }
        }
        Ok(self.nodes[..count]
            .iter()
            .flat_map(|node| node.mate)
            .map(|[_, mate]| mate)
            .collect())
    }
}
