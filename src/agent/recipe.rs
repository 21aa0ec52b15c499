//! Which agent to build, once for each game.

use std::sync::Arc;

use super::avoidance::{
    Network, NoAvoidance, PaperAvoidance, PerceptronAvoidance, PlanningAvoidance,
};
use super::factory::{Factory, FactoryError};
use super::strategy::{Executor, Greedy, Lookahead, Random};
use super::{Agent, Avoidance, Planning, Strategy};
use crate::diagnostic::{Diagnostic, Kind};
use crate::dice::Dice;
use crate::files::Source;
use crate::game::Game;

/// Makes a route strategy for each game: one that comes with pacplan, or your own.
#[derive(Clone)]
#[non_exhaustive]
pub enum Routing {
    /// Any corridor.
    Random,
    /// The corridor with most pills, or else any.
    GreedyRandom,
    /// The corridor with most pills, or else A* to the nearest node that has one.
    GreedyLookahead,
    /// The route of a PDDL plan.
    Planner(Planning),
    /// A strategy of your own.
    Custom(Factory<dyn Strategy>),
}

impl Routing {
    /// The paper's three strategies.
    pub const PAPER: [Self; 3] = [Self::Random, Self::GreedyRandom, Self::GreedyLookahead];

    /// A strategy of your own, which `make` makes anew for each game.
    pub fn custom<S: Strategy + 'static>(
        name: &str,
        make: impl Fn() -> Result<S, FactoryError> + Send + Sync + 'static,
    ) -> Self {
        Self::Custom(Factory::<dyn Strategy>::new(name, move || {
            Ok(Box::new(make()?))
        }))
    }

    /// The name on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::Random => "random".into(),
            Self::GreedyRandom => "greedy-random".into(),
            Self::GreedyLookahead => "greedy-lookahead".into(),
            Self::Planner(planning) => planning.name(),
            Self::Custom(factory) => factory.name(),
        }
    }

    /// What its advice depends on besides its name, its planner and its encoding.
    pub fn settings(&self) -> Option<String> {
        match self {
            Self::Custom(factory) => factory.settings(),
            _ => None,
        }
    }

    /// Whether it can look further than the next node, as all but the paper's first two can.
    pub(crate) fn looks_ahead(&self) -> bool {
        !matches!(self, Self::Random | Self::GreedyRandom)
    }

    /// The planner and the encoding, if the routes are planned.
    pub fn planning(&self) -> Option<&Planning> {
        if let Self::Planner(planning) = self {
            Some(planning)
        } else {
            None
        }
    }

    /// The same with [`Planning::with_latency`]. A strategy that asks no planner stays as it is.
    pub fn with_latency(self, ticks: u32) -> Result<Self, Diagnostic> {
        match self {
            Self::Planner(planning) => planning.with_latency(ticks).map(Self::Planner),
            other => Ok(other),
        }
    }

    /// A strategy for one game.
    pub fn build(&self) -> Box<dyn Strategy> {
        match self {
            Self::Random => Box::new(Random),
            Self::GreedyRandom => Box::new(Greedy),
            Self::GreedyLookahead => Box::new(Lookahead::default()),
            Self::Planner(planning) => Box::new(Executor::new(planning.clone(), self.name())),
            Self::Custom(factory) => factory.make().unwrap_or_else(|unmade| Box::new(unmade)),
        }
    }
}

/// Makes an avoidance layer for each game: one that comes with pacplan, or your own.
#[derive(Clone)]
#[non_exhaustive]
pub enum Layer {
    /// Takes no notice of ghosts.
    None,
    /// The paper's three-state machine.
    Paper,
    /// The same, with two rules about a pursuer: keep away from it, and make for a power pill.
    Pursuit,
    /// A trained network, and the file that it came from unless it is the shipped one.
    Perceptron(Arc<Network>, Option<String>),
    /// Look-ahead search, with its budget.
    Planning(u32),
    /// A layer of your own.
    Custom(Factory<dyn Avoidance>),
}

