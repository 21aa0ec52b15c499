//! `pacplan planners`.

use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::new(Exit::BadInput, "`planners` is not built yet"))
}
