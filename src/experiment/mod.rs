//! Games played for a purpose: one at a time, in batches with statistics, or without ghosts to measure routes.

mod batch;
mod benchmark_set;
mod check;
mod label;
mod play;
mod record;
mod replay;
mod results;
mod routes;
mod samples;
mod statistics;
mod summary;
mod training;

pub use batch::{Batch, Entrant, Shard};
pub use benchmark_set::{Origin, benchmark_set};
pub use check::{Disagreement, Finding, Verdict, check_domain};
pub use label::Label;
pub use play::Play;
pub use record::{Death, Record};
pub use replay::{Frame, Recorder, Replay};
pub use results::{Layout, Merged, Results, ResultsFile};
pub use routes::{Shortest, Walk, shortest_route, walk};
pub use samples::sample_states;
pub use statistics::{Interval, quantile};
pub use summary::{Difference, PAPER_TABLE, PaperRow, Summary, summarise};
pub use training::Training;
