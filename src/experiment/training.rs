//! Evolves the perceptron's weights with an evolution strategy: each generation is drawn around the
//! weighted mean of the best quarter of the last.

use std::sync::Arc;

use rayon::prelude::*;

use super::play::Play;
use crate::agent::{Layer, Network, Recipe, Routing};
use crate::dice::Dice;
use crate::game::World;

type Weights = [f32; Network::WEIGHTS];

const POPULATION: usize = 48;
const PARENTS: usize = POPULATION / 4;
/// The spread of the mutations falls evenly from the first to the second.
const SPREAD: [f32; 2] = [0.5, 0.1];
/// Training games have the top bit of their seeds set, so that they are never those of an experiment.
const TRAINING_SEEDS: u64 = 1 << 63;

/// A run of training. The result depends on these fields alone, not on the machine or its cores.
pub struct Training {
    /// The game to learn.
    pub world: World,
    /// The seed of the mutations and of the games.
    pub seed: u64,
    /// How many generations.
    pub generations: u32,
    /// Games for each candidate in each generation.
    pub games: u32,
}

impl Training {
    /// Trains under Greedy-Lookahead, on the current thread pool. After each generation `progress` gets the parents' mean score.
    pub fn run(&self, mut progress: impl FnMut(f64)) -> Network {
        let (mut dice, mut mean) = (Dice::new(self.seed), [0.0; Network::WEIGHTS]);
        for generation in 0..self.generations {
            let spread =
                SPREAD[0] + (SPREAD[1] - SPREAD[0]) * generation as f32 / self.generations as f32;
            // Mutations come in opposite pairs, and all candidates play the same games: both cut the noise.
            let mutations: Vec<Weights> = (0..POPULATION / 2)
                .map(|_| mean.map(|_| spread * bell(&mut dice)))
                .collect();
            let pair = |mutation: &Weights| {
                [1.0, -1.0]
                    .map(|sign| std::array::from_fn(|index| mean[index] + sign * mutation[index]))
            };
            let candidates: Vec<Weights> = mutations.iter().flat_map(pair).collect();
            let seeds: Vec<u64> = (0..self.games)
                .map(|_| dice.seed() | TRAINING_SEEDS)
                .collect();
            let mut ranked: Vec<(i64, &Weights)> = candidates
                .par_iter()
                .with_max_len(1)
                .map(|weights| (self.total_score(weights, &seeds), weights))
                .collect();
            ranked.sort_by_key(|&(score, _)| std::cmp::Reverse(score));

            let parents = ranked[..PARENTS].iter().zip(
                (1..=PARENTS)
                    .rev()
                    .map(|share| share as f32 / (PARENTS * (PARENTS + 1) / 2) as f32),
            );
            mean = std::array::from_fn(|index| {
                parents
                    .clone()
                    .map(|((_, weights), share)| share * weights[index])
                    .sum()
            });
            progress(
                ranked[..PARENTS]
                    .iter()
                    .map(|&(score, _)| score as f64)
                    .sum::<f64>()
                    / (PARENTS * seeds.len()) as f64,
            );
        }
        Network::new(mean)
    }

    fn total_score(&self, weights: &Weights, seeds: &[u64]) -> i64 {
        let recipe = Recipe {
            routing: Routing::GreedyLookahead,
            layer: Layer::Perceptron(Arc::new(Network::new(*weights)), None),
        };
        seeds
            .iter()
            .map(|&seed| {
                Play::new(&self.world, &recipe, seed)
                    .finish()
                    .game()
                    .state()
                    .score()
            })
            .sum()
    }
}

/// About normal, from sums alone: a logarithm can differ between machines.
fn bell(dice: &mut Dice) -> f32 {
    ((0..12).map(|_| dice.fraction()).sum::<f64>() - 6.0) as f32
}
