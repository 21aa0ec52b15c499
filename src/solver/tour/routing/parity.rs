//! The cheapest traversals that get every degree right, whether or not they are connected. This is a minimum
//! T-join, as in Edmonds and Johnson's solution of the Chinese postman problem (1973). Its cost is a lower
//! bound, and on a board that is full of pills it is nearly a walk.
//!
//! Each link starts at its cheapest traversal, and may be switched to the cheapest of the other parity. Which
//! links to switch is a perfect [`matching`]. A link has a vertex at each end, and is switched if the two are
//! matched. The vertices at a junction that are left pair up for free, with one more if that has to be odd.
//!
//! ```text
//!         o                     o       One last vertex stands for the end of the walk. It is
//!        / \    the switch     / \      matched where the walk may stop, in a link or at a junction.
//!       o---o --------------- o---o
//!    a junction
//! ```

use super::contraction::{LinkGraph, Traversal};
use super::matching;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::rows::Rows;

/// A junction with more links would need too many free edges.
const MAX_DEGREE: usize = 16;
const WORK_PER_LINK: usize = 30;
/// The largest mazes need half of this. Open rooms, where a join is of little use, can need far more.
const MAX_MATCHING_WORK: u64 = 100_000_000;

/// A traversal of each link, and their cost.
pub(super) struct Join {
    pub traversals: Vec<Traversal>,
    /// The junction where the walk ends, unless that is inside a link.
    pub end: Option<usize>,
    pub cost: i64,
}

/// The cheapest traversals of a link, by what they do to the degrees.
struct Choices {
    cheapest: Traversal,
    /// With the other parity at both ends.
    switched: Traversal,
    /// With the other parity at one end only, so that the walk ends inside.
    stopping: [Option<Traversal>; 2],
}

/// Ending at a junction costs its `end_cost`. `None` if a junction has too many links, or the matching takes too long.
pub(super) fn cheapest_join(
    graph: &LinkGraph,
    end_cost: impl Fn(usize) -> i64,
    budget: &mut Budget,
) -> Result<Option<Join>, Exhausted> {
    budget.spend(WORK_PER_LINK * graph.links.len())?;
    let mut is_wrong: Vec<bool> = graph
        .junctions
        .iter()
        .map(|junction| junction.odd)
        .collect();
    let mut choices = Vec::with_capacity(graph.links.len());
    for link in &graph.links {
        let best = |flips: [bool; 2]| {
            let fitting = link.traversals.iter().filter(|traversal| {
                traversal.flips(0) == flips[0] && traversal.flips(1) == flips[1]
            });
            fitting
                .min_by_key(|traversal| (traversal.cost, traversal.crossings == 0))
                .copied()
        };
        let (Some(even), Some(once)) = (best([false; 2]), best([true; 2])) else {
            return Ok(None);
        };
        let flips = once.cost <= even.cost;
        link.ends.iter().for_each(|&end| is_wrong[end] ^= flips);
        choices.push(Choices {
            cheapest: if flips { once } else { even },
            switched: if flips { even } else { once },
            stopping: [best([!flips, flips]), best([flips, !flips])],
        });
    }

    let ends = graph
        .links
        .iter()
        .zip(0..)
        .flat_map(|(link, index)| [(link.ends[0], 2 * index), (link.ends[1], 2 * index + 1)]);
    let at_junctions: Rows<u32> = Rows::grouped(graph.junctions.len(), ends);
    let mut count = 2 * graph.links.len() as u32;
    let mut edges = Vec::new();
    // The vertices that the end of the walk may be matched to, each with the cost and the junction, if any.
    let mut stops = Vec::new();
    for (junction, vertices) in at_junctions.iter().enumerate() {
        if vertices.len() > MAX_DEGREE {
            return Ok(None);
        }
        let needs_spare = (vertices.len() % 2 == 1) != is_wrong[junction];
        let may_end = graph.junctions[junction].required;
        for (index, &vertex) in vertices.iter().enumerate() {
            edges.extend(vertices[..index].iter().map(|&other| ([other, vertex], 0)));
            edges.extend((needs_spare || may_end).then_some(([vertex, count], 0)));
        }
        // Taking a spare vertex away changes the parity. Where none is needed, there are two.
        if may_end && !needs_spare {
            edges.push(([count, count + 1], 0));
            count += 1;
        }
        stops.extend(may_end.then(|| (count, end_cost(junction), Some(junction))));
        count += u32::from(needs_spare || may_end);
    }
    for (choices, first) in choices.iter().zip((0..).step_by(2)) {
        let extra = |traversal: Traversal| traversal.cost - choices.cheapest.cost;
        edges.push(([first, first + 1], extra(choices.switched)));
        for (vertex, stopping) in (first..).zip(choices.stopping) {
            stops.extend(stopping.map(|stopping| (vertex, extra(stopping), None)));
        }
    }
    let end_of_walk = count;
    let least = stops.iter().map(|&(_, cost, _)| cost).min().unwrap_or(0);
    edges.extend(
        stops
            .iter()
            .map(|&(vertex, cost, _)| ([vertex, end_of_walk], cost - least)),
    );

    let Some(mates) = matching::cheapest(count as usize + 1, &edges, MAX_MATCHING_WORK, budget)?
    else {
        return Ok(None);
    };
    let chosen = |(index, choices): (usize, &Choices)| {
        let link = &graph.links[index];
        // The two ends of a loop are also joined for free, which is never dearer.
        let is_switched =
            mates[2 * index] as usize == 2 * index + 1 && link.ends[0] != link.ends[1];
        let stops_at = (0..2).find(|end| mates[2 * index + end] == end_of_walk);
        let stopping = stops_at.and_then(|end| choices.stopping[end]);
        stopping.unwrap_or(if is_switched {
            choices.switched
        } else {
            choices.cheapest
        })
    };
    let traversals: Vec<Traversal> = choices.iter().enumerate().map(chosen).collect();
    let stop = stops
        .iter()
        .find(|stop| stop.0 == mates[end_of_walk as usize]);
    let end = stop.and_then(|&(_, _, junction)| junction);
    let walked: i64 = traversals.iter().map(|traversal| traversal.cost).sum();
    Ok(Some(Join {
        traversals,
        end,
        cost: walked + end.map_or(0, end_cost),
    }))
}
