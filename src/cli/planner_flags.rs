//! The flags that choose and limit a planner.
