//! The layout of a domain and a problem: sections in order, and requirements that are true.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::compiled::{Compiled, Key, Origin};
use super::formula::{Formula, Moment, list, signed};
use crate::dice::Dice;
use crate::pddl::Feature;
use crate::pddl::model::{Junctor, with_stack};

/// An atom whose name is reserved.
const ALWAYS_TRUE: &str = "(always-true)";

/// A name and its type.
pub(super) type Typed = (String, String);

pub(super) struct ActionText {
    pub name: String,
    pub parameters: String,
    /// Only a durative action has one.
    pub duration: Option<String>,
    /// In a durative action, a part with no time is a condition at the start.
    pub condition: Formula,
    pub effects: Vec<String>,
}

impl ActionText {
    /// The effect that pays for a step.
    pub fn cost(amount: &str) -> String {
        format!("(increase (total-cost) {amount})")
    }
}

/// The sections of a task, as they are filled.
#[derive(Default)]
pub(super) struct Document {
    pub name: String,
    /// Each type but `object`, with its parent.
    pub types: Vec<Typed>,
    pub constants: Vec<Typed>,
    pub predicates: Vec<String>,
    pub functions: Vec<String>,
    pub objects: Vec<Typed>,
    pub init: Vec<String>,
    pub goals: Vec<String>,
    pub metric: Option<String>,
    pub key: Key,
    requirements: BTreeSet<&'static str>,
    has_unconditional_action: bool,
    rules: String,
    actions: String,
}

impl Document {
    /// Notes that the text uses a feature.
    pub fn uses(&mut self, feature: Feature, requirement: &'static str) {
        self.key.features.insert(feature);
        self.requirements.insert(requirement);
    }

    /// Notes a requirement that no planner is taken to lack.
    pub fn requires(&mut self, requirement: &'static str) {
        self.requirements.insert(requirement);
    }

    /// The text of a condition that is going to be written.
    pub fn condition(&mut self, formula: Formula) -> String {
        with_stack(|| match formula {
            Formula::Atom { text, positive } => {
                if !positive {
                    self.uses(Feature::NegativeConditions, ":negative-preconditions");
                }
                signed(text, positive)
            }
            Formula::Equal { text, positive } => {
                self.uses(Feature::Equality, ":equality");
                if !positive {
                    self.requires(":negative-preconditions");
                }
                signed(text, positive)
            }
            Formula::Timed(moment, body) => list(moment.into(), [self.condition(*body)]),
            Formula::Junction(Junctor::All, parts) => list("and", self.conditions(parts)),
            Formula::Junction(Junctor::Any, parts) => {
                self.uses(Feature::DisjunctiveConditions, ":disjunctive-preconditions");
                list("or", self.conditions(parts))
            }
            Formula::Quantified(junctor, variables, body) => {
                let (word, requirement) = match junctor {
                    Junctor::All => ("forall", ":universal-preconditions"),
                    Junctor::Any => ("exists", ":existential-preconditions"),
                };
                self.uses(Feature::Quantifiers, requirement);
                list(word, [format!("({variables})"), self.condition(*body)])
            }
        })
    }

    pub fn conditions(&mut self, parts: Vec<Formula>) -> Vec<String> {
        parts.into_iter().map(|part| self.condition(part)).collect()
    }

    /// The effects that happen for all `variables`, which may be none, under a condition.
    pub fn effect(
        &mut self,
        variables: &str,
        condition: Formula,
        changes: Vec<String>,
    ) -> Vec<String> {
        let always = condition.value() == Some(true);
        if always && variables.is_empty() {
            return changes;
        }
        self.uses(Feature::ConditionalEffects, ":conditional-effects");
        let mut text = list("and", changes);
        if !always {
            text = list("when", [self.condition(condition), text]);
        }
        if !variables.is_empty() {
            text = list("forall", [format!("({variables})"), text]);
        }
        vec![text]
    }

    /// Makes `total-cost` the metric.
    pub fn minimize_total_cost(&mut self) {
        self.uses(Feature::ActionCosts, ":action-costs");
        self.functions.push("(total-cost)".into());
        self.init.push("(= (total-cost) 0)".into());
        self.metric = Some("minimize (total-cost)".into());
    }

