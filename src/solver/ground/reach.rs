//! The atoms and actions that are reachable if nothing is deleted: a Datalog program, evaluated one new atom at a time.

use std::borrow::Cow;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::clause::{Clause, Pattern, Test};
use super::join::{Database, Join};
use super::table::Table;
use super::{fluents, witnesses};
use crate::pddl::model::{Condition, Effect, Junctor, MAX_VARIABLES, Role, Term, values};
use crate::pddl::numeric::Comparison;
use crate::pddl::{ObjectId, Relation, Task};
use crate::solver::budget::{Budget, Exhausted};

/// What a row takes beside its objects: its places in hash tables, indexes and the queue.
const ROW_OVERHEAD: usize = 24;

/// The terms for slot 0, slot 1 and so on.
static PARAMETERS: [Term; MAX_VARIABLES] = {
    let mut terms = [Term::Slot(0); MAX_VARIABLES];
    let mut slot = 0;
    while slot < MAX_VARIABLES {
        terms[slot] = Term::Slot(slot as u32);
        slot += 1;
    }
    terms
};

struct Rule<'a> {
    body: Clause<'a>,
    heads: Vec<Pattern<'a>>,
    /// The first head is an action, and the others follow from it alone.
    gated: bool,
    /// Comparisons of static numbers, which each match must pass.
    checks: Vec<&'a Comparison>,
    /// Atoms of the body that have no variables and are not reached yet. The rule sleeps until there are none.
    waiting: usize,
}

/// Runs a rule when an atom arrives that may match one of its tests.
struct Trigger<'a> {
    rule: usize,
    test: usize,
    /// The join, and how many rows there were when it was planned.
    planned: Option<(Join<'a>, usize)>,
}

/// Rows that are in their table but not yet visible.
#[derive(Default)]
struct Arrivals {
    relations: VecDeque<u32>,
    tuple: Vec<ObjectId>,
}

impl Arrivals {
    #[inline]
    fn conclude(
        &mut self,
        rule: &Rule,
        database: &mut Database,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let holds =
            |check: &&Comparison| fluents::holds_at_start(database.task, check, &database.bindings);
        if !rule.checks.iter().all(holds) {
            return Ok(());
        }
        for (place, head) in rule.heads.iter().enumerate() {
            let lone;
            let tuple = if let [term] = head.terms {
                lone = [term.value(&database.bindings)];
                &lone[..]
            } else {
                self.tuple.clear();
                self.tuple.extend(values(head.terms, &database.bindings));
                &self.tuple[..]
            };
            if database.tables[head.relation].rows.to_mut().insert(tuple).1 {
                self.relations.push_back(head.relation as u32);
                database.bytes += size_of_val(tuple) + ROW_OVERHEAD;
            } else if place == 0 && rule.gated {
                break;
            }
        }
        budget.fits(database.bytes)
    }
}

fn adds(effect: &Effect) -> impl Iterator<Item = Pattern<'_>> {
    effect
        .literals
        .iter()
        .filter(|literal| literal.positive)
        .map(Pattern::from)
}

fn program<'a>(task: &'a Task) -> Vec<Rule<'a>> {
    let domain = task.domain();
    let mut rules = Vec::new();
    let mut add =
        |clause: Clause<'a>, condition: &'a Condition, heads: Vec<Pattern<'a>>, gated: bool| {
            let check = |part: &'a Condition| match part {
                Condition::Compare(comparison) if gated && fluents::is_static(task, comparison) => {
                    Some(&**comparison)
                }
                _ => None,
            };
            let checks: Vec<&Comparison> = condition
                .parts(Junctor::All)
                .iter()
                .filter_map(check)
                .collect();
            let bodies = clause.requiring(domain, condition, true);
            rules.extend(bodies.into_iter().map(|body| Rule {
                body,
                heads: heads.clone(),
                gated,
                checks: checks.clone(),
                waiting: 0,
            }));
        };
    for (index, action) in domain.actions.iter().enumerate() {
        let arity = action.parameters.len();
        let applicable = Pattern {
            relation: domain.predicates().len() + index,
            terms: &PARAMETERS[..arity],
        };
        let mut heads = vec![applicable];
        for effect in action
            .effects
            .iter()
            .filter(|effect| adds(effect).next().is_some())
        {
            if effect.variables.is_empty() && effect.condition.is_true() {
                heads.extend(adds(effect));
                continue;
            }
            let variables = [&action.parameters[..], &effect.variables].concat();
            let mut clause = Clause::new(variables, arity + effect.variables.len());
            clause.tests.push(Test::Present(applicable));
            add(clause, &effect.condition, adds(effect).collect(), false);
        }
        add(
            witnesses::parameters(domain, action),
            &action.precondition,
            heads,
            true,
        );
    }
    for rule in &domain.rules {
        let arity = domain.arity(rule.head);
        let head = Pattern {
            relation: rule.head.index(),
            terms: &PARAMETERS[..arity],
        };
        add(
            Clause::new(rule.variables.clone(), arity),
            &rule.body,
            vec![head],
            false,
        );
    }
    rules
}

