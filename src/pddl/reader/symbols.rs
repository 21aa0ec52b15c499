//! Looks up predicates and functions, and says what is wrong where there is none.

use super::syntax::Expr;
use crate::diagnostic::Diagnostic;
use crate::pddl::domain::Symbols;
use crate::pddl::model::{FunctionId, PredicateId};

impl Symbols {
    pub(super) fn predicate(&self, head: Expr) -> Result<PredicateId, Diagnostic> {
        let name = head.text();
        if let Some(id) = self.predicate_names.get(name)
            && !self.predicates[id as usize].is_function
        {
            return Ok(PredicateId(id));
        }
        Err(match name {
            "preference" => head.unsupported("preferences"),
            "oneof" | "probabilistic" | "unknown" => {
                head.unsupported("uncertain effects and states")
            }
            "and" | "or" | "not" | "imply" | "exists" | "forall" | "when" | "=" | "<" | ">"
            | "<=" | ">=" | "assign" | "increase" | "decrease" | "scale-up" | "scale-down" => head
                .malformed(
                    format_args!("`{name}` is not allowed here"),
                    "expected a predicate",
                ),
            _ if self.function_names.get(name).is_some()
                || self.object_function(name).is_some() =>
            {
                head.error(
                    format_args!("`{name}` is a function, not a predicate"),
                    "compare it with `=` or `>`, or change it with `assign`",
                )
            }
            _ => {
                let keywords = [
                    "imply", "exists", "forall", "when", "increase", "decrease", "assign",
                ];
                let known = self.predicate_names.iter().chain(keywords);
                head.unknown("predicate", known, "declare it in `:predicates`")
            }
        })
    }

    /// A function whose values are numbers.
    pub(super) fn function(&self, head: Expr) -> Result<FunctionId, Diagnostic> {
        let name = head.text();
        self.function_names
            .get(name)
            .map(FunctionId)
            .ok_or_else(|| match name {
                "is-violated" => head.unsupported("preferences"),
                "#t" => head.unsupported("continuous effects"),
                "total-time" => head.error("only the metric can use `total-time`", ""),
                _ if self.object_function(name).is_some() => head.error(
                    format_args!("the values of `{name}` are objects, not numbers"),
                    "",
                ),
                _ => head.unknown(
                    "function",
                    self.function_names.iter(),
                    "declare it in `:functions`",
                ),
            })
    }

    /// The predicate that stands for a function whose values are objects.
    pub(super) fn object_function(&self, name: &str) -> Option<PredicateId> {
        let id = self.predicate_names.get(name)?;
        self.predicates[id as usize]
            .is_function
            .then_some(PredicateId(id))
    }
}

#[inline]
pub(super) fn check_arity(head: Expr, expected: usize, found: usize) -> Result<(), Diagnostic> {
    if expected == found {
        Ok(())
    } else {
        Err(wrong_arity(head, expected, found))
    }
}

#[cold]
fn wrong_arity(head: Expr, expected: usize, found: usize) -> Diagnostic {
    let plural = if expected == 1 { "" } else { "s" };
    head.error(
        format_args!("`{}` takes {expected} argument{plural}", head.text()),
        format_args!("given {found}"),
    )
}
