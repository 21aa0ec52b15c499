//! Landmarks: literals that every plan makes true. They are found by propagating labels (Zhu and Givan 2003) and
//! counted as in LAMA (Richter and Westphal 2010).

use std::collections::VecDeque;

use super::bits;
use super::relaxed::Relaxed;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::Literal;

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

/// For each reachable proposition, some others that are true before it on every way to it.
fn labels(
    graph: &Relaxed,
    initial: &[u64],
    budget: &mut Budget,
) -> Result<Vec<Option<Vec<u32>>>, Exhausted> {
    let mut labels: Vec<Option<Vec<u32>>> = vec![None; graph.proposition_count];
    let mut waiting: Vec<u8> = graph.needs.iter().map(|needs| needs.len() as u8).collect();
    let mut queued = vec![false; waiting.len()];
    let mut queue = VecDeque::new();
    let mut changed = Vec::new();
    graph.for_each_true(initial, |proposition| {
        labels[proposition as usize] = Some(Vec::new());
        changed.push((proposition, true));
    });
    let mut marks = vec![0; graph.proposition_count];
    let (mut union, mut bytes) = (Vec::new(), size_of_val(&labels[..]));
    for visit in 1_u64.. {
        for (proposition, is_new) in changed.drain(..) {
            budget.spend(graph.users[proposition as usize].len())?;
            for unit in graph.users[proposition as usize]
                .iter()
                .map(|&unit| unit as usize)
            {
                waiting[unit] -= u8::from(is_new);
                if waiting[unit] == 0 && !std::mem::replace(&mut queued[unit], true) {
                    queue.push_back(unit);
                }
            }
        }
        let Some(unit) = queue.pop_front() else { break };
        queued[unit] = false;
        if graph.gives[unit]
            .iter()
            .all(|&given| labels[given as usize].as_ref().is_some_and(Vec::is_empty))
        {
            continue;
        }
        let needs = &graph.needs[unit];
        let earlier = needs
            .iter()
            .flat_map(|&need| labels[need as usize].iter().flatten());
        union.clear();
        union.extend(
            needs
                .iter()
                .chain(earlier)
                .filter(|&&member| std::mem::replace(&mut marks[member as usize], visit) != visit),
        );
        budget.spend(2 * union.len())?;
        for &given in &graph.gives[unit] {
            if let Some(label) = &mut labels[given as usize] {
                let before = label.len();
                label.retain(|&member| marks[member as usize] == visit);
                changed.extend((label.len() < before).then_some((given, false)));
            } else {
                let label = &union[..union.len().min(MAX_LABEL)];
                bytes += size_of_val(label);
                budget.fits(bytes)?;
                labels[given as usize] = Some(label.to_vec());
                changed.push((given, true));
            }
        }
    }
    Ok(labels)
}

impl Landmarks {
    pub fn new(graph: &Relaxed, initial: &[u64], budget: &mut Budget) -> Result<Self, Exhausted> {
        let labels = labels(graph, initial, budget)?;
        let label = |proposition: u32| labels[proposition as usize].as_deref().unwrap_or_default();
        // A landmark's landmarks are landmarks, which makes up for the cap on labels.
        let mut is_landmark = vec![false; graph.literals.len()];
        let mut found = Vec::new();
        let mut pending = graph.goals.clone();
        while let Some(proposition) = pending.pop() {
            if is_landmark
                .get_mut(proposition as usize)
                .is_some_and(|known| !std::mem::replace(known, true))
            {
                found.push(proposition);
                pending.extend(label(proposition));
            }
        }
        let literal = |proposition: u32| graph.literals.get(proposition as usize).copied();
        let achievers = graph.achievers();
        let mut orders = Vec::new();
        for &landmark in &found {
            let comes_first = |&need: &u32| {
                need != landmark
                    && labels[need as usize].is_some()
                    && !label(need).contains(&landmark)
            };
            let units = achievers[landmark as usize]
                .iter()
                .map(|&unit| &graph.needs[unit as usize]);
            let mut shared = label(landmark).to_vec();
            for needs in units.filter(|needs| needs.iter().all(comes_first)) {
                shared.retain(|member| needs.contains(member));
                if shared.is_empty() {
                    break;
                }
            }
            budget.spend(achievers[landmark as usize].len())?;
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

    fn pack(graph: &Relaxed, landmarks: &[u32], orders: &[(Literal, Literal)]) -> Self {
        let literal = |&proposition: &u32| graph.literals[proposition as usize];
        let key = |literal: Literal| {
            (
                literal.fact() / 64,
                if literal.is_positive() { 0 } else { u64::MAX },
            )
        };
        let mut keys: Vec<(usize, u64)> = landmarks.iter().map(literal).map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        let bit = |literal: Literal| {
            keys.partition_point(|&other| other < key(literal)) * 64 + literal.fact() % 64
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
