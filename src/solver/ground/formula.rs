//! Turns a condition with bound variables into lists of literals.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clause::Clause;
use super::fluents::Fluents;
use super::join::{Database, Join};
use super::witnesses::read_slots;
use super::{Axiom, GroundTask, Literal};
use crate::pddl::model::{self, Condition, Junctor, Role, Variable, values, with_stack};
use crate::pddl::{ObjectId, Relation};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ids::{FactId, Id};

/// A condition is split into at most this many cases. Past that, its disjunctions become derived facts.
const MAX_CASES: usize = 16;

/// What it takes to ground a comparison or a numeric effect.
pub(super) const COMPARISON_WORK: usize = 40;

/// What an axiom and an operator take beside their literals, in literals.
const AXIOM_WORDS: usize = 16;
pub(super) const OPERATOR_WORDS: usize = 8;

/// Lists of literals, of which one must hold.
pub(super) type Cases = Vec<Vec<Literal>>;

#[derive(Clone, Default)]
pub(super) struct Conjunction {
    pub literals: Vec<Literal>,
    pub choices: Vec<Cases>,
    /// A choice has become a derived fact already, so the others will too.
    has_named_choice: bool,
}

impl Conjunction {
    #[inline]
    pub fn clear(&mut self) {
        self.literals.clear();
        self.choices.clear();
        self.has_named_choice = false;
    }

    fn is_too_large_to_split(&self) -> bool {
        let sizes = self.choices.iter().map(Vec::len);
        self.has_named_choice || sizes.fold(1, usize::saturating_mul) > MAX_CASES
    }
}

/// What is known of a quantified condition that has been met before.
enum Quantifier {
    /// It reads a variable from outside.
    Open,
    /// It reads none, so it is the same wherever it is met. `None` if it cannot hold.
    Closed(Option<Conjunction>),
}

/// Whether a condition binds every variable that it reads.
fn is_closed(condition: &Condition) -> bool {
    let mut bound = FxHashSet::default();
    let mut is_closed = true;
    condition.walk(&mut |part| {
        if let Condition::Quantified(_, variables, _) = part {
            bound.extend(variables.iter().map(|variable| variable.slot));
        }
    });
    read_slots(condition, &mut |slot| is_closed &= bound.contains(&slot));
    is_closed
}

/// Sorts literals and drops repeats. Returns whether they can all hold at once.
#[inline]
pub(crate) fn normalise(literals: &mut Vec<Literal>) -> bool {
    literals.sort_unstable();
    literals.dedup();
    literals
        .windows(2)
        .all(|pair| pair[0].fact() != pair[1].fact())
}

/// Sorts effects and leaves one for each fact. The add sorts first, and wins.
#[inline]
pub(crate) fn normalise_effects(effects: &mut Vec<Literal>) {
    effects.sort_unstable();
    effects.dedup_by_key(|literal| literal.fact());
}

pub(super) struct Grounder<'a, 'b> {
    pub database: Database<'a>,
    pub budget: &'b mut Budget,
    pub ground: GroundTask,
    pub fluents: Fluents,
    /// The layer of the derived facts that stand for disjunctions.
    pub layer: u32,
    /// By predicate: the fact of its first row, unless it is static.
    first_facts: Vec<Option<usize>>,
    /// By the address of the body that they range over.
    joins: FxHashMap<*const Condition, Rc<[Join<'a>]>>,
    /// By address.
    quantifiers: FxHashMap<*const Condition, Quantifier>,
    named: FxHashMap<(u32, Cases), Literal>,
}

impl<'a, 'b> Grounder<'a, 'b> {
    /// Numbers the reachable atoms.
    pub fn new(database: Database<'a>, budget: &'b mut Budget) -> Self {
        let predicates = database.task.domain().predicates();
        let mut ground = GroundTask::default();
        let mut first_facts = vec![None; predicates.len()];
        let rows = |predicate: usize| database.tables[predicate].rows.len();
        for predicate in
            (0..predicates.len()).filter(|&predicate| predicates[predicate].role == Role::Fluent)
        {
            first_facts[predicate] = Some(ground.initial.len());
            ground
                .initial
                .extend((0..rows(predicate)).map(|row| row < database.task.init[predicate].len()));
        }
        ground.basic_count = ground.initial.len();
        ground.fact_count = ground.basic_count;
        for predicate in (0..predicates.len())
            .filter(|&predicate| matches!(predicates[predicate].role, Role::Derived { .. }))
        {
            first_facts[predicate] = Some(ground.fact_count);
            ground.fact_count += rows(predicate);
        }
        Self {
            database,
            budget,
            ground,
            fluents: Fluents::default(),
            layer: 0,
            first_facts,
            joins: FxHashMap::default(),
            quantifiers: FxHashMap::default(),
            named: FxHashMap::default(),
        }
    }

