//! A ground task that is easy to rewrite, with a name for every fact.

use rustc_hash::FxHashMap;

use crate::compile::dialect::{Dialect, Options};
use crate::compile::names::Names;
use crate::pddl::{Step, Task};
use crate::solver::ground::Literal;
use crate::solver::ground::listing::Listing;
use crate::solver::ids::{FactId, IdVec};

#[derive(Clone)]
pub(super) struct Fact {
    pub predicate: String,
    /// Places in [`Propositional::constants`].
    pub args: Vec<usize>,
    pub is_initial: bool,
    pub is_derived: bool,
}

/// Literals that come true if the condition holds before the step.
#[derive(Clone)]
pub(super) struct When {
    pub condition: Vec<Literal>,
    pub effects: Vec<Literal>,
}

#[derive(Clone, Default)]
pub(super) struct Operator {
    /// `None` for a helper.
    pub step: Option<Step>,
    pub precondition: Vec<Literal>,
    pub effects: Vec<Literal>,
    /// Where an add and a delete meet, the add wins.
    pub conditional: Vec<When>,
    pub cost: f64,
}

impl Operator {
    pub fn helper(precondition: Vec<Literal>, effects: Vec<Literal>) -> Self {
        Self {
            precondition,
            effects,
            ..Self::default()
        }
    }

    /// Every effect, conditional or not.
    pub fn changes(&self) -> impl Iterator<Item = Literal> {
        let conditional = self.conditional.iter().flat_map(|when| &when.effects);
        self.effects.iter().chain(conditional).copied()
    }

    /// Every literal that it tests.
    pub fn tests(&self) -> impl Iterator<Item = Literal> {
        let conditions = self.conditional.iter().flat_map(|when| &when.condition);
        self.precondition.iter().chain(conditions).copied()
    }
}

pub(super) struct Axiom {
    pub head: FactId,
    pub body: Vec<Literal>,
    pub layer: u32,
}

pub(super) struct Propositional {
    pub facts: IdVec<FactId, Fact>,
    pub operators: Vec<Operator>,
    /// Sorted by layer.
    pub axioms: Vec<Axiom>,
    pub goal: Vec<Literal>,
    /// The task's objects, and then those that helpers need.
    pub constants: Vec<String>,
    pub names: Names,
    /// The predicates that helpers need, by the names that were wished for them.
    added_predicates: FxHashMap<String, String>,
}

pub(super) fn holds(fact: FactId) -> Literal {
    Literal::new(fact, true)
}

impl Propositional {
    pub fn new(task: &Task, listing: Listing, dialect: &Dialect, options: &Options) -> Self {
        let ground = &listing.task;
        let domain = task.domain();
        let mut names = Names::new();
        let constants = names.of_objects(task, dialect, options);
        let predicates: Vec<String> = domain
            .predicate_names()
            .map(|name| names.claim(name))
            .collect();
        let fact = |id: FactId| {
            let (predicate, args) = match &listing.atoms[id] {
                Some((predicate, args)) => (predicates[predicate.index()].clone(), &**args),
                None => (names.claim("one-of"), &[][..]),
            };
            Fact {
                predicate,
                args: args.iter().map(|object| object.index()).collect(),
                is_initial: ground.initial.get(id) == Some(&true),
                is_derived: ground.derived_index(id).is_some(),
            }
        };
        let operator = |id| {
            let step: &Step = &listing.steps[id];
            let cost = task.step_cost(&domain.actions[step.action.index()], &step.args);
            let conditional =
                ground.conditional[id].chunk_by(|one, next| one.condition == next.condition);
            Operator {
                step: Some(step.clone()),
                precondition: ground.preconditions[id].to_vec(),
                effects: ground.effects[id].to_vec(),
                conditional: conditional
                    .map(|group| When {
                        condition: ground.conditions[group[0].condition].to_vec(),
                        effects: group.iter().map(|one| one.effect).collect(),
                    })
                    .collect(),
                cost: cost.expect("the grounder leaves out steps whose cost has no value"),
            }
        };
        let axioms = ground.axioms.iter().map(|axiom| Axiom {
            head: axiom.head,
            body: ground.conditions[axiom.body].to_vec(),
            layer: axiom.layer,
        });
        Self {
            facts: ground.facts().map(fact).collect(),
            operators: ground.operators().map(operator).collect(),
            axioms: axioms.collect(),
            goal: ground.goal.clone(),
            constants,
            names,
            added_predicates: FxHashMap::default(),
        }
    }

    fn add_fact(&mut self, predicate: &str, args: Vec<usize>) -> FactId {
        let predicate = (self.added_predicates.entry(predicate.into()))
            .or_insert_with(|| self.names.claim(predicate));
        let id = self.facts.next_id();
        self.facts.push(Fact {
            predicate: predicate.clone(),
            args,
            is_initial: false,
            is_derived: false,
        });
        id
    }

    /// A new fact with no arguments, false at the start.
    pub fn flag(&mut self, name: &str) -> FactId {
        self.add_fact(name, Vec::new())
    }

    /// A new fact such as `(stage n7)`, false at the start. Some planners take only a few predicates.
    pub fn numbered(&mut self, predicate: &str) -> FactId {
        let constant = self.constants.len();
        self.constants
            .push(self.names.claim(&format!("n{constant}")));
        self.add_fact(predicate, vec![constant])
    }

    /// A new fact such as `(not-at c1)`, false at the start.
    pub fn companion(&mut self, prefix: &str, of: FactId) -> FactId {
        let Fact {
            predicate, args, ..
        } = self.facts[of].clone();
        self.add_fact(&format!("{prefix}-{predicate}"), args)
    }

    /// A new fact, true at the start, that the goal and every operator so far require. While it is
    /// false, only helpers that are added later can act.
    pub fn lock(&mut self, name: &str) -> FactId {
        let lock = self.flag(name);
        self.facts[lock].is_initial = true;
        self.goal.push(holds(lock));
        for operator in &mut self.operators {
            operator.precondition.push(holds(lock));
        }
        lock
    }

    /// Marks the facts of some literals.
    pub fn marked(&self, literals: impl Iterator<Item = Literal>) -> IdVec<FactId, bool> {
        let mut marks = IdVec::filled(self.facts.len(), false);
        literals.for_each(|literal| marks[literal.fact()] = true);
        marks
    }

    /// Every literal that an operator, an axiom or the goal tests.
    pub fn tests(&self) -> impl Iterator<Item = Literal> {
        let bodies = self.axioms.iter().flat_map(|axiom| &axiom.body);
        let others = bodies.chain(&self.goal).copied();
        self.operators
            .iter()
            .flat_map(Operator::tests)
            .chain(others)
    }

    /// Every effect of every operator.
    pub fn changes(&self) -> impl Iterator<Item = Literal> {
        self.operators.iter().flat_map(Operator::changes)
    }

    pub fn costs(&self) -> Vec<f64> {
        self.operators
            .iter()
            .map(|operator| operator.cost)
            .collect()
    }
}
