//! The delete relaxation as an AND/OR graph, which every heuristic reads.
//!
//! A proposition is a literal or a helper. A unit is a relaxed operator: once its preconditions are
//! true, so are its effects. An operator gives one unit, and one more for each effect condition.

use super::bits::{self, holds};
use super::rates::{Rate, Rates};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{ConditionId, Id, IdVec, OperatorId, Packed, id};
use crate::solver::rows::Rows;

id!(
    /// An OR node of the graph.
    PropositionId
);
id!(
    /// An AND node of the graph.
    UnitId
);

/// A unit with more preconditions is split, so that a byte can count them.
const MAX_PRECONDITIONS: usize = 255;

#[derive(Default)]
pub(super) struct Relaxed {
    /// The first propositions: every fact in its own place, then the negations that are needed.
    pub literals: IdVec<PropositionId, Literal>,
    fact_count: usize,
    pub proposition_count: usize,
    /// True in every state, and the precondition of the units that have no other.
    pub truth: PropositionId,
    /// The effect of one unit, whose preconditions are `goals`.
    pub goal: PropositionId,
    pub goals: Vec<PropositionId>,
    pub preconditions: Rows<PropositionId, UnitId>,
    pub effects: Rows<PropositionId, UnitId>,
    /// The operator that pays for a unit. Axioms and helpers have none.
    pub operators: IdVec<UnitId, Packed<OperatorId>>,
    pub precondition_of: Rows<UnitId, PropositionId>,
    /// For a numeric task.
    pub rates: Option<Rates>,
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
    let links = task.axioms.iter().flat_map(|axiom| {
        let head = axiom.head.index() - task.basic_count;
        task.conditions[axiom.body]
            .iter()
            .filter_map(move |literal| Some((task.derived_index(literal.fact())?, head)))
    });
    let count = task.fact_count - task.basic_count;
    let before = follows_cycle(count, links.clone().map(|(part, head)| (head, part)));
    follows_cycle(count, links)
        .into_iter()
        .zip(before)
        .map(|(after, before)| after && before)
        .collect()
}

/// The axioms of each derived fact that is not recursive.
struct Definitions<'a> {
    task: &'a GroundTask,
    bodies: Rows<ConditionId>,
}

impl<'a> Definitions<'a> {
    fn new(task: &'a GroundTask) -> Self {
        let recursive = recursive(task);
        let bodies = task
            .axioms
            .iter()
            .map(|axiom| (axiom.head.index() - task.basic_count, axiom.body));
        let bodies = Rows::grouped(
            recursive.len(),
            bodies.filter(|&(head, _)| !recursive[head]),
        );
        Self { task, bodies }
    }

    fn of(&self, literal: Literal) -> impl Iterator<Item = &'a [Literal]> {
        let derived = self.task.derived_index(literal.fact());
        let bodies = derived.map_or(&[][..], |derived| &self.bodies[derived]);
        bodies.iter().map(|&body| &self.task.conditions[body])
    }
}

/// The proposition of each literal that has one.
struct Numbers(IdVec<Literal, Packed<PropositionId>>);

impl Numbers {
    /// Leaves out the negative literals that nothing asks for.
    fn of(
        &self,
        literals: impl IntoIterator<Item = Literal>,
    ) -> impl Iterator<Item = PropositionId> {
        literals
            .into_iter()
            .filter_map(|literal| self.0[literal].get())
    }

    fn all(&self, literals: &[Literal]) -> impl Iterator<Item = PropositionId> {
        self.of(literals.iter().copied())
    }
}

impl Relaxed {
    pub fn new(task: &GroundTask, budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut graph = Self {
            fact_count: task.fact_count,
            ..Self::default()
        };
        let definitions = Definitions::new(task);
        let numbers = graph.number_literals(task, &definitions);
        graph.truth = graph.helper();
        graph.goal = graph.helper();
        graph.rates = task
            .numeric
            .as_ref()
            .map(|numeric| Rates::new(task, numeric, || graph.helper()));
        graph.add_operators(task, &numbers, budget)?;
        graph.add_axioms(task, &numbers, &definitions);
        graph.goals = numbers.all(&task.goal).collect();
        graph.add(&graph.goals.clone(), &[graph.goal], None);
        budget.tick(graph.bytes())?;
        graph.precondition_of = graph.preconditions.inverted(graph.proposition_count);
        Ok(graph)
    }

    fn number_literals(&mut self, task: &GroundTask, definitions: &Definitions) -> Numbers {
        let mut numbers = IdVec::filled(2 * task.fact_count, Packed::NONE);
        let conditions = [
            &task.goal,
            task.preconditions.items(),
            task.conditions.items(),
        ];
        let negations = conditions
            .into_iter()
            .flatten()
            .filter(|literal| !literal.is_positive());
        let facts = task.facts().rev().map(|fact| Literal::new(fact, true));
        let mut pending: Vec<Literal> = negations.copied().chain(facts).collect();
        while let Some(literal) = pending.pop() {
            if numbers[literal] == Packed::NONE {
                numbers[literal] = self.literals.next_id().into();
                self.literals.push(literal);
                if !literal.is_positive() {
                    pending.extend(definitions.of(literal).flatten().map(|&part| !part));
                }
            }
        }
        self.proposition_count = self.literals.len();
        Numbers(numbers)
    }

