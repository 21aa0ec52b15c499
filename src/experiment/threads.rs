//! Parallel work on a chosen number of threads.

use std::sync::mpsc::{self, RecvTimeoutError};

use crate::cancel;
use crate::diagnostic::{Diagnostic, Kind};

/// As much as a main thread has, since PDDL may nest deeply.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Runs `work` with `count` threads for its parallel parts, or with one for each core if that is 0.
/// They take part in the caller's [`cancel::scope`].
pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    let membership = cancel::membership();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(count)
        .stack_size(STACK_BYTES)
        .start_handler(move |_| cancel::join(membership.clone()))
        .build()
        .map_err(|cause| {
            Diagnostic::new(Kind::Limit, format!("cannot start the threads: {cause}"))
        })?;
    let (sender, receiver) = mpsc::channel();
    let result = pool.in_place_scope(|scope| {
        scope.spawn(move |_| _ = sender.send(work()));
        loop {
            match receiver.recv_timeout(cancel::CHECK_INTERVAL) {
                // Only this thread can find that the work is cancelled. The workers then see it.
                Err(RecvTimeoutError::Timeout) => _ = cancel::is_requested(),
                ended => break ended,
            }
        }
    });
    Ok(result.expect("the scope has passed on any panic of the work"))
}