    /// Counts work and memory for `count` new literals.
    #[inline]
    pub fn charge(&mut self, count: usize) -> Result<(), Exhausted> {
        self.database.bytes += count * size_of::<Literal>();
        self.budget.fits(self.database.bytes)?;
        self.budget.spend(2 * count)
    }

    pub fn fact(&self, predicate: usize, row: u32) -> Option<FactId> {
        Some(FactId::new(self.first_facts[predicate]? + row as usize))
    }

    /// The ground literal, or else its truth value, which never changes.
    #[inline(always)]
    pub fn literal(&self, literal: &model::Literal) -> Result<Literal, bool> {
        let predicate = literal.predicate.index();
        let row = self.database.tables[predicate]
            .rows
            .find(values(&literal.terms, &self.database.bindings));
        let fact = self
            .fact(predicate, row.ok_or(!literal.positive)?)
            .ok_or(literal.positive)?;
        Ok(Literal::new(fact, literal.positive))
    }

    /// The values of `variables` for which `body` may be `wanted`.
    pub fn instances(
        &mut self,
        variables: &[Variable],
        body: &'a Condition,
        wanted: bool,
    ) -> Result<Relation, Exhausted> {
        if !self.joins.contains_key(&std::ptr::from_ref(body)) {
            let clauses = Clause::new(variables.to_vec(), variables.len()).requiring(
                self.database.task.domain(),
                body,
                wanted,
            );
            let joins = clauses
                .iter()
                .map(|clause| self.database.plan(clause, None, self.budget));
            self.joins.insert(body, joins.collect::<Result<_, _>>()?);
        }
        let mut instances = Relation::new(variables.len());
        let mut tuple = Vec::new();
        for join in Rc::clone(&self.joins[&std::ptr::from_ref(body)]).iter() {
            self.database
                .run(join, None, self.budget, &mut |database, budget| {
                    tuple.clear();
                    tuple.extend(
                        variables
                            .iter()
                            .map(|variable| database.bindings[variable.slot]),
                    );
                    instances.insert(&tuple);
                    budget.fits(
                        database.bytes
                            + instances.len() * (tuple.len() + 3) * size_of::<ObjectId>(),
                    )
                })?;
        }
        Ok(instances)
    }

    #[inline]
    pub fn bind(&mut self, variables: &[Variable], objects: &[ObjectId]) {
        variables
            .iter()
            .zip(objects)
            .for_each(|(variable, &object)| self.database.bindings[variable.slot] = object);
    }

    /// Adds a condition to `all`. Returns whether it can hold.
    #[inline]
    pub fn conjoin(
        &mut self,
        condition: &'a Condition,
        all: &mut Conjunction,
    ) -> Result<bool, Exhausted> {
        let bindings = &self.database.bindings;
        match condition {
            Condition::Literal(literal) => Ok(self
                .literal(literal)
                .map(|literal| all.literals.push(literal))
                != Err(false)),
            Condition::Equal {
                terms: [left, right],
                positive,
            } => Ok((left.value(bindings) == right.value(bindings)) == *positive),
            Condition::Compare(comparison) => {
                self.budget.spend(COMPARISON_WORK)?;
                let literal = self.comparison(comparison);
                all.literals.extend(literal);
                Ok(literal != Err(false))
            }
            Condition::Junction(junctor, parts) => {
                with_stack(|| self.combine(*junctor, parts.len(), &|_, part| &parts[part], all))
            }
            Condition::Quantified(junctor, variables, body) => {
                let expand = |grounder: &mut Self, all: &mut Conjunction| {
                    // Only a witness matters to `exists`, and only a counterexample to `forall`.
                    let wanted = *junctor == Junctor::Any;
                    let instances = grounder.instances(variables, body, wanted)?;
                    let instance = |grounder: &mut Self, row: usize| {
                        grounder.bind(variables, instances.row(row as u32));
                        &**body
                    };
                    with_stack(|| grounder.combine(*junctor, instances.len(), &instance, all))
                };
                self.conjoin_quantified(condition, &expand, all)
            }
        }
    }

