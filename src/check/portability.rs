//! What pacplan reads, and Fast Downward or VAL would not. These are matters of writing, which the model no longer
//! shows, so this goes over the brackets again.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::requirements::{Requirements, of_condition, of_effect};
use super::{Findings, Subject};
use crate::files::Source;
use crate::pddl::{Document, Expr, Items, definition};

const FAST_DOWNWARD: &str = "Fast Downward does not read";
const VAL: &str = "VAL does not read";
const NEITHER: &str = "neither Fast Downward nor VAL reads";

const PROBLEM_SECTIONS: [&str; 6] = [
    ":domain",
    ":requirements",
    ":objects",
    ":init",
    ":goal",
    ":metric",
];
const ACTION_PARTS: [&str; 3] = [":parameters", ":precondition", ":effect"];

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Condition,
    Effect,
    /// Under `when` or `forall`.
    ConditionalEffect,
}

struct Walker<'a> {
    source: &'a Source,
    findings: &'a mut Findings,
    requirements: Requirements,
    /// The objects and the predicates so far.
    objects: FxHashSet<&'a str>,
    predicates: FxHashSet<&'a str>,
    declares_total_cost: bool,
    /// What only Fast Downward refuses. It goes unsaid if the task is not for Fast Downward anyway.
    for_fast_downward: Vec<(&'a Source, Expr<'a>, &'static str, &'static str)>,
    /// How often the action in hand increases `total-cost`.
    increases: usize,
}

pub(super) fn inspect(subject: Subject, findings: &mut Findings) {
    let problem = subject.problem.map(|(_, source)| source);
    // Both texts have been read before, so none of this fails.
    let domain_document = Document::parse(&subject.domain.source).ok();
    let problem_document = problem.and_then(|source| Document::parse(source).ok());
    let mut walker = Walker {
        source: &subject.domain.source,
        findings,
        requirements: Requirements::default(),
        objects: FxHashSet::default(),
        predicates: FxHashSet::default(),
        declares_total_cost: false,
        for_fast_downward: Vec::new(),
        increases: 0,
    };
    if let Some(document) = &domain_document
        && let Ok((name, sections)) = definition(document, "domain")
    {
        if document.items().filter(is_definition).count() > 1 {
            let hint = "give each a file of its own";
            walker.refused(NEITHER, name, "a domain and a problem in one file", hint);
        }
        walker.domain(sections);
    }
    if let Some(document) = &problem_document
        && let Ok((name, sections)) = definition(document, "problem")
    {
        walker.source = problem.unwrap_or(walker.source);
        walker.problem(name, sections);
    }
    if !walker.requirements.is_beyond_classical {
        for (source, place, what, hint) in walker.for_fast_downward {
            let message = format_args!("{FAST_DOWNWARD} {what}");
            walker.findings.warn(source, place.span(), message, hint);
        }
    }
}

fn is_definition(item: &Expr) -> bool {
    item.head() == Some("define")
}

/// The head and the rest of a list that starts with a word.
fn split(expr: Expr) -> Option<(Expr, Items)> {
    let mut items = expr.list()?;
    let head = items.next().filter(|head| head.word().is_some())?;
    Some((head, items))
}

impl<'a> Walker<'a> {
    fn refused(&mut self, by: &str, place: Expr, what: impl Display, hint: impl Display) {
        let message = format_args!("{by} {what}");
        self.findings.warn(self.source, place.span(), message, hint);
    }

    fn not_for_fast_downward(&mut self, place: Expr<'a>, what: &'static str, hint: &'static str) {
        let mut said = self.for_fast_downward.iter();
        if said.all(|&(_, _, other, _)| other != what) {
            (self.for_fast_downward).push((self.source, place, what, hint));
        }
    }

    fn need(&mut self, requirement: &'static str, place: Expr) {
        (self.requirements).need(requirement, self.source, place, self.findings);
    }

    fn declare_requirements(&mut self, sections: Items<'a>) {
        for (head, items) in sections.filter_map(split) {
            if head.text() == ":requirements"
                && let Some(item) = self.requirements.declare(self.source, items, self.findings)
            {
                let hint = "for costs alone, write `:action-costs`";
                self.not_for_fast_downward(item, "this requirement", hint);
            }
        }
    }

    fn domain(&mut self, sections: Items<'a>) {
        self.declare_requirements(sections);
        let is_structure = |head: &str| matches!(head, ":action" | ":durative-action" | ":derived");
        let mut seen = FxHashSet::default();
        let mut has_structures = false;
        for (head, items) in sections.filter_map(split) {
            if is_structure(head.text()) {
                has_structures = true;
                continue;
            }
            if has_structures {
                self.refused(NEITHER, head, "a declaration after an action", "move it up");
            } else if !seen.insert(head.text()) {
                self.not_for_fast_downward(head, "a section that is given twice", "join the two");
            }
            self.declarations(head, items);
        }
        for (head, mut items) in sections.filter_map(split) {
            match (head.text(), items.next()) {
                (":derived", Some(predicate)) => self.rule(head, predicate, items),
                (":action", Some(name)) => self.action(name, items, true),
                (":durative-action", Some(name)) => {
                    self.need(":durative-actions", head);
                    self.action(name, items, false);
                }
                _ => {}
            }
        }
    }

