//! The conditions of a batch that varies some rules, or the planner's latency.

use std::str::FromStr;

use crate::agent::Recipe;
use crate::diagnostic::{Diagnostic, Kind};
use crate::game::{Rules, World};

/// The most combinations of values in one batch.
const MAX_CONDITIONS: usize = 1000;
const LATENCY: &str = "latency";
const BASE: &str = "base";

/// A key and the values that it takes, written `ghost_speed=90,100,110`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Varied {
    /// A rule, `ghosts` for their number or their kind, or `latency`.
    pub key: String,
    /// As in a rules file.
    pub values: Vec<String>,
}

impl FromStr for Varied {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let (key, values) = text.split_once('=').ok_or_else(|| {
            Diagnostic::invalid("expected KEY=A,B,.. as in ghost_speed=90,100,110")
        })?;
        Ok(Self {
            key: key.trim().replace('-', "_"),
            values: values.split(',').map(|value| value.trim().into()).collect(),
        })
    }
}

/// One value for each varied key.
#[derive(Clone)]
pub(super) struct Condition {
    /// As in [`Label::varied`](super::Label::varied).
    pub text: String,
    pub world: World,
    /// Takes the place of each planner's own.
    pub latency: Option<u32>,
}

/// Every combination of some varied values. The default varies nothing.
#[derive(Clone, Default)]
pub struct Sweep(Vec<Condition>);

impl Sweep {
    /// Crosses the values, each a change to `world`.
    pub fn new(world: &World, varied: &[Varied]) -> Result<Self, Diagnostic> {
        if varied.is_empty() {
            return Ok(Self::default());
        }
        check(world, varied)?;
        // Names give the rule set first.
        let mut varied: Vec<&Varied> = varied.iter().collect();
        varied.sort_by_key(|varied| varied.key != BASE);
        let mut combinations = vec![Vec::new()];
        for Varied { key, values } in varied {
            let mut longer = Vec::new();
            for combination in &combinations {
                for value in values {
                    longer.push([&combination[..], &[(key.as_str(), value.as_str())]].concat());
                }
            }
            combinations = longer;
        }
        let conditions = combinations
            .iter()
            .map(|values| Condition::new(world, values));
        conditions.collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn conditions(&self, world: &World) -> Vec<Condition> {
        if self.0.is_empty() {
            vec![Condition::plain(world)]
        } else {
            self.0.clone()
        }
    }
}

/// The rule that a key sets: `ghosts` with a number is their count.
fn rule_of<'a>(key: &'a str, value: &str) -> &'a str {
    if key == "ghosts" && value.parse::<i64>().is_ok() {
        "ghost_count"
    } else {
        key
    }
}

fn check(world: &World, varied: &[Varied]) -> Result<(), Diagnostic> {
    let has_changed_rules = *world.rules() != Rules::of(world.rules().base);
    if has_changed_rules && varied.iter().any(|varied| varied.key == BASE) {
        let cause =
            format!("`{BASE}` sets every rule, so to vary it would undo those that you changed");
        return Err(Diagnostic::invalid(cause).with_hint("vary those too, with one value each"));
    }
    let mut count: usize = 1;
    for (index, Varied { key, values }) in varied.iter().enumerate() {
        let keys = || Rules::keys().chain([LATENCY]);
        if keys().all(|known| known != key) {
            return Err(Diagnostic::unknown("key to vary", key, keys()));
        }
        if varied[..index].iter().any(|earlier| earlier.key == *key) {
            return Err(varied_twice(key));
        }
        count = count.saturating_mul(values.len());
        if count > MAX_CONDITIONS {
            let cause = format!(
                "the values make more than {MAX_CONDITIONS} combinations, which is the limit"
            );
            return Err(Diagnostic::new(Kind::Limit, cause));
        }
        if let Some(twice) = (0..values.len()).find(|&at| values[..at].contains(&values[at])) {
            return Err(Diagnostic::invalid(format!(
                "`{key}={}` is named twice",
                values[twice]
            )));
        }
    }
    Ok(())
}

fn varied_twice(key: &str) -> Diagnostic {
    Diagnostic::invalid(format!("`{key}` is varied twice"))
}

impl Condition {
    fn new(world: &World, values: &[(&str, &str)]) -> Result<Self, Diagnostic> {
        let mut latency = None;
        let mut changes: Vec<(String, String)> = Vec::new();
        for &(key, value) in values {
            let rule = rule_of(key, value);
            if key == LATENCY {
                let cause = format!("`{LATENCY}` cannot be {value}: give a whole number of ticks");
                latency = Some(value.parse().map_err(|_| Diagnostic::invalid(cause))?);
            } else if changes.iter().any(|(earlier, _)| earlier == rule) {
                return Err(varied_twice(rule));
            } else {
                changes.push((rule.into(), value.into()));
            }
        }
        let mut rules = world.rules().clone();
        rules.set_all(&changes)?;
        let pairs: Vec<String> = values
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect();
        Ok(Self {
            text: pairs.join(" "),
            world: world.with_rules(rules)?,
            latency,
        })
    }

    fn plain(world: &World) -> Self {
        Self {
            text: String::new(),
            world: world.clone(),
            latency: None,
        }
    }

    /// An agent as it plays here. A timed domain cannot be given a latency.
    pub fn adapt(&self, recipe: &Recipe) -> Result<Recipe, Diagnostic> {
        let mut recipe = recipe.clone();
        if let Some(ticks) = self.latency {
            recipe.routing = recipe.routing.with_latency(ticks)?;
        }
        Ok(recipe)
    }
}
