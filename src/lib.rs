//! PDDL planning toolkit for Pac-Man.

pub mod files;
pub mod pddl;
pub mod planner;
pub mod solver;
