//! The game as an environment for reinforcement learning: numbered actions, rewards and observations.
//!
//! ```
//! use pacplan::game::World;
//! use pacplan::learning::{Compact, Environments, Observer};
//!
//! let world = World::paper();
//! let mut environments = Environments::new(&world, 2);
//! let feedback = environments.step(&[2, 4])?; // left, and stand still
//! assert_eq!(feedback.terminated, [false, false]);
//!
//! let observer = Compact::new(&world);
//! assert_eq!(environments.observe(&observer).len(), 2 * observer.shape()[0]);
//! # Ok::<(), pacplan::diagnostic::Diagnostic>(())
//! ```

mod compact;
mod environments;
mod expert;
mod grid;

pub use compact::Compact;
pub use environments::{Environments, Feedback};
pub use expert::Expert;
pub use grid::{Grid, Plane};

use crate::game::{Board, Move};
use crate::maze::Direction;

/// The move of each action's number.
pub const ACTIONS: [Move; 5] = [
    Some(Direction::Up),
    Some(Direction::Down),
    Some(Direction::Left),
    Some(Direction::Right),
    None,
];

/// Writes the boards of one world as arrays of one shape.
pub trait Observer {
    /// The type of the array's numbers.
    type Value;

    /// The array's length along each axis.
    fn shape(&self) -> Vec<usize>;

    /// Adds the array of `board` to `values`, with its last axis changing fastest.
    fn observe(&self, board: Board, values: &mut Vec<Self::Value>);
}
