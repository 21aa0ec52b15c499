//! The same seeds for several agents, on all cores.

use std::ops::Range;

use rayon::prelude::*;

use super::label::Label;
use super::play::Play;
use super::record::Record;
use super::results::Results;
use crate::agent::Recipe;
use crate::diagnostic::Diagnostic;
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

    fn label(&self, entrant: &Entrant) -> Label {
        Label {
            name: entrant.name.clone(),
            ..Label::of_agent(&self.world, &entrant.recipe, self.belief.as_ref())
        }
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
                    .try_fold(play, |play, rules| play.believing(rules.clone()))?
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