fn is_ground(terms: &[Term]) -> bool {
    terms.iter().all(|term| matches!(term, Term::Object(_)))
}

pub(super) fn reachable<'a>(
    task: &'a Task,
    budget: &mut Budget,
) -> Result<Database<'a>, Exhausted> {
    let domain = task.domain();
    let widest = domain
        .actions
        .iter()
        .map(|action| action.slots.len())
        .chain(domain.rules.iter().map(|rule| rule.slots));
    let bindings = vec![ObjectId::UNBOUND; widest.fold(task.goal_slots.len(), usize::max)];
    let mut rules = program(task);
    let actions = domain
        .actions
        .iter()
        .map(|action| Cow::Owned(Relation::new(action.parameters.len())));
    let tables: Vec<Table> = task
        .init
        .iter()
        .map(Cow::Borrowed)
        .chain(actions)
        .map(Table::new)
        .collect();

    // Domains that come already grounded have thousands of rules on one predicate: a table finds the few that wait for an atom.
    let mut sleepers: Vec<FxHashMap<Vec<ObjectId>, Vec<usize>>> =
        vec![FxHashMap::default(); tables.len()];
    for (index, Rule { body, waiting, .. }) in rules.iter_mut().enumerate() {
        body.tests.retain(|&test| match test {
            Test::Present(Pattern { relation, terms }) if is_ground(terms) => {
                if tables[relation].rows.find(values(terms, &[])).is_none() {
                    sleepers[relation]
                        .entry(values(terms, &[]).collect())
                        .or_default()
                        .push(index);
                    *waiting += 1;
                }
                false
            }
            _ => true,
        });
    }
    let mut awake: Vec<usize> = (0..rules.len())
        .filter(|&rule| rules[rule].waiting == 0)
        .collect();
    let mut triggers: Vec<Vec<Trigger>> = tables.iter().map(|_| Vec::new()).collect();
    let mut database = Database {
        task,
        tables,
        bindings,
        bytes: 0,
    };
    let mut arrivals = Arrivals::default();
    let mut row_count: usize = task.init.iter().map(Relation::len).sum();
    let can_grow = |relation: usize| {
        domain
            .predicates()
            .get(relation)
            .is_none_or(|predicate| predicate.role != Role::Static)
    };
    loop {
        for rule in awake.drain(..) {
            let body = &rules[rule].body;
            let join = database.plan(body, None, budget)?;
            database.run(&join, None, budget, &mut |database, budget| {
                arrivals.conclude(&rules[rule], database, budget)
            })?;
            for (test, &wanted) in body.tests.iter().enumerate() {
                if let Test::Present(Pattern { relation, .. }) = wanted
                    && can_grow(relation)
                {
                    triggers[relation].push(Trigger {
                        rule,
                        test,
                        planned: None,
                    });
                }
            }
        }
        let Some(relation) = arrivals
            .relations
            .pop_front()
            .map(|relation| relation as usize)
        else {
            break;
        };
        let table = &mut database.tables[relation];
        let row = table.visible;
        table.visible += 1;
        if !sleepers[relation].is_empty() {
            for rule in sleepers[relation]
                .remove(table.rows.row(row))
                .unwrap_or_default()
            {
                rules[rule].waiting -= 1;
                awake.extend((rules[rule].waiting == 0).then_some(rule));
            }
        }
        row_count += usize::from(relation < task.init.len());
        for Trigger {
            rule,
            test,
            planned,
        } in &mut triggers[relation]
        {
            let rule = &rules[*rule];
            // The best order depends on the sizes of the tables, so it is chosen again when they have grown.
            let (join, _) = match planned {
                Some(current) if 2 * row_count <= 3 * current.1 => current,
                _ => planned.insert((database.plan(&rule.body, Some(*test), budget)?, row_count)),
            };
            budget.spend(1)?;
            database.run(
                join,
                Some((relation, row)),
                budget,
                &mut |database, budget| arrivals.conclude(rule, database, budget),
            )?;
        }
    }
    Ok(database)
}
