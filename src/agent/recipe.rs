//! Which agent to build, once for each game.

use std::sync::Arc;

use super::avoidance::{
    Network, NoAvoidance, PaperAvoidance, PerceptronAvoidance, PlanningAvoidance,
};
use super::strategy::{Greedy, Lookahead, Random};
use super::{Agent, Avoidance, Planning, Strategy};
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::files::Source;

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
        if let Self::Planner(planning) = self {
            Some(planning)
        } else {
            None
        }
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
    /// A trained network, and the file that it came from unless it is the shipped one.
    Perceptron(Arc<Network>, Option<String>),
    /// Look-ahead search, with its budget.
    Planning(u32),
}

impl Layer {
    /// A layer by its name on the command line: `none`, `paper`, `perceptron[:WEIGHTS]` or `planning[:BUDGET]`.
    pub fn open(name: &str) -> Result<Self, Diagnostic> {
        match name.split_once(':').map_or((name, None), |(kind, setting)| (kind, Some(setting))) {
            ("none", None) => Ok(Self::None),
            ("paper", None) => Ok(Self::Paper),
            ("perceptron", None) => Ok(Self::Perceptron(Network::shipped().into(), None)),
            ("perceptron", Some(path)) => {
                Ok(Self::Perceptron(Network::from_json(&Source::read(path)?)?.into(), Some(path.into())))
            }
            ("planning", None) => Ok(Self::Planning(PlanningAvoidance::DEFAULT_BUDGET)),
            ("planning", Some(budget)) => budget
                .parse()
                .ok()
                .filter(|&budget| budget <= PlanningAvoidance::MAX_BUDGET)
                .map(Self::Planning)
                .ok_or_else(|| {
                    Diagnostic::invalid(format!(
                        "`{budget}` is no budget: give a number of simulated ticks, up to the limit of {}",
                        PlanningAvoidance::MAX_BUDGET
                    ))
                }),
            _ => {
                Err(Diagnostic::unknown("avoidance layer", name, ["paper", "perceptron", "planning", "none"]))
            }
        }
    }

    /// The name on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::None => "none".into(),
            Self::Paper => "paper".into(),
            Self::Perceptron(_, None) => "perceptron".into(),
            Self::Perceptron(_, Some(path)) => format!("perceptron:{path}"),
            Self::Planning(PlanningAvoidance::DEFAULT_BUDGET) => "planning".into(),
            Self::Planning(budget) => format!("planning:{budget}"),
        }
    }

    /// What its decisions depend on besides its name.
    pub(crate) fn settings(&self) -> Option<String> {
        if let Self::Perceptron(network, _) = self {
            Some(network.to_json())
        } else {
            None
        }
    }

    /// A layer for one game.
    pub fn build(&self) -> Box<dyn Avoidance> {
        match self {
            Self::None => Box::new(NoAvoidance),
            Self::Paper => Box::new(PaperAvoidance::default()),
            Self::Perceptron(network, _) => Box::new(PerceptronAvoidance::new(network.clone())),
            Self::Planning(budget) => Box::new(PlanningAvoidance::new(*budget)),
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