impl Layer {
    /// A layer of your own, which `make` makes anew for each game.
    pub fn custom<A: Avoidance + 'static>(
        name: &str,
        make: impl Fn() -> Result<A, FactoryError> + Send + Sync + 'static,
    ) -> Self {
        Self::Custom(Factory::<dyn Avoidance>::new(name, move || {
            Ok(Box::new(make()?))
        }))
    }

    /// A layer by its name on the command line: `none`, `paper`, `pursuit`, `perceptron[:WEIGHTS]` or
    /// `planning[:BUDGET]`.
    pub fn open(name: &str) -> Result<Self, Diagnostic> {
        let (kind, setting) = match name.split_once(':') {
            Some((kind, setting)) => (kind, Some(setting)),
            None => (name, None),
        };
        Ok(match (kind, setting) {
            ("none", None) => Self::None,
            ("paper", None) => Self::Paper,
            ("pursuit", None) => Self::Pursuit,
            ("perceptron", None) => Self::Perceptron(Network::shipped().into(), None),
            ("perceptron", Some(path)) => {
                let network = Network::from_json(&Source::read(path)?)?;
                Self::Perceptron(network.into(), Some(path.into()))
            }
            ("planning", None) => Self::Planning(PlanningAvoidance::DEFAULT_BUDGET),
            ("planning", Some(budget)) => Self::Planning(parse_budget(budget)?),
            _ => {
                let known = ["paper", "pursuit", "perceptron", "planning", "none"];
                return Err(Diagnostic::unknown("avoidance layer", name, known));
            }
        })
    }

    /// The name on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::None => "none".into(),
            Self::Paper => "paper".into(),
            Self::Pursuit => "pursuit".into(),
            Self::Perceptron(_, None) => "perceptron".into(),
            Self::Perceptron(_, Some(path)) => format!("perceptron:{path}"),
            Self::Planning(PlanningAvoidance::DEFAULT_BUDGET) => "planning".into(),
            Self::Planning(budget) => format!("planning:{budget}"),
            Self::Custom(factory) => factory.name(),
        }
    }

    /// What its decisions depend on besides its name.
    pub fn settings(&self) -> Option<String> {
        match self {
            Self::Perceptron(network, _) => Some(network.to_json()),
            Self::Custom(factory) => factory.settings(),
            _ => None,
        }
    }

    /// A layer for one game.
    pub fn build(&self) -> Box<dyn Avoidance> {
        match self {
            Self::None => Box::new(NoAvoidance),
            Self::Paper => Box::new(PaperAvoidance::default()),
            Self::Pursuit => Box::new(PaperAvoidance::with_pursuit()),
            Self::Perceptron(network, _) => Box::new(PerceptronAvoidance::new(network.clone())),
            Self::Planning(budget) => Box::new(PlanningAvoidance::new(*budget)),
            Self::Custom(factory) => factory.make().unwrap_or_else(|unmade| Box::new(unmade)),
        }
    }
}

fn parse_budget(text: &str) -> Result<u32, Diagnostic> {
    let limit = PlanningAvoidance::MAX_BUDGET;
    let kind = match text.parse() {
        Ok(budget) if budget <= limit => return Ok(budget),
        Ok(_) => Kind::Limit,
        Err(_) => Kind::Invalid,
    };
    let message = format!(
        "`{text}` is no budget: give a number of simulated ticks, up to the limit of {limit}"
    );
    Err(Diagnostic::new(kind, message))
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
    /// The paper's best agent. It plays up to the boards that planners are tried on, so that no planner
    /// has a say in them.
    pub(crate) const PAPER_LOOKAHEAD: Self = Self {
        routing: Routing::GreedyLookahead,
        layer: Layer::Paper,
    };

    /// An agent for one game.
    pub fn build(&self, dice: Dice) -> Agent {
        Agent::new(self.routing.build(), self.layer.build(), dice)
    }

    /// The agent of the game of `seed`. The folders that its planner keeps name the agent and the seed.
    pub fn for_seed(&self, seed: u64) -> Agent {
        let strategy = match &self.routing {
            Routing::Planner(planning) => {
                let game = format!("{}-{}-seed{seed}", planning.name(), self.layer.name());
                Box::new(Executor::new(planning.clone(), game))
            }
            other => other.build(),
        };
        Agent::new(strategy, self.layer.build(), Game::agent_dice(seed))
    }
}
