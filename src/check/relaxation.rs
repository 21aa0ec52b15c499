//! The literals that can be reached if no action undoes anything. What is out of reach there is out of reach.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::pddl::model::{Action, Condition, Effect, Place, with_stack};
use crate::pddl::numeric::Metric;
use crate::pddl::{ObjectId, PredicateId, Simulation, Task};
use crate::solver::Options;
use crate::solver::ground::listing::{Atom, Listing};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::Id;

/// The task with no goal, no numbers and no time. It allows all that the task does.
pub(super) fn classical_part(task: &Task) -> Task {
    let plain = |effect: &Effect| Effect {
        condition: without_numbers(&effect.condition),
        assignments: Vec::new(),
        ..effect.clone()
    };
    let mut domain = (**task.domain()).clone();
    for action in &mut domain.actions {
        action.effects = action.all_effects().map(plain).collect();
        action.precondition = without_numbers(&action.precondition);
        action.durative = None;
    }
    for rule in &mut domain.rules {
        rule.body = without_numbers(&rule.body);
    }
    if !task.timed.is_empty() {
        let effects = task.timed.iter().map(|timed| plain(&timed.effect));
        domain.action_names.insert("(a timed literal)");
        domain.actions.push(Action {
            parameters: Vec::new(),
            slots: Vec::new(),
            precondition: Condition::TRUE,
            effects: effects.collect(),
            cost: Vec::new(),
            durative: None,
            place: Place::default(),
        });
    }
    let mut part = task.clone();
    part.domain = Arc::new(domain);
    part.timed.clear();
    part.goal = Condition::TRUE;
    part.metric = Metric::Steps;
    part
}

fn without_numbers(condition: &Condition) -> Condition {
    with_stack(|| match condition {
        Condition::Compare(_) => Condition::TRUE,
        Condition::Junction(junctor, parts) => {
            Condition::join(*junctor, parts.iter().map(without_numbers))
        }
        Condition::Quantified(junctor, variables, body) => {
            Condition::quantify(*junctor, variables.to_vec(), without_numbers(body))
        }
        Condition::Literal(_) | Condition::Equal { .. } => condition.clone(),
    })
}

pub(super) struct Reachable<'a> {
    /// Whether each atom that the grounder kept can be false, and whether it can be true.
    kept: FxHashMap<Atom, [bool; 2]>,
    /// The other atoms stay as they start.
    initial: Simulation<'a>,
    task: &'a Task,
}

impl<'a> Reachable<'a> {
    /// Of a [`classical_part`]. `None` if grounding reaches a limit.
    pub fn new(task: &'a Task, limits: &Options) -> Option<Self> {
        let listing = Listing::new(task, limits).ok()?;
        let reached = reached_literals(&listing.task);
        let signs = |fact| [false, true].map(|sign| reached[Literal::new(fact, sign).index()]);
        let named = |fact| Some((listing.atoms[fact].clone()?, signs(fact)));
        Some(Self {
            kept: listing.task.facts().filter_map(named).collect(),
            initial: Simulation::new(task),
            task,
        })
    }

    pub fn can_be(&self, atom: &Atom, positive: bool) -> bool {
        let (predicate, args): (PredicateId, &[ObjectId]) = (atom.0, &atom.1);
        match self.kept.get(atom) {
            Some(signs) => signs[usize::from(positive)],
            // A rule may be true only for want of the numbers that were left out.
            None if !positive && self.task.domain().layer(predicate).is_some() => true,
            None => self.initial.holds(predicate, args) == positive,
        }
    }
}

/// By literal. The negation of a derived fact is taken to be within reach.
fn reached_literals(task: &GroundTask) -> Vec<bool> {
    // Each operator, conditional effect and axiom is a rule, with the number of literals that it still waits for.
    let mut rules: Vec<(usize, Vec<Literal>)> = Vec::new();
    let mut waiting = vec![Vec::new(); 2 * task.fact_count];
    let initially = |fact| task.derived_index(fact).is_none() && task.initial[fact];
    let at_start = task.facts().map(|fact| Literal::new(fact, initially(fact)));
    let mut pending: Vec<Literal> = at_start.collect();
    let mut add_rule = |body: &[&[Literal]], heads: Vec<Literal>| {
        let body = body.concat();
        for literal in &body {
            waiting[literal.index()].push(rules.len());
        }
        if body.is_empty() {
            pending.extend(&heads);
        }
        rules.push((body.len(), heads));
    };
    for operator in task.operators() {
        let precondition = &task.preconditions[operator];
        add_rule(&[precondition], task.effects[operator].to_vec());
        for conditional in &task.conditional[operator] {
            let condition = &task.conditions[conditional.condition];
            add_rule(&[precondition, condition], vec![conditional.effect]);
        }
    }
    for axiom in &task.axioms {
        add_rule(
            &[&task.conditions[axiom.body]],
            vec![Literal::new(axiom.head, true)],
        );
    }
    let mut reached = vec![false; waiting.len()];
    while let Some(literal) = pending.pop() {
        reached[literal.index()] = true;
        for rule in std::mem::take(&mut waiting[literal.index()]) {
            let (missing, heads) = &mut rules[rule];
            *missing -= 1;
            if *missing == 0 {
                pending.append(heads);
            }
        }
    }
    reached
}
