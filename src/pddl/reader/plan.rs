//! Reads a plan: its steps in any of the forms that planners print, and their order.

use super::screen::steps_only;
use super::syntax::{Document, Expr, Items};
use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::pddl::{ActionId, Plan, Step, Task, Timing};

/// A step as it stands in the file.
struct Entry<'a> {
    step: Step,
    head: Expr<'a>,
    number: Option<f64>,
    duration: Option<f64>,
}

struct PlanReader<'a> {
    task: &'a Task,
    document: &'a Document<'a>,
    items: Items<'a>,
    entries: Vec<Entry<'a>>,
}

/// The value of a step number or a time, such as `0`, `0.5:` or `3.`.
fn number_of(word: &str) -> Option<f64> {
    let digits = word.trim_suffix(':');
    let number: f64 = digits.parse().ok()?;
    (number.is_finite() && digits.starts_with(|first: char| first.is_ascii_digit()))
        .then_some(number)
}

impl Plan {
    /// Reads a plan in IPC form, or as a planner prints it on the screen.
    ///
    /// Steps with numbers are put in the order of their numbers. Steps with one number are taken at once.
    pub fn parse(task: &Task, source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse_folded(source, steps_only(task, source)?.into())?;
        let mut reader = PlanReader {
            task,
            document: &document,
            items: document.items(),
            entries: Vec::new(),
        };
        reader.read_entries()?;
        if task.is_temporal() {
            reader.timed_plan()
        } else {
            reader.sequential_plan()
        }
    }
}

impl<'a> PlanReader<'a> {
    fn on_one_line(&self, first: Expr, second: Expr) -> bool {
        !self.document.between(first, second).contains(['\n', '\r'])
    }

    fn read_entries(&mut self) -> Result<(), Diagnostic> {
        let mut number = None;
        let mut is_used = false;
        let mut previous = None;
        while let Some(item) = self.items.next() {
            // A number stands for the next step, and for the others on that step's line.
            if is_used && previous.is_some_and(|previous| !self.on_one_line(previous, item)) {
                number = None;
            }
            previous = Some(item);
            match item.word() {
                Some(":") => {}
                Some(word) if word.starts_with('[') => self.read_duration(item)?,
                Some(word) if number_of(word).is_some() => {
                    number = number_of(word);
                    is_used = false;
                }
                // Fast Downward prints the cost after each step.
                None if self.is_cost(item) && !self.entries.is_empty() => {}
                _ => {
                    self.read_step(item, number)?;
                    is_used = true;
                }
            }
        }
        Ok(())
    }

    fn is_cost(&self, item: Expr) -> bool {
        let only = item
            .list()
            .and_then(|mut items| items.next().filter(|_| items.next().is_none()));
        only.is_some_and(|only| only.number().is_some())
    }

    /// Reads `[1]`, `[ 1.0 ]` or `[D:1.00 C:1.00]`.
    fn read_duration(&mut self, first: Expr) -> Result<(), Diagnostic> {
        const HINT: &str = "expected a duration such as `[1]`";
        let mut text = first.text().to_string();
        while !text.ends_with(']') {
            let next = self
                .items
                .next()
                .ok_or_else(|| first.malformed("unclosed `[`", HINT))?;
            text.extend([" ", next.text()]);
        }
        let inside = text.trim_matches(['[', ']', ' ']).trim_start_matches("d:");
        let Some(entry) = self.entries.last_mut() else {
            return Err(first.malformed("a duration comes after its step", ""));
        };
        entry.duration = inside.split_whitespace().next().and_then(number_of);
        if entry.duration.is_none() && self.task.domain().is_durative(entry.step.action) {
            return Err(first.malformed(HINT, ""));
        }
        Ok(())
    }

    /// Reads `(move a b)`, `move(a b)` or `move a b`.
    fn read_step(&mut self, first: Expr<'a>, number: Option<f64>) -> Result<(), Diagnostic> {
        let (head, inside) = first.call_or_word("an action")?;
        let args: Vec<Expr> = match first.word() {
            Some(_) => self.bare_arguments(first),
            None => inside.collect(),
        };
        let domain = self.task.domain();
        let Some(action) = domain.action_names.get(head.text()).map(ActionId) else {
            if head.text() == "reach-goal" && args.is_empty() && self.is_last_of_ff() {
                return Ok(());
            }
            return Err(head.unknown(
                "action",
                domain.action_names.iter(),
                "it is not in the domain",
            ));
        };
        let arity = domain.actions[action.index()].parameters.len();
        let mut objects = Vec::with_capacity(arity);
        self.task
            .arguments(head, args.into_iter(), arity, &mut objects)?;
        let step = Step {
            action,
            args: objects.into(),
        };
        self.entries.push(Entry {
            step,
            head,
            number,
            duration: None,
        });
        Ok(())
    }

    /// Whether the step just read ends a plan on FF's screen, where FF puts its own step for a disjunctive goal.
    fn is_last_of_ff(&self) -> bool {
        self.items.peek().is_none() && self.document.source.text.contains("ff: found legal plan")
    }

    /// Takes the arguments after a name that has no bracket before it.
    fn bare_arguments(&mut self, name: Expr<'a>) -> Vec<Expr<'a>> {
        let mut args = Vec::new();
        let mut last = name;
        while let Some(next) = self.items.peek()
            && self.on_one_line(last, next)
            && !next.text().starts_with('[')
        {
            if let Some(inside) = next.list() {
                let touches = name.span().end == next.span().start;
                if args.is_empty() && (touches || !self.is_cost(next)) {
                    args.extend(inside);
                    self.items.next();
                }
                break;
            }
            args.push(next);
            self.items.next();
            last = next;
        }
        args
    }

    fn sequential_plan(self) -> Result<Plan, Diagnostic> {
        let numbers = self.entries.iter().filter_map(|entry| entry.number);
        if numbers.is_sorted_by(|one, next| one < next) {
            return Ok(Plan::new(
                self.entries.into_iter().map(|entry| entry.step).collect(),
            ));
        }
        let hint = "other steps have numbers that repeat or are out of order";
        let mut plan = self.in_order("this step has no number", hint)?;
        if plan.times.is_sorted_by(|one, next| one.start < next.start) {
            plan.times.clear();
        }
        Ok(plan)
    }

    fn timed_plan(self) -> Result<Plan, Diagnostic> {
        self.in_order(
            "this step has no time",
            "in a temporal task, write a step as `0.5: (move a b) [2]`",
        )
    }

    /// The steps in the order of their numbers. The message and the hint are for a step that has none.
    fn in_order(self, message: &str, hint: &str) -> Result<Plan, Diagnostic> {
        let mut timed = Vec::with_capacity(self.entries.len());
        for Entry {
            step,
            head,
            number,
            duration,
        } in self.entries
        {
            let start = number.ok_or_else(|| head.malformed(message, hint))?;
            let duration = if self.task.domain().is_durative(step.action) {
                duration.ok_or_else(|| head.malformed("this step has no duration", hint))?
            } else {
                0.0
            };
            timed.push((step, Timing { start, duration }));
        }
        Ok(Plan::timed(timed))
    }
}
