//! From names on the command line to agents.

use std::sync::Arc;

use pacplan::agent::Layer;
use pacplan::experiment::{Entrant, Player, Roster, settings_for_games};
use pacplan::game::World;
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

/// Gives the planner of each entrant that has one its `--latency`.
pub fn set_latency(entrants: &mut [Entrant], ticks: Option<u32>) -> Result<(), Failure> {
    let Some(ticks) = ticks else { return Ok(()) };
    if !entrants
        .iter()
        .any(|entrant| entrant.recipe.routing.planning().is_some())
    {
        let cause = "--latency is for the agent `planner`: add it to --agent";
        return Err(Failure::new(Exit::BadInput, cause));
    }
    for Entrant { recipe, .. } in entrants {
        recipe.routing = recipe.routing.clone().with_latency(ticks)?;
    }
    Ok(())
}

/// Lists of names, which are crossed with each other.
pub struct Choices<'a> {
    pub agents: &'a [String],
    pub planners: &'a [String],
    pub domains: &'a [String],
    pub layers: &'a [String],
    pub flags: &'a PlannerFlags,
}

impl Choices<'_> {
    pub fn entrants(&self, world: &World) -> Result<Vec<Entrant>, Failure> {
        let roster = Roster {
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
            settings: self.flags.settings(),
            open_planner: planner_flags::open,
        };
        Ok(roster.entrants(world)?)
    }

    pub fn entrant(&self, world: &World) -> Result<Entrant, Failure> {
        Ok(self.entrants(world)?.remove(0))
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
