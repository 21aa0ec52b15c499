//! The same seeds for several agents, on all cores.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::label::Label;
use super::play::Play;
use super::record::Record;
use super::results::{Results, ResultsFile};
use super::sweep::Sweep;
use super::threads::on_threads;
use crate::agent::Recipe;
use crate::cancel;
use crate::diagnostic::{Diagnostic, Kind};
use crate::game::{Rules, World};

/// Each game keeps a row in memory.
const MAX_GAMES: u64 = 100_000_000;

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
    /// What is varied. Each entrant plays under each combination.
    pub sweep: Sweep,
    /// The seeds of the whole experiment.
    pub seeds: Range<u64>,
    /// The part of them to play here.
    pub shard: Shard,
}

#[derive(Clone, Copy)]
enum Order {
    InTurn,
    Parallel,
}

/// One entrant in one condition.
struct Lineup {
    label: Label,
    recipe: Result<Recipe, Diagnostic>,
    world: World,
}

impl Batch {
    /// The results of this batch before any game is played: a set for each entrant in each condition.
    pub fn empty_results(&self) -> Results {
        let lineups = self.lineups().into_iter();
        Results {
            sets: lineups.map(|lineup| (lineup.label, Vec::new())).collect(),
            seeds: self.seeds.clone(),
        }
    }

    fn lineups(&self) -> Vec<Lineup> {
        let mut lineups = Vec::new();
        for condition in self.sweep.conditions(&self.world) {
            for entrant in &self.entrants {
                let recipe = condition.adapt(&entrant.recipe);
                let labelled = recipe.as_ref().unwrap_or(&entrant.recipe);
                let label = Label {
                    name: format!("{} {}", entrant.name, condition.text)
                        .trim_end()
                        .into(),
                    varied: condition.text.clone(),
                    ..Label::of_agent(&condition.world, labelled, self.belief.as_ref())
                };
                lineups.push(Lineup {
                    label,
                    recipe,
                    world: condition.world.clone(),
                });
            }
        }
        lineups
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
            .saturating_mul(self.lineups().len() as u64)
    }

    /// Refuses a batch that is too large for one run.
    pub fn check_size(&self) -> Result<(), Diagnostic> {
        if self.game_count() <= MAX_GAMES {
            return Ok(());
        }
        let cause = format!(
            "this is more than {MAX_GAMES} games, the limit for one run: split it into shards"
        );
        Err(Diagnostic::new(Kind::Limit, cause))
    }

    /// As [`Self::run`], on so many [threads](on_threads), and adds each game to the `files` as soon as
    /// it ends. With one thread, the games are played on the caller's, in the order of their seeds.
    pub fn run_saving(
        &self,
        threads: usize,
        results: &mut Results,
        files: &mut [ResultsFile],
        finished: impl Fn(usize, &Play, &Record) + Sync,
    ) -> Result<(), Diagnostic> {
        // Before, so that rows can be added; and after, to put them in order.
        for file in &mut *files {
            file.rewrite(results)?;
        }
        let shared: Vec<_> = files.iter_mut().map(Mutex::new).collect();
        let save = |set, play: &Play, record: &Record| {
            finished(set, play, record);
            for file in &shared {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.append(set, record)?;
            }
            Ok(())
        };
        match threads {
            1 => self.play_sets(Order::InTurn, results, save)?,
            _ => on_threads(threads, || self.run(results, save))??,
        }
        files.iter_mut().try_for_each(|file| file.rewrite(results))
    }

    /// Plays the games that `results` lacks, on the current thread pool. Each is given to `finished`
    /// with the index of its set as soon as it ends, and an error from there ends the batch.
    pub fn run(
        &self,
        results: &mut Results,
        finished: impl Fn(usize, &Play, &Record) -> Result<(), Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        self.play_sets(Order::Parallel, results, finished)
    }

    fn play_sets(
        &self,
        order: Order,
        results: &mut Results,
        finished: impl Fn(usize, &Play, &Record) -> Result<(), Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        let lineups = self.lineups();
        let recipes = lineups.iter().map(|lineup| lineup.recipe.clone());
        let recipes: Vec<Recipe> = recipes.collect::<Result<_, _>>()?;
        let sets = lineups.into_iter().zip(&mut results.sets);
        for (index, (lineup, (_, records))) in sets.enumerate() {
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
                let play = Play::new(&lineup.world, &recipes[index], seed);
                let play = self
                    .belief
                    .iter()
                    .try_fold(play, |play, rules| play.believing(rules.clone()))?
                    .finish();
                if play.was_interrupted() || cancel::is_requested() {
                    return Err(Diagnostic::invalid("interrupted"));
                }
                let record = play.record();
                finished(index, &play, &record).map(|()| record)
            };
            // Games differ a lot in length, so no thread takes many at once.
            let grain = (seeds.len() / 1000).max(1);
            let played: Result<Vec<_>, _> = match order {
                Order::InTurn => seeds.into_iter().map(play).collect(),
                Order::Parallel => (seeds.into_par_iter().with_max_len(grain))
                    .map(play)
                    .collect(),
            };
            records.extend(played?);
            records.sort_unstable_by_key(|record| record.seed);
        }
        Ok(())
    }
}
