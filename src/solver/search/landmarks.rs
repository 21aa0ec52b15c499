//! Landmarks: literals that every plan makes true. They are found by propagating labels (Zhu and Givan 2003) and
//! counted as in LAMA (Richter and Westphal 2010).

use std::collections::VecDeque;

use super::bits;
use super::relaxed::{PropositionId, Relaxed};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::Literal;
use crate::solver::ids::{Id, IdVec};

/// A label keeps only its nearest landmarks, or a long corridor would take quadratic space.
const MAX_LABEL: usize = 128;

/// The landmarks of one sign in one word of a state.
#[derive(Clone, Copy)]
struct Lane {
    word: usize,
    /// All ones if the landmarks are negative.
    flip: u64,
    landmarks: u64,
    goals: u64,
}

impl Lane {
    #[inline]
    fn holding(self, state: &[u64]) -> u64 {
        (state[self.word] ^ self.flip) & self.landmarks
    }
}

/// A path's status has a word for each lane with the landmarks that it has reached, then one with those that must hold again.
pub(super) struct Landmarks {
    lanes: Vec<Lane>,
    /// Bits of the lanes: the first landmark holds just before the second first becomes true.
    orders: Vec<(u32, u32)>,
}

type Labels = IdVec<PropositionId, Option<Vec<PropositionId>>>;

/// For each reachable proposition, some others that are true before it on every way to it.
fn labels(graph: &Relaxed, initial: &[u64], budget: &mut Budget) -> Result<Labels, Exhausted> {
    let mut labels = Labels::filled(graph.proposition_count, None);
    let mut waiting = graph.precondition_counts();
    let mut queued = IdVec::filled(waiting.len(), false);
    let mut queue = VecDeque::new();
    let mut changed = Vec::new();
    graph.for_each_true(initial, |proposition| {
        labels[proposition] = Some(Vec::new());
        changed.push((proposition, true));
    });
    let mut marks = IdVec::filled(graph.proposition_count, 0);
    let mut union = Vec::new();
    let mut bytes = labels.bytes();
    for visit in 1_u64.. {
        for (proposition, is_new) in changed.drain(..) {
            budget.spend(graph.precondition_of[proposition].len())?;
            for &unit in &graph.precondition_of[proposition] {
                waiting[unit] -= u8::from(is_new);
                if waiting[unit] == 0 && !std::mem::replace(&mut queued[unit], true) {
                    queue.push_back(unit);
                }
            }
        }
        let Some(unit) = queue.pop_front() else { break };
        queued[unit] = false;
        if graph.effects[unit]
            .iter()
            .all(|&effect| labels[effect].as_ref().is_some_and(Vec::is_empty))
        {
            continue;
        }
        let preconditions = &graph.preconditions[unit];
        let earlier = preconditions
            .iter()
            .flat_map(|&precondition| labels[precondition].iter().flatten());
        union.clear();
        union.extend(
            preconditions
                .iter()
                .chain(earlier)
                .filter(|&&member| std::mem::replace(&mut marks[member], visit) != visit),
        );
        budget.spend(2 * union.len())?;
        for &effect in &graph.effects[unit] {
            if let Some(label) = &mut labels[effect] {
                let before = label.len();
                label.retain(|&member| marks[member] == visit);
                changed.extend((label.len() < before).then_some((effect, false)));
            } else {
                let label = &union[..union.len().min(MAX_LABEL)];
                bytes += size_of_val(label);
                budget.fits(bytes)?;
                labels[effect] = Some(label.to_vec());
                changed.push((effect, true));
            }
        }
    }
    Ok(labels)
}

