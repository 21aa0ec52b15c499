//! `pacplan validate`.

use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::new(Exit::BadInput, "`validate` is not built yet"))
}
