//! Evolves the perceptron's weights with an evolution strategy: each generation is drawn around the
//! weighted mean of the best quarter of the last.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::play::Play;
use crate::agent::{Layer, Network, Recipe, Routing};
use crate::dice::Dice;
use crate::game::World;
use crate::maze::{self, Maze};

type Weights = [f32; Network::WEIGHTS];

const POPULATION: usize = 48;
const PARENTS: usize = POPULATION / 4;
/// The spread of the mutations falls evenly from the first to the second.
const SPREAD: [f32; 2] = [0.5, 0.1];
/// Training games have the top bit of their seeds set, so that they are never those of an experiment.
const TRAINING_SEEDS: u64 = 1 << 63;

/// How many of the usual mazes are generated, and the ranges of their widths and heights.
const GENERATED: usize = 30;
const WIDTHS: Range<usize> = 20..41;
const HEIGHTS: Range<usize> = 17..36;

/// A run of training. The result depends on these fields alone, not on the machine or its cores.
pub struct Training {
    /// The game to learn. Its mazes take turns by the game, not by the level, so that short games see them all.
    pub world: World,
    /// The seed of the mutations and of the games.
    pub seed: u64,
    /// How many generations.
    pub generations: u32,
    /// Games for each candidate in each generation.
    pub games: u32,
}

impl Training {
    /// The mazes of the shipped weights: the paper's two, and 30 generated ones of many sizes.
    pub fn usual_mazes() -> Vec<Maze> {
        let mut dice = Dice::new(TRAINING_SEEDS);
        let mut generate = || {
            let width = WIDTHS.start + dice.below(WIDTHS.len());
            let height = HEIGHTS.start + dice.below(HEIGHTS.len());
            let seed = dice.seed() | TRAINING_SEEDS;
            maze::generate(width, height, seed).expect("these sizes are within the limits")
        };
        let mut mazes = World::paper().mazes().to_vec();
        mazes.extend((0..GENERATED).map(|_| generate()));
        mazes
    }

    /// Trains under Greedy-Lookahead, on the current thread pool. After each generation `progress` gets the parents' mean score.
    pub fn run(&self, mut progress: impl FnMut(f64)) -> Network {
        let worlds = self.world.one_for_each_maze();
        let mut worlds = worlds.iter().cycle();
        let mut dice = Dice::new(self.seed);
        let mut mean = [0.0; Network::WEIGHTS];
        for generation in 0..self.generations {
            let [first, last] = SPREAD;
            let spread = first + (last - first) * generation as f32 / self.generations as f32;
            let candidates = mutants(&mean, spread, &mut dice);
            // All candidates play the same games, which cuts the noise.
            let games: Vec<(&World, u64)> = (worlds.by_ref().take(self.games as usize))
                .map(|world| (world, dice.seed() | TRAINING_SEEDS))
                .collect();
            let mut ranked: Vec<(i64, &Weights)> = candidates
                .par_iter()
                .with_max_len(1)
                .map(|weights| (total_score(weights, &games), weights))
                .collect();
            ranked.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
            let (scores, parents): (Vec<i64>, Vec<&Weights>) =
                ranked.into_iter().take(PARENTS).unzip();
            mean = recombine(&parents);
            progress(scores.iter().sum::<i64>() as f64 / (PARENTS * games.len()) as f64);
        }
        Network::new(mean)
    }
}

/// A generation around the `mean`. Mutations come in opposite pairs, which cuts the noise.
fn mutants(mean: &Weights, spread: f32, dice: &mut Dice) -> Vec<Weights> {
    let pair = |_| {
        let mutation = mean.map(|_| spread * bell(dice));
        [1.0, -1.0].map(|sign| std::array::from_fn(|index| mean[index] + sign * mutation[index]))
    };
    (0..POPULATION / 2).flat_map(pair).collect()
}

/// The mean of the `parents`, with shares that fall evenly from the first to the last.
fn recombine(parents: &[&Weights]) -> Weights {
    let shares = (1..=PARENTS).rev().map(|share| share as f32);
    let total: f32 = shares.clone().sum();
    std::array::from_fn(|index| {
        let parts = parents.iter().zip(shares.clone());
        parts
            .map(|(weights, share)| share / total * weights[index])
            .sum()
    })
}

fn total_score(weights: &Weights, games: &[(&World, u64)]) -> i64 {
    let recipe = Recipe {
        routing: Routing::GreedyLookahead,
        layer: Layer::Perceptron(Arc::new(Network::new(*weights)), None),
    };
    let score = |&(world, seed): &(&World, u64)| {
        let play = Play::new(world, &recipe, seed).finish();
        play.game().state().score()
    };
    games.iter().map(score).sum()
}

/// About normal, from sums alone: a logarithm can differ between machines.
fn bell(dice: &mut Dice) -> f32 {
    ((0..12).map(|_| dice.fraction()).sum::<f64>() - 6.0) as f32
}
