//! `pacplan solve`.

use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::new(Exit::BadInput, "`solve` is not built yet"))
}
