//! PDDL planning toolkit for Pac-Man.

pub mod dice;
pub mod files;
pub mod game;
pub mod maze;
pub mod pddl;
pub mod planner;
pub mod solver;
