//! From names to agents: each strategy, with each planner and domain if it plans, under each layer.

use std::sync::Arc;
use std::time::Duration;

use super::batch::Entrant;
use crate::agent::{Layer, Planning, Recipe, Routing};
use crate::diagnostic::Diagnostic;
use crate::encoding::Encoding;
use crate::game::World;
use crate::planner::{EMBEDDED, OpenError, Planner, Settings, is_embedded};

/// Games must go on, so a call has a limit even if none is given. The embedded planner's is counted in
/// work, some seconds of it, so that the game is the same on any machine.
const WORK_IN_GAMES: u64 = 1_000_000_000;
const TIME_IN_GAMES: Duration = Duration::from_secs(60);

const PLANNER: &str = "planner";

/// Finds a planner, as [`planner::open`](crate::planner::open) does.
pub type OpenPlanner = fn(&str, &Settings) -> Result<Arc<dyn Planner>, OpenError>;

/// A route strategy of a [`Roster`].
#[derive(Clone)]
pub enum Player {
    /// One that comes with pacplan.
    Shipped {
        /// As on the command line: `random`, `planner`, `planner:fast-downward` and so on.
        name: String,
        /// What tables call it instead.
        alias: Option<String>,
    },
    /// One of your own.
    Own(Routing),
}

impl Player {
    /// A strategy by its name on the command line.
    pub fn named(name: &str) -> Self {
        Self::Shipped {
            name: name.into(),
            alias: None,
        }
    }

    fn takes_planners(&self) -> bool {
        matches!(self, Self::Shipped { name, .. } if name == PLANNER)
    }
}

/// Lists of choices, which are crossed with each other.
#[derive(Clone)]
pub struct Roster {
    /// With none, the paper's three and `planner`; with no layers either, the last two under pursuit too.
    pub players: Vec<Player>,
    /// For the player `planner`. With none, the embedded one.
    pub planners: Vec<String>,
    /// The encodings. With none, one that fits each planner.
    pub domains: Vec<String>,
    /// With none, the paper's; or no layer for a timed domain, whose plans avoid the ghosts themselves.
    pub layers: Vec<Layer>,
    /// The ticks that each plan takes to arrive.
    pub latency: Option<u32>,
    /// For every planner, before [`settings_for_games`].
    pub settings: Settings,
    /// How the planners are found.
    pub open_planner: OpenPlanner,
}

impl Default for Roster {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            planners: Vec::new(),
            domains: Vec::new(),
            layers: Vec::new(),
            latency: None,
            settings: Settings::default(),
            open_planner: crate::planner::open,
        }
    }
}

impl Roster {
    /// Every combination. A name tells only what varies.
    pub fn entrants(&self, world: &World) -> Result<Vec<Entrant>, OpenError> {
        if self.players.is_empty() {
            return self.usual_entrants(world);
        }
        let encodings = (self.domains.iter())
            .map(|name| Encoding::open(name).map(Arc::new))
            .collect::<Result<Vec<_>, _>>()?;
        let mut entrants = Vec::new();
        for player in &self.players {
            for routing in self.routings(player, &encodings, world)? {
                let name = self.name(player, &routing);
                let routing = match self.latency {
                    Some(ticks) => routing.with_latency(ticks)?,
                    None => routing,
                };
                entrants.extend(self.under_each_layer(&name, &routing));
            }
        }
        self.check(&entrants)?;
        Ok(entrants)
    }

    /// The agent of a single game. Its usual layer is pursuit, which plays better than the paper's.
    pub fn entrant(&self, world: &World) -> Result<Entrant, OpenError> {
        let several =
            |_| Diagnostic::invalid("one game takes one agent, layer, planner and domain");
        let [mut entrant] = self.entrants(world)?.try_into().map_err(several)?;
        if self.layers.is_empty() && matches!(entrant.recipe.layer, Layer::Paper) {
            entrant.recipe.layer = Layer::Pursuit;
        }
        Ok(entrant)
    }

