//! Indexed nested-loop joins over the reachable atoms.

use super::clause::{Clause, Pattern, Test};
use super::table::{END, Table};
use crate::pddl::model::{Term, Variable, values};
use crate::pddl::{Members, ObjectId, Task};
use crate::solver::budget::{Budget, Exhausted};

/// What it takes to enter a stage, beside its tests.
const STAGE_WORK: usize = 4;

/// What to do with one column of a row.
#[derive(Clone, Copy)]
enum Column<'a> {
    Bind(usize, &'a Members),
    Check(Term),
}

type Columns<'a> = Vec<(usize, Column<'a>)>;

#[inline(always)]
fn unify(columns: &Columns, row: &[ObjectId], bindings: &mut [ObjectId]) -> bool {
    for &(column, action) in columns {
        let fits = match action {
            Column::Bind(slot, members) => {
                bindings[slot] = row[column];
                members.contains(row[column])
            }
            Column::Check(term) => term.value(bindings) == row[column],
        };
        if !fits {
            return false;
        }
    }
    true
}

/// Where the values of some variables come from.
enum Source<'a> {
    Scan {
        relation: usize,
        index: usize,
        key: Vec<Term>,
        columns: Columns<'a>,
    },
    Copy {
        slot: usize,
        members: &'a Members,
        from: Term,
    },
    Each {
        slot: usize,
        members: &'a Members,
    },
}

struct Stage<'a> {
    source: Source<'a>,
    tests: Vec<Test<'a>>,
    /// Every output is bound before this stage, so one match is enough.
    once: bool,
    /// No later stage reads what this one binds, so if they fail once they always do.
    is_isolated: bool,
}

/// How a join went on from some stage.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Matched,
    /// The values failed their own stage's tests.
    Rejected,
    /// They passed, and the later stages found nothing.
    Barren,
}

impl Stage<'_> {
    /// Whether no other value of this stage's variables need be tried.
    #[inline]
    fn is_done(&self, branch: Branch) -> bool {
        match branch {
            Branch::Matched => self.once,
            Branch::Rejected => false,
            Branch::Barren => self.is_isolated,
        }
    }
}

fn mark_isolated(stages: &mut [Stage], slots: usize) {
    let mut is_read = vec![false; slots];
    for stage in stages.iter_mut().rev() {
        let mut reads: Vec<Term> = stage
            .tests
            .iter()
            .flat_map(|test| test.terms())
            .copied()
            .collect();
        stage.is_isolated = true;
        let mut binds = |slot: usize| stage.is_isolated &= !is_read[slot];
        match &stage.source {
            Source::Scan { key, columns, .. } => {
                reads.extend(key);
                for &(_, column) in columns {
                    match column {
                        Column::Bind(slot, _) => binds(slot),
                        Column::Check(term) => reads.push(term),
                    }
                }
            }
            &Source::Copy { slot, from, .. } => {
                binds(slot);
                reads.push(from);
            }
            &Source::Each { slot, .. } => binds(slot),
        }
        for term in reads {
            if let Term::Slot(slot) = term {
                is_read[slot as usize] = true;
            }
        }
    }
}

/// An order in which to bind the variables of a clause.
pub(super) struct Join<'a> {
    /// Matches the row that the join starts from, if any.
    seed: Columns<'a>,
    tests: Vec<Test<'a>>,
    stages: Vec<Stage<'a>>,
}

/// The variables and tests of a clause that its join has not dealt with yet.
struct Remainder<'a> {
    task: &'a Task,
    free: Vec<Variable>,
    tests: Vec<Test<'a>>,
}

impl<'a> Remainder<'a> {
    fn place(&self, term: Term) -> Option<usize> {
        self.free
            .iter()
            .position(|variable| term == Term::Slot(variable.slot as u32))
    }

    fn bind(&mut self, place: usize) -> (usize, &'a Members) {
        let variable = self.free.remove(place);
        (variable.slot, self.task.members(variable.kind))
    }

    fn columns(&mut self, terms: &[Term], key: &[usize]) -> Columns<'a> {
        let action = |column: usize| {
            let bound = self.place(terms[column]).map(|place| self.bind(place));
            (
                column,
                bound.map_or(Column::Check(terms[column]), |(slot, members)| {
                    Column::Bind(slot, members)
                }),
            )
        };
        (0..terms.len())
            .filter(|column| !key.contains(column))
            .map(action)
            .collect()
    }

    fn ready_tests(&mut self) -> Vec<Test<'a>> {
        let tests = std::mem::take(&mut self.tests);
        let (ready, waiting) = tests
            .into_iter()
            .partition(|test| test.terms().iter().all(|&term| self.place(term).is_none()));
        self.tests = waiting;
        ready
    }

    /// How many matches a test is likely to offer, as a logarithm, if it can offer any.
    fn fan_out(&self, test: Test, tables: &[Table]) -> Option<usize> {
        let free = test
            .terms()
            .iter()
            .filter(|&&term| self.place(term).is_some())
            .count();
        match test {
            Test::Present(Pattern { relation, terms }) => {
                // An integer logarithm keeps the order of operators the same on every machine.
                let magnitude = (u128::from(tables[relation].visible) + 1).pow(3).ilog2() as usize;
                // A constant, as in `(in ?cell food)`, may well be in most rows.
                let slots = terms.iter().filter(|term| matches!(term, Term::Slot(_)));
                let slots = slots.count().max(1);
                Some(16 * magnitude * free * free / (slots * slots) + free)
            }
            Test::Equal(_, true) if free == 1 => Some(0),
            _ => None,
        }
    }

    fn next_source(&mut self, tables: &mut [Table]) -> Source<'a> {
        let offers = self
            .tests
            .iter()
            .enumerate()
            .filter_map(|(place, &test)| Some((self.fan_out(test, tables)?, place)));
        match offers.min().map(|(_, place)| self.tests.remove(place)) {
            Some(Test::Present(Pattern { relation, terms })) => {
                let bound: Vec<usize> = (0..terms.len())
                    .filter(|&column| self.place(terms[column]).is_none())
                    .collect();
                let key = bound.iter().map(|&column| terms[column]).collect();
                let columns = self.columns(terms, &bound);
                Source::Scan {
                    relation,
                    index: tables[relation].index_on(bound),
                    key,
                    columns,
                }
            }
            Some(Test::Equal(&[left, right], _)) => {
                let (to, from) = if self.place(left).is_some() {
                    (left, right)
                } else {
                    (right, left)
                };
                let (slot, members) = self.bind(self.place(to).unwrap_or(0));
                Source::Copy {
                    slot,
                    members,
                    from,
                }
            }
            _ => {
                let (slot, members) = self.bind(0);
                Source::Each { slot, members }
            }
        }
    }
}

