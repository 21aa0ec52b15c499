//! The module `pacplan._native`. It converts values, and leaves all logic to the library.
//!
//! The doc comments of classes and functions are their docstrings. `pacplan/_native.pyi` has their types.

mod agent;
mod board;
mod calls;
mod commands;
mod comparison;
mod environments;
mod game;
mod options;
mod own_code;
mod replay;
mod task;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        agent::Agent,
        board::{Board, Route},
        commands::{run_pacplan, run_pacplan_ff},
        comparison::{Comparison, compare},
        environments::Environments,
        game::Game,
        replay::{Replay, play},
        task::{Solution, Task, check},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
