//! `:requirements` that are missing or unknown. pacplan ignores the section, and other programs do not.

use super::Findings;
use crate::diagnostic::did_you_mean;
use crate::files::Source;
use crate::pddl::{Expr, Items};

/// Each requirement of PDDL 3.1 and PDDL+, with those that it implies.
#[rustfmt::skip]
const REQUIREMENTS: [(&str, &[&str]); 22] = [
    (":strips", &[]),
    (":typing", &[]),
    (":negative-preconditions", &[]),
    (":disjunctive-preconditions", &[":negative-preconditions"]),
    (":equality", &[]),
    (":existential-preconditions", &[]),
    (":universal-preconditions", &[]),
    (":quantified-preconditions", &[":existential-preconditions", ":universal-preconditions"]),
    (":conditional-effects", &[]),
    (":adl", &[":typing", ":disjunctive-preconditions", ":equality", ":quantified-preconditions", ":conditional-effects"]),
    (":derived-predicates", &[]),
    (":action-costs", &[]),
    (":numeric-fluents", &[":action-costs"]),
    (":object-fluents", &[":numeric-fluents"]),
    (":fluents", &[":numeric-fluents"]),
    (":durative-actions", &[]),
    (":duration-inequalities", &[]),
    (":continuous-effects", &[]),
    (":timed-initial-literals", &[":durative-actions"]),
    (":preferences", &[]),
    (":constraints", &[]),
    (":time", &[]),
];

/// Fast Downward knows the requirements before this one.
const FIRST_BEYOND_CLASSICAL: usize = 12;

/// What the files have declared, and what they have used.
#[derive(Default)]
pub(super) struct Requirements {
    declared: Vec<&'static str>,
    /// Whether a number other than a fixed cost has been used, or time.
    pub is_beyond_classical: bool,
}

impl Requirements {
    /// Returns the first that Fast Downward does not know, though it is a requirement.
    pub fn declare<'a>(
        &mut self,
        source: &Source,
        items: Items<'a>,
        findings: &mut Findings,
    ) -> Option<Expr<'a>> {
        let mut beyond = None;
        for item in items {
            let mut names = REQUIREMENTS.iter().map(|&(name, _)| name);
            let Some(index) = names.clone().position(|name| name == item.text()) else {
                let hint = did_you_mean(item.text(), &mut names).unwrap_or_default();
                let message = format_args!("unknown requirement `{}`", item.text());
                findings.warn(source, item.span(), message, hint);
                continue;
            };
            self.add(REQUIREMENTS[index].0);
            if index >= FIRST_BEYOND_CLASSICAL {
                beyond.get_or_insert(item);
            }
        }
        beyond
    }

    fn add(&mut self, requirement: &'static str) {
        if self.declared.contains(&requirement) {
            return;
        }
        self.declared.push(requirement);
        let entries = REQUIREMENTS.iter().filter(|(name, _)| *name == requirement);
        for implied in entries.flat_map(|(_, implied)| *implied) {
            self.add(implied);
        }
    }

    /// Notes a use. Only the first one of an undeclared requirement is reported.
    pub fn need(
        &mut self,
        requirement: &'static str,
        source: &Source,
        place: Expr,
        findings: &mut Findings,
    ) {
        self.is_beyond_classical |= matches!(requirement, ":numeric-fluents" | ":durative-actions");
        if !self.declared.contains(&requirement) {
            self.declared.push(requirement);
            let message = format_args!("this needs `{requirement}`");
            findings.warn(source, place.span(), message, "add it to `:requirements`");
        }
    }
}

/// What a list in a condition needs.
pub(super) fn of_condition(head: &str, mut rest: Items) -> Option<&'static str> {
    Some(match head {
        "not" => match rest.peek()?.head()? {
            "=" | "<" | ">" | "<=" | ">=" => return None,
            "and" | "or" | "not" | "imply" | "exists" | "forall" => ":disjunctive-preconditions",
            _ => ":negative-preconditions",
        },
        "or" | "imply" => ":disjunctive-preconditions",
        "exists" => ":existential-preconditions",
        "forall" => ":universal-preconditions",
        "=" if rest.all(|side| side.word().is_some() && side.number().is_none()) => ":equality",
        "=" | "<" | ">" | "<=" | ">=" => ":numeric-fluents",
        _ => return None,
    })
}

/// What a list in an effect needs.
pub(super) fn of_effect(head: &str, rest: Items) -> Option<&'static str> {
    let target = rest
        .peek()
        .and_then(|target| target.head().or(target.word()));
    Some(match head {
        "when" | "forall" => ":conditional-effects",
        "increase" if target == Some("total-cost") => ":action-costs",
        "increase" | "decrease" | "assign" | "scale-up" | "scale-down" => ":numeric-fluents",
        _ => return None,
    })
}
