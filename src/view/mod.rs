//! Pictures of games and results: a terminal screen, GIF, SVG and HTML. Each is returned as a value.

mod board;
mod charts;
mod gif;
mod lines;
mod looks;
mod maps;
mod page;
mod route_map;
#[cfg(feature = "cli")]
mod screen;
mod shapes;
mod tables;

pub use board::board_svg;
pub use charts::ranges_svg;
pub use gif::{Pixels, gif, is_replay_gif, pixels};
pub use maps::{ROUTES_TITLE, route_svg, routes_svg};
pub use page::{excerpt, page};
#[cfg(feature = "cli")]
pub use screen::Screen;
pub use tables::{Table, summary_tables};
