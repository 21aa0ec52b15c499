//! The flags that choose and limit a planner.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::{ByteSize, MIB};
use pacplan::planner::{self, Aim, Answer, OpenError, Outcome, Planner, Settings, is_embedded};
use pacplan::solver::Limit;

use super::interrupt::Interruptible;
use super::{Exit, Failure};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Planner")]
pub struct PlannerFlags {
    /// Accept only a plan that is proved to have the least cost
    #[arg(long)]
    optimal: bool,
    /// Go on to better plans until the time limit, and use the best
    #[arg(long)]
    anytime: bool,
    /// Wall time for the whole of `solve`, and elsewhere for each call of the planner
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Memory for the planner, as in 512M or 8G; a bare number is megabytes [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = bytes, allow_negative_numbers = true)]
    memory_limit: Option<u64>,
    /// Work for each call of the embedded planner: a limit that is the same on every machine
    #[arg(long, value_name = "N")]
    work_limit: Option<u64>,
    /// An external planner's search, in its own words, as in "astar(lmcut())"
    #[arg(long, allow_hyphen_values = true)]
    search: Option<String>,
    /// An external planner's program, or the folder of its build or its Python environment
    #[arg(long, value_name = "PATH")]
    planner_path: Option<PathBuf>,
    /// Save each call's domain, problem, plan, log and command line in a numbered folder here
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

impl PlannerFlags {
    fn aim(&self) -> Aim {
        if self.optimal {
            Aim::Optimal
        } else if self.anytime {
            Aim::Anytime
        } else {
            Aim::Satisficing
        }
    }

    pub fn settings(&self) -> Settings {
        let defaults = Settings::default();
        Settings {
            aim: self.aim(),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.unwrap_or(defaults.memory_limit),
            work_limit: self.work_limit,
            keep: self.keep.clone(),
            path: self.planner_path.clone(),
            search: self.search.clone(),
            ..defaults
        }
    }

    /// The flag whose limit ended a call, with its value.
    pub fn limit_behind(&self, answer: &Answer) -> Option<String> {
        let counted = answer
            .statistics
            .as_ref()
            .and_then(|statistics| statistics.limit);
        match answer.outcome {
            Outcome::TimedOut => Some(format!("--time-limit {}", self.time_limit?.as_secs_f64())),
            Outcome::OutOfMemory => Some(format!(
                "--memory-limit {}M",
                self.settings().memory_limit / MIB
            )),
            Outcome::GaveUp if counted == Some(Limit::Work) => Some(format!(
                "it reached the work limit, --work-limit {}",
                self.work_limit?
            )),
            _ => None,
        }
    }

    /// Opens the one planner of a command.
    pub fn open(&self, name: &str) -> Result<Arc<dyn Planner>, Failure> {
        if is_embedded(name) && (self.search.is_some() || self.planner_path.is_some()) {
            let message =
                "--search and --planner-path are for external planners: name one with --planner";
            return Err(Failure::new(Exit::BadInput, message));
        }
        Ok(open(name, &self.settings())?)
    }
}

/// Opens a planner with settings that a command has adjusted. The embedded planner ignores those for
/// external ones, so that one comparison can hold both kinds.
pub fn open(name: &str, settings: &Settings) -> Result<Arc<dyn Planner>, OpenError> {
    let planner = planner::open(name, settings)?;
    // The embedded planner leaves nothing behind, so it does not pay for a signal thread.
    Ok(if is_embedded(name) {
        planner
    } else {
        Arc::new(Interruptible(planner))
    })
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Missing(message) => Self::new(Exit::Planner, message),
            OpenError::Input(error) => error.into(),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim().trim_end_matches('s').parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    // Longer than any run, and short enough to add to any clock.
    let time = time.map(|time| time.min(Duration::from_secs(u32::MAX.into())));
    time.filter(|time| !time.is_zero())
        .ok_or("expected a positive number of seconds, as in 30 or 0.5")
}

/// Every unit is a power of 1024, as it is for Java and Slurm, and a bare number is megabytes.
fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let binary = if text.ends_with(char::is_alphabetic) {
        format!("{}iB", text.trim_end_matches(['I', 'B']))
    } else {
        format!("{text}MiB")
    };
    let size = binary.parse().ok().map(|size: ByteSize| size.as_u64());
    size.filter(|&size| size >= MIB)
        .ok_or("expected a size of at least 1M, as in 512M or 8G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_people_type_them() {
        for text in ["1536", "1536M", "1536 mb", "1.5G", "1.5GiB"] {
            assert_eq!(bytes(text), Ok(1536 << 20), "{text}");
        }
        assert_eq!(seconds("0.5s"), Ok(Duration::from_millis(500)));
        for text in ["", "0", "-1", "nan", "inf", "1,5", "5x"] {
            assert!(bytes(text).is_err() && seconds(text).is_err(), "{text}");
        }
    }
}
