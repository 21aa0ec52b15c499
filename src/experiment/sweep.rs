//! The conditions of a batch that varies some rules, or the planner's latency.

use std::str::FromStr;

use crate::agent::Recipe;
use crate::diagnostic::{Diagnostic, Kind};
use crate::game::{Rules, World};

/// The most combinations of values in one batch.
const MAX_CONDITIONS: usize = 1000;
const LATENCY: &str = "latency";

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
        check(varied)?;
        let mut conditions = vec![Condition::plain(world)];
        // `base` sets every other rule, so it goes first.
        let (bases, others): (Vec<_>, Vec<_>) =
            varied.iter().partition(|varied| varied.key == "base");
        for Varied { key, values } in bases.into_iter().chain(others) {
            conditions = conditions
                .iter()
                .flat_map(|condition| values.iter().map(|value| condition.with(key, value)))
                .collect::<Result<_, _>>()?;
        }
        Ok(Self(conditions))
    }

    pub(super) fn conditions(&self, world: &World) -> Vec<Condition> {
        if self.0.is_empty() {
            vec![Condition::plain(world)]
        } else {
            self.0.clone()
        }
    }
}

fn check(varied: &[Varied]) -> Result<(), Diagnostic> {
    let mut count: usize = 1;
    for (index, Varied { key, values }) in varied.iter().enumerate() {
        let keys = || Rules::keys().chain([LATENCY]);
        if keys().all(|known| known != key) {
            return Err(Diagnostic::unknown("key to vary", key, keys()));
        }
        if varied[..index].iter().any(|earlier| earlier.key == *key) {
            return Err(Diagnostic::invalid(format!("`{key}` is varied twice")));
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

impl Condition {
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

    fn with(&self, key: &str, value: &str) -> Result<Self, Diagnostic> {
        let mut changed = self.clone();
        changed.text = format!("{} {key}={value}", self.text).trim_start().into();
        if key == LATENCY {
            let cause = format!("`{LATENCY}` cannot be {value}: give a whole number of ticks");
            changed.latency = Some(value.parse().map_err(|_| Diagnostic::invalid(cause))?);
            return Ok(changed);
        }
        let counts_ghosts = key == "ghosts" && value.parse::<i64>().is_ok();
        let mut rules = self.world.rules().clone();
        rules.set(if counts_ghosts { "ghost_count" } else { key }, value)?;
        changed.world = self.world.with_rules(rules)?;
        Ok(changed)
    }
}
