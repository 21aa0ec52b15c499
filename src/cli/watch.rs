//! A live game on the terminal. The agent thinks on its own thread, so the keys work while a planner does.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use pacplan::experiment::{Frame, Play, Record, Recorder};
use pacplan::game::Move;
use pacplan::maze::Direction;
use ratatui::crossterm::event::KeyCode;

use super::Failure;
use super::terminal::{Order, Terminal};

const KEYS: &str = " space pause   . step   + - speed   e export PDDL   q quit";
const HUMAN_KEYS: &str =
    " arrows steer   s stand   space pause   + - speed   e export PDDL   q quit";
/// A tick that takes longer than this is shown as thinking.
const PATIENCE: Duration = Duration::from_millis(150);

/// A game as it stands after a tick.
pub struct Progress {
    step: Move,
    frame: Frame,
    action: Option<String>,
    last_replan: Option<String>,
    pub record: Record,
    pub first_failure: Option<String>,
}

impl Progress {
    pub fn of(play: &Play, step: Move) -> Self {
        let strategy = play.agent().strategy();
        let last_replan = strategy.log().and_then(|log| {
            Some(format!(
                "{}, {:.1} ms",
                log.last_reason?.name(),
                log.times.last()?.as_secs_f64() * 1e3
            ))
        });
        let first_failure = strategy.log().and_then(|log| log.first_failure.clone());
        Self {
            step,
            frame: Frame::of(play),
            action: strategy.action(),
            last_replan,
            record: play.record(),
            first_failure,
        }
    }
}

/// Runs until the viewer quits, and gives the game as far as it got.
pub fn run(
    terminal: &mut Terminal,
    mut play: Play,
    name: &str,
    is_human: bool,
    recorder: &mut Recorder,
) -> Result<Progress, Failure> {
    let mut progress = Progress::of(&play, None);
    let plans = play.agent().strategy().log().is_some();
    let ((ask, asked), (answer, answers)) = (mpsc::channel::<Option<Move>>(), mpsc::channel());
    std::thread::spawn(move || {
        for steered in asked {
            let step = steered
                .inspect(|&step| _ = play.tick_with(step))
                .unwrap_or_else(|| play.tick().0);
            if play.was_interrupted() || answer.send(Progress::of(&play, step)).is_err() {
                break;
            }
        }
    });

    let (mut wanted, mut asked_at, mut steps) = (None, None, 0_u32);
    terminal.paused = is_human;
    loop {
        let board = progress.frame.game.board();
        if asked_at.is_none()
            && board.state.ending().is_none()
            && (steps > 0 || terminal.takes_tick())
        {
            // As in the arcade, a turn that is asked for early is taken when it opens.
            let turn = |way: Direction| {
                if board.maze.exits(board.state.pacman()).contains(way) {
                    Some(way)
                } else {
                    board.state.heading()
                }
            };
            let _ = ask.send(is_human.then(|| wanted.and_then(turn)));
            (asked_at, steps) = (Some(Instant::now()), steps.saturating_sub(1));
        }
        if let Some(next) =
            asked_at.and_then(|_| answers.recv_timeout(Duration::from_millis(15)).ok())
        {
            recorder.push(next.step, next.frame.mode, &next.frame.route);
            // A person gets time to find Pac-Man again.
            let restarts = |record: &Record| (record.lives_lost, record.levels_cleared);
            terminal.paused |= next.record.ending.is_some()
                || is_human && restarts(&next.record) != restarts(&progress.record);
            (progress, asked_at) = (next, None);
        }

        let mut notes = vec![("Agent", name.to_string())];
        if plans {
            let thinking = asked_at
                .map(|since| since.elapsed())
                .filter(|&time| time > PATIENCE)
                .map(|time| format!("planning, {:.1} s", time.as_secs_f64()));
            notes.push((
                "Action",
                thinking.or(progress.action.clone()).unwrap_or("-".into()),
            ));
            notes.push((
                "Last replan",
                progress.last_replan.clone().unwrap_or("-".into()),
            ));
            notes.extend(progress.first_failure.as_ref().map(|_| {
                (
                    "Failed replans",
                    progress.record.planner_failures.to_string(),
                )
            }));
        }
        match terminal.show(
            &progress.frame,
            notes,
            if is_human { HUMAN_KEYS } else { KEYS },
        )? {
            Some(Order::Quit) => return Ok(progress),
            Some(Order::Step) => steps += 1,
            Some(Order::Other(KeyCode::Char('s'))) => wanted = None,
            Some(Order::Other(code)) if is_human => {
                if let Some(index) = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right]
                    .iter()
                    .position(|&arrow| arrow == code)
                {
                    (wanted, terminal.paused) = (Some(Direction::ALL[index]), false);
                }
            }
            _ => {}
        }
    }
}
