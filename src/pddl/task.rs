//! Reads a problem file, which with its domain makes a task.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::domain::sections;
use super::formula::{Reader, check_arity, cost_number, is_total_cost};
use super::model::{
    Action, Amount, Condition, Junctor, ObjectId, PredicateId, Term, TypeId, values,
};
use super::syntax::{Document, Expr, Items, Warnings};
use super::types::{Members, Universe};
use super::{Domain, Relation};
use crate::diagnostic::{Diagnostic, Kind, did_you_mean};
use crate::files::Source;

const SECTIONS: [&str; 7] = [
    ":domain",
    ":requirements",
    ":objects",
    ":init",
    ":goal",
    ":metric",
    ":length",
];

/// A checked domain and problem. Every name in it is lower case.
#[derive(Clone, Debug)]
pub struct Task {
    domain: Arc<Domain>,
    pub(super) universe: Universe,
    /// By type, made on first use.
    members: Vec<OnceLock<Members>>,
    /// By predicate.
    pub(crate) init: Vec<Relation>,
    /// By function: the arguments that have a value, and those values.
    pub(super) functions: Vec<(Relation, Vec<f64>)>,
    pub(crate) goal: Condition,
    /// The names of the goal's variables.
    pub(crate) goal_slots: Vec<String>,
    /// Whether the metric is `total-cost`. If not, every step costs 1.
    pub(super) has_metric: bool,
    warnings: Warnings,
}

impl Task {
    /// Reads a problem and checks it against its domain.
    pub fn parse(domain: &Arc<Domain>, source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse(source)?;
        let (name, items) = document.definition("problem")?;
        let [domain_names, _, objects, init, goals, metrics, _] = sections(items, SECTIONS)?;
        let mut task = Self {
            domain: Arc::clone(domain),
            universe: domain.universe.clone(),
            members: Vec::new(),
            init: domain
                .predicates()
                .iter()
                .map(|predicate| Relation::new(predicate.parameters.len()))
                .collect(),
            functions: domain
                .symbols
                .function_arities
                .iter()
                .map(|&arity| (Relation::new(arity), Vec::new()))
                .collect(),
            goal: Condition::TRUE,
            goal_slots: Vec::new(),
            has_metric: false,
            warnings: Warnings::default(),
        };
        for named in domain_names
            .into_iter()
            .flatten()
            .filter(|named| named.text() != domain.name())
        {
            let message = format_args!("the problem names another domain than `{}`", domain.name());
            task.warnings.add(source, named.span(), message, "");
        }
        task.read_objects(&objects)?;
        task.members
            .resize(task.universe.types.len(), OnceLock::new());
        task.read_init(source, &init)?;
        let [goal] = goals[..] else {
            return Err(name.error(
                format_args!("a problem needs one `:goal`, and this has {}", goals.len()),
                "",
            ));
        };
        let mut reader = Reader::new(&domain.symbols, &mut task.universe, None);
        task.goal = reader.junction(Junctor::All, goal, true)?;
        task.goal_slots = reader.slots;
        task.members
            .resize(task.universe.types.len(), OnceLock::new());
        metrics
            .iter()
            .try_for_each(|&metric| task.read_metric(metric))?;
        if metrics.is_empty() && domain.actions.iter().any(|action| !action.cost.is_empty()) {
            let hint = "add `(:metric minimize (total-cost))`";
            task.warnings.add(
                source,
                name.span(),
                "the problem has no metric, so every step costs 1",
                hint,
            );
        }
        Ok(task)
    }

    /// The domain that the problem was checked against.
    pub fn domain(&self) -> &Arc<Domain> {
        &self.domain
    }