impl Landmarks {
    pub fn new(graph: &Relaxed, initial: &[u64], budget: &mut Budget) -> Result<Self, Exhausted> {
        let labels = labels(graph, initial, budget)?;
        let label = |proposition: PropositionId| labels[proposition].as_deref().unwrap_or_default();
        // A landmark's landmarks are landmarks, which makes up for the cap on labels.
        let mut is_landmark = IdVec::filled(graph.literals.len(), false);
        let mut found = Vec::new();
        let mut pending = graph.goals.clone();
        while let Some(proposition) = pending.pop() {
            // A helper is no literal, and has no place in the table.
            if is_landmark.get(proposition) == Some(&false) {
                is_landmark[proposition] = true;
                found.push(proposition);
                pending.extend(label(proposition));
            }
        }
        let literal = |proposition: PropositionId| graph.literals.get(proposition).copied();
        let achievers = graph.achievers();
        let mut orders = Vec::new();
        for &landmark in &found {
            let comes_first = |&precondition: &PropositionId| {
                precondition != landmark
                    && labels[precondition].is_some()
                    && !label(precondition).contains(&landmark)
            };
            let units = achievers[landmark]
                .iter()
                .map(|&unit| &graph.preconditions[unit]);
            let mut shared = label(landmark).to_vec();
            for preconditions in units.filter(|preconditions| preconditions.iter().all(comes_first))
            {
                shared.retain(|member| preconditions.contains(member));
                if shared.is_empty() {
                    break;
                }
            }
            budget.spend(achievers[landmark].len())?;
            orders.extend(
                shared
                    .into_iter()
                    .filter_map(|earlier| literal(earlier).zip(literal(landmark))),
            );
        }
        Ok(Self::pack(graph, &found, &orders))
    }

    /// With these, [`Self::advance`] counts the goals that are false.
    pub fn goals(graph: &Relaxed) -> Self {
        Self::pack(graph, &graph.goals, &[])
    }

    fn pack(graph: &Relaxed, landmarks: &[PropositionId], orders: &[(Literal, Literal)]) -> Self {
        let literal = |&proposition: &PropositionId| graph.literals[proposition];
        let key = |literal: Literal| {
            (
                literal.fact().index() / 64,
                if literal.is_positive() { 0 } else { u64::MAX },
            )
        };
        let mut keys: Vec<(usize, u64)> = landmarks.iter().map(literal).map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        let bit = |literal: Literal| {
            keys.partition_point(|&other| other < key(literal)) * 64 + literal.fact().index() % 64
        };
        let [landmarks, goals] = [landmarks, &graph.goals].map(|propositions| {
            let mut words = vec![0; keys.len()];
            propositions
                .iter()
                .map(literal)
                .for_each(|literal| bits::put(&mut words, bit(literal), true));
            words
        });
        let lane = |(place, &(word, flip)): (usize, _)| Lane {
            word,
            flip,
            landmarks: landmarks[place],
            goals: goals[place],
        };
        Self {
            lanes: keys.iter().enumerate().map(lane).collect(),
            orders: orders
                .iter()
                .map(|&(earlier, later)| (bit(earlier) as u32, bit(later) as u32))
                .collect(),
        }
    }

    /// The status of the empty path.
    pub fn start(&self) -> Vec<u64> {
        vec![0; 2 * self.lanes.len()]
    }

    /// Extends a path's status by a state. Returns how many landmarks are still to come, and the work done.
    #[inline]
    pub fn advance(&self, state: &[u64], status: &mut [u64]) -> (u32, usize) {
        let (reached, needed) = status.split_at_mut(self.lanes.len());
        let mut work = 2 * self.lanes.len();
        if self
            .lanes
            .iter()
            .zip(&*reached)
            .any(|(lane, reached)| lane.holding(state) & !reached != 0)
        {
            for ((lane, reached), needed) in self.lanes.iter().zip(&mut *reached).zip(&mut *needed)
            {
                *reached |= lane.holding(state);
                *needed = lane.goals;
            }
            let open = self
                .orders
                .iter()
                .filter(|&&(_, later)| !bits::get(reached, later as usize));
            open.for_each(|&(earlier, _)| bits::put(needed, earlier as usize, true));
            work += self.orders.len();
        }
        let lanes = self.lanes.iter().zip(&*reached).zip(&*needed);
        let to_come = lanes.map(|((lane, reached), needed)| {
            lane.landmarks & !reached | needed & !lane.holding(state)
        });
        (to_come.map(u64::count_ones).sum(), work)
    }
}
