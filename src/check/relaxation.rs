//! The literals that can be reached if no action undoes anything. What is out of reach there is out of reach.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::pddl::model::{Action, Condition, Effect, Place, with_stack};
use crate::pddl::numeric::Metric;
use crate::pddl::{ActionId, Domain, ObjectId, PredicateId, Simulation, Task};
use crate::solver::Options;
use crate::solver::ground::listing::{Atom, Listing};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::Id;

/// The task with no goal, no numbers and no time, in which all can be reached that the task can reach. With it, what
/// to call each of its actions.
pub(super) fn classical_part(task: &Task) -> (Task, Vec<String>) {
    let domain = task.domain();
    let name = |index| format!("`{}`", domain.action_name(ActionId(index)));
    let names = (0..domain.actions.len() as u32).map(name);
    let mut part = task.clone();
    part.goal = Condition::TRUE;
    if !task.is_numeric() && !task.is_temporal() {
        return (part, names.collect());
    }
    // Each effect becomes an action. In one action, an add would win over a delete that happens at another time, or
    // for other numbers.
    let mut actions = Vec::new();
    let mut labels = Vec::new();
    let clock = Action {
        parameters: Vec::new(),
        slots: Vec::new(),
        precondition: Condition::TRUE,
        effects: task
            .timed
            .iter()
            .map(|timed| timed.effect.clone())
            .collect(),
        cost: Vec::new(),
        durative: None,
        place: Place::default(),
    };
    let named = domain.actions.iter().zip(names);
    for (action, name) in named.chain([(&clock, "a timed literal".into())]) {
        for effect in action.all_effects().filter(|it| !it.literals.is_empty()) {
            let effect = Effect {
                condition: without_numbers(domain, &effect.condition),
                assignments: Vec::new(),
                ..effect.clone()
            };
            actions.push(Action {
                parameters: action.parameters.clone(),
                slots: action.slots.clone(),
                precondition: without_numbers(domain, &action.precondition),
                effects: vec![effect],
                cost: action.cost.clone(),
                durative: None,
                place: action.place,
            });
            labels.push(name.clone());
        }
    }
    let mut plain = Domain::clone(domain);
    plain.actions = actions;
    for rule in &mut plain.rules {
        rule.body = without_numbers(domain, &rule.body);
    }
    part.domain = Arc::new(plain);
    part.timed.clear();
    part.metric = Metric::Steps;
    (part, labels)
}

/// A condition that holds whenever this one does.
fn without_numbers(domain: &Domain, condition: &Condition) -> Condition {
    let weakened = |part| with_stack(|| without_numbers(domain, part));
    match condition {
        Condition::Compare(_) => Condition::TRUE,
        // Its rules may have lost the numbers that make it false.
        Condition::Literal(it) if !it.positive && domain.layer(it.predicate).is_some() => {
            Condition::TRUE
        }
        Condition::Junction(junctor, parts) => {
            Condition::join(*junctor, parts.iter().map(weakened))
        }
        Condition::Quantified(junctor, variables, body) => {
            Condition::quantify(*junctor, variables.to_vec(), weakened(body))
        }
        Condition::Literal(_) | Condition::Equal { .. } => condition.clone(),
    }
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
