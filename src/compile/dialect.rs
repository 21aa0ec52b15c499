//! What a planner takes, and what is asked of one compilation.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crate::diagnostic::{Diagnostic, Kind};
use crate::pddl::{Cost, Feature};

/// The part of PDDL that a planner gets right.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialect {
    /// What it takes beyond typed STRIPS. `None` is everything.
    pub features: Option<BTreeSet<Feature>>,
    /// Features that it must not be given, whatever `features` says.
    pub wrong: BTreeSet<Feature>,
    /// Whether it knows that an atom which one step both adds and deletes is true afterwards.
    pub add_wins: bool,
    /// The greatest cost of a plan that its arithmetic holds exactly.
    pub max_cost: f64,
    /// It sorts objects by name, so that only new names can change their order.
    pub sorts_names: bool,
}

/// Takes everything.
impl Default for Dialect {
    fn default() -> Self {
        Self {
            features: None,
            wrong: BTreeSet::new(),
            add_wins: true,
            max_cost: (1_u64 << f64::MANTISSA_DIGITS) as f64,
            sorts_names: false,
        }
    }
}

impl Dialect {
    /// Typed STRIPS and these features.
    pub fn supporting(features: impl IntoIterator<Item = Feature>) -> Self {
        Self {
            features: Some(features.into_iter().collect()),
            ..Self::default()
        }
    }

    /// Whether the planner takes a feature as it is.
    pub fn has(&self, feature: Feature) -> bool {
        let listed = self.features.as_ref();
        listed.is_none_or(|features| features.contains(&feature)) && !self.wrong.contains(&feature)
    }

    /// One of a task's features that the planner lacks, and that cannot be compiled away.
    pub fn cannot_compile(&self, features: &[Feature]) -> Option<Feature> {
        let essential = [
            Feature::NumericFluents,
            Feature::DurativeActions,
            Feature::TimedLiterals,
        ];
        let mut used = essential
            .into_iter()
            .filter(|feature| features.contains(feature));
        used.find(|&feature| !self.has(feature))
    }
}

/// What can differ between compilations for one planner.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cheapest plans must stay the cheapest, even if the task has to grow for that.
    pub optimal: bool,
    /// Only plans that cost less than this are plans of the compiled task.
    pub cheaper_than: Option<Cost>,
    /// Puts objects, initial facts and goals in an order that follows from this seed.
    pub shuffle: Option<u64>,
    /// When to give up.
    pub deadline: Option<Instant>,
    /// Set this from another thread to give up.
    pub stop: Option<Arc<AtomicBool>>,
}

/// Why a task was not compiled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The planner lacks this, and the task is numeric or temporal.
    #[error("the task has {0}, and only classical tasks can be compiled")]
    Lacks(String),
    /// The compiled task would be past a stated size.
    #[error("the task has {reason}, and to compile that away would take {size}")]
    TooLarge {
        /// What the planner lacks.
        reason: String,
        /// The limit that is passed.
        size: String,
    },
    /// The deadline came, or the stop flag was set.
    #[error("the time limit was reached while the task was compiled")]
    Stopped,
}

impl Refusal {
    /// The same, as an error about the input.
    pub fn diagnostic(self) -> Diagnostic {
        let kind = match self {
            Self::Lacks(_) => Kind::Unsupported,
            Self::TooLarge { .. } | Self::Stopped => Kind::Limit,
        };
        Diagnostic::new(kind, self)
    }
}