/// The reachable atoms and actions, and the bindings of the join in progress.
pub(super) struct Database<'a> {
    pub task: &'a Task,
    pub tables: Vec<Table<'a>>,
    pub bindings: Vec<ObjectId>,
    /// The size of everything that grounding has made so far.
    pub bytes: usize,
}

impl<'a> Database<'a> {
    /// Orders a clause, which starts from a row that matches its test number `seed`. Other variables count as bound.
    pub fn plan(
        &mut self,
        clause: &Clause<'a>,
        seed: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Join<'a>, Exhausted> {
        let mut rest = Remainder {
            task: self.task,
            free: clause.variables.clone(),
            tests: clause.tests.clone(),
        };
        let seed = seed
            .map(|test| rest.tests.remove(test))
            .map_or(Vec::new(), |test| rest.columns(test.terms(), &[]));
        let mut join = Join {
            seed,
            tests: rest.ready_tests(),
            stages: Vec::new(),
        };
        budget.spend(clause.tests.len())?;
        while let Some(first) = rest.free.first() {
            budget.spend(rest.free.len() * (1 + rest.tests.len()))?;
            let once = !clause.variables[..clause.outputs].contains(first);
            join.stages.push(Stage {
                source: rest.next_source(&mut self.tables),
                tests: rest.ready_tests(),
                once,
                is_isolated: false,
            });
        }
        mark_isolated(&mut join.stages, self.bindings.len());
        Ok(join)
    }

    /// Calls `found` with `bindings` set to each match. It may add rows, which stay invisible.
    #[inline]
    pub fn run(
        &mut self,
        join: &Join,
        seed: Option<(usize, u32)>,
        budget: &mut Budget,
        found: &mut impl FnMut(&mut Self, &Budget) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let row = seed.map_or(&[][..], |(relation, row)| {
            self.tables[relation].rows.row(row)
        });
        if unify(&join.seed, row, &mut self.bindings) {
            self.extend(&join.tests, &join.stages, budget, found)?;
        }
        Ok(())
    }

    #[inline]
    fn passes(&self, test: &Test) -> bool {
        let present = |pattern: &Pattern| {
            let table = &self.tables[pattern.relation];
            table
                .rows
                .find(values(pattern.terms, &self.bindings))
                .is_some_and(|row| row < table.visible)
        };
        match test {
            Test::Present(pattern) => present(pattern),
            Test::Absent(pattern) => !present(pattern),
            Test::Equal([left, right], equal) => {
                (left.value(&self.bindings) == right.value(&self.bindings)) == *equal
            }
        }
    }

    fn extend(
        &mut self,
        tests: &[Test],
        stages: &[Stage],
        budget: &mut Budget,
        found: &mut impl FnMut(&mut Self, &Budget) -> Result<(), Exhausted>,
    ) -> Result<Branch, Exhausted> {
        budget.spend(STAGE_WORK + 2 * tests.len())?;
        if !tests.iter().all(|test| self.passes(test)) {
            return Ok(Branch::Rejected);
        }
        let Some((stage, later)) = stages.split_first() else {
            return found(self, budget).map(|()| Branch::Matched);
        };
        let mut result = Branch::Barren;
        // Goes on from the values that are bound, and returns whether this stage is done.
        let mut descend = |database: &mut Self, budget: &mut Budget| {
            let branch = database.extend(&stage.tests, later, budget, found)?;
            if branch == Branch::Matched {
                result = branch;
            }
            Ok(stage.is_done(branch))
        };
        match stage.source {
            Source::Scan {
                relation,
                index,
                ref key,
                ref columns,
            } => {
                let mut row = self.tables[relation].chain(index, values(key, &self.bindings));
                while row != END {
                    budget.spend(1)?;
                    let objects = self.tables[relation].rows.row(row);
                    if unify(columns, objects, &mut self.bindings) && descend(self, budget)? {
                        break;
                    }
                    row = self.tables[relation].earlier(index, row);
                }
            }
            Source::Copy {
                slot,
                members,
                from,
            } => {
                self.bindings[slot] = from.value(&self.bindings);
                if members.contains(self.bindings[slot]) {
                    descend(self, budget)?;
                }
            }
            Source::Each { slot, members } => {
                for &object in &members.list {
                    self.bindings[slot] = object;
                    if descend(self, budget)? {
                        break;
                    }
                }
            }
        }
        Ok(result)
    }
}
