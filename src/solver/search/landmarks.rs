//! Landmarks: literals that every plan makes true. They are found by propagating labels (Zhu and Givan 2003) and
//! counted as in LAMA (Richter and Westphal 2010).

use std::collections::VecDeque;

use super::bits::{self, holds};
use super::relaxed::Relaxed;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::Literal;
use crate::solver::rows::Rows;

/// A label keeps only its nearest landmarks, or a long corridor would take quadratic space.
const MAX_LABEL: usize = 128;

pub(super) struct Landmarks {
    literals: Vec<Literal>,
    is_goal: Vec<bool>,
    /// By landmark: those that need it to hold just before they first become true.
    enables: Rows<u32>,
}

/// For each reachable proposition, some others that are true before it on every way to it.
fn labels(graph: &Relaxed, initial: &[u64], budget: &mut Budget) -> Result<Vec<Option<Vec<u32>>>, Exhausted> {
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
    let mut union = Vec::new();
    for visit in 1_u64.. {
        for (proposition, is_new) in changed.drain(..) {
            budget.spend(graph.users[proposition as usize].len())?;
            for unit in graph.users[proposition as usize].iter().map(|&unit| unit as usize) {
                waiting[unit] -= u8::from(is_new);
                if waiting[unit] == 0 && !std::mem::replace(&mut queued[unit], true) {
                    queue.push_back(unit);
                }
            }
        }
        let Some(unit) = queue.pop_front() else { break };
        queued[unit] = false;
        if graph.gives[unit].iter().all(|&given| labels[given as usize].as_ref().is_some_and(Vec::is_empty)) {
            continue;
        }
        let needs = &graph.needs[unit];
        let earlier = needs.iter().flat_map(|&need| labels[need as usize].iter().flatten());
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
                labels[given as usize] = Some(union[..union.len().min(MAX_LABEL)].to_vec());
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
        let mut numbers = vec![None; graph.literals.len()];
        let mut found: Vec<u32> = Vec::new();
        let mut pending: VecDeque<u32> = graph.goals.iter().copied().collect();
        while let Some(proposition) = pending.pop_front() {
            if let Some(number @ None) = numbers.get_mut(proposition as usize) {
                *number = Some(found.len());
                found.push(proposition);
                pending.extend(label(proposition));
            }
        }
        let achievers = graph.achievers();
        let mut orders = Vec::new();
        for (&landmark, later) in found.iter().zip(0..) {
            let comes_first = |&need: &u32| {
                need != landmark && labels[need as usize].is_some() && !label(need).contains(&landmark)
            };
            let units = achievers[landmark as usize].iter().map(|&unit| &graph.needs[unit as usize]);
            let mut shared = label(landmark).to_vec();
            for needs in units.filter(|needs| needs.iter().all(comes_first)) {
                shared.retain(|member| needs.contains(member));
                if shared.is_empty() {
                    break;
                }
            }
            budget.spend(achievers[landmark as usize].len())?;
            orders.extend(
                shared.iter().filter_map(|&earlier| Some(((*numbers.get(earlier as usize)?)?, later))),
            );
        }
        Ok(Self {
            literals: found.iter().map(|&landmark| graph.literals[landmark as usize]).collect(),
            is_goal: (0..found.len()).map(|number| number < graph.goals.len()).collect(),
            enables: Rows::grouped(found.len(), orders.into_iter()),
        })
    }

    pub fn len(&self) -> usize {
        self.literals.len()
    }

    /// Adds the landmarks of a state to those `reached` on the way to it, and counts those that are still to come.
    pub fn advance(&self, state: &[u64], reached: &mut [u64]) -> u32 {
        for (word, literals) in reached.iter_mut().zip(self.literals.chunks(64)) {
            *word |=
                literals.iter().rev().fold(0, |word, &literal| word << 1 | u64::from(holds(state, literal)));
        }
        let is_open = |landmark: usize| !bits::get(reached, landmark);
        let to_come = |&landmark: &usize| {
            is_open(landmark)
                || !holds(state, self.literals[landmark])
                    && (self.is_goal[landmark]
                        || self.enables[landmark].iter().any(|&later| is_open(later as usize)))
        };
        (0..self.len()).filter(to_come).count() as u32
    }
}
