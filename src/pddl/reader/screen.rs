//! Finds the plan in what a planner printed.
//!
//! Whatever is not part of a step is overwritten with spaces, so that errors keep their places. Lines that cannot be
//! steps are dropped before the first step and after the last. A line that may be a mistyped step is never dropped.

use std::ops::Range;

use super::tokens::folded;
use crate::diagnostic::{Diagnostic, Kind, did_you_mean};
use crate::files::Source;
use crate::pddl::Task;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Blank,
    Steps,
    Prose,
}

/// The text of a plan with nothing but numbers, steps, durations and comments in it.
pub(super) fn steps_only(task: &Task, source: &Source) -> Result<String, Diagnostic> {
    let text = folded(source)?;
    let mut kept = String::with_capacity(text.len());
    let mut depth = 0;
    let mut has_steps = false;
    // The first line of prose since the last step, or since the start.
    let mut prose: Option<Range<usize>> = None;
    for line in text.split_inclusive(['\n', '\r']) {
        let kind = if depth > 0 {
            Line::Steps
        } else {
            classify(task, line)
        };
        if kind == Line::Steps {
            if let Some(between) = prose.take().filter(|_| has_steps) {
                let hint = "start a comment with `;`, and keep one plan to a file";
                let error = source.error(between, "this is between steps, but is no step", hint);
                return Err(error.of_kind(Kind::Syntax));
            }
            has_steps = true;
            tidy(line, &mut depth, &mut kept);
            continue;
        }
        if kind == Line::Prose {
            let start = kept.len() + line.len() - line.trim_start().len();
            prose.get_or_insert(start..start + line.trim().len());
        }
        kept.extend(std::iter::repeat_n(' ', line.len()));
    }
    match prose {
        Some(first) if !has_steps => {
            let hint = "expected steps such as `(move a b)`";
            Err(source
                .error(first, "there is no plan in this text", hint)
                .of_kind(Kind::Syntax))
        }
        _ => Ok(kept),
    }
}

/// Splits off a step number such as `0:`, `0.5 :`, `3.` or `step 0:`. Also says whether it has a colon.
fn label(line: &str) -> Option<(bool, &str)> {
    let (line, needs_colon) = match line.strip_prefix("step") {
        Some(rest) => (rest.trim_start(), true),
        None => (line, false),
    };
    if !line.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let rest = line.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.');
    match rest.trim_start().strip_prefix(':') {
        Some(rest) => Some((true, rest.trim_start())),
        None if !needs_colon && rest.starts_with([' ', '\t', '(']) => {
            Some((false, rest.trim_start()))
        }
        None => None,
    }
}

fn classify(task: &Task, line: &str) -> Line {
    let line = line.split(';').next().unwrap_or_default();
    let line = line.trim_matches(|letter| letter <= ' ');
    if line.is_empty() {
        return Line::Blank;
    }
    let (has_colon, step) = label(line).unwrap_or((false, line));
    if has_colon || step.starts_with(['(', ')']) {
        return Line::Steps;
    }
    let step = step.split('[').next().unwrap_or_default();
    let words = step.split([' ', '\t', '(', ')', ',']);
    let mut words = words.filter(|word| !word.is_empty());
    let Some(name) = words.next() else {
        return Line::Prose;
    };
    let actions = &task.domain().action_names;
    let is_object = |word: &str| task.object(word).is_some();
    let args: Vec<&str> = words
        .filter(|word| is_object(word) || word.parse::<f64>().is_err())
        .collect();
    let may_be_step = if step.contains([':', '=']) {
        false
    } else if actions.get(name).is_some() {
        true
    } else if args.is_empty() {
        did_you_mean(name, actions.iter()).is_some()
    } else {
        args.iter().all(|word| is_object(word))
    };
    if may_be_step {
        Line::Steps
    } else {
        Line::Prose
    }
}

/// Copies a line of steps without the punctuation that planners add. `depth` counts the open brackets.
fn tidy(line: &str, depth: &mut usize, kept: &mut String) {
    let mut rest = line;
    if *depth == 0
        && let Some((_, step)) = label(line.trim_start())
    {
        let (number, step) = line.split_at(line.len() - step.len());
        let is_kept = |letter: char| letter.is_ascii_digit() || letter == '.';
        kept.extend(number.bytes().map(|byte| {
            if is_kept(byte.into()) {
                byte.into()
            } else {
                ' '
            }
        }));
        rest = step;
    }
    let mut in_duration = false;
    let mut previous = ' ';
    for (offset, letter) in rest.char_indices() {
        let mut copy = letter;
        match letter {
            '[' => in_duration = true,
            ']' => in_duration = false,
            // LPG prints `[D:1.00; C:1.00]` on the screen, and `[1.00])` in a file.
            ';' if in_duration => copy = ' ',
            ')' if previous == ']' && *depth == 0 => copy = ' ',
            ';' => return kept.push_str(&rest[offset..]),
            ',' => copy = ' ',
            '(' => *depth += 1,
            ')' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        kept.push(copy);
        previous = letter;
    }
}
