//! The embedded planner. Knows nothing of Pac-Man.

mod tour;
