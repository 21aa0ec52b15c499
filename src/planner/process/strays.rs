//! Finds the processes that have left a planner's process group, as `setsid` and daemons do.
//!
//! They still inherit its environment, so each call puts a mark there. Only Linux shows environments,
//! in `/proc`. Elsewhere nothing is found.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};

pub(super) const MARK_VARIABLE: &str = "PACPLAN_CALL";

/// A value that no other call has.
pub(super) fn new_mark() -> String {
    format!("{:016x}", RandomState::new().hash_one(std::process::id()))
}

/// Kills each process that has the `mark`. None is older than the living process `elder`.
pub(super) fn kill(mark: &str, elder: u32) {
    let Some(earliest) = start_time(elder) else {
        return;
    };
    let entry = format!("{MARK_VARIABLE}={mark}");
    let mut killed = HashSet::new();
    // One may start another just before it dies.
    loop {
        let young = processes().filter(|&id| start_time(id) >= Some(earliest));
        let strays = young.filter(|&id| has_entry(id, &entry) && killed.insert(id));
        let strays: Vec<u32> = strays.collect();
        if strays.is_empty() {
            return;
        }
        for id in strays {
            // SAFETY: it takes no pointers.
            unsafe { libc::kill(id as libc::pid_t, libc::SIGKILL) };
        }
    }
}

fn processes() -> impl Iterator<Item = u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// In clock ticks since the system started.
fn start_time(id: u32) -> Option<u64> {
    /// Field 22 in proc(5), counted from the third, since the second is a name that may have spaces.
    const START_TIME_INDEX: usize = 19;
    let status = fs::read(format!("/proc/{id}/stat")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let (_, fields) = status.rsplit_once(')')?;
    fields
        .split_whitespace()
        .nth(START_TIME_INDEX)?
        .parse()
        .ok()
}

fn has_entry(id: u32, entry: &str) -> bool {
    let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
    environment
        .split(|&byte| byte == 0)
        .any(|own| own == entry.as_bytes())
}