    fn declarations(&mut self, section: Expr<'a>, items: Items<'a>) {
        match section.text() {
            ":types" => {
                self.need(":typing", section);
                for name in self.typed_list(items, false) {
                    if name.text() == "number" {
                        self.refused(NEITHER, name, "a type called `number`", "rename it");
                    }
                }
            }
            ":constants" => self.objects(items),
            ":predicates" => {
                for (name, parameters) in items.filter_map(split) {
                    self.name(name);
                    self.typed_list(parameters, true);
                    if !self.predicates.insert(name.text()) {
                        let message =
                            format_args!("the predicate `{}` is declared twice", name.text());
                        self.findings.warn(self.source, name.span(), message, "");
                    }
                }
            }
            ":functions" => {
                for (name, parameters) in items.filter_map(split) {
                    self.name(name);
                    self.typed_list(parameters, true);
                    self.declares_total_cost |= name.text() == "total-cost";
                }
            }
            _ => {}
        }
    }

    /// Returns the names, without their types.
    fn typed_list(&mut self, mut items: Items<'a>, allows_either: bool) -> Vec<Expr<'a>> {
        let mut names = Vec::new();
        while let Some(item) = items.next() {
            if !item.text().starts_with('-') {
                self.name(item);
                names.push(item);
                continue;
            }
            self.need(":typing", item);
            if item.text() != "-" {
                let hint = "put a space after the dash";
                self.not_for_fast_downward(item, "a type that touches its dash", hint);
            } else if let Some(kind) = items.next().filter(|kind| kind.list().is_some())
                && !allows_either
            {
                self.not_for_fast_downward(kind, "`either` here", "declare a common supertype");
            }
        }
        names
    }

    fn name(&mut self, name: Expr<'a>) {
        let text = name.text().trim_start_matches('?');
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_".contains(symbol);
        let starts_well = text.starts_with(|first: char| first.is_ascii_alphabetic());
        if !text.is_ascii() {
            self.not_for_fast_downward(name, "a name with an accent", "keep to a to z");
        } else if !starts_well || !text.chars().all(is_plain) {
            let hint = "a name starts with a letter, and goes on with letters, digits, - and _";
            self.refused(VAL, name, "such a name", hint);
        }
    }

    fn objects(&mut self, items: Items<'a>) {
        for name in self.typed_list(items, false) {
            if !self.objects.insert(name.text()) {
                self.not_for_fast_downward(name, "an object that is declared twice", "");
            }
        }
    }

    fn rule(&mut self, section: Expr<'a>, predicate: Expr<'a>, body: Items<'a>) {
        self.need(":derived-predicates", section);
        if let Some((name, parameters)) = split(predicate) {
            self.typed_list(parameters, false);
            if !self.predicates.contains(name.text()) {
                let what = "a derived predicate that is not declared";
                self.refused(VAL, name, what, "add it to `:predicates`");
            }
        }
        body.for_each(|condition| self.formula(condition, Context::Condition));
    }

    fn action(&mut self, name: Expr<'a>, mut items: Items<'a>, is_instant: bool) {
        self.name(name);
        self.increases = 0;
        let mut keys = Vec::new();
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            keys.extend(ACTION_PARTS.iter().position(|&part| part == key.text()));
            match (key.text(), value.list()) {
                (":parameters", Some(parameters)) => _ = self.typed_list(parameters, false),
                (":precondition" | ":condition", _) => self.formula(value, Context::Condition),
                (":effect", Some(effects)) if effects.peek().is_none() => {
                    self.refused(VAL, value, "`()` as an effect", "write `(and)`");
                }
                (":effect", _) => self.formula(value, Context::Effect),
                _ => {}
            }
        }
        if !keys.is_sorted() {
            let hint = format_args!("write {}", ACTION_PARTS.join(", then "));
            self.refused(NEITHER, name, "an action's parts in this order", hint);
        }
        let parts = ACTION_PARTS.iter().enumerate();
        for (index, part) in parts.filter(|(index, _)| is_instant && !keys.contains(index)) {
            let (by, empty) = [(VAL, "()"), (VAL, "(and)"), (NEITHER, "(and)")][index];
            let what = format_args!("an action with no `{part}`");
            self.refused(by, name, what, format_args!("write `{part} {empty}`"));
        }
    }

