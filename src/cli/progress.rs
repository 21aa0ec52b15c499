//! Signs of life on a terminal. Every command that runs for more than a second shows a spinner and its
//! time, and one that can count its work shows a bar under that.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::interrupt::lock;

/// A command that ends sooner than this draws nothing.
const DELAY: Duration = Duration::from_millis(700);
const SPIN: Duration = Duration::from_millis(120);

static LINES: LazyLock<MultiProgress> =
    LazyLock::new(|| MultiProgress::with_draw_target(ProgressDrawTarget::hidden()));
/// `None` once progress has been stopped.
static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is sound")
}

/// Starts the clock of a command.
pub fn start(command: &str) {
    if !io::stderr().is_terminal() {
        return;
    }
    let line = ProgressBar::hidden()
        .with_style(style(
            "{spinner} pacplan {prefix}: working for {elapsed} {msg}",
        ))
        .with_prefix(command.to_string());
    *lock(&SPINNER) = Some(LINES.add(line));
    std::thread::spawn(|| {
        std::thread::sleep(DELAY);
        if let Some(line) = &*lock(&SPINNER) {
            LINES.set_draw_target(ProgressDrawTarget::stderr());
            line.enable_steady_tick(SPIN);
        }
    });
}

/// Says beside the spinner how far the work has come. `status` is called only on a terminal.
pub fn say(status: impl FnOnce() -> String) {
    if let Some(line) = &*lock(&SPINNER) {
        line.set_message(format!("({})", status()));
    }
}

/// A bar for work of a known length.
pub fn bar(length: u64) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
    LINES.add(bar.with_style(style("{bar:40} {pos}/{len}, {eta} left {msg}")))
}

/// Takes the lines off the screen while `print` runs.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    LINES.suspend(print)
}

/// Takes the lines off the screen for good: at the end, or when a game is shown there.
pub fn stop() {
    if lock(&SPINNER).take().is_some() {
        // If the terminal has gone, there is nothing to clear.
        let _ = LINES.clear();
        LINES.set_draw_target(ProgressDrawTarget::hidden());
    }
}
