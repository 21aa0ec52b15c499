//! From names on the command line to agents.

use std::sync::Arc;
use std::time::Duration;

use pacplan::agent::{Layer, Planning, Recipe, Routing};
use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::Entrant;
use pacplan::game::World;
use pacplan::planner::{EMBEDDED, Planner, Settings};

use super::planner_flags::{self, PlannerFlags};
use super::{Exit, Failure};

/// Games must go on, so a call has a limit even if none is given. The embedded planner's is counted in
/// work, some seconds of it, so that the game is the same on any machine.
const WORK_IN_GAMES: u64 = 1_000_000_000;
const TIME_IN_GAMES: Duration = Duration::from_secs(60);

const PLAIN: &str = "plain-";
pub const HUMAN: &str = "human";
pub const AGENT_HELP: &str =
    "random, greedy-random, greedy-lookahead, planner, planner:NAME or plain-planner[:NAME]";
pub const AVOID_HELP: &str = "What to do about ghosts: paper, pursuit, perceptron[:WEIGHTS], planning[:BUDGET] or none [default: paper; none for a timed domain]";
pub const DOMAIN_HELP: &str =
    "The encoding: tiles, corridors, timed or a folder [default: one that the planner supports]";
pub const PLANNER_HELP: &str = "The planner of the agent `planner`: embedded, a name from `pacplan planners` or a TOML file [default: embedded]";

/// Lists of names, which are crossed with each other.
pub struct Choices<'a> {
    pub agents: &'a [String],
    pub planners: &'a [String],
    pub domains: &'a [String],
    pub layers: &'a [String],
    pub flags: &'a PlannerFlags,
}

impl Choices<'_> {
    /// Each agent, with each planner and domain if it plans, under each layer. A name tells only what varies.
    pub fn entrants(&self, world: &World) -> Result<Vec<Entrant>, Failure> {
        let layers = self
            .layers
            .iter()
            .map(|name| Layer::open(name))
            .collect::<Result<Vec<_>, _>>()?;
        let mut entrants: Vec<Entrant> = Vec::new();
        for routing in self.routings(world)? {
            let encoding = routing.planning().map(Planning::encoding);
            let usual = [if encoding.is_some_and(|encoding| encoding.is_timed()) {
                Layer::None
            } else {
                Layer::Paper
            }];
            let domain = encoding
                .filter(|_| self.domains.len() > 1)
                .map(|encoding| format!("/{}", encoding.name()));
            for layer in if layers.is_empty() {
                &usual[..]
            } else {
                &layers
            } {
                let avoid = (layers.len() > 1).then(|| format!("+{}", layer.name()));
                let name = routing.name()
                    + domain.as_deref().unwrap_or("")
                    + avoid.as_deref().unwrap_or("");
                if entrants.iter().any(|known| known.name == name) {
                    return Err(Failure::new(
                        Exit::BadInput,
                        format!("`{name}` is named twice"),
                    ));
                }
                entrants.push(Entrant {
                    name,
                    recipe: Recipe {
                        routing: routing.clone(),
                        layer: layer.clone(),
                    },
                });
            }
        }
        let plans = entrants
            .iter()
            .any(|entrant| entrant.recipe.routing.planning().is_some());
        if !self.planners.is_empty()
            && !self
                .agents
                .iter()
                .any(|agent| agent.trim_start_matches(PLAIN) == "planner")
            || !self.domains.is_empty() && !plans
        {
            return Err(Failure::new(
                Exit::BadInput,
                "--planner and --domain are for the agent `planner`: add it to --agent",
            ));
        }
        Ok(entrants)
    }

    pub fn entrant(&self, world: &World) -> Result<Entrant, Failure> {
        Ok(self.entrants(world)?.remove(0))
    }

    fn routings(&self, world: &World) -> Result<Vec<Routing>, Failure> {
        let encodings = self
            .domains
            .iter()
            .map(|name| Encoding::open(name).map(Arc::new))
            .collect::<Result<Vec<_>, _>>()?;
        let mut routings = Vec::new();
        for agent in self.agents {
            let planning_agent = agent.strip_prefix(PLAIN).unwrap_or(agent);
            let planners = match planning_agent.strip_prefix("planner:") {
                Some(planner) => vec![planner],
                None if planning_agent == "planner" && self.planners.is_empty() => vec![EMBEDDED],
                None if planning_agent == "planner" => {
                    self.planners.iter().map(String::as_str).collect()
                }
                None if agent == HUMAN => {
                    let how = "people play one game at a time: record each with `play --agent human --record FILE`, and give those to `compare --replays`";
                    return Err(Failure::new(Exit::BadInput, how));
                }
                None => {
                    let names = Routing::PAPER.map(|routing| routing.name());
                    let unknown = || {
                        Diagnostic::unknown(
                            "agent",
                            agent,
                            names.iter().map(String::as_str).chain([
                                "planner",
                                "planner:NAME",
                                "plain-planner",
                            ]),
                        )
                    };
                    routings.push(
                        Routing::PAPER
                            .into_iter()
                            .find(|routing| routing.name() == *agent)
                            .ok_or_else(unknown)?,
                    );
                    continue;
                }
            };
            for planner in planners
                .into_iter()
                .map(|name| open_for_games(name, self.flags.settings()))
            {
                let planner = planner?;
                let routing = |planning: Planning| {
                    Routing::Planner(if agent.starts_with(PLAIN) {
                        planning.plain()
                    } else {
                        planning
                    })
                };
                if encodings.is_empty() {
                    routings.push(routing(Planning::fitted(planner.clone(), world)?));
                }
                for encoding in &encodings {
                    routings.push(routing(Planning::new(
                        planner.clone(),
                        encoding.clone(),
                        world,
                    )?));
                }
            }
        }
        Ok(routings)
    }
}

pub fn open_for_games(name: &str, mut settings: Settings) -> Result<Arc<dyn Planner>, Failure> {
    if settings.time_limit.is_none() && planner_flags::is_embedded(name) {
        settings.work_limit.get_or_insert(WORK_IN_GAMES);
    } else {
        settings.time_limit.get_or_insert(TIME_IN_GAMES);
    }
    planner_flags::open(name, &settings)
}
