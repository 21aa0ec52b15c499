//! A recorded game: the world, the seed and every move, so that no agent or planner is needed to see it again.

mod recorder;
mod routes;

use serde::{Deserialize, Serialize};

use super::label::Label;
use super::play::Play;
use super::record::Record;
use crate::agent::Mode;
use crate::diagnostic::Diagnostic;
use crate::files::{Format, Source, digest};
use crate::game::{Game, Move, World};
use crate::maze::Tile;
pub use recorder::Recorder;
pub(super) use routes::letters;
use routes::{RouteChange, is_move, read_move};

const FORMAT: Format = Format {
    name: "pacplan-replay",
    version: 1,
};
/// The board is checked this often, and at the end.
const CHECK_TICKS: usize = 100;
const MODES: [Mode; 4] = [Mode::Collect, Mode::Evade, Mode::Lure, Mode::Hunt];

/// A game between two ticks, with what its agent had in mind.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The game.
    pub game: Game,
    /// The state of the avoidance layer in the last tick.
    pub mode: Mode,
    /// The tiles that the strategy means to visit next.
    pub route: Vec<Tile>,
}

/// A recorded game. One that was read from a file has been played through and checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    agent: String,
    avoid: String,
    seed: u64,
    score: i64,
    /// A letter for each tick.
    moves: String,
    /// The initial of the agent's state for each tick.
    modes: String,
    /// Where the route differs from the last one less the tile just reached.
    routes: Vec<RouteChange>,
    /// Digests of the board.
    checks: Vec<String>,
    world: World,
    /// Where the game began, if not at the start of the seed's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Game>,
    /// A letter for each turn that a user's own ghosts took at a junction.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    ghost_turns: String,
}

/// A digest of the board, by which a replay shows that it still gives the same game.
fn check(game: &Game) -> String {
    let state = game.state();
    let ghosts = state.ghosts().iter().map(|ghost| ghost.tile());
    let tiles = ghosts
        .chain([state.pacman()])
        .map(|tile| tile.index() as i64);
    let counters = [state.score(), state.lives().into(), state.ticks() as i64];
    digest(tiles.chain(counters).map(|number| number.to_string()))
}

impl Frame {
    /// A game before its first tick.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            mode: Mode::Collect,
            route: Vec::new(),
        }
    }

    /// Where a game stands.
    pub fn of(play: &Play) -> Self {
        Self {
            game: play.game().clone(),
            mode: play.agent().mode(),
            route: play.route().to_vec(),
        }
    }

    fn tick(&mut self, step: Move) {
        if self.game.tick(step).level_cleared {
            self.route.clear();
        }
        if self.route.first() == Some(&self.game.state().pacman()) {
            self.route.remove(0);
        }
    }
}

impl Replay {
    /// Reads a replay, and checks that its moves still give the recorded game.
    pub fn from_json(source: &Source) -> Result<Self, Diagnostic> {
        let replay: Self = FORMAT.read(source)?;
        let damaged = |key, cause: &str| {
            Err(source.error_at_key(key, format!("the replay is damaged: {cause}")))
        };
        if let Some(index) = replay.moves.bytes().position(|letter| !is_move(letter)) {
            let cause = format!("move {} is none of U, L, D, R and a dot", index + 1);
            return damaged("moves", &cause);
        }
        if replay.checks.len() != replay.moves.len() / CHECK_TICKS + 1
            || replay.modes.len() != replay.moves.len()
        {
            return damaged("moves", "the number of moves does not fit the rest");
        }
        let mut game = replay.start().game;
        if *game.world() != replay.world {
            return damaged("start", "it starts in another world than its own");
        }
        let mut stretches = replay.moves.as_bytes().chunks(CHECK_TICKS);
        for expected in &replay.checks {
            let moves = stretches.next().unwrap_or_default();
            let from = game.state().ticks();
            let to = from + moves.len() as u64;
            for &letter in moves {
                game.tick(read_move(letter));
            }
            if check(&game) != *expected || game.state().ticks() != to {
                let cause = format!(
                    "the replay diverges from the recorded game between ticks {from} and {to}: its moves, seed, maze or rules have changed"
                );
                return Err(source.error_at_key("checks", cause));
            }
        }
        if game.state().score() != replay.score {
            return damaged(
                "score",
                &format!("its moves score {}", game.state().score()),
            );
        }
        Ok(replay)
    }

    /// The replay as JSON.
    pub fn to_json(&self) -> String {
        FORMAT.write(self)
    }

    /// Who played, and under what settings.
    pub fn label(&self) -> Label {
        Label::of_player(&self.world, &self.agent, &self.avoid)
    }

    /// The mazes and rules.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Why its score cannot stand beside those of whole games in `world`, if it cannot. The words go on
    /// from "the game".
    pub fn why_not_comparable(&self, world: &World) -> Option<&'static str> {
        if !self.ghost_turns.is_empty() {
            Some("had ghosts of somebody's own")
        } else if self.world != *world {
            Some("has other mazes, rules or levels than this comparison")
        } else if self.start.is_some() {
            Some("went on from a saved state")
        } else if self.record().ending.is_none() {
            Some("was broken off before its end")
        } else {
            None
        }
    }

    /// The tick at which the recording begins: 0, unless the game went on from a saved state.
    pub fn first_tick(&self) -> u64 {
        self.start.as_ref().map_or(0, |game| game.state().ticks())
    }

    /// The tick at which it ends.
    pub fn ticks(&self) -> u64 {
        self.first_tick() + self.moves.len() as u64
    }

    /// The result, worked out by playing the moves. It says nothing of planning.
    pub fn record(&self) -> Record {
        let mut play = Play::steered_from(self.start().game, self.seed);
        for letter in self.moves.bytes() {
            play.tick_with(read_move(letter));
        }
        play.record()
    }

    /// The game before its first recorded tick.
    pub fn start(&self) -> Frame {
        let from_seed = || Game::new(self.world.clone(), self.seed);
        let mut game = self.start.clone().unwrap_or_else(from_seed);
        game.script_ghosts(self.ghost_turns.bytes().filter_map(read_move));
        Frame::new(game)
    }

    /// Moves a frame of this replay forward or back to `tick`, or as near as the recording goes.
    pub fn seek(&self, frame: &mut Frame, tick: u64) {
        if tick < frame.game.state().ticks() {
            *frame = self.start();
        }
        for now in frame.game.state().ticks()..tick.min(self.ticks()) {
            let index = (now - self.first_tick()) as usize;
            frame.tick(read_move(self.moves.as_bytes()[index]));
            let initial = self.modes.as_bytes()[index];
            let is_meant = |mode: &Mode| mode.name().as_bytes()[0] == initial;
            frame.mode = MODES.into_iter().find(is_meant).unwrap_or_default();
            let change = self
                .routes
                .binary_search_by_key(&(now + 1), |change| change.tick);
            if let Ok(found) = change {
                self.routes[found].apply(frame.game.board().maze, &mut frame.route);
            }
        }
    }
}
