//! The settings of the planner agent, which all its games share.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Kind};
use crate::encoding::Encoding;
use crate::game::{State, World};
use crate::pddl::Plan;
use crate::planner::{EMBEDDED, Planner};

/// When a plan reaches the executor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delivery {
    /// In the tick in which it is asked for: the game waits.
    AtOnce,
    /// This many ticks later, whatever the clock says.
    Delayed(u32),
    /// When another thread has made it.
    InBackground,
}

/// A planner with an encoding that it can solve.
#[derive(Clone)]
pub struct Planning {
    planner: Arc<dyn Planner>,
    encoding: Arc<Encoding>,
    pub(super) delivery: Delivery,
}

impl Planning {
    /// Checks on the first board of `world` that the encoding can be written and that the planner supports it.
    /// An encoding that [wants cheapest plans](Encoding::wants_cheapest) gets the planner's optimal mode.
    pub fn new(
        planner: Arc<dyn Planner>,
        encoding: Arc<Encoding>,
        world: &World,
    ) -> Result<Self, Diagnostic> {
        let optimal = encoding.wants_cheapest().then(|| planner.optimal());
        let planner = optimal.flatten().unwrap_or(planner);
        let name = encoding.name();
        let export = encoding.export(world.board(&State::new(world)))?;
        if let Err(fault) = export.route(&Plan::default()) {
            return Err(Diagnostic::invalid(format!("domain `{name}`: {fault}")));
        }
        if let Some(why) = planner.lacks(&export.job.task.features()) {
            let message = format!("domain `{name}` does not fit the planner: {why}");
            return Err(Diagnostic::new(Kind::Unsupported, message));
        }
        Ok(Self {
            planner,
            encoding,
            delivery: Delivery::AtOnce,
        })
    }

    /// Uses `corridors` if the planner does better with action costs, and otherwise `tiles`.
    pub fn fitted(planner: Arc<dyn Planner>, world: &World) -> Result<Self, Diagnostic> {
        let with = |name| Self::new(planner.clone(), Arc::new(Encoding::open(name)?), world);
        if planner.prefers_action_costs() {
            with("corridors").or_else(|_| with("tiles"))
        } else {
            with("tiles")
        }
    }

    /// Plans on another thread while A* look-ahead steers. Games then depend on the clock.
    pub fn in_background(self) -> Result<Self, Diagnostic> {
        self.delivered_late(Delivery::InBackground)
    }

    /// Makes each plan arrive `ticks` after it is asked for, while A* look-ahead steers. Nothing waits on
    /// the clock, so games stay reproducible.
    pub fn with_latency(self, ticks: u32) -> Result<Self, Diagnostic> {
        match ticks {
            0 => Ok(Self {
                delivery: Delivery::AtOnce,
                ..self
            }),
            _ => self.delivered_late(Delivery::Delayed(ticks)),
        }
    }

    /// The ticks of [`Self::with_latency`].
    pub fn latency(&self) -> u32 {
        match self.delivery {
            Delivery::Delayed(ticks) => ticks,
            Delivery::AtOnce | Delivery::InBackground => 0,
        }
    }

    fn delivered_late(self, delivery: Delivery) -> Result<Self, Diagnostic> {
        if self.encoding.is_timed() {
            return Err(Diagnostic::new(
                Kind::Unsupported,
                "a timed plan is only good at the tick that it is made for, so the game must wait for it",
            ));
        }
        Ok(Self { delivery, ..self })
    }

    /// The planner.
    pub fn planner(&self) -> &dyn Planner {
        &*self.planner
    }

    /// The encoding.
    pub fn encoding(&self) -> &Arc<Encoding> {
        &self.encoding
    }

    pub(in crate::agent) fn name(&self) -> String {
        match self.planner.name() {
            EMBEDDED => "planner".into(),
            name => format!("planner:{name}"),
        }
    }
}
