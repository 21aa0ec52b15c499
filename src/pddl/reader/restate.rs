//! A problem's text with another initial state or goal, which is what an agent solves on each move.

use std::ops::Range;

use super::definition::definition;
use super::syntax::{Document, Expr};
use crate::diagnostic::Diagnostic;
use crate::files::Source;

/// The facts and values of a problem's `:init`, each in lower case.
pub fn initial_facts(problem: &Source) -> Result<Vec<String>, Diagnostic> {
    section_items(problem, ":init")
}

/// A problem's goal, in lower case.
pub fn goal_text(problem: &Source) -> Result<String, Diagnostic> {
    Ok(section_items(problem, ":goal")?.join(" "))
}

fn section_items(problem: &Source, keyword: &str) -> Result<Vec<String>, Diagnostic> {
    let document = Document::parse(problem)?;
    let (_, sections) = definition(&document, "problem")?;
    let chosen = sections.filter(|section| section.head() == Some(keyword));
    let items = chosen.flat_map(|section| section.list().into_iter().flatten().skip(1));
    Ok(items.map(|item| item.text().into()).collect())
}

/// A `problem` with the facts of `init` as its initial state, and all the conditions of `goal` as its
/// goal. What is not given stays. [`Task::parse`](crate::pddl::Task::parse) checks what the result means.
pub fn restate(
    problem: &Source,
    init: Option<&Source>,
    goal: Option<&Source>,
) -> Result<Source, Diagnostic> {
    // A bracket too many would otherwise end its section, and be reported far from its place.
    for part in init.into_iter().chain(goal) {
        Document::parse(part)?;
    }
    let document = Document::parse(problem)?;
    let (_, sections) = definition(&document, "problem")?;
    let is_replaced = |section: &Expr| match section.head() {
        Some(":init") => init.is_some(),
        Some(":goal") => true,
        _ => false,
    };
    let mut text = String::new();
    let mut copied = 0;
    for section in sections.filter(is_replaced) {
        let Range { start, end } = section.span();
        text += &problem.text[copied..start];
        copied = end;
        // Every problem has one goal, but it may have no `:init`, or several.
        if section.head() == Some(":goal") {
            text.extend(init.map(|init| format!("(:init\n{}\n)\n", init.text)));
            text += &match goal {
                Some(goal) => format!("(:goal (and\n{}\n))", goal.text),
                None => problem.text[start..end].into(),
            };
        }
    }
    Ok(Source::new(
        "the restated problem",
        text + &problem.text[copied..],
    ))
}
