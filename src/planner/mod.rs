//! Planners behind one trait: the embedded one, and any program that reads PDDL.
