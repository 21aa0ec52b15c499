//! The delete relaxation as an AND/OR graph, which every heuristic reads.
//!
//! A proposition is a literal or a helper. A unit makes some propositions true once others are.

use super::NONE;
use super::bits::{self, holds};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::rows::Rows;

/// A unit with more needs is split, so that a byte can count them.
pub(super) const MAX_NEEDS: usize = 255;

#[derive(Default)]
pub(super) struct Relaxed {
    /// The first propositions: every fact in its own place, then the negations that are needed.
    pub literals: Vec<Literal>,
    fact_count: usize,
    pub proposition_count: usize,
    /// True in every state, and needed by the units that need nothing else.
    pub truth: u32,
    /// Made true by one unit, which needs `goals`.
    pub goal: u32,
    pub goals: Vec<u32>,
    /// By unit.
    pub needs: Rows<u32>,
    /// By unit.
    pub gives: Rows<u32>,
    /// By unit: the operator that pays for it, or `NONE`.
    pub operators: Vec<u32>,
    /// By proposition: the units that need it.
    pub users: Rows<u32>,
}

/// By node: whether a cycle leads to it.
fn follows_cycle(count: usize, links: impl Iterator<Item = (usize, usize)> + Clone) -> Vec<bool> {
    let successors = Rows::grouped(count, links);
    let mut waiting = vec![0; count];
    successors
        .items()
        .iter()
        .for_each(|&node| waiting[node] += 1);
    let mut ready: Vec<usize> = (0..count).filter(|&node| waiting[node] == 0).collect();
    while let Some(node) = ready.pop() {
        for &next in &successors[node] {
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then_some(next));
        }
    }
    waiting.into_iter().map(|count| count > 0).collect()
}

/// By derived fact: false only if it is not defined in terms of itself.
fn recursive(task: &GroundTask) -> Vec<bool> {
    let derived = |fact: usize| fact.checked_sub(task.basic_count);
    let links = task.axioms.iter().flat_map(|axiom| {
        let head = axiom.head as usize - task.basic_count;
        task.conditions[axiom.body as usize]
            .iter()
            .filter_map(move |literal| Some((derived(literal.fact())?, head)))
    });
    let count = task.fact_count - task.basic_count;
    let before = follows_cycle(count, links.clone().map(|(part, head)| (head, part)));
    follows_cycle(count, links)
        .into_iter()
        .zip(before)
        .map(|(after, before)| after && before)
        .collect()
}

