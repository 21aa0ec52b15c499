//! Who played a set of games, and under what settings. The field names are columns of result files.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::agent::Recipe;
use crate::files::digest;
use crate::game::{Rules, World};

/// Who played a set of games, and under what settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The name in tables.
    pub name: String,
    /// The route strategy.
    pub agent: String,
    /// The avoidance layer.
    pub avoid: String,
    /// The encoding, if the agent plans.
    pub domain: String,
    /// How its planner is run.
    pub planner_command: String,
    /// The planner's limits and other settings, as in `work=1000 memory=4096M`.
    #[serde(default)]
    pub planner_settings: String,
    /// The ticks that each plan takes to arrive.
    #[serde(default)]
    pub latency: u32,
    /// The names of the mazes.
    pub mazes: String,
    /// The most levels in a game.
    pub levels: u16,
    /// The rules, as JSON.
    pub rules: String,
    /// The name of the ghosts' controller, if it is a program's own and not that of the rules.
    #[serde(default)]
    pub own_ghosts: String,
    /// The rules that the agent was told instead, if any.
    #[serde(default)]
    pub agent_rules: String,
    /// This entrant's values of what the experiment varies, as in `ghost_speed=110 latency=2`.
    #[serde(default)]
    pub varied: String,
    /// The version of pacplan.
    pub pacplan: String,
    /// A digest of everything but the seed that a game depends on, the contents of files included.
    pub settings: String,
}

fn rules_text(rules: &Rules) -> String {
    serde_json::to_string(rules).expect("rules are plain data")
}

impl Label {
    /// The label of a player that has no settings of its own, such as a person.
    pub fn of_player(world: &World, agent: &str, avoid: &str) -> Self {
        let rules = rules_text(world.rules());
        let layouts = world.mazes().iter().map(|maze| maze.rows().join("\n"));
        let others = [&rules, &world.levels().to_string(), agent, avoid].map(String::from);
        let own_ghosts = world.own_ghosts().map(|ghosts| ghosts.name().to_string());
        let maze_names: Vec<&str> = world.mazes().iter().map(|maze| maze.name()).collect();
        Self {
            name: agent.into(),
            agent: agent.into(),
            avoid: avoid.into(),
            mazes: maze_names.join(" "),
            levels: world.levels(),
            rules,
            own_ghosts: own_ghosts.clone().unwrap_or_default(),
            pacplan: env!("CARGO_PKG_VERSION").into(),
            settings: digest(layouts.chain(others).chain(own_ghosts)),
            ..Self::default()
        }
    }

    /// The label of an agent that is told the rules `belief`, or else the true ones.
    pub(super) fn of_agent(world: &World, recipe: &Recipe, belief: Option<&Rules>) -> Self {
        let mut label = Self::of_player(world, &recipe.routing.name(), &recipe.layer.name());
        label.agent_rules = belief.map(rules_text).unwrap_or_default();
        let mut contents: Vec<String> = belief.map(rules_text).into_iter().collect();
        contents.extend(recipe.routing.settings());
        contents.extend(recipe.layer.settings());
        if let Some(planning) = recipe.routing.planning() {
            label.domain = planning.encoding().name().into();
            label.latency = planning.latency();
            contents.extend((label.latency > 0).then(|| format!("latency={}", label.latency)));
            label.planner_command = planning.planner().command();
            label.planner_settings = planning.planner().settings_text();
            contents.extend(
                planning
                    .encoding()
                    .texts()
                    .map(|text| text.replace('\r', "")),
            );
            contents.push(label.planner_command.clone());
            contents.push(label.planner_settings.clone());
        }
        if !contents.is_empty() {
            label.settings = digest(contents.into_iter().chain([label.settings]));
        }
        label
    }

    /// The keys and values of [`Self::varied`].
    pub fn varied_values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.varied
            .split_whitespace()
            .filter_map(|pair| pair.split_once('='))
    }

    /// The score of a game in which every life is lost at once.
    pub fn worst_score(&self) -> f64 {
        let loss = |rules: Rules| i64::from(rules.lives) * rules.mechanics().points.death;
        serde_json::from_str(&self.rules).map_or(0, loss) as f64
    }

    /// Whether the two would play the same game from the same seed.
    pub(super) fn plays_as(&self, other: &Self) -> bool {
        self.settings == other.settings && self.pacplan == other.pacplan
    }

    /// Whether two entrants could be of one comparison.
    pub(super) fn shares_experiment_with(&self, other: &Self) -> bool {
        let same_game = self.rules == other.rules && self.levels == other.levels;
        self.pacplan == other.pacplan
            && self.mazes == other.mazes
            && self.own_ghosts == other.own_ghosts
            && self.agent_rules == other.agent_rules
            && (same_game || self.varied != other.varied)
    }

    /// In words, the first setting in which a stored label is not as this one.
    pub(super) fn difference_from(&self, stored: &Self) -> String {
        let name = &stored.name;
        let (expected, found) = (json!(self), json!(stored));
        let mut columns = expected.as_object().into_iter().flatten();
        match columns.find(|(column, value)| *column != "settings" && found[column] != **value) {
            Some((column, _)) if column.ends_with("rules") => {
                format!("`{name}` was played with other {column}")
            }
            Some((column, value)) => format!(
                "`{name}` was played with {column} {}, not {value}",
                found[column]
            ),
            None => format!("`{name}` was played with other contents of its files"),
        }
    }
}
