//! Turns a task whose numbers take few values into a classical one, with a fact for each value.
//!
//! A timer or a count of lives is such a number. Each operator is split into one case for each
//! value of the variables that it touches, and for each truth value of the facts that decide its
//! assignments. The values are found as the cases are: from the initial ones, until none is new.

mod write;

use std::ops::Range;

use super::budget::{Budget, Exhausted};
use super::ground::numeric::{self, Assignment, Comparison, Numeric, VariableId};
use super::ground::{GroundTask, Literal, Rewritten};
use super::ids::{ConditionId, FactId, Id, IdVec, OperatorId};
use super::rows::Rows;

/// Past these, search on the numbers themselves is faster.
const MAX_VARIABLES: usize = 4;
const MAX_VALUES: usize = 256;
const MAX_CASES: usize = 1 << 18;
const MAX_DECIDING_FACTS: usize = 4;

/// What it takes to try one case, and about what one takes in the new task.
const CASE_WORK: usize = 30;
const CASE_BYTES: usize = 128;

/// The places of a variable's values before and after a step.
#[derive(Clone, Copy, Default)]
struct Change {
    before: u8,
    after: u8,
}

/// One operator of the new task.
#[derive(Clone, Copy)]
struct Case {
    operator: OperatorId,
    /// A bit for each deciding fact, set if it is true.
    choice: u8,
    /// Has a meaning for the variables that the operator touches.
    changes: [Change; MAX_VARIABLES],
}

struct Compiler<'a> {
    task: &'a GroundTask,
    numeric: &'a Numeric,
    comparisons: IdVec<FactId, Option<Comparison>>,
    touched: Rows<VariableId, OperatorId>,
    deciding: Rows<FactId, OperatorId>,
    values: IdVec<VariableId, Vec<f64>>,
    cases: Vec<Case>,
    tried: usize,
}

/// `None` if the numbers are not few and small enough.
pub(super) fn compile(
    task: &GroundTask,
    numeric: &Numeric,
    budget: &mut Budget,
) -> Result<Option<Rewritten>, Exhausted> {
    if numeric.initial.len() > MAX_VARIABLES {
        return Ok(None);
    }
    budget.spend(task.bytes() / 4)?;
    let Some(mut compiler) = Compiler::new(task, numeric) else {
        return Ok(None);
    };
    if !compiler.find_cases(budget)? {
        return Ok(None);
    }
    compiler.write(budget)
}

impl<'a> Compiler<'a> {
    fn new(task: &'a GroundTask, numeric: &'a Numeric) -> Option<Self> {
        let mut compiler = Self {
            task,
            numeric,
            comparisons: numeric.comparisons_by_fact(task.fact_count),
            touched: Rows::default(),
            deciding: Rows::default(),
            values: numeric.initial.iter().map(|&value| vec![value]).collect(),
            cases: Vec::new(),
            tried: 0,
        };
        // Outside operators a comparison becomes a list of values, so it may read only one variable.
        let bodies = task
            .axioms
            .iter()
            .flat_map(|axiom| &task.conditions[axiom.body]);
        for &literal in task.goal.iter().chain(bodies) {
            let mut read = compiler.read_by(literal);
            if read
                .next()
                .is_some_and(|first| read.any(|other| other != first))
            {
                return None;
            }
        }
        for operator in task.operators() {
            compiler.survey(operator)?;
        }
        Some(compiler)
    }