impl Relaxed {
    pub fn new(task: &GroundTask) -> Self {
        let mut graph = Self {
            fact_count: task.fact_count,
            ..Self::default()
        };
        let recursive = recursive(task);
        let bodies = task
            .axioms
            .iter()
            .map(|axiom| (axiom.head as usize - task.basic_count, axiom.body as usize));
        let bodies = Rows::grouped(recursive.len(), bodies);
        let bodies_of = |literal: Literal| {
            let derived = literal
                .fact()
                .checked_sub(task.basic_count)
                .filter(|&derived| !recursive[derived]);
            derived
                .map_or(&[][..], |derived| &bodies[derived])
                .iter()
                .map(|&body| &task.conditions[body])
        };

        let mut numbers = vec![NONE; 2 * task.fact_count];
        let mut pending: Vec<Literal> = [
            &task.goal,
            task.preconditions.items(),
            task.conditions.items(),
        ]
        .into_iter()
        .flatten()
        .copied()
        .filter(|literal| !literal.is_positive())
        .chain(
            (0..task.fact_count)
                .rev()
                .map(|fact| Literal::new(fact, true)),
        )
        .collect();
        while let Some(literal) = pending.pop() {
            if numbers[literal.index()] == NONE {
                numbers[literal.index()] = graph.literals.len() as u32;
                graph.literals.push(literal);
                if !literal.is_positive() {
                    pending.extend(bodies_of(literal).flatten().map(|&part| !part));
                }
            }
        }
        graph.proposition_count = graph.literals.len();
        (graph.truth, graph.goal) = (graph.helper(), graph.helper());
        let number = |literal: &Literal| numbers[literal.index()];

        let (mut needs, mut gives) = (Vec::new(), Vec::new());
        for (index, operator) in (0..task.operator_count()).zip(0..) {
            needs.clear();
            needs.extend(task.preconditions[index].iter().map(number));
            let groups =
                task.conditional[index].chunk_by(|left, right| left.condition == right.condition);
            if needs.len() > 1 && groups.clone().nth(1).is_some() {
                let applicable = graph.helper();
                graph.add(&needs, &[applicable], NONE);
                needs.splice(.., [applicable]);
            }
            gives.splice(
                ..,
                task.effects[index]
                    .iter()
                    .map(number)
                    .filter(|&given| given != NONE),
            );
            graph.add(&needs, &gives, operator);
            let shared = needs.len();
            for group in groups {
                needs.splice(
                    shared..,
                    task.conditions[group[0].condition as usize]
                        .iter()
                        .map(number),
                );
                gives.splice(
                    ..,
                    group
                        .iter()
                        .map(|change| number(&change.effect))
                        .filter(|&given| given != NONE),
                );
                graph.add(&needs, &gives, operator);
            }
        }
        for axiom in &task.axioms {
            needs.splice(.., task.conditions[axiom.body as usize].iter().map(number));
            graph.add(&needs, &[axiom.head], NONE);
        }
        // A derived fact is false once each of its axioms fails. That is not so in a cycle, where its negation is free.
        for place in task.fact_count..graph.literals.len() {
            let negation = graph.literals[place];
            if negation.fact() >= task.basic_count {
                needs.clear();
                for body in bodies_of(negation) {
                    let fails = graph.helper();
                    body.iter()
                        .for_each(|&part| graph.add(&[number(&!part)], &[fails], NONE));
                    needs.push(fails);
                }
                graph.add(&needs, &[place as u32], NONE);
            }
        }
        graph.goals = task.goal.iter().map(number).collect();
        graph.add(&graph.goals.clone(), &[graph.goal], NONE);
        graph.users = graph
            .needs
            .inverted(graph.proposition_count, |need| need as usize);
        graph
    }

    fn helper(&mut self) -> u32 {
        self.proposition_count += 1;
        self.proposition_count as u32 - 1
    }

    fn add(&mut self, needs: &[u32], gives: &[u32], operator: u32) {
        if gives.is_empty() {
            return;
        }
        if needs.len() > MAX_NEEDS {
            let parts: Vec<u32> = needs.chunks(MAX_NEEDS).map(|_| self.helper()).collect();
            needs
                .chunks(MAX_NEEDS)
                .zip(&parts)
                .for_each(|(chunk, &part)| self.add(chunk, &[part], NONE));
            return self.add(&parts, gives, operator);
        }
        self.needs.push(
            needs
                .iter()
                .copied()
                .chain(needs.is_empty().then_some(self.truth)),
        );
        self.gives.push(gives.iter().copied());
        self.operators.push(operator);
    }

    /// Visits the propositions that are true in a state.
    #[inline]
    pub fn for_each_true(&self, state: &[u64], mut visit: impl FnMut(u32)) {
        visit(self.truth);
        bits::for_each(state.iter().copied(), |fact| visit(fact as u32));
        for place in self.fact_count..self.literals.len() {
            if holds(state, self.literals[place]) {
                visit(place as u32);
            }
        }
    }

    /// By proposition: the units that give it.
    pub fn achievers(&self) -> Rows<u32> {
        self.gives
            .inverted(self.proposition_count, |given| given as usize)
    }

    pub fn bytes(&self) -> usize {
        self.needs.bytes()
            + self.gives.bytes()
            + self.users.bytes()
            + size_of_val(&self.operators[..])
    }
}
