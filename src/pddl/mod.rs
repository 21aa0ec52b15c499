//! Reads and checks PDDL, and validates plans. Knows nothing of Pac-Man.
