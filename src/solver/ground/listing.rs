//! A ground task with the names of its parts, for writing it out as PDDL.

use super::formula::Grounder;
use super::{GroundTask, instantiate, reach};
use crate::pddl::{ObjectId, PredicateId, Step, Task};
use crate::solver::budget::Budget;
use crate::solver::ids::{FactId, Id, IdVec, OperatorId};
use crate::solver::{Options, Outcome};

pub(crate) type Atom = (PredicateId, Box<[ObjectId]>);

pub(crate) struct Listing {
    pub task: GroundTask,
    /// A derived fact that stands for a disjunction has no atom.
    pub atoms: IdVec<FactId, Option<Atom>>,
    pub steps: IdVec<OperatorId, Step>,
}

impl Listing {
    /// Grounds a classical task. The error is a limit, or the proof that there is no plan.
    pub fn new(task: &Task, options: &Options) -> Result<Self, Outcome> {
        let mut budget = Budget::new(options);
        let database = reach::reachable(task, &mut budget)?;
        let numbering = Grounder::new(database, &mut budget);
        let mut atoms = IdVec::filled(numbering.ground.fact_count, None);
        for predicate in 0..task.domain().predicates().len() {
            let rows = numbering.database.tables[predicate].rows.rows();
            for (args, row) in rows.zip(0..) {
                if let Some(fact) = numbering.fact(predicate, row) {
                    atoms[fact] = Some((PredicateId(predicate as u32), args.into()));
                }
            }
        }
        let database = numbering.database;
        let grounding =
            instantiate::instantiate(task, database, &mut budget)?.ok_or(Outcome::Unsolvable)?;
        atoms.resize(grounding.task.fact_count, None);
        let operators = OperatorId::range(grounding.task.operator_count());
        Ok(Self {
            steps: operators.map(|operator| grounding.step(operator)).collect(),
            task: grounding.task,
            atoms,
        })
    }
}
