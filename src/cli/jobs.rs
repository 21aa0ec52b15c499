//! The flag that sets how many cores a command uses.

use pacplan::experiment::on_threads;

use super::{Exit, Failure, own_code};

#[derive(clap::Args)]
pub struct Jobs {
    /// How many threads to use; the results are the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// 0 stands for one thread on each core. Python runs on one at a time, and may share its variables
    /// between games.
    pub fn count(&self) -> usize {
        let usual = if own_code::is_used() { 1 } else { 0 };
        self.jobs.map_or(usual, usize::from)
    }

    /// Runs `work` with that many threads for its parallel parts.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        on_threads(self.count(), work).map_err(|fault| Failure::new(Exit::Limit, fault))
    }
}