    /// What was accepted but may be a slip, each with its place.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings.0
    }

    /// The object or constant with this lower-case name.
    pub fn object(&self, name: &str) -> Option<ObjectId> {
        self.universe.objects.get(name).map(ObjectId)
    }

    /// The name of an object.
    pub fn object_name(&self, object: ObjectId) -> &str {
        self.universe.objects.name(object.0)
    }

    /// How many objects and constants there are.
    pub fn object_count(&self) -> usize {
        self.universe.objects.len()
    }

    #[inline]
    pub(crate) fn members(&self, kind: TypeId) -> &Members {
        self.members[kind.index()].get_or_init(|| self.universe.members(kind))
    }

    /// What one step costs, or the function and terms that have no value.
    pub(crate) fn step_cost<'a>(
        &self,
        action: &'a Action,
        args: &[ObjectId],
    ) -> Result<f64, (usize, &'a [Term])> {
        let mut total = 0.0;
        for amount in &action.cost {
            total += match amount {
                Amount::Number(number) => *number,
                Amount::Function(function, terms) => {
                    let (defined, numbers) = &self.functions[*function];
                    numbers[defined
                        .find(values(terms, args))
                        .ok_or((*function, &terms[..]))? as usize]
                }
            };
        }
        Ok(if self.has_metric { total } else { 1.0 })
    }

    /// Text such as `(move a b)`.
    pub(super) fn atom_text(&self, name: &str, args: impl IntoIterator<Item = ObjectId>) -> String {
        let mut text = format!("({name}");
        args.into_iter()
            .for_each(|object| text.extend([" ", self.object_name(object)]));
        text + ")"
    }

    fn read_objects(&mut self, sections: &[Items]) -> Result<(), Diagnostic> {
        let domain = &self.domain;
        let mut declared = FixedBitSet::with_capacity(domain.universe.objects.len());
        for &items in sections {
            self.universe.declare_objects(items, |object| {
                if object.index() < declared.len() {
                    declared.insert(object.index());
                }
            })?;
        }
        for (object, span) in &domain.undeclared {
            let name = self.universe.objects.name(object.0);
            if !declared.contains(object.index()) {
                let hint = did_you_mean(
                    name,
                    self.universe.objects.iter().filter(|&other| other != name),
                );
                let hint = hint
                    .unwrap_or_else(|| format!("declare it in `:constants`, or write `?{name}`"));
                return Err(domain
                    .source
                    .error(span.clone(), format_args!("unknown object `{name}`"), hint)
                    .of_kind(Kind::UnknownName));
            }
            let message = format_args!("the domain uses `{name}`, which only the problem declares");
            self.warnings.add(
                &domain.source,
                span.clone(),
                message,
                "declare it in `:constants`",
            );
        }
        Ok(())
    }

    /// Reads the objects that `head` is applied to.
    #[inline]
    pub(super) fn arguments<'a>(
        &self,
        head: Expr,
        items: impl Iterator<Item = Expr<'a>>,
        arity: usize,
        args: &mut Vec<ObjectId>,
    ) -> Result<(), Diagnostic> {
        args.clear();
        for item in items {
            args.push(self.object(item.text()).ok_or_else(|| match item.word() {
                Some(_) => item.unknown(
                    "object",
                    self.universe.objects.iter(),
                    "it is not in `:objects`",
                ),
                None => item.malformed(
                    "expected an object, found a list",
                    "is a `)` missing before this?",
                ),
            })?);
        }
        check_arity(head, arity, args.len())
    }

    fn read_init(&mut self, source: &Source, sections: &[Items]) -> Result<(), Diagnostic> {
        let domain = Arc::clone(&self.domain);
        let mut args = Vec::new();
        let mut denied = Vec::new();
        let mut pending: Vec<Items> = sections.iter().rev().copied().collect();
        // Atoms of one predicate come in runs, so the last one saves most look-ups.
        let mut last: Option<(&str, PredicateId)> = None;
        while let Some(items) = pending.last_mut() {
            let Some(item) = items.next() else {
                pending.pop();
                continue;
            };
            let (head, terms) = item.call("an atom")?;
            let predicate = match (head.text(), last) {
                ("at", _) if is_timed(terms) => {
                    return Err(head.unsupported("timed initial literals"));
                }
                (name, Some((known, predicate))) if name == known => predicate,
                ("and", _) => {
                    pending.push(terms);
                    continue;
                }
                ("not", _) => {
                    denied.push(terms.only("one atom")?);
                    continue;
                }
                ("=", _) => {
                    self.read_value(terms, &mut args)?;
                    continue;
                }
                (name, _) => {
                    let predicate = domain.symbols.predicate(head)?;
                    if domain.layer(predicate).is_some() {
                        return Err(head.error(
                            "a derived predicate cannot be in `:init`",
                            "its rules decide it",
                        ));
                    }
                    let run = { *items }
                        .take_while(|next| next.head() == Some(name))
                        .count();
                    self.init[predicate.index()].reserve(run + 1);
                    last.insert((name, predicate)).1
                }
            };
            let kinds = &domain.predicates()[predicate.index()].parameters;
            self.arguments(head, terms, kinds.len(), &mut args)?;
            self.init[predicate.index()].insert(&args);
            if let Some((&object, kind)) = args
                .iter()
                .zip(kinds)
                .find(|&(&object, &kind)| !self.members(kind).contains(object))
            {
                let object = self.universe.objects.name(object.0);
                let kind = self.universe.types.name(kind.0);
                let message = format_args!("`{object}` is not of type `{kind}`");
                self.warnings.add(
                    source,
                    item.span(),
                    message,
                    "are the arguments in the right order?",
                );
            }
        }
        for atom in denied {
            let (head, terms) = atom.call("an atom")?;
            let predicate = domain.symbols.predicate(head)?;
            self.arguments(head, terms, domain.arity(predicate), &mut args)?;
            if self.init[predicate.index()].contains(&args) {
                return Err(atom.error(
                    "this atom is both true and false in `:init`",
                    "remove one of the two",
                ));
            }
        }
        Ok(())
    }

    /// Reads the rest of `(= (function args) number)`.
    fn read_value(&mut self, mut items: Items, args: &mut Vec<ObjectId>) -> Result<(), Diagnostic> {
        let target = items.expect("a function")?;
        let place = items.only("a number")?;
        if is_total_cost(target) {
            return cost_number(place).map(drop);
        }
        let (head, terms) = target.call("a function")?;
        let function = self.domain.symbols.function(head)?;
        self.arguments(
            head,
            terms,
            self.domain.symbols.function_arities[function],
            args,
        )?;
        let number = cost_number(place)?;
        let (defined, numbers) = &mut self.functions[function];
        match defined.insert(args) {
            (_, true) => numbers.push(number),
            (row, false) if numbers[row as usize] == number => {}
            (row, false) => {
                let earlier = format_args!("it was {} before", numbers[row as usize]);
                return Err(
                    place.error(format_args!("`{}` has two values", target.text()), earlier)
                );
            }
        }
        Ok(())
    }

    fn read_metric(&mut self, mut items: Items) -> Result<(), Diagnostic> {
        let direction = items.expect("`minimize`")?;
        let measure = items.only("`(total-cost)`")?;
        let counts_steps = measure.word().or(measure.head()) == Some("total-time");
        if !matches!(
            direction.expect_word("`minimize`")?,
            "minimize" | "maximize"
        ) {
            return Err(direction.unknown("direction", ["minimize"], "expected `minimize`"));
        }
        if direction.text() != "minimize" || !(counts_steps || is_total_cost(measure)) {
            return Err(measure.unsupported("metrics other than `minimize (total-cost)`"));
        }
        self.has_metric = !counts_steps;
        Ok(())
    }
}

/// Whether the terms after `at` are a time and an atom.
fn is_timed(mut terms: Items) -> bool {
    matches!((terms.next(), terms.next()), (Some(time), Some(atom)) if atom.list().is_some() && time.text().parse::<f64>().is_ok())
}
