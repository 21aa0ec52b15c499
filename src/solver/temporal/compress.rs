//! Makes one instantaneous action of a durative one: its start, followed at once by its end.
//!
//! What is tested or computed after the start is *regressed*: rewritten to say the same of the state before the start.

use rustc_hash::FxHashSet;

use crate::pddl::Domain;
use crate::pddl::model::{
    Action, Condition, Durative, Effect, FunctionId, Junctor, Literal, PredicateId, with_stack,
};
use crate::pddl::numeric::{Assignment, Expression};

/// Regresses through the start effects of one action.
pub(super) struct Regression<'a> {
    domain: &'a Domain,
    /// Those that always happen.
    literals: Vec<&'a Literal>,
    /// The predicates of the others.
    uncertain: FxHashSet<PredicateId>,
    assignments: Vec<&'a Assignment>,
}

/// The condition under which two literals of one predicate have the same arguments.
fn same_arguments(one: &Literal, other: &Literal) -> Condition {
    let pairs = one.terms.iter().zip(&other.terms);
    let differing = pairs.filter(|(one, other)| one != other);
    let equalities = differing.map(|(&one, &other)| Condition::Equal {
        terms: [one, other],
        positive: true,
    });
    Condition::join(Junctor::All, equalities)
}

/// As [`Condition::join`], but a part that decides the whole leaves no others.
fn join(junctor: Junctor, parts: impl IntoIterator<Item = Condition>) -> Condition {
    let mut parts: Vec<Condition> = parts.into_iter().collect();
    let opposite = junctor.flipped_if(true);
    match parts
        .iter()
        .position(|part| part.parts(opposite).is_empty())
    {
        Some(deciding) => parts.swap_remove(deciding),
        None => Condition::join(junctor, parts),
    }
}

impl<'a> Regression<'a> {
    pub fn new(domain: &'a Domain, start_effects: &'a [Effect]) -> Self {
        let (conditional, plain): (Vec<_>, Vec<_>) = start_effects
            .iter()
            .partition(|effect| effect.is_conditional());
        let uncertain = conditional.into_iter().flat_map(|effect| &effect.literals);
        Self {
            domain,
            literals: plain
                .into_iter()
                .flat_map(|effect| &effect.literals)
                .collect(),
            uncertain: uncertain.map(|literal| literal.predicate).collect(),
            assignments: start_effects
                .iter()
                .flat_map(|effect| &effect.assignments)
                .collect(),
        }
    }

    /// `None` where the start changes a number or a derived atom that is read, or may change an atom.
    pub fn condition(&self, condition: &Condition) -> Option<Condition> {
        with_stack(|| match condition {
            Condition::Literal(literal) => self.literal(literal),
            Condition::Equal { .. } => Some(condition.clone()),
            Condition::Compare(comparison) => (self.keeps(&comparison.left)
                && self.keeps(&comparison.right))
            .then(|| condition.clone()),
            Condition::Junction(junctor, parts) => {
                let parts: Option<Vec<_>> = parts.iter().map(|part| self.condition(part)).collect();
                Some(join(*junctor, parts?))
            }
            Condition::Quantified(junctor, variables, body) => Some(Condition::quantify(
                *junctor,
                variables.to_vec(),
                self.condition(body)?,
            )),
        })
    }

    fn literal(&self, literal: &Literal) -> Option<Condition> {
        let changes_nothing =
            self.literals.is_empty() && self.uncertain.is_empty() && self.assignments.is_empty();
        let is_derived = self.domain.layer(literal.predicate).is_some();
        if self.uncertain.contains(&literal.predicate) || is_derived && !changes_nothing {
            return None;
        }
        let hits = |positive: bool| {
            let changes = self.literals.iter();
            changes
                .filter(move |change| {
                    change.predicate == literal.predicate && change.positive == positive
                })
                .map(|change| same_arguments(change, literal))
        };
        let atom = Condition::Literal(Literal {
            positive: true,
            ..literal.clone()
        });
        let survives = join(
            Junctor::All,
            hits(false).map(|hit| hit.negated()).chain([atom]),
        );
        let holds = join(Junctor::Any, hits(true).chain([survives]));
        Some(if literal.positive {
            holds
        } else {
            holds.negated()
        })
    }

    fn updates(&self, function: FunctionId) -> impl Iterator<Item = &&'a Assignment> {
        self.assignments
            .iter()
            .filter(move |assignment| assignment.target.function == function)
    }

    /// Whether the start leaves an expression's value as it is.
    fn keeps(&self, expression: &Expression) -> bool {
        let mut keeps = true;
        expression.fluents(&mut |fluent| keeps &= self.updates(fluent.function).next().is_none());
        keeps
    }

    fn effect(&self, effect: &Effect) -> Option<Effect> {
        let commutes = |late: &Assignment| {
            let mut early = self.updates(late.target.function);
            self.keeps(&late.value)
                && early.all(|early| early.update.is_additive() && late.update.is_additive())
        };
        let condition = self.condition(&effect.condition)?;
        effect.assignments.iter().all(commutes).then(|| Effect {
            condition,
            ..effect.clone()
        })
    }
}

/// The precondition and the effects of the whole action, if they can be written down.
pub(super) fn compress(
    domain: &Domain,
    action: &Action,
    durative: &Durative,
) -> Option<(Condition, Vec<Effect>)> {
    let regression = Regression::new(domain, &action.effects);
    let precondition = join(
        Junctor::All,
        [
            action.precondition.clone(),
            regression.condition(&durative.invariant)?,
            regression.condition(&durative.end_condition)?,
        ],
    );
    let mut late = Vec::new();
    for effect in &durative.end_effects {
        late.push(regression.effect(effect)?);
    }
    for delayed in &durative.delayed {
        let mut effect = regression.effect(&delayed.effect)?;
        let throughout = regression.condition(&delayed.throughout)?;
        effect.condition = join(
            Junctor::All,
            [delayed.at_start.clone(), throughout, effect.condition],
        );
        late.push(effect);
    }
    let mut effects: Vec<Effect> = action
        .effects
        .iter()
        .flat_map(|effect| surviving(effect, &late))
        .collect();
    effects.append(&mut late);
    Some((precondition, effects))
}

/// What is left of an effect at the start once the `late` ones have happened. Within one action an add wins over a
/// delete, so an add that the end undoes must be taken out.
fn surviving(early: &Effect, late: &[Effect]) -> Vec<Effect> {
    let mut plain = Effect {
        literals: Vec::new(),
        ..early.clone()
    };
    let mut guarded = Vec::new();
    for literal in &early.literals {
        let mut undoings = Vec::new();
        for effect in late.iter().filter(|_| literal.positive) {
            let deletes = effect
                .literals
                .iter()
                .filter(|late| late.predicate == literal.predicate && !late.positive);
            for delete in deletes {
                let hits = join(
                    Junctor::All,
                    [effect.condition.clone(), same_arguments(literal, delete)],
                );
                undoings.push(Condition::quantify(
                    Junctor::Any,
                    effect.variables.clone(),
                    hits,
                ));
            }
        }
        if undoings.is_empty() {
            plain.literals.push(literal.clone());
        } else if !undoings.iter().any(Condition::is_true) {
            let spared = undoings.iter().map(Condition::negated);
            guarded.push(Effect {
                variables: early.variables.clone(),
                condition: join(Junctor::All, spared.chain([early.condition.clone()])),
                literals: vec![literal.clone()],
                assignments: Vec::new(),
            });
        }
    }
    guarded.extend(Some(plain).filter(|plain| !plain.is_empty()));
    guarded
}
