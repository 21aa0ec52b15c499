//! The same seeds for several agents, on all cores.

use std::ops::Range;

use rayon::prelude::*;

use super::play::Play;
use super::record::{Label, Record};
use super::results::Results;
use crate::agent::Recipe;
use crate::diagnostic::Diagnostic;
use crate::files::digest;
use crate::game::{Rules, World};

/// An agent with its name in tables.
#[derive(Clone)]
pub struct Entrant {
    /// The name.
    pub name: String,
    /// The agent.
    pub recipe: Recipe,
}

/// A part of the seeds: every `count`-th, from the one at `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    /// How many shards there are.
    pub count: u64,
}

impl Shard {
    /// All the seeds.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

/// Games to play: each entrant on each seed.
pub struct Batch {
    /// The mazes and rules.
    pub world: World,
    /// Rules that the agents are told in place of the world's.
    pub belief: Option<Rules>,
    /// The agents.
    pub entrants: Vec<Entrant>,
    /// The seeds of the whole experiment.
    pub seeds: Range<u64>,
    /// The part of them to play here.
    pub shard: Shard,
}

impl Label {
    /// The label of a player that has no settings of its own, such as a person.
    pub fn of_player(world: &World, agent: &str, avoid: &str) -> Self {
        let rules = serde_json::to_string(world.rules()).expect("rules are plain data");
        let layouts = world.mazes().iter().map(|maze| maze.rows().join("\n"));
        let settings = digest(
            layouts.chain([&rules, &world.levels().to_string(), agent, avoid].map(String::from)),
        );
        Self {
            name: agent.into(),
            agent: agent.into(),
            avoid: avoid.into(),
            mazes: world
                .mazes()
                .iter()
                .map(|maze| maze.name())
                .collect::<Vec<_>>()
                .join(" "),
            levels: world.levels(),
            rules,
            pacplan: env!("CARGO_PKG_VERSION").into(),
            settings,
            ..Self::default()
        }
    }
}

impl Batch {
    /// The results of this batch before any game is played.
    pub fn empty_results(&self) -> Results {
        Results {
            sets: self
                .entrants
                .iter()
                .map(|entrant| (self.label(entrant), Vec::new()))
                .collect(),
            seeds: self.seeds.clone(),
        }
    }

    fn label(&self, Entrant { name, recipe }: &Entrant) -> Label {
        let mut label = Label {
            name: name.clone(),
            ..Label::of_player(&self.world, &recipe.routing.name(), &recipe.layer.name())
        };
        let mut extras: Vec<String> = self
            .belief
            .iter()
            .map(|rules| format!("{rules:?}"))
            .chain(recipe.layer.settings())
            .collect();
        if let Some(planning) = recipe.routing.planning() {
            (label.domain, label.planner_command) = (
                planning.encoding().name().into(),
                planning.planner().command(),
            );
            extras.extend(
                planning
                    .encoding()
                    .texts()
                    .map(|text| text.replace('\r', ""))
                    .into_iter()
                    .chain([label.planner_command.clone()]),
            );
        }
        if !extras.is_empty() {
            label.settings = digest(extras.into_iter().chain([label.settings]));
        }
        label
    }

    /// Whether the game of `seed` is to be played here.
    pub fn has_seed(&self, seed: u64) -> bool {
        self.seeds.contains(&seed)
            && (seed - self.seeds.start) % self.shard.count == self.shard.index
    }

    /// How many games there are to play here.
    pub fn game_count(&self) -> u64 {
        (self.seeds.end - self.seeds.start)
            .saturating_sub(self.shard.index)
            .div_ceil(self.shard.count)
            * self.entrants.len() as u64
    }

    /// Plays the games that `results` lacks, on the current thread pool. Each is given to `finished`
    /// with its entrant's index as soon as it ends, and an error from there ends the batch.
    pub fn run(
        &self,
        results: &mut Results,
        finished: impl Fn(usize, &Play, &Record) -> Result<(), Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        for (index, (entrant, (_, records))) in
            self.entrants.iter().zip(&mut results.sets).enumerate()
        {
            let is_new = |seed: &u64| {
                records
                    .binary_search_by_key(seed, |record| record.seed)
                    .is_err()
            };
            let seeds: Vec<u64> = self
                .seeds
                .clone()
                .filter(|&seed| self.has_seed(seed))
                .filter(is_new)
                .collect();
            let play = |seed| {
                let play = Play::new(&self.world, &entrant.recipe, seed);
                let play = self
                    .belief
                    .iter()
                    .fold(play, |play, rules| play.believing(rules.clone()))
                    .finish();
                if play.was_interrupted() {
                    return Err(Diagnostic::invalid("interrupted"));
                }
                let record = play.record();
                finished(index, &play, &record).map(|()| record)
            };
            // Games differ a lot in length, so no thread takes many at once.
            let grain = (seeds.len() / 1000).max(1);
            records.extend(
                seeds
                    .into_par_iter()
                    .with_max_len(grain)
                    .map(play)
                    .collect::<Result<Vec<_>, _>>()?,
            );
            records.sort_unstable_by_key(|record| record.seed);
        }
        Ok(())
    }
}
