//! The flag that sets how many cores a command uses.

use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Jobs {
    /// How many threads to use; the results are the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// Runs `work` with that many threads for its parallel parts.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        // As much stack as the main thread has, since PDDL may nest deeply.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .stack_size(8 << 20)
            .build();
        Ok(pool
            .map_err(|error| {
                Failure::new(Exit::Limit, format!("cannot start the threads: {error}"))
            })?
            .install(work))
    }
}
