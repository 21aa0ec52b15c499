//! A live game on the terminal. The agent thinks on its own thread, so the keys work while a planner does.

use std::sync::mpsc::{self, Receiver, Sender};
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
/// A tick that ends within this time is drawn at once.
const QUICK_TICK: Duration = Duration::from_millis(15);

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
    play: Play,
    name: &str,
    joystick: Option<Joystick>,
    mut log: impl FnMut(&Decision) -> Result<(), Failure>,
) -> Result<Progress, Failure> {
    let mut progress = Progress::of(&play, None);
    let plans = play.agent().strategy().log().is_some();
    let (requests, ticks) = play_on_request(play);
    let is_human = joystick.is_some();
    let keys = if is_human { HUMAN_KEYS } else { KEYS };
    let mut asked_at = None;
    let mut single_steps = 0_u32;
    terminal.paused = is_human;
    loop {
        let may_ask = asked_at.is_none() && progress.record.ending.is_none();
        if may_ask && (single_steps > 0 || terminal.takes_tick()) {
            // After an interrupt nobody listens.
            let _ = requests.send(());
            asked_at = Some(Instant::now());
            single_steps = single_steps.saturating_sub(1);
        }
        if asked_at.is_some()
            && let Ok(next) = ticks.recv_timeout(QUICK_TICK)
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
            notes.extend(planning_notes(&progress, asked_at));
        }
        match (terminal.show(&progress.frame, notes, keys)?, &joystick) {
            (Some(Order::Quit), _) => return Ok(progress),
            (Some(Order::Step), _) => single_steps += 1,
            (Some(Order::Other(KeyCode::Char('s'))), Some(joystick)) => joystick.push(None),
            (Some(Order::Other(key)), Some(joystick)) => {
                if let Some(direction) = arrow(key) {
                    joystick.push(Some(direction));
                    terminal.paused = false;
                }
            }
            _ => {}
        }
    }
}

/// Starts a thread that plays one tick for each request.
fn play_on_request(mut play: Play) -> (Sender<()>, Receiver<Result<Progress, Failure>>) {
    let (ask, requests) = mpsc::channel();
    let (answer, ticks) = mpsc::channel();
    std::thread::spawn(move || {
        for () in requests {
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
    (ask, ticks)
}

/// What the panel says of the planner, while a tick that was `asked_at` some time is under way.
fn planning_notes(progress: &Progress, asked_at: Option<Instant>) -> Vec<(&'static str, String)> {
    let action = match asked_at.map(|since| since.elapsed()) {
        Some(time) if time > PATIENCE => Some(format!("planning, {:.1} s", time.as_secs_f64())),
        _ => progress.decision.action.clone(),
    };
    let or_dash = |text: Option<String>| text.unwrap_or("-".into());
    let mut notes = vec![
        ("Action", or_dash(action)),
        ("Last replan", or_dash(progress.last_replan.clone())),
    ];
    if progress.first_failure.is_some() {
        notes.push((
            "Failed replans",
            progress.record.planner_failures.to_string(),
        ));
    }
    notes
}

fn arrow(key: KeyCode) -> Move {
    match key {
        KeyCode::Up => Some(Direction::Up),
        KeyCode::Left => Some(Direction::Left),
        KeyCode::Down => Some(Direction::Down),
        KeyCode::Right => Some(Direction::Right),
        _ => None,
    }
}
