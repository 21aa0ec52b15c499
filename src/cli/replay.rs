//! `pacplan replay`.

use std::path::PathBuf;

use pacplan::diagnostic::Diagnostic;
use pacplan::encoding::Encoding;
use pacplan::experiment::Replay;
use pacplan::files::{self, Source};
use pacplan::view;
use ratatui::crossterm::event::KeyCode;
use serde_json::json;

use super::guard::{Content, Output};
use super::terminal::{Order, Terminal};
use super::{Exit, Failure, interrupt, output, play};

const KEYS: &str =
    " ← → tick   ↓ ↑ 50 ticks   Home End   space play   + - speed   e export   q quit";
const LEAP: u64 = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan play --record game.json && pacplan replay game.json --watch
  pacplan replay game.json --gif game.gif --to 200")]
pub struct Args {
    /// A file of `play --record`
    file: PathBuf,
    /// Show it on the terminal, where the arrow keys go back and forth
    #[arg(long)]
    watch: bool,
    /// Write it as an animated GIF
    #[arg(long, value_name = "FILE", value_parser = Content::Gif.output())]
    gif: Option<Output>,
    /// The tick at which --watch and --gif start
    #[arg(long, value_name = "T", default_value_t = 0)]
    from: u64,
    /// The tick at which --gif ends [default: the last]
    #[arg(long, value_name = "T", requires = "gif")]
    to: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let replay = Replay::from_json(&Source::read(&args.file)?)?;
    let last = args.to.unwrap_or(u64::MAX).min(replay.ticks());
    if args.from > last {
        return Err(Failure::new(
            Exit::BadInput,
            format!("--from {} is after the last tick, {last}", args.from),
        ));
    }
    if last < replay.first_tick() {
        let cause = format!(
            "--to {last} is before the first tick, {}",
            replay.first_tick()
        );
        return Err(Failure::new(Exit::BadInput, cause));
    }
    if let Some(path) = &args.gif {
        files::write(
            path,
            view::gif(&replay, args.from..=last)
                .map_err(|cause| Diagnostic::io("write", path, cause))?,
        )?;
    }
    if args.watch && watch(&replay, args.from)? {
        interrupt::exit_interrupted();
    }
    let label = replay.label();
    let record = replay.record();
    if !args.json {
        return output::print(play::describe(&record));
    }
    output::print_json(&json!({
        "agent": label.agent,
        "avoid": label.avoid,
        "seed": record.seed,
        "score": record.score,
        "levels_cleared": record.levels_cleared,
        "lives_lost": record.lives_lost,
        "ticks": record.ticks,
        "ending": record.ending,
    }))
}

/// Says whether the viewer left by Ctrl-C.
fn watch(replay: &Replay, mut tick: u64) -> Result<bool, Failure> {
    let mut terminal = Terminal::open(Encoding::open("tiles")?.into())?;
    let mut frame = replay.start();
    let agent = replay.label().agent;
    loop {
        tick += u64::from(terminal.takes_tick());
        tick = tick.clamp(replay.first_tick(), replay.ticks());
        terminal.paused |= tick == replay.ticks();
        replay.seek(&mut frame, tick);
        let notes = vec![("Replay", format!("{agent}, {} ticks", replay.ticks()))];
        tick = match terminal.show(&frame, notes, KEYS)? {
            Some(Order::Quit) => return Ok(terminal.interrupted),
            Some(Order::Step | Order::Other(KeyCode::Right)) => tick + 1,
            Some(Order::Other(KeyCode::Left)) => tick.saturating_sub(1),
            Some(Order::Other(KeyCode::Up)) => tick + LEAP,
            Some(Order::Other(KeyCode::Down)) => tick.saturating_sub(LEAP),
            Some(Order::Other(KeyCode::Home)) => 0,
            Some(Order::Other(KeyCode::End)) => replay.ticks(),
            _ => continue,
        };
        terminal.paused = true;
    }
}
