//! A live game on the terminal. The agent thinks on its own thread, so the keys work while a planner does.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use pacplan::agent::Joystick;
use pacplan::experiment::{Decision, Frame, Play, Record};
use pacplan::game::Move;
use pacplan::maze::Direction;
use ratatui::crossterm::event::KeyCode;

use super::terminal::{Order, Terminal};
use super::{Exit, Failure};

const KEYS: &str = " space pause   . step   + - speed   e export PDDL   q quit";
const HUMAN_KEYS: &str =
    " arrows steer   s stand   space pause   + - speed   e export PDDL   q quit";
/// A tick that takes longer than this is shown as thinking.
const PATIENCE: Duration = Duration::from_millis(150);

/// A game as it stands after a tick.
pub struct Progress {
    decision: Decision,
    frame: Frame,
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
            decision: Decision::of(play, step),
            frame: Frame::of(play),
            last_replan,
            record: play.record(),
            first_failure,
        }
    }
}

pub fn agent_failed(cause: &str) -> Failure {
    Failure::new(Exit::BadInput, format!("the game failed: {cause}"))
}

/// Runs until the viewer quits, and gives the game as far as it got. A person plays with the `joystick`.
pub fn run(
    terminal: &mut Terminal,
    mut play: Play,
    name: &str,
    joystick: Option<Joystick>,
    mut log: impl FnMut(&Decision) -> Result<(), Failure>,
) -> Result<Progress, Failure> {
    let mut progress = Progress::of(&play, None);
    let plans = play.agent().strategy().log().is_some();
    let (ask, asked) = mpsc::channel();
    let (answer, answers) = mpsc::channel();
    std::thread::spawn(move || {
        for () in asked {
            let (step, _) = play.tick();
            let next = match play.failure() {
                Some(cause) => Err(agent_failed(cause)),
                None => Ok(Progress::of(&play, step)),
            };
            if play.was_interrupted() || answer.send(next).is_err() {
                break;
            }
        }
    });

    let is_human = joystick.is_some();
    let joystick = joystick.unwrap_or_default();
    let mut asked_at = None;
    let mut steps = 0_u32;
    terminal.paused = is_human;
    loop {
        let board = progress.frame.game.board();
        if asked_at.is_none()
            && board.state.ending().is_none()
            && (steps > 0 || terminal.takes_tick())
        {
            let _ = ask.send(());
            asked_at = Some(Instant::now());
            steps = steps.saturating_sub(1);
        }
        if let Some(next) =
            asked_at.and_then(|_| answers.recv_timeout(Duration::from_millis(15)).ok())
        {
            let next = next?;
            log(&next.decision)?;
            // A person gets time to find Pac-Man again.
            let restarts = |record: &Record| (record.lives_lost, record.levels_cleared);
            terminal.paused |= next.record.ending.is_some()
                || is_human && restarts(&next.record) != restarts(&progress.record);
            progress = next;
            asked_at = None;
        }

        let mut notes = vec![("Agent", name.to_string())];
        if plans {
            let thinking = asked_at
                .map(|since| since.elapsed())
                .filter(|&time| time > PATIENCE)
                .map(|time| format!("planning, {:.1} s", time.as_secs_f64()));
            notes.push((
                "Action",
                thinking
                    .or(progress.decision.action.clone())
                    .unwrap_or("-".into()),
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
            Some(Order::Other(KeyCode::Char('s'))) => joystick.push(None),
            Some(Order::Other(code)) if is_human => {
                if let Some(index) = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right]
                    .iter()
                    .position(|&arrow| arrow == code)
                {
                    joystick.push(Some(Direction::ALL[index]));
                    terminal.paused = false;
                }
            }
            _ => {}
        }
    }
}
