//! From names on the command line to agents.

use std::sync::Arc;

use pacplan::agent::Layer;
use pacplan::experiment::{Player, Roster, settings_for_games};
use pacplan::planner::{Planner, Settings};

use super::planner_flags::{self, PlannerFlags};
use super::{Exit, Failure, own_code};

pub const HUMAN: &str = "human";
pub const AGENT_HELP: &str =
    "random, greedy-random, greedy-lookahead, planner, planner:NAME or FILE.py:CLASS";
pub const AVOID_HELP: &str = "What to do about ghosts: paper, pursuit, perceptron[:WEIGHTS], planning[:BUDGET], FILE.py:CLASS or none";
pub const DOMAIN_HELP: &str =
    "The encoding: tiles, corridors, timed or a folder [default: one that the planner supports]";
pub const PLANNER_HELP: &str = "The planner of the agent `planner`: embedded, a name from `pacplan planners` or a TOML file [default: embedded]";
pub const LATENCY_HELP: &str = "Each plan arrives this many ticks after it is asked for, while A* steers; nothing waits on the clock";

/// Lists of names, which are crossed with each other.
pub struct Choices<'a> {
    pub agents: &'a [String],
    pub planners: &'a [String],
    pub domains: &'a [String],
    pub layers: &'a [String],
    pub latency: Option<u32>,
    pub flags: &'a PlannerFlags,
}

impl Choices<'_> {
    pub fn roster(&self) -> Result<Roster, Failure> {
        Ok(Roster {
            layers: self
                .layers
                .iter()
                .map(|name| layer(name))
                .collect::<Result<_, _>>()?,
            players: self
                .agents
                .iter()
                .map(|name| player(name))
                .collect::<Result<_, _>>()?,
            planners: self.planners.to_vec(),
            domains: self.domains.to_vec(),
            latency: self.latency,
            settings: self.flags.settings(),
            open_planner: planner_flags::open,
        })
    }
}

fn player(name: &str) -> Result<Player, Failure> {
    if name == HUMAN {
        let how = "people play one game at a time: record each with `play --agent human --record FILE`, and give those to `compare --replays`";
        return Err(Failure::new(Exit::BadInput, how));
    }
    Ok(match own_code::loader(name)? {
        Some(loader) => Player::Own((loader.strategy)(name)?),
        None => Player::named(name),
    })
}

fn layer(name: &str) -> Result<Layer, Failure> {
    Ok(match own_code::loader(name)? {
        Some(loader) => (loader.layer)(name)?,
        None => Layer::open(name)?,
    })
}

pub fn open_for_games(name: &str, settings: Settings) -> Result<Arc<dyn Planner>, Failure> {
    Ok(planner_flags::open(
        name,
        &settings_for_games(name, settings),
    )?)
}
