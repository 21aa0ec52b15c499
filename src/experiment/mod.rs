//! Games played for a purpose: one at a time, in batches with statistics, or without ghosts to measure routes.

mod batch;
mod benchmark_set;
mod check;
mod difference;
mod label;
mod paper_table;
mod play;
mod record;
mod replay;
mod results;
mod roster;
mod routes;
mod samples;
mod setup;
mod statistics;
mod summary;
mod sweep;
mod threads;
mod trace;
mod training;

pub use batch::{Batch, Entrant, Shard};
pub use benchmark_set::{Origin, benchmark_set};
pub use check::{Disagreement, Finding, Grade, Reference, Verdict, check_domain};
pub use difference::{Cause, Difference, named_baseline, usual_baseline};
pub use label::Label;
pub use paper_table::{PAPER_TABLE, PaperRow};
pub use play::Play;
pub use record::{Death, Record};
pub use replay::{Frame, Recorder, Replay};
pub use results::{Layout, Merged, Results, ResultsFile};
pub use roster::{OpenPlanner, Player, Roster, settings_for_games};
pub use routes::{Shortest, Walk, shortest_route, walk};
pub use samples::sample_states;
pub use setup::{Ghosts, Setup};
pub use statistics::{ENOUGH_GAMES, Interval, quantile, score_interval};
pub use summary::{Summary, summarise};
pub use sweep::{Sweep, Varied};
#[cfg(feature = "cli")]
pub(crate) use threads::STACK_BYTES;
pub use threads::on_threads;
pub use trace::{Decision, Trace};
pub use training::Training;