    fn add_operators(
        &mut self,
        task: &GroundTask,
        numbers: &Numbers,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut preconditions = Vec::new();
        let mut effects = Vec::new();
        for operator in task.operators() {
            preconditions.clear();
            preconditions.extend(numbers.all(&task.preconditions[operator]));
            budget.tick(1 + preconditions.len() + task.conditional[operator].len())?;
            let groups = task.conditional[operator]
                .chunk_by(|left, right| left.condition == right.condition);
            if preconditions.len() > 1 && groups.clone().nth(1).is_some() {
                let applicable = self.helper();
                self.add(&preconditions, &[applicable], None);
                preconditions.splice(.., [applicable]);
            }
            effects.clear();
            effects.extend(numbers.all(&task.effects[operator]));
            self.add_with_numbers(&preconditions, &mut effects, operator, Packed::NONE);
            let shared = preconditions.len();
            if let Some(numeric) = &task.numeric {
                let mut conditions: Vec<ConditionId> = numeric.assignments[operator]
                    .iter()
                    .filter_map(|assignment| assignment.condition.get())
                    .collect();
                conditions.sort_unstable();
                conditions.dedup();
                for condition in conditions {
                    preconditions.truncate(shared);
                    preconditions.extend(numbers.all(&task.conditions[condition]));
                    self.add_with_numbers(
                        &preconditions,
                        &mut Vec::new(),
                        operator,
                        condition.into(),
                    );
                }
                budget.tick(effects.len())?;
                budget.fits(2 * self.bytes())?;
            }
            for group in groups {
                preconditions.truncate(shared);
                preconditions.extend(numbers.all(&task.conditions[group[0].condition]));
                effects.clear();
                effects.extend(numbers.of(group.iter().map(|change| change.effect)));
                self.add(&preconditions, &effects, Some(operator));
            }
        }
        Ok(())
    }

    /// Adds a unit that also has the numeric effects of the assignments with one condition.
    fn add_with_numbers(
        &mut self,
        preconditions: &[PropositionId],
        effects: &mut Vec<PropositionId>,
        operator: OperatorId,
        condition: Packed<ConditionId>,
    ) {
        let numeric = self
            .rates
            .as_ref()
            .map_or(Vec::new(), |rates| rates.effects(operator, condition));
        effects.extend(numeric.iter().map(|&(effect, _)| effect));
        self.add(preconditions, effects, Some(operator));
        if let Some(rates) = &mut self.rates {
            rates
                .by_effect
                .truncate(self.effects.items().len() - numeric.len());
            rates
                .by_effect
                .extend(numeric.iter().map(|&(_, rate)| rate));
        }
    }

    fn add_axioms(&mut self, task: &GroundTask, numbers: &Numbers, definitions: &Definitions) {
        let mut preconditions = Vec::new();
        for axiom in &task.axioms {
            preconditions.clear();
            preconditions.extend(numbers.all(&task.conditions[axiom.body]));
            self.add(
                &preconditions,
                &[PropositionId::new(axiom.head.index())],
                None,
            );
        }
        // A derived fact is false once each of its axioms fails. That is not so in a cycle, where
        // its negation is free.
        for proposition in self.literals.ids().skip(task.fact_count) {
            let negation = self.literals[proposition];
            if task.derived_index(negation.fact()).is_none() {
                continue;
            }
            preconditions.clear();
            for body in definitions.of(negation) {
                let fails = self.helper();
                for opposite in numbers.of(body.iter().map(|&part| !part)) {
                    self.add(&[opposite], &[fails], None);
                }
                preconditions.push(fails);
            }
            self.add(&preconditions, &[proposition], None);
        }
    }

    fn helper(&mut self) -> PropositionId {
        self.proposition_count += 1;
        PropositionId::new(self.proposition_count - 1)
    }

    fn add(
        &mut self,
        preconditions: &[PropositionId],
        effects: &[PropositionId],
        operator: Option<OperatorId>,
    ) {
        if effects.is_empty() {
            return;
        }
        if preconditions.len() > MAX_PRECONDITIONS {
            let mut parts = Vec::new();
            for chunk in preconditions.chunks(MAX_PRECONDITIONS) {
                let part = self.helper();
                self.add(chunk, &[part], None);
                parts.push(part);
            }
            return self.add(&parts, effects, operator);
        }
        let truth = preconditions.is_empty().then_some(self.truth);
        self.preconditions
            .push(preconditions.iter().copied().chain(truth));
        self.effects.push(effects.iter().copied());
        if let Some(rates) = &mut self.rates {
            rates
                .by_effect
                .resize(self.effects.items().len(), Rate::Once);
        }
        self.operators
            .push(operator.map_or(Packed::NONE, Packed::from));
    }

    /// Visits the propositions that are true in a state.
    #[inline]
    pub fn for_each_true(&self, state: &[u64], mut visit: impl FnMut(PropositionId)) {
        visit(self.truth);
        let facts = &state[..bits::words_for(self.fact_count)];
        bits::for_each(facts.iter().copied(), &mut visit);
        for negation in (self.fact_count..self.literals.len()).map(PropositionId::new) {
            if holds(state, self.literals[negation]) {
                visit(negation);
            }
        }
    }

    pub fn achievers(&self) -> Rows<UnitId, PropositionId> {
        self.effects.inverted(self.proposition_count)
    }

    /// Gives each unit the cost of its operator, or 0.
    pub fn unit_costs<T: Copy + Default>(&self, costs: &IdVec<OperatorId, T>) -> IdVec<UnitId, T> {
        let cost = |operator: &Packed<OperatorId>| {
            operator
                .get()
                .map_or_else(T::default, |operator| costs[operator])
        };
        self.operators.iter().map(cost).collect()
    }

    pub fn precondition_counts(&self) -> IdVec<UnitId, u8> {
        self.preconditions
            .iter()
            .map(|row| row.len() as u8)
            .collect()
    }

    pub fn bytes(&self) -> usize {
        self.preconditions.bytes()
            + self.effects.bytes()
            + self.precondition_of.bytes()
            + self.operators.bytes()
            + self.rates.as_ref().map_or(0, Rates::bytes)
    }
}
