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
    /// When another thread has made it.
    InBackground,
}

/// A planner with an encoding that it can solve.
#[derive(Clone)]
pub struct Planning {
    planner: Arc<dyn Planner>,
    encoding: Arc<Encoding>,
    pub(super) delivery: Delivery,
    pub(in crate::agent) is_plain: bool,
}

impl Planning {
    /// Checks on the first board of `world` that the encoding can be written and that the planner supports it.
    pub fn new(
        planner: Arc<dyn Planner>,
        encoding: Arc<Encoding>,
        world: &World,
    ) -> Result<Self, Diagnostic> {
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
            is_plain: false,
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

    fn delivered_late(self, delivery: Delivery) -> Result<Self, Diagnostic> {
        if self.encoding.is_timed() {
            return Err(Diagnostic::new(
                Kind::Unsupported,
                "a timed plan is only good at the tick that it is made for, so the game must wait for it",
            ));
        }
        Ok(Self { delivery, ..self })
    }

    /// Keeps to the route whatever ghost is near, so that a comparison shows the worth of the route alone.
    pub fn plain(self) -> Self {
        Self {
            is_plain: true,
            ..self
        }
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
        let agent = if self.is_plain {
            "plain-planner"
        } else {
            "planner"
        };
        match self.planner.name() {
            EMBEDDED => agent.into(),
            name => format!("{agent}:{name}"),
        }
    }
}
