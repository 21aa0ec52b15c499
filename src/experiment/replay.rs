//! A recorded game: the world, the seed and every move, so that no agent or planner is needed to see it again.

use serde::{Deserialize, Serialize};

use super::label::Label;
use super::play::Play;
use super::record::Record;
use crate::agent::Mode;
use crate::diagnostic::Diagnostic;
use crate::files::{Format, Source, digest};
use crate::game::{Game, Move, World};
use crate::maze::{Direction, Point, Tile};

const FORMAT: Format = Format {
    name: "pacplan-replay",
    version: 1,
};
/// The board is checked this often, and at the end.
const CHECK_TICKS: usize = 100;
const MOVE_LETTERS: [u8; 4] = *b"ULDR";
const STILL: u8 = b'.';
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
}

/// After a tick: how many tiles at the route's end stay, and the first tile and the moves of what comes before them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct RouteChange {
    tick: u64,
    kept: usize,
    first: Option<Point>,
    moves: String,
}

/// Writes down a game as it is played.
pub struct Recorder {
    replay: Replay,
    frame: Frame,
}

fn letter(step: Move) -> char {
    step.map_or(STILL, |direction| MOVE_LETTERS[direction as usize])
        .into()
}

fn read_move(letter: u8) -> Move {
    MOVE_LETTERS
        .iter()
        .position(|&known| known == letter)
        .map(|index| Direction::ALL[index])
}

fn check(game: &Game) -> String {
    let state = game.state();
    let tiles = state
        .ghosts()
        .iter()
        .map(|ghost| ghost.tile())
        .chain([state.pacman()])
        .map(|tile| tile.index() as i64);
    digest(
        tiles
            .chain([state.score(), state.lives().into(), state.ticks() as i64])
            .map(|number| number.to_string()),
    )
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
        self.route
            .drain(..usize::from(self.route.first() == Some(&self.game.state().pacman())));
    }
}

impl Recorder {
    /// Starts at the first tick of the game of `seed`.
    pub fn new(world: &World, seed: u64, agent: &str, avoid: &str) -> Self {
        let (agent, avoid, moves, modes) =
            (agent.into(), avoid.into(), String::new(), String::new());
        let replay = Replay {
            agent,
            avoid,
            seed,
            score: 0,
            moves,
            modes,
            routes: Vec::new(),
            checks: Vec::new(),
            world: world.clone(),
        };
        Self {
            frame: replay.start(),
            replay,
        }
    }

    /// Adds a tick: its move, and the agent's state and route after it.
    pub fn push(&mut self, step: Move, mode: Mode, route: &[Tile]) {
        let Self { replay, frame } = self;
        frame.tick(step);
        replay.moves.push(letter(step));
        replay.modes.push_str(&mode.name()[..1]);
        if frame.route != route {
            let maze = frame.game.board().maze;
            let kept = route
                .iter()
                .rev()
                .zip(frame.route.iter().rev())
                .take_while(|(new, old)| new == old)
                .count();
            let fresh = &route[..route.len() - kept];
            let moves = fresh
                .windows(2)
                .map(|pair| letter(maze.direction(pair[0], pair[1])))
                .collect();
            replay.routes.push(RouteChange {
                tick: replay.ticks(),
                kept,
                first: fresh.first().map(|&tile| maze.point(tile)),
                moves,
            });
            frame.route = route.to_vec();
        }
        if replay.moves.len() % CHECK_TICKS == 0 {
            replay.checks.push(check(&frame.game));
        }
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        let mut replay = Replay {
            score: self.frame.game.state().score(),
            ..self.replay.clone()
        };
        replay.checks.push(check(&self.frame.game));
        replay
    }
}

impl Replay {
    /// Reads a replay, and checks that its moves still give the recorded game.
    pub fn from_json(source: &Source) -> Result<Self, Diagnostic> {
        let replay: Self = FORMAT.read(source)?;
        let damaged = |key, cause: &str| {
            Err(source.error_at_key(key, format!("the replay is damaged: {cause}")))
        };
        if let Some(tick) = replay
            .moves
            .bytes()
            .position(|letter| letter != STILL && read_move(letter).is_none())
        {
            return damaged(
                "moves",
                &format!("move {} is none of U, L, D, R and a dot", tick + 1),
            );
        }
        if replay.checks.len() != replay.moves.len() / CHECK_TICKS + 1
            || replay.modes.len() != replay.moves.len()
        {
            return damaged("moves", "the number of moves does not fit the rest");
        }
        let mut game = replay.start().game;
        for (index, expected) in replay.checks.iter().enumerate() {
            let (from, to) = (
                index * CHECK_TICKS,
                replay.moves.len().min((index + 1) * CHECK_TICKS),
            );
            replay.moves.as_bytes()[from..to]
                .iter()
                .for_each(|&letter| _ = game.tick(read_move(letter)));
            if check(&game) != *expected || game.state().ticks() != to as u64 {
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

    /// How long the game is.
    pub fn ticks(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The result, worked out by playing the moves. It says nothing of planning.
    pub fn record(&self) -> Record {
        let mut play = Play::steered(&self.world, self.seed);
        self.moves
            .bytes()
            .for_each(|letter| _ = play.tick_with(read_move(letter)));
        play.record()
    }

    /// The game before its first tick.
    pub fn start(&self) -> Frame {
        Frame::new(Game::new(self.world.clone(), self.seed))
    }

    /// Moves a frame of this replay forward or back to `tick`, or as near as the game goes.
    pub fn seek(&self, frame: &mut Frame, tick: u64) {
        if tick < frame.game.state().ticks() {
            *frame = self.start();
        }
        for index in frame.game.state().ticks()..tick.min(self.ticks()) {
            frame.tick(read_move(self.moves.as_bytes()[index as usize]));
            let initial = self.modes.as_bytes()[index as usize];
            frame.mode = MODES
                .into_iter()
                .find(|mode| mode.name().as_bytes()[0] == initial)
                .unwrap_or_default();
            if let Ok(found) = self
                .routes
                .binary_search_by_key(&(index + 1), |change| change.tick)
            {
                let (change, maze) = (&self.routes[found], frame.game.board().maze);
                let mut letters = change.moves.bytes();
                let next = |&tile: &Tile| {
                    Some(
                        read_move(letters.next()?)
                            .map_or(tile, |direction| maze.step(tile, direction)),
                    )
                };
                let fresh: Vec<Tile> =
                    std::iter::successors(change.first.and_then(|point| maze.tile_at(point)), next)
                        .collect();
                frame
                    .route
                    .splice(..frame.route.len().saturating_sub(change.kept), fresh);
            }
        }
    }
}

impl From<RouteChange> for String {
    fn from(
        RouteChange {
            tick,
            kept,
            first,
            moves,
        }: RouteChange,
    ) -> Self {
        format!(
            "{tick} {kept}{}",
            first.map_or(Self::new(), |Point { x, y }| format!(" {x} {y} {moves}"))
        )
    }
}

impl TryFrom<String> for RouteChange {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut words = text.split_whitespace();
        let mut read = || {
            let (tick, kept) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            let first = match words.next() {
                Some(x) => Some(Point {
                    x: x.parse().ok()?,
                    y: words.next()?.parse().ok()?,
                }),
                None => None,
            };
            Some(Self {
                tick,
                kept,
                first,
                moves: words.next().unwrap_or("").into(),
            })
        };
        read().ok_or("the replay is damaged: this is no route")
    }
}
