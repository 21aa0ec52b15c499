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

/// Kills each process that has the `mark`. All of them were started after the process `elder`.
pub(super) fn kill(mark: &str, elder: u32) {
    // To read every environment would cost more than the rest of a call. Ids rise until they run out.
    let have_ids_risen = newest_process() >= Some(elder);
    let first = if have_ids_risen { elder } else { 0 };
    let entry = format!("{MARK_VARIABLE}={mark}");
    let mut killed = HashSet::new();
    // One may start another just before it dies.
    loop {
        let young = processes().filter(|&id| id > first);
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

/// The last field of `/proc/loadavg`, by proc(5).
fn newest_process() -> Option<u32> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_whitespace().last()?.parse().ok()
}

fn has_entry(id: u32, entry: &str) -> bool {
    let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
    environment
        .split(|&byte| byte == 0)
        .any(|own| own == entry.as_bytes())
}