    /// A closed condition, such as `(exists (?c) (food ?c))`, is expanded once and not for each operator.
    fn conjoin_quantified(
        &mut self,
        condition: &Condition,
        expand: &dyn Fn(&mut Self, &mut Conjunction) -> Result<bool, Exhausted>,
        all: &mut Conjunction,
    ) -> Result<bool, Exhausted> {
        let address = std::ptr::from_ref(condition);
        if !self.quantifiers.contains_key(&address) {
            let mut known = Quantifier::Open;
            if is_closed(condition) {
                let mut own = Conjunction::default();
                let can_hold = expand(self, &mut own)?;
                if can_hold && own.is_too_large_to_split() {
                    self.name_choices(&mut own)?;
                    own.has_named_choice = true;
                }
                known = Quantifier::Closed(can_hold.then_some(own));
            }
            self.quantifiers.insert(address, known);
        }
        match &self.quantifiers[&address] {
            Quantifier::Open => expand(self, all),
            Quantifier::Closed(None) => Ok(false),
            Quantifier::Closed(Some(own)) => {
                all.literals.extend(&own.literals);
                all.choices.extend_from_slice(&own.choices);
                all.has_named_choice |= own.has_named_choice;
                self.budget.spend(1 + own.literals.len()).map(|()| true)
            }
        }
    }

    fn combine(
        &mut self,
        junctor: Junctor,
        count: usize,
        part: &dyn Fn(&mut Self, usize) -> &'a Condition,
        all: &mut Conjunction,
    ) -> Result<bool, Exhausted> {
        self.budget.spend(4 * count)?;
        self.budget
            .fits(self.database.bytes + size_of_val(&all.literals[..]))?;
        let mut cases = Cases::new();
        for index in 0..count {
            let part = part(self, index);
            if junctor == Junctor::All {
                if !self.conjoin(part, all)? {
                    return Ok(false);
                }
                continue;
            }
            let mut case = Conjunction::default();
            if self.conjoin(part, &mut case)? {
                if case.literals.is_empty() && case.choices.is_empty() {
                    return Ok(true);
                }
                cases.append(&mut self.cases(&mut case)?);
            }
        }
        cases.sort_unstable();
        cases.dedup();
        match &cases[..] {
            [] => return Ok(junctor == Junctor::All),
            [only] => all.literals.extend(only),
            _ => all.choices.push(cases),
        }
        Ok(true)
    }

    /// Multiplies a conjunction out, and empties it.
    pub fn cases(&mut self, all: &mut Conjunction) -> Result<Cases, Exhausted> {
        if all.is_too_large_to_split() {
            self.name_choices(all)?;
        }
        let mut cases = vec![std::mem::take(&mut all.literals)];
        for choice in all.choices.drain(..) {
            cases = cases
                .iter()
                .flat_map(|case| choice.iter().map(|more| [&case[..], more].concat()))
                .collect();
        }
        cases.retain_mut(normalise);
        self.charge(cases.iter().map(|case| case.len() + 1).sum())?;
        Ok(cases)
    }

    /// Replaces each disjunction by a derived fact.
    pub fn name_choices(&mut self, all: &mut Conjunction) -> Result<(), Exhausted> {
        for choice in std::mem::take(&mut all.choices) {
            let key = (self.layer, choice);
            if let Some(&known) = self.named.get(&key) {
                all.literals.push(known);
                continue;
            }
            let head = FactId::new(self.ground.fact_count);
            self.ground.fact_count += 1;
            key.1
                .iter()
                .try_for_each(|body| self.add_axiom(head, body))?;
            all.literals
                .push(*self.named.entry(key).or_insert(Literal::new(head, true)));
        }
        Ok(())
    }

    pub fn add_axiom(&mut self, head: FactId, body: &[Literal]) -> Result<(), Exhausted> {
        self.ground.axioms.push(Axiom {
            head,
            body: self.ground.conditions.add(body.iter().copied()),
            layer: self.layer,
        });

        self.charge(body.len() + AXIOM_WORDS)
    }
}
