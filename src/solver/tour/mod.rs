//! Tasks with one mover whose goals stay reached, solved as routing problems.