    fn formula(&mut self, formula: Expr<'a>, context: Context) {
        // With a stack of our own, since formulas can be very deep.
        let mut pending = vec![(formula, context)];
        while let Some((expr, context)) = pending.pop() {
            let Some((head, mut rest)) = split(expr) else {
                continue;
            };
            let requirement = match context {
                Context::Condition => of_condition(head.text(), rest),
                _ => of_effect(head.text(), rest),
            };
            if let Some(requirement) = requirement {
                self.need(requirement, head);
            }
            if requirement == Some(":action-costs") {
                self.cost(head, rest, context);
            }
            let first = pending.len();
            let mut inner = context;
            match head.text() {
                "exists" | "forall" if requirement.is_some() => {
                    if let Some(variables) = rest.next().and_then(Expr::list) {
                        self.typed_list(variables, false);
                    }
                }
                "when" => pending.extend(rest.next().map(|test| (test, Context::Condition))),
                _ => {}
            }
            if requirement == Some(":conditional-effects") {
                inner = Context::ConditionalEffect;
            }
            pending.extend(rest.map(|part| (part, inner)));
            pending[first..].reverse();
        }
    }

    fn cost(&mut self, increase: Expr<'a>, mut rest: Items<'a>, context: Context) {
        let (Some(target), Some(amount)) = (rest.next(), rest.next()) else {
            return;
        };
        if !self.declares_total_cost {
            let hint = "add `(:functions (total-cost) - number)`";
            self.refused(VAL, target, "a `total-cost` that is not declared", hint);
        }
        if target.word().is_some() {
            self.not_for_fast_downward(target, "a function with no brackets", "");
        }
        if amount
            .number()
            .is_some_and(|number| number.fract() != 0.0 || number < 0.0)
        {
            let hint = "costs are whole numbers from 0";
            self.not_for_fast_downward(amount, "such a cost", hint);
        }
        self.increases += 1;
        if context == Context::ConditionalEffect {
            let hint = "write an action for each case";
            self.not_for_fast_downward(increase, "a cost under `when` or `forall`", hint);
        } else if self.increases > 1 {
            let what = "more than the last `increase` of an action";
            self.not_for_fast_downward(increase, what, "add them up");
        }
    }

    fn problem(&mut self, name: Expr<'a>, sections: Items<'a>) {
        self.declare_requirements(sections);
        let mut ranks = Vec::new();
        for (head, items) in sections.filter_map(split) {
            let Some(rank) = PROBLEM_SECTIONS.iter().position(|&it| it == head.text()) else {
                continue;
            };
            if ranks.last().is_some_and(|&last| last >= rank) {
                let hint = format_args!("write {}, each once", PROBLEM_SECTIONS.join(" "));
                self.refused(
                    FAST_DOWNWARD,
                    head,
                    "a problem's sections in this order",
                    hint,
                );
            }
            ranks.push(rank);
            match head.text() {
                ":objects" => self.objects(items),
                ":init" => self.init(items),
                ":goal" => self.goal(head, items),
                ":metric" if items.last().and_then(Expr::head) != Some("total-cost") => {
                    self.not_for_fast_downward(head, "a metric other than `(total-cost)`", "");
                }
                _ => {}
            }
        }
        let is_absent = |section| !ranks.iter().any(|&rank| PROBLEM_SECTIONS[rank] == section);
        if is_absent(":domain") {
            self.refused(NEITHER, name, "a problem with no `:domain`", "");
        }
        if is_absent(":init") {
            self.not_for_fast_downward(name, "a problem with no `:init`", "write `(:init)`");
        }
    }

    fn init(&mut self, items: Items<'a>) {
        let is_fraction = |value: Expr| value.number().is_some_and(|it| it.fract() != 0.0);
        for (head, rest) in items.filter_map(split) {
            match head.text() {
                "and" => self.refused(NEITHER, head, "`and` in `:init`", "list the atoms"),
                "=" if rest.last().is_some_and(is_fraction) => {
                    let hint = "costs are whole numbers from 0";
                    self.not_for_fast_downward(head, "such a cost", hint);
                }
                "at" if rest.last().and_then(Expr::list).is_some() => {
                    self.need(":timed-initial-literals", head);
                }
                _ => {}
            }
        }
    }

    fn goal(&mut self, section: Expr<'a>, goals: Items<'a>) {
        if goals.count() != 1 {
            let what = "a `:goal` that is not one formula";
            self.refused(NEITHER, section, what, "put `(and ...)` round it");
        } else if goals.peek().and_then(Expr::head).is_none() {
            self.not_for_fast_downward(section, "`()` as a goal", "write `(and)`");
        }
        goals.for_each(|goal| self.formula(goal, Context::Condition));
    }
}
