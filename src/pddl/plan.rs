//! Plans, as planners print them and as we do.

use std::fmt;

use serde::{Serialize, Serializer};

use super::syntax::{Document, Expr};
use super::{ActionId, ObjectId, Task};
use crate::diagnostic::Diagnostic;
use crate::files::Source;

/// The cost of a plan: its `total-cost`, or its number of steps if the problem has no metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Cost(pub f64);

impl Cost {
    /// Drops the noise of binary fractions, so that 0.1 + 0.2 is 0.3 in any order.
    pub(crate) fn rounded(sum: f64) -> Self {
        Self(if sum.fract() == 0.0 {
            sum
        } else {
            format!("{sum:.12e}").parse().unwrap_or(sum)
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A whole cost is written as an integer.
impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 {
            serializer.serialize_u64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// An action with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// What is done.
    pub action: ActionId,
    /// An object for each parameter.
    pub args: Box<[ObjectId]>,
}

/// A sequence of steps, which may or may not be valid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// In the order of execution.
    pub steps: Vec<Step>,
}

/// Whether a word is a step number or a time, such as `0:`, `0.5:`, `0` or a lone colon.
fn is_label(word: &str) -> bool {
    word.strip_suffix(':')
        .unwrap_or(word)
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'.')
}

impl Plan {
    /// Reads a plan in IPC form, with or without step numbers, durations and brackets.
    pub fn parse(task: &Task, source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse(source)?;
        let mut plan = Self::default();
        let mut items = document.items();
        while let Some(item) = items.next() {
            match item.word() {
                None => {
                    let (head, args) = item.call("an action")?;
                    plan.read_step(task, head, args)?;
                }
                Some(word) if is_label(word) => {}
                Some("step") if items.peek().is_some_and(|next| next.text().ends_with(':')) => {}
                Some(word) if word.starts_with('[') => {
                    if !word.ends_with(']') && !items.any(|next| next.text().ends_with(']')) {
                        return Err(
                            item.malformed("unclosed `[`", "expected a duration such as `[1]`")
                        );
                    }
                }
                Some(_) => {
                    // With no brackets, the step ends with its line.
                    let mut last = item;
                    let same_step = |&next: &_| {
                        let gap = document.between(std::mem::replace(&mut last, next), next);
                        !gap.contains(['\n', '\r']) && !next.text().starts_with('[')
                    };
                    let count = items.take_while(same_step).count();
                    plan.read_step(task, item, items.by_ref().take(count))?;
                }
            }
        }
        Ok(plan)
    }

    fn read_step<'a>(
        &mut self,
        task: &Task,
        head: Expr,
        items: impl Iterator<Item = Expr<'a>>,
    ) -> Result<(), Diagnostic> {
        let domain = task.domain();
        let Some(action) = domain.action_names.get(head.text()).map(ActionId) else {
            // FF's own helper for a disjunctive goal.
            if head.text() == "reach-goal" {
                return Ok(());
            }
            return Err(head.unknown(
                "action",
                domain.action_names.iter(),
                "it is not in the domain",
            ));
        };
        let arity = domain.actions[action.index()].parameters.len();
        let mut args = Vec::with_capacity(arity);
        task.arguments(head, items, arity, &mut args)?;
        self.steps.push(Step {
            action,
            args: args.into(),
        });
        Ok(())
    }

    /// One step a line, then `; cost = N` and a newline.
    pub fn to_ipc(&self, task: &Task, cost: Cost) -> String {
        let steps: String = self
            .steps
            .iter()
            .map(|step| task.step_text(step) + "\n")
            .collect();
        format!("{steps}; cost = {cost}\n")
    }
}

impl Task {
    /// A step as it stands in a plan: `(move a b)`.
    pub fn step_text(&self, step: &Step) -> String {
        self.atom_text(
            self.domain().action_name(step.action),
            step.args.iter().copied(),
        )
    }
}
