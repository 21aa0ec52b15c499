//! Many games that step together, each of which starts again when it has ended.

use super::{ACTIONS, Expert, Observer};
use crate::agent::Recipe;
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::game::{Ending, Game, World};

/// What a step gave, with an entry for each environment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    /// The change in the score.
    pub rewards: Vec<f64>,
    /// The game was won or lost.
    pub terminated: Vec<bool>,
    /// A level reached its tick limit.
    pub truncated: Vec<bool>,
}

/// Games of one world, side by side.
pub struct Environments {
    world: World,
    episodes: Vec<Episode>,
}

/// The game of one environment.
struct Episode {
    game: Game,
    seed: u64,
    /// Made when it is first asked for an action.
    expert: Option<Expert>,
}

impl Episode {
    fn new(world: &World, seed: u64) -> Self {
        Self {
            game: Game::new(world.clone(), seed),
            seed,
            expert: None,
        }
    }

    /// Each seed gives the next, so that an environment's games do not depend on its neighbours.
    fn next(&self) -> Self {
        Self::new(self.game.world(), Dice::new(!self.seed).seed())
    }

    fn expert_action(&mut self, recipe: &Recipe) -> Result<usize, Diagnostic> {
        let make = || Expert::new(recipe.clone(), self.seed);
        let step = self
            .expert
            .get_or_insert_with(make)
            .advise(self.game.board())?;
        let action = ACTIONS.iter().position(|&known| known == step);
        Ok(action.expect("every move has a number"))
    }
}

impl Environments {
    /// `count` environments, at the start of the games of the seeds from 0.
    pub fn new(world: &World, count: usize) -> Self {
        Self {
            world: world.clone(),
            episodes: (0..count as u64)
                .map(|seed| Episode::new(world, seed))
                .collect(),
        }
    }

    /// The mazes and rules.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The game of each environment.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.episodes.iter().map(|episode| &episode.game)
    }

    /// Starts the environment at `index` again: on the game of `seed`, or else on its own next one.
    ///
    /// # Panics
    /// If there is no such environment.
    pub fn reset(&mut self, index: usize, seed: Option<u64>) {
        let episode = &mut self.episodes[index];
        *episode = match seed {
            Some(seed) => Episode::new(&self.world, seed),
            None => episode.next(),
        };
    }

    /// Plays a tick of each game, with its action of [`ACTIONS`]. A game that had ended starts again
    /// instead, with no reward. After an error no game has moved.
    pub fn step(&mut self, actions: &[i64]) -> Result<Feedback, Diagnostic> {
        self.check(actions)?;
        let mut feedback = Feedback {
            rewards: vec![0.0; actions.len()],
            terminated: vec![false; actions.len()],
            truncated: vec![false; actions.len()],
        };
        for (index, (episode, &action)) in self.episodes.iter_mut().zip(actions).enumerate() {
            if episode.game.state().ending().is_some() {
                *episode = episode.next();
                continue;
            }
            let score = episode.game.state().score();
            episode.game.tick(ACTIONS[action as usize]);
            let state = episode.game.state();
            feedback.rewards[index] = (state.score() - score) as f64;
            feedback.terminated[index] = matches!(state.ending(), Some(Ending::Won | Ending::Lost));
            feedback.truncated[index] = state.ending() == Some(Ending::TickLimit);
        }
        Ok(feedback)
    }

    fn check(&self, actions: &[i64]) -> Result<(), Diagnostic> {
        let (given, wanted) = (actions.len(), self.episodes.len());
        if given != wanted {
            let cause = format!("there are {given} actions for {wanted} environments");
            return Err(Diagnostic::invalid(cause));
        }
        let known = 0..ACTIONS.len() as i64;
        match actions.iter().find(|action| !known.contains(action)) {
            Some(action) => Err(Diagnostic::invalid(format!("there is no action {action}"))
                .with_hint("0 is up, 1 down, 2 left, 3 right and 4 stands still")),
            None => Ok(()),
        }
    }

    /// The observation of each environment, one after another.
    pub fn observe<O: Observer>(&self, observer: &O) -> Vec<O::Value> {
        let length: usize = observer.shape().iter().product();
        let mut values = Vec::with_capacity(self.episodes.len() * length);
        for game in self.games() {
            observer.observe(game.board(), &mut values);
        }
        values
    }

    /// The action that the agent of `recipe` would take in each environment, for a learner to imitate.
    /// The learner need not take it. Give the same recipe each time.
    pub fn expert_actions(&mut self, recipe: &Recipe) -> Result<Vec<usize>, Diagnostic> {
        let episodes = self.episodes.iter_mut();
        episodes
            .map(|episode| episode.expert_action(recipe))
            .collect()
    }
}
