//! Reads a problem file, which with its domain makes a task.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::definition::{definition, sections};
use super::formula::{Reader, Setting};
use super::syntax::{Document, Expr, Items};
use crate::diagnostic::{Diagnostic, Kind, did_you_mean};
use crate::files::Source;
use crate::pddl::model::{Amount, Condition, Junctor};
use crate::pddl::numeric::{Expression, Metric};
use crate::pddl::task::Values;
use crate::pddl::{Domain, Relation, Task};

const SECTIONS: [&str; 7] = [
    ":domain",
    ":requirements",
    ":objects",
    ":init",
    ":goal",
    ":metric",
    ":length",
];

/// Finding the line of a warning takes a pass over the file.
const MAX_WARNINGS: usize = 20;

impl Task {
    /// Reads a problem and checks it against its domain.
    pub fn parse(domain: &Arc<Domain>, source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse(source)?;
        let (name, items) = definition(&document, "problem")?;
        let [domain_names, _, objects, init, goals, metrics, _] = sections(items, SECTIONS)?;
        let mut task = Self::empty(domain, name.text());
        for named in domain_names.into_iter().flatten() {
            if named.text() != domain.name() {
                let message =
                    format_args!("the problem names another domain than `{}`", domain.name());
                task.warn(|| named.error(message, ""));
            }
        }
        task.read_objects(&objects)?;
        task.members
            .resize(task.universe.types.len(), OnceLock::new());
        task.read_init(&init)?;
        let [goal] = goals[..] else {
            let message = format_args!("a problem needs one `:goal`, and this has {}", goals.len());
            return Err(name.error(message, ""));
        };
        let mut reader = task.reader();
        let goal = reader.junction(Junctor::All, goal, true)?;
        task.goal_slots = reader.slots;
        task.goal = goal;
        task.members
            .resize(task.universe.types.len(), OnceLock::new());
        for &metric in &metrics {
            task.read_metric(metric)?;
        }
        task.settle_metric();
        if metrics.is_empty()
            && task
                .domain
                .actions
                .iter()
                .any(|action| !action.cost.is_empty())
        {
            let hint = "add `(:metric minimize (total-cost))`";
            task.warn(|| name.error("the problem has no metric, so every step costs 1", hint));
        }
        Ok(task)
    }

    fn empty(domain: &Arc<Domain>, name: &str) -> Self {
        let predicates = domain.predicates().iter();
        let functions = domain.functions().iter();
        Self {
            domain: Arc::clone(domain),
            name: name.to_string(),
            universe: domain.universe.clone(),
            members: Vec::new(),
            init: predicates
                .map(|predicate| Relation::new(predicate.parameters.len()))
                .collect(),
            values: functions
                .map(|function| Values::new(function.parameters.len()))
                .collect(),
            timed: Vec::new(),
            goal: Condition::TRUE,
            goal_slots: Vec::new(),
            metric: Metric::Steps,
            warnings: Vec::new(),
        }
    }

    pub(super) fn reader(&mut self) -> Reader<'_> {
        Reader::new(&self.domain.symbols, &mut self.universe, None)
    }

    pub(super) fn has_room_for_warning(&self) -> bool {
        self.warnings.len() < MAX_WARNINGS
    }

    pub(super) fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.has_room_for_warning() {
            self.warnings.push(warning().of_kind(Kind::Suspicious));
        }
    }

    fn read_objects(&mut self, sections: &[Items]) -> Result<(), Diagnostic> {
        let domain = Arc::clone(&self.domain);
        let mut declared = FixedBitSet::with_capacity(domain.universe.objects.len());
        for &items in sections {
            self.universe.declare_objects(items, |object| {
                if object.index() < declared.len() {
                    declared.insert(object.index());
                }
            })?;
        }
        for (object, place) in &domain.undeclared {
            let name = domain.universe.objects.name(object.0);
            if !declared.contains(object.index()) {
                let others = self.universe.objects.iter().filter(|&other| other != name);
                let hint = did_you_mean(name, others)
                    .unwrap_or_else(|| format!("declare it in `:constants`, or write `?{name}`"));
                let message = format_args!("unknown object `{name}`");
                let error = domain.source.error(place.bytes(), message, hint);
                return Err(error.of_kind(Kind::UnknownName));
            }
            let message = format_args!("the domain uses `{name}`, which only the problem declares");
            self.warn(|| {
                domain
                    .source
                    .error(place.bytes(), message, "declare it in `:constants`")
            });
        }
        Ok(())
    }

    fn read_metric(&mut self, mut items: Items) -> Result<(), Diagnostic> {
        const EXPECTED: &str = "`minimize` or `maximize`";
        let direction = items.expect(EXPECTED)?;
        let metric = match direction.expect_word(EXPECTED)? {
            "minimize" => Metric::Minimize,
            "maximize" => Metric::Maximize,
            _ => {
                let hint = format!("expected {EXPECTED}");
                return Err(direction.unknown("direction", ["minimize", "maximize"], &hint));
            }
        };
        let measure: Expr = items.only("what to measure")?;
        let mut reader = self.reader();
        reader.setting = Setting::Metric;
        let expression = reader.expression(measure)?;
        reader.forbid_lookups(measure)?;
        self.metric = metric(expression);
        Ok(())
    }

    /// Makes the metric a sum over the steps where it is one, and `total-cost` a fluent where it has to be.
    fn settle_metric(&mut self) {
        let total_cost = self.domain.total_cost();
        if self.domain.has_fixed_costs && !self.fits_fixed_costs() {
            Arc::make_mut(&mut self.domain).restore_costs();
        }
        match &self.metric {
            Metric::Steps if self.is_temporal() => {
                self.metric = Metric::Minimize(Expression::TotalTime)
            }
            Metric::Minimize(Expression::TotalTime) if !self.is_temporal() => {
                self.metric = Metric::Steps
            }
            Metric::Minimize(_) if self.domain.has_fixed_costs => self.metric = Metric::TotalCost,
            _ => {}
        }
        let start = &mut self.values[total_cost.index()];
        if self.domain.has_fixed_costs {
            *start = Values::new(0);
        } else if start.numbers.is_empty() {
            start.set(&[], 0.0);
        }
    }

    /// Whether the problem, like its domain, uses `total-cost` only as a sum of costs that is to be small.
    fn fits_fixed_costs(&self) -> bool {
        let has_classical_metric = match &self.metric {
            Metric::Steps | Metric::Minimize(Expression::TotalTime) => true,
            Metric::Minimize(Expression::Fluent(fluent)) => {
                fluent.function == self.domain.total_cost()
            }
            _ => false,
        };
        let has_negative: Vec<bool> = (self.values.iter())
            .map(|values| values.numbers.iter().any(|&number| number < 0.0))
            .collect();
        let mut amounts = self.domain.actions.iter().flat_map(|action| &action.cost);
        has_classical_metric
            && self.timed.is_empty()
            && !self.domain.is_about_total_cost(&self.goal)
            && !amounts.any(|amount| matches!(amount, Amount::Function(fluent) if has_negative[fluent.function.index()]))
    }
}
