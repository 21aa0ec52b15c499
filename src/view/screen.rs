//! The terminal screen: the maze, scrolled to keep Pac-Man in view, beside a panel of facts.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::looks::{self, Colour, Look, Thing};
use crate::experiment::Frame;
use crate::game::Ending;

const PANEL_WIDTH: u16 = 23;
const LEAST_SIZE: (u16, u16) = (80, 20);

/// A widget for ratatui.
pub struct Screen<'a> {
    /// The game.
    pub frame: &'a Frame,
    /// Headed paragraphs for the panel, under the game's own facts.
    pub notes: &'a [(&'a str, String)],
    /// The bottom line.
    pub keys: &'a str,
}

/// The nearest of the 216 colours that every 256-colour terminal has.
fn colour(rgb: Colour) -> Color {
    let [red, green, blue] = rgb.map(|level| level.saturating_sub(35) / 40);
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}

/// A tile is two characters wide, which makes it about square.
fn cell(look: Look) -> (&'static str, Style) {
    let ground = Style::new().bg(colour(if look.route.is_empty() {
        looks::BLACK
    } else {
        looks::ROUTE
    }));
    let figure = |shade| {
        Style::new()
            .bg(colour(shade))
            .fg(colour(looks::BLACK))
            .bold()
    };
    let arrow =
        |arrows: [&'static str; 4], none| look.onward.map_or(none, |way| arrows[way as usize]);
    match look.thing {
        Thing::Wall => ("  ", figure(looks::WALL)),
        Thing::Door => ("──", ground.fg(colour(looks::DOOR))),
        Thing::Nothing => (
            arrow([" ↑", " ←", " ↓", " →"], "  "),
            ground.fg(colour(looks::WHITE)),
        ),
        Thing::Pill => (
            arrow(["·↑", "·←", "·↓", "·→"], "· "),
            ground.fg(colour(looks::PILL)),
        ),
        Thing::PowerPill => ("()", ground.fg(colour(looks::PILL)).bold()),
        Thing::Pacman(heading) => (
            heading.map_or("'o", |way| ["\\/", ">'", "/\\", "'<"][way as usize]),
            figure(looks::PACMAN),
        ),
        Thing::Ghost {
            colour,
            is_frightened,
        } => (if is_frightened { "~~" } else { "oo" }, figure(colour)),
    }
}

impl Widget for Screen<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (columns, rows) = LEAST_SIZE;
        if area.width < columns || area.height < rows {
            let plea = format!(
                "pacplan needs a terminal of {columns} x {rows}; this one is {} x {}. Enlarge it, or press q.",
                area.width, area.height
            );
            return Paragraph::new(plea)
                .wrap(Wrap { trim: true })
                .render(area, buffer);
        }
        let maze_width =
            (2 * self.frame.game.board().maze.width() as u16).min(area.width - PANEL_WIDTH - 1);
        let [top, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let [maze, panel] =
            Layout::horizontal([Constraint::Length(maze_width), Constraint::Fill(1)])
                .spacing(1)
                .areas(top);
        self.draw_maze(maze, buffer);
        Paragraph::new(self.panel())
            .wrap(Wrap { trim: false })
            .render(panel, buffer);
        Line::from(self.keys).reversed().render(bottom, buffer);
    }
}

impl Screen<'_> {
    fn draw_maze(&self, area: Rect, buffer: &mut Buffer) {
        let board = self.frame.game.board();
        let pacman = board.maze.point(board.state.pacman());
        let window = |centre: u16, shown: u16, size: usize| {
            let first = usize::from(centre.saturating_sub(shown / 2))
                .min(size.saturating_sub(shown.into()));
            first..size.min(first + usize::from(shown))
        };
        let looks = looks::looks(self.frame);
        let rows = window(pacman.y, area.height, board.maze.height());
        let columns = window(pacman.x, area.width / 2, board.maze.width());
        for (screen_y, y) in (area.y..).zip(rows) {
            for (screen_x, x) in (area.x..).step_by(2).zip(columns.clone()) {
                let (symbols, style) = cell(looks[y * board.maze.width() + x]);
                buffer.set_string(screen_x, screen_y, symbols, style);
            }
        }
    }

    fn panel(&self) -> Vec<Line<'_>> {
        let board = self.frame.game.board();
        let state = board.state;
        let mode = match state.ending() {
            Some(Ending::Won) => "won",
            Some(Ending::Lost) => "game over",
            Some(Ending::TickLimit) => "out of time",
            None => self.frame.mode.name(),
        };
        let facts = [
            ("Score ", state.score().to_string()),
            ("Lives ", state.lives().to_string()),
            (
                "Level ",
                format!("{} of {}", state.level(board.world), board.world.levels()),
            ),
            ("Pills ", board.goal_pills_left().to_string()),
            ("Tick  ", state.ticks().to_string()),
            ("State ", mode.to_string()),
        ];
        let mut lines: Vec<Line> = facts
            .into_iter()
            .map(|(name, value)| Line::from(vec![name.dim(), value.bold()]))
            .collect();
        lines.push(Line::default());
        lines.extend(
            self.notes
                .iter()
                .flat_map(|(heading, text)| [Line::from(heading.dim()), Line::from(text.as_str())]),
        );
        lines
    }
}