    /// The text of a cost.
    pub fn price(&mut self, cost: f64) -> String {
        if cost.fract() != 0.0 {
            self.key.features.insert(Feature::FractionalCosts);
        }
        cost.to_string()
    }

    pub fn rule(&mut self, head: &str, body: Formula) {
        self.uses(Feature::DerivedPredicates, ":derived-predicates");
        let body = self.condition(body);
        let _ = write!(self.rules, "\n  (:derived {head}\n    {body})");
    }

    pub fn action(&mut self, origin: Origin, mut action: ActionText) {
        // LPG crashes on an action with no precondition.
        if action.condition.value() == Some(true) {
            self.has_unconditional_action = true;
            action.condition = Formula::Atom {
                text: ALWAYS_TRUE.into(),
                positive: true,
            };
        }
        let (keyword, before_condition, condition) = match action.duration {
            None => (":action", ":precondition".into(), action.condition),
            Some(duration) => {
                self.uses(Feature::DurativeActions, ":durative-actions");
                let keys = format!(":duration {duration}\n    :condition");
                (":durative-action", keys, action.condition.at(Moment::Start))
            }
        };
        let condition = list("and", self.conditions(condition.conjuncts()));
        let effect = list("and", action.effects);
        self.key.origins.push(origin);
        let _ = write!(
            self.actions,
            "\n  ({keyword} {}\n    :parameters ({})\n    {before_condition} {condition}\n    :effect {effect})",
            action.name, action.parameters
        );
    }

    pub fn finish(mut self, shuffle: Option<u64>) -> Compiled {
        // LPG also rejects an empty `:init`.
        if self.has_unconditional_action || self.init.is_empty() {
            self.predicates.push(ALWAYS_TRUE.into());
            self.init.push(ALWAYS_TRUE.into());
        }
        if let Some(seed) = shuffle {
            let mut dice = Dice::new(seed);
            dice.shuffle(&mut self.constants);
            dice.shuffle(&mut self.objects);
            dice.shuffle(&mut self.init);
            dice.shuffle(&mut self.goals);
        }
        let domain = self.domain();
        let problem = self.problem();
        Compiled::new(domain, problem, self.key)
    }

    fn domain(&self) -> String {
        let typing = (!self.types.is_empty()).then_some(":typing");
        let further = self.requirements.iter().copied();
        let requirements = list(":requirements :strips", typing.into_iter().chain(further));
        let functions = self.functions.iter().map(|head| format!("{head} - number"));
        let sections = [
            section(":types", self.declarations(&self.types)),
            section(":constants", self.declarations(&self.constants)),
            section(":predicates", &self.predicates),
            section(":functions", functions),
        ];
        format!(
            "(define (domain {})\n  {requirements}{}{}{})\n",
            self.name,
            sections.concat(),
            self.rules,
            self.actions
        )
    }

    fn problem(&self) -> String {
        let name = &self.name;
        let objects = section(":objects", self.declarations(&self.objects));
        let init = indented(&self.init);
        let goals = indented(&self.goals);
        let metric = section(":metric", &self.metric);
        format!(
            "(define (problem {name}-problem)\n  (:domain {name}){objects}\n  \
             (:init{init})\n  (:goal (and{goals})){metric})\n"
        )
    }

    fn declarations(&self, names: &[Typed]) -> Vec<String> {
        let declare = |(name, kind): &Typed| match self.types.is_empty() {
            true => name.clone(),
            false => format!("{name} - {kind}"),
        };
        names.iter().map(declare).collect()
    }
}

fn indented<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for line in lines {
        text.extend(["\n    ", line.as_ref()]);
    }
    text
}

/// Nothing if it has no lines, since some planners reject an empty section.
fn section<T: AsRef<str>>(keyword: &str, lines: impl IntoIterator<Item = T>) -> String {
    match indented(lines) {
        lines if lines.is_empty() => lines,
        lines => format!("\n  ({keyword}{lines})"),
    }
}
