//! The full-screen terminal: taking it over, giving it back, and the keys and pace that all views share.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pacplan::encoding::Encoding;
use pacplan::experiment::Frame;
use pacplan::view::Screen;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use super::{Exit, Failure, export, interrupt};

/// Ticks a second.
const SPEEDS: [u32; 8] = [2, 5, 10, 20, 40, 80, 250, 1000];
const USUAL_SPEED: usize = 2;
/// The screen is drawn, and keys are read, at least this often.
const REFRESH: Duration = Duration::from_millis(30);
/// From this many ticks a second on, not every tick is drawn.
const SKIPPING_SPEED: u32 = 50;

/// What a key asks of the view that is running.
pub enum Order {
    Quit,
    Step,
    Other(KeyCode),
}

/// Gives the terminal back when it is dropped, at a panic and at a signal.
pub struct Terminal {
    /// Its own `drop` panics if the terminal has gone, and has nothing to add to ours.
    screen: ManuallyDrop<DefaultTerminal>,
    encoding: Arc<Encoding>,
    pub paused: bool,
    /// Ctrl-C was the key that quit.
    pub interrupted: bool,
    speed: usize,
    next_tick: Instant,
    next_draw: Instant,
    message: Option<String>,
}

impl Terminal {
    /// The export key writes in `encoding`.
    pub fn open(encoding: Arc<Encoding>) -> Result<Self, Failure> {
        super::progress::stop();
        if !io::stdout().is_terminal() {
            return Err(Failure::new(
                Exit::BadInput,
                "watching or playing a game needs a terminal, and the output is not one",
            ));
        }
        interrupt::on_interrupt(restore);
        let screen = ManuallyDrop::new(ratatui::try_init()?);
        let now = Instant::now();
        Ok(Self {
            screen,
            encoding,
            paused: false,
            interrupted: false,
            speed: USUAL_SPEED,
            next_tick: now,
            next_draw: now,
            message: None,
        })
    }

    /// Whether it is time for a tick. If so, the clock moves on by one.
    pub fn takes_tick(&mut self) -> bool {
        let now = Instant::now();
        if self.paused || now < self.next_tick {
            return false;
        }
        // Time lost to a slow planner is not made up for.
        self.next_tick = self.next_tick.max(now.checked_sub(REFRESH).unwrap_or(now))
            + Duration::from_secs(1) / SPEEDS[self.speed];
        true
    }

    /// Draws a frame and waits for a key, at most until the next tick.
    pub fn show(
        &mut self,
        frame: &Frame,
        notes: Vec<(&str, String)>,
        keys: &str,
    ) -> Result<Option<Order>, Failure> {
        let now = Instant::now();
        if now >= self.next_draw || SPEEDS[self.speed] < SKIPPING_SPEED {
            self.draw(frame, notes, keys)?;
            self.next_draw = now + REFRESH;
        }
        let wait = if self.paused {
            REFRESH
        } else {
            self.next_tick
                .saturating_duration_since(now)
                .clamp(Duration::from_millis(1), REFRESH)
        };
        let key = match event::poll(wait)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            _ => return Ok(None),
        };
        self.interrupted =
            key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            _ if self.interrupted => return Ok(Some(Order::Quit)),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(Some(Order::Quit)),
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('e') => {
                self.message = Some(self.export(frame).unwrap_or_else(|failure| failure.message))
            }
            KeyCode::Char('.') => {
                self.paused = true;
                return Ok(Some(Order::Step));
            }
            code => return Ok(Some(Order::Other(code))),
        }
        Ok(None)
    }

    fn draw(&mut self, frame: &Frame, notes: Vec<(&str, String)>, keys: &str) -> io::Result<()> {
        let pace = if self.paused {
            "paused".into()
        } else {
            format!("{} ticks a second", SPEEDS[self.speed])
        };
        let mut all_notes = vec![("Speed", pace)];
        all_notes.extend(self.message.clone().map(|message| ("Export", message)));
        all_notes.extend(notes);
        let widget = Screen {
            frame,
            notes: &all_notes,
            keys,
        };
        self.screen
            .draw(|screen| screen.render_widget(widget, screen.area()))?;
        Ok(())
    }

    fn export(&self, frame: &Frame) -> Result<String, Failure> {
        let name = format!("tick-{}", frame.game.state().ticks());
        let mut names = [name.clone()]
            .into_iter()
            .chain((2..).map(|copy| format!("{name}-{copy}")))
            .map(PathBuf::from);
        let folder = names.find(|folder| !folder.exists()).unwrap_or_default();
        export::write(&frame.game, &self.encoding, &folder, false)?;
        Ok(format!("wrote {}/", folder.display()))
    }
}

fn restore() {
    // If the terminal has gone, there is nobody to tell.
    let _ = ratatui::try_restore();
    let _ = ratatui::crossterm::execute!(io::stdout(), ratatui::crossterm::cursor::Show);
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}