    /// A* look-ahead and the planners play twice, so that the table can tell the route from the layer.
    fn usual_entrants(&self, world: &World) -> Result<Vec<Entrant>, OpenError> {
        let paper = Routing::PAPER.map(|routing| Player::named(&routing.name()));
        let usual = Self {
            players: paper.into_iter().chain([Player::named(PLANNER)]).collect(),
            ..self.clone()
        };
        let mut entrants = usual.entrants(world)?;
        let plays_twice = |Entrant { recipe, .. }: &Entrant| {
            self.layers.is_empty()
                && matches!(recipe.layer, Layer::Paper)
                && recipe.routing.looks_ahead()
        };
        for mut entrant in entrants.clone().into_iter().filter(plays_twice) {
            entrant.recipe.layer = Layer::Pursuit;
            entrant.name = format!("{}+{}", entrant.name, Layer::Pursuit.name());
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn routings(
        &self,
        player: &Player,
        encodings: &[Arc<Encoding>],
        world: &World,
    ) -> Result<Vec<Routing>, OpenError> {
        let name = match player {
            Player::Own(routing) => return Ok(vec![routing.clone()]),
            Player::Shipped { name, .. } => name,
        };
        let planners = match name.strip_prefix("planner:") {
            Some(planner) => vec![planner],
            None if name != PLANNER => return Ok(vec![paper_routing(name)?]),
            None if self.planners.is_empty() => vec![EMBEDDED],
            None => self.planners.iter().map(String::as_str).collect(),
        };
        let mut plannings = Vec::new();
        for planner in planners {
            let settings = settings_for_games(planner, self.settings.clone());
            let planner = (self.open_planner)(planner, &settings)?;
            if encodings.is_empty() {
                plannings.push(Planning::fitted(planner.clone(), world)?);
            }
            for encoding in encodings {
                plannings.push(Planning::new(planner.clone(), encoding.clone(), world)?);
            }
        }
        Ok(plannings.into_iter().map(Routing::Planner).collect())
    }

    fn name(&self, player: &Player, routing: &Routing) -> String {
        let alias = match player {
            Player::Shipped { alias, .. } => alias.as_ref(),
            Player::Own(_) => None,
        };
        let mut name = alias.cloned().unwrap_or_else(|| routing.name());
        let Some(planning) = routing.planning() else {
            return name;
        };
        // A strategy's own name has its planner in it already.
        if alias.is_some() && self.planners.len() > 1 && player.takes_planners() {
            name += &format!(":{}", planning.planner().name());
        }
        if self.domains.len() > 1 {
            name += &format!("/{}", planning.encoding().name());
        }
        name
    }

    fn under_each_layer(&self, name: &str, routing: &Routing) -> Vec<Entrant> {
        let entrant = |layer: &Layer| Entrant {
            name: match self.layers.len() {
                0 | 1 => name.into(),
                _ => format!("{name}+{}", layer.name()),
            },
            recipe: Recipe {
                routing: routing.clone(),
                layer: layer.clone(),
            },
        };
        match routing.planning() {
            _ if !self.layers.is_empty() => self.layers.iter().map(entrant).collect(),
            Some(planning) if planning.encoding().is_timed() => vec![entrant(&Layer::None)],
            _ => vec![entrant(&Layer::Paper)],
        }
    }

    fn check(&self, entrants: &[Entrant]) -> Result<(), Diagnostic> {
        for (index, Entrant { name, .. }) in entrants.iter().enumerate() {
            if entrants[..index].iter().any(|known| known.name == *name) {
                return Err(Diagnostic::invalid(format!("`{name}` is named twice")));
            }
        }
        let plans = |entrant: &Entrant| entrant.recipe.routing.planning().is_some();
        let idle_planners =
            !self.planners.is_empty() && !self.players.iter().any(Player::takes_planners);
        let idle_domains = !self.domains.is_empty() && !entrants.iter().any(plans);
        let idle_latency = self.latency.is_some() && !entrants.iter().any(plans);
        let choices = [
            (idle_planners, "a choice of planner"),
            (idle_domains, "a domain"),
            (idle_latency, "a latency"),
        ];
        if let Some((_, choice)) = choices.iter().find(|(is_idle, _)| *is_idle) {
            let cause = format!("{choice} is for the agent `{PLANNER}`, which does not play here");
            return Err(Diagnostic::invalid(cause));
        }
        Ok(())
    }
}

fn paper_routing(name: &str) -> Result<Routing, Diagnostic> {
    let mut routings = Routing::PAPER.into_iter();
    routings
        .find(|routing| routing.name() == name)
        .ok_or_else(|| {
            let paper = Routing::PAPER.map(|routing| routing.name());
            let others = [PLANNER, "planner:NAME"];
            let known = paper.iter().map(String::as_str).chain(others);
            Diagnostic::unknown("agent", name, known)
        })
}

/// The `settings` of the planner `name`, with a limit on each call if they have none.
pub fn settings_for_games(name: &str, mut settings: Settings) -> Settings {
    if settings.time_limit.is_none() && is_embedded(name) {
        settings.work_limit.get_or_insert(WORK_IN_GAMES);
    } else {
        settings.time_limit.get_or_insert(TIME_IN_GAMES);
    }
    settings
}
