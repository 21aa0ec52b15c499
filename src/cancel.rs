//! Cancelling whatever a thread is doing in the library, for a program that embeds it.
//!
//! A stop flag needs a second thread to set it. An interpreter such as Python's learns of Ctrl-C only
//! when its own thread asks, so inside a [`scope`] the long loops ask on its behalf. A planner's call
//! then ends as interrupted, and so does a game or a batch. Other threads' work goes on.

use std::cell::RefCell;
use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The time between two checks: too short for a person to notice, and long enough to cost nothing.
pub(crate) const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Why some work was cancelled.
pub type Cause = Box<dyn Error + Send + Sync>;

/// What the threads of one scope share.
#[derive(Default)]
struct Request {
    is_made: AtomicBool,
    cause: Mutex<Option<Cause>>,
}

/// Says whether the work may go on.
pub type Check = fn() -> Result<(), Cause>;

/// A thread's part in a scope.
#[derive(Clone)]
pub(crate) struct Member {
    request: Arc<Request>,
    /// With the time of its last call. Only the thread that opened the scope has it.
    check: Option<(Check, Instant)>,
}

thread_local! {
    static MEMBER: RefCell<Option<Member>> = const { RefCell::new(None) };
}

/// Puts the enclosing scope back, after a panic too.
struct Enclosing(Option<Member>);

impl Drop for Enclosing {
    fn drop(&mut self) {
        MEMBER.set(self.0.take());
    }
}

/// Does `work` on this thread, which meanwhile calls `check` about twenty times a second. An error
/// from there, or a [`request`], cuts the work short and takes the place of its result.
pub fn scope<T>(check: Check, work: impl FnOnce() -> T) -> Result<T, Cause> {
    let request = Arc::<Request>::default();
    let _enclosing = Enclosing(MEMBER.replace(Some(Member {
        request: request.clone(),
        check: Some((check, Instant::now())),
    })));
    let result = work();
    let mut cause = request.cause.lock().unwrap_or_else(PoisonError::into_inner);
    cause.take().map_or(Ok(result), Err)
}

/// Cancels the work of this thread's scope, if it has one. The first cause counts.
pub fn request(cause: Cause) {
    let Some(Member { request, .. }) = membership() else {
        return;
    };
    request.is_made.store(true, Ordering::Relaxed);
    let mut first = request.cause.lock().unwrap_or_else(PoisonError::into_inner);
    first.get_or_insert(cause);
}

/// Whether the work of this thread's scope is to end. A loop that can run for long asks now and then.
pub fn is_requested() -> bool {
    // The check may run any code, so the scope is not borrowed meanwhile.
    if let Some(Err(cause)) = take_due_check().map(|check| check()) {
        request(cause);
    }
    MEMBER.with_borrow(|member| {
        (member.as_ref()).is_some_and(|member| member.request.is_made.load(Ordering::Relaxed))
    })
}

fn take_due_check() -> Option<Check> {
    MEMBER.with_borrow_mut(|member| {
        let (check, last_call) = member.as_mut()?.check.as_mut()?;
        (last_call.elapsed() >= CHECK_INTERVAL).then(|| {
            *last_call = Instant::now();
            *check
        })
    })
}

/// This thread's scope, for a worker thread to [`join`].
pub(crate) fn membership() -> Option<Member> {
    let member = MEMBER.with_borrow(Clone::clone)?;
    Some(Member {
        check: None,
        ..member
    })
}

/// Makes this thread a worker of a scope for the rest of its life.
pub(crate) fn join(member: Option<Member>) {
    MEMBER.set(member);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_check_ends_its_own_scope_and_no_other() {
        let outer = scope(
            || Ok(()),
            || {
                let inner = scope(|| Err("enough".into()), || while !is_requested() {});
                (inner.unwrap_err().to_string(), is_requested())
            },
        );
        assert_eq!(outer.unwrap(), ("enough".into(), false));
        request("outside any scope".into());
        assert!(!is_requested());
    }

    #[test]
    fn a_worker_can_end_the_scope_that_it_has_joined() {
        let work = || {
            let member = membership();
            let worker = std::thread::spawn(|| {
                join(member);
                request("first".into());
                request("second".into());
            });
            worker.join().unwrap();
            assert!(is_requested());
        };
        assert_eq!(scope(|| Ok(()), work).unwrap_err().to_string(), "first");
    }
}
