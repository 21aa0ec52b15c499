//! PDDL planning toolkit for Pac-Man.

pub mod agent;
pub mod dice;
pub mod encoding;
pub mod experiment;
pub mod files;
pub mod game;
pub mod maze;
pub mod pddl;
pub mod planner;
pub mod solver;
