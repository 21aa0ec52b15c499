//! A game as a data set: a line of JSON for each tick, with the board, the plan, the move and who chose it.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use serde::Serialize;

use super::play::Play;
use super::replay::letters;
use crate::agent::{Chooser, Mode};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Format};
use crate::game::{Board, Ending, Game, Ghost, Move};
use crate::maze::{Direction, Point, Tile};

const FORMAT: Format = Format {
    name: "pacplan-trace",
    version: 1,
};

/// What an agent did in a tick, and what it had in mind.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The move.
    pub step: Move,
    /// Who chose it.
    pub chooser: Chooser,
    /// The state of the avoidance layer.
    pub mode: Mode,
    /// The PDDL action that the move belongs to.
    pub action: Option<String>,
    /// The tiles that the strategy means to visit after the move.
    pub route: Vec<Tile>,
    /// What a user's own ghosts did in the tick, so that a record of it need not ask them again.
    pub(super) ghost_turns: Vec<Direction>,
}

impl Decision {
    /// The decision behind the `step` that the agent has just played.
    pub fn of(play: &Play, step: Move) -> Self {
        let agent = play.agent();
        Self {
            step,
            chooser: agent.chooser(),
            mode: agent.mode(),
            action: agent.strategy().action(),
            route: play.route().to_vec(),
            ghost_turns: play.game().own_ghost_turns().to_vec(),
        }
    }
}

/// Writes down a game as it is played. The lines wait in a temporary file, since there may be very many.
pub struct Trace {
    game: Game,
    lines: BufWriter<File>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    before: Before,
    r#move: Move,
    chooser: &'static str,
    mode: &'static str,
    action: Option<&'a str>,
    route: String,
    reward: i64,
    ghosts_eaten: u8,
    died: bool,
    level_cleared: bool,
    ending: Option<Ending>,
}

/// What the agent saw.
#[derive(Serialize)]
struct Before {
    tick: u64,
    level: u16,
    score: i64,
    lives: u16,
    pacman: Point,
    heading: Move,
    ghosts: Vec<SeenGhost>,
    fright_ticks: u16,
    pills_left: u32,
    /// The maze with its pills, and nobody in it.
    pills: Vec<String>,
}

#[derive(Serialize)]
struct SeenGhost {
    x: f64,
    y: f64,
    heading: Move,
    frightened: bool,
    nest_ticks: u16,
}

impl Before {
    fn of(board: Board) -> Self {
        let Board { world, maze, state } = board;
        let seen = |ghost: &Ghost| {
            let (x, y) = ghost.position(maze);
            SeenGhost {
                x,
                y,
                heading: ghost.heading(),
                frightened: ghost.is_frightened(),
                nest_ticks: ghost.nest_ticks(),
            }
        };
        Self {
            tick: state.ticks(),
            level: state.level(world),
            score: state.score(),
            lives: state.lives(),
            pacman: maze.point(state.pacman()),
            heading: state.heading(),
            ghosts: state.ghosts().iter().map(seen).collect(),
            fright_ticks: state.fright_ticks(),
            pills_left: board.goal_pills_left(),
            pills: board.pill_rows(),
        }
    }
}

impl Trace {
    /// Starts where a `game` stands.
    pub fn new(game: Game) -> Result<Self, Diagnostic> {
        let file = tempfile::tempfile().map_err(cannot_keep)?;
        Ok(Self {
            game,
            lines: BufWriter::new(file),
        })
    }

    /// Adds a tick.
    pub fn push(&mut self, decision: &Decision) -> Result<(), Diagnostic> {
        let board = self.game.board();
        let before = Before::of(board);
        let tiles = [&[board.destination(decision.step)], &decision.route[..]].concat();
        let route = letters(board.maze, &tiles);
        self.game
            .script_ghosts(decision.ghost_turns.iter().copied());
        let events = self.game.tick(decision.step);
        let is_off_route = decision.chooser == Chooser::Layer;
        let line = Line {
            r#move: decision.step,
            chooser: decision.chooser.name(),
            mode: decision.mode.name(),
            action: decision.action.as_deref().filter(|_| !is_off_route),
            route: if is_off_route { String::new() } else { route },
            reward: self.game.state().score() - before.score,
            ghosts_eaten: events.ghosts_eaten,
            died: events.death.is_some(),
            level_cleared: events.level_cleared,
            ending: self.game.state().ending(),
            before,
        };
        serde_json::to_writer(&mut self.lines, &FORMAT.labelled(line))
            .map_err(io::Error::from)
            .and_then(|()| writeln!(self.lines))
            .map_err(cannot_keep)
    }

    /// Writes the lines to a file, whole or not at all.
    pub fn save(self, path: &Path) -> Result<(), Diagnostic> {
        files::write_with(path, |out| {
            let mut lines = self.lines.into_inner()?;
            lines.rewind()?;
            io::copy(&mut lines, out).map(drop)
        })
    }
}

fn cannot_keep(cause: io::Error) -> Diagnostic {
    Diagnostic::io("keep the trace in", &std::env::temp_dir(), cause)
}