    fn read_by(&self, literal: Literal) -> impl Iterator<Item = VariableId> + use<'a> {
        let comparison = self.comparisons[literal.fact()];
        let numeric = self.numeric;
        numeric::variables(comparison.map_or(&[], |comparison| {
            &numeric.expressions[comparison.difference]
        }))
    }

    /// Lists the variables that an operator touches, and the facts that decide its numeric effects.
    fn survey(&mut self, operator: OperatorId) -> Option<()> {
        let Self { task, numeric, .. } = *self;
        let assignments = &numeric.assignments[operator];
        let effects = assignments
            .iter()
            .map(|assignment| (assignment.condition, assignment.value));
        // A fixed charge is always defined, so it does not matter here.
        let is_open =
            |value| !numeric::constant(&numeric.expressions[value]).is_some_and(f64::is_finite);
        let charges = numeric.charges[operator]
            .iter()
            .filter(|charge| is_open(charge.value));
        let effects = effects.chain(charges.map(|charge| (charge.condition, charge.value)));
        let deciding = effects
            .clone()
            .flat_map(|(condition, _)| task.condition(condition));
        let others = task.conditional[operator]
            .iter()
            .flat_map(|change| &task.conditions[change.condition]);
        let literals = task.preconditions[operator]
            .iter()
            .chain(deciding.clone())
            .chain(others);

        let mut touched: Vec<VariableId> = literals
            .flat_map(|&literal| self.read_by(literal))
            .collect();
        touched.extend(assignments.iter().map(|assignment| assignment.target));
        touched
            .extend(effects.flat_map(|(_, value)| numeric::variables(&numeric.expressions[value])));
        touched.sort_unstable();
        touched.dedup();
        // A count that no condition on it stops has no end of values.
        let runs_away = |assignment: &Assignment| {
            let condition = task.condition(assignment.condition);
            let mut guards = task.preconditions[operator]
                .iter()
                .chain(condition)
                .flat_map(|&literal| self.read_by(literal));
            numeric
                .fixed_step(assignment)
                .is_some_and(|step| step != 0.0)
                && guards.all(|variable| variable != assignment.target)
        };
        if assignments.iter().any(runs_away) {
            return None;
        }
        let facts = deciding.map(|literal| literal.fact());
        let mut facts: Vec<FactId> = facts
            .filter(|&fact| self.comparisons[fact].is_none())
            .collect();
        facts.sort_unstable();
        facts.dedup();
        (facts.len() <= MAX_DECIDING_FACTS).then_some(())?;
        self.touched.push(touched);
        self.deciding.push(facts);
        Some(())
    }

    fn value(&self, case: &Case, variable: VariableId) -> f64 {
        self.values[variable][usize::from(case.changes[variable.index()].before)]
    }

    /// The truth of a literal in a case, if the case settles it.
    fn truth(&self, case: &Case, literal: Literal) -> Option<bool> {
        let is_true = match self.comparisons[literal.fact()] {
            Some(Comparison {
                comparator,
                difference,
                ..
            }) => {
                let tokens = &self.numeric.expressions[difference];
                comparator.holds(
                    numeric::evaluate(tokens, |variable| self.value(case, variable)),
                    0.0,
                )
            }
            None => {
                let place = self.deciding[case.operator]
                    .iter()
                    .position(|&fact| fact == literal.fact())?;
                case.choice >> place & 1 == 1
            }
        };
        Some(is_true == literal.is_positive())
    }

    fn may_hold(&self, case: &Case, literals: &[Literal]) -> bool {
        literals
            .iter()
            .all(|&literal| self.truth(case, literal) != Some(false))
    }

    /// Returns false if there are too many.
    fn find_cases(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        // For each operator, how many values of each variable it has been tried on.
        let mut done: IdVec<OperatorId, Option<[usize; MAX_VARIABLES]>> =
            IdVec::filled(self.task.operator_count(), None);
        let mut is_stable = false;
        while !std::mem::replace(&mut is_stable, true) {
            budget.spend(done.len())?;
            for operator in self.task.operators() {
                loop {
                    let mut counts = [1; MAX_VARIABLES];
                    for &variable in &self.touched[operator] {
                        counts[variable.index()] = self.values[variable].len();
                    }
                    let old = done[operator].replace(counts);
                    if old == Some(counts) {
                        break;
                    }
                    is_stable = false;
                    let before = self.tried;
                    if self
                        .try_new_values(operator, old.unwrap_or_default(), counts)
                        .is_none()
                    {
                        return Ok(false);
                    }
                    budget.spend(CASE_WORK * (self.tried - before))?;
                }
            }
        }
        Ok(budget.fits(CASE_BYTES * self.cases.len()).is_ok())
    }

    /// Tries each tuple of values that is below `new` and not below `old`, once.
    fn try_new_values(
        &mut self,
        operator: OperatorId,
        old: [usize; MAX_VARIABLES],
        new: [usize; MAX_VARIABLES],
    ) -> Option<()> {
        for first_new in 0..MAX_VARIABLES {
            let ranges: [Range<usize>; MAX_VARIABLES] =
                std::array::from_fn(|place| match place.cmp(&first_new) {
                    std::cmp::Ordering::Less => 0..old[place],
                    std::cmp::Ordering::Equal => old[place]..new[place],
                    std::cmp::Ordering::Greater => 0..new[place],
                });
            for mut number in 0..ranges.iter().map(Range::len).product() {
                let changes = ranges.each_ref().map(|range| {
                    let before = (range.start + number % range.len()) as u8;
                    number /= range.len();
                    Change {
                        before,
                        after: before,
                    }
                });
                for choice in 0..1 << self.deciding[operator].len() {
                    self.try_case(Case {
                        operator,
                        choice,
                        changes,
                    })?;
                }
            }
        }
        Some(())
    }

    fn try_case(&mut self, mut case: Case) -> Option<()> {
        self.tried += 1;
        (self.tried <= MAX_CASES).then_some(())?;
        let operator = case.operator;
        if !self.may_hold(&case, &self.task.preconditions[operator]) {
            return Some(());
        }
        let holds = |condition: ConditionId| self.may_hold(&case, &self.task.conditions[condition]);
        let value = |variable| self.value(&case, variable);
        let mut results = [None; MAX_VARIABLES];
        let store = |variable: VariableId, result: f64| results[variable.index()] = Some(result);
        if !self.numeric.assign(operator, holds, value, store)
            || self.numeric.charge(operator, holds, value).is_nan()
        {
            return Some(());
        }
        for ((values, change), result) in self.values.iter_mut().zip(&mut case.changes).zip(results)
        {
            let Some(result) = result else { continue };
            let place = values
                .iter()
                .position(|&known| known == result)
                .unwrap_or_else(|| {
                    values.push(result);
                    values.len() - 1
                });
            (place < MAX_VALUES).then_some(())?;
            change.after = place as u8;
        }
        self.cases.push(case);
        Some(())
    }
}
