//! Which agent to build, once for each game.

use super::strategy::{Greedy, Lookahead, Random};
use super::{Agent, Avoidance, NoAvoidance, PaperAvoidance, Planning, Strategy};
use crate::dice::Dice;
use crate::files::InputError;

/// A route strategy that comes with pacplan.
#[derive(Clone)]
pub enum Routing {
    /// Any corridor.
    Random,
    /// The corridor with most pills, or else any.
    GreedyRandom,
    /// The corridor with most pills, or else A* to the nearest node that has one.
    GreedyLookahead,
    /// The route of a PDDL plan.
    Planner(Planning),
}

impl Routing {
    /// The paper's three strategies.
    pub const PAPER: [Self; 3] = [Self::Random, Self::GreedyRandom, Self::GreedyLookahead];

    /// The name on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::Random => "random".into(),
            Self::GreedyRandom => "greedy-random".into(),
            Self::GreedyLookahead => "greedy-lookahead".into(),
            Self::Planner(planning) => planning.name(),
        }
    }

    /// The planner and the encoding, if the routes are planned.
    pub fn planning(&self) -> Option<&Planning> {
        if let Self::Planner(planning) = self { Some(planning) } else { None }
    }

    /// A strategy for one game.
    pub fn build(&self) -> Box<dyn Strategy> {
        match self {
            Self::Random => Box::new(Random),
            Self::GreedyRandom => Box::new(Greedy),
            Self::GreedyLookahead => Box::new(Lookahead::default()),
            Self::Planner(planning) => Box::new(planning.executor()),
        }
    }
}

/// An avoidance layer that comes with pacplan.
#[derive(Clone)]
pub enum Layer {
    /// Takes no notice of ghosts.
    None,
    /// The paper's three-state machine.
    Paper,
}

impl Layer {
    /// A layer by its name on the command line.
    pub fn open(name: &str) -> Result<Self, InputError> {
        match name {
            "none" => Ok(Self::None),
            "paper" => Ok(Self::Paper),
            _ => Err(InputError::unknown("avoidance layer", name, ["paper", "none"])),
        }
    }

    /// What its decisions depend on besides its name.
    pub(crate) fn settings(&self) -> Option<String> {
        None
    }

    /// The name on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::None => "none".into(),
            Self::Paper => "paper".into(),
        }
    }

    /// A layer for one game.
    pub fn build(&self) -> Box<dyn Avoidance> {
        match self {
            Self::None => Box::new(NoAvoidance),
            Self::Paper => Box::new(PaperAvoidance::default()),
        }
    }
}

/// A strategy under a layer.
#[derive(Clone)]
pub struct Recipe {
    /// Where to go for pills.
    pub routing: Routing,
    /// What to do about ghosts.
    pub layer: Layer,
}

impl Recipe {
    /// An agent for one game.
    pub fn build(&self, dice: Dice) -> Agent {
        Agent::new(self.routing.build(), self.layer.build(), dice)
    }
}
