//! A child's output, read without blocking so that a silent child cannot stop our clock.

use std::collections::VecDeque;
use std::io::{PipeReader, Read};
use std::time::{Duration, Instant};

use super::{POLL, system};

/// The log keeps its start, where parsers complain, and its end, where plans and verdicts are.
const HEAD_BYTES: usize = 1 << 20;
const TAIL_BYTES: usize = 8 << 20;
const CHUNK_BYTES: usize = 1 << 16;
/// After a read of less than this, the child is not waiting for us.
const TRICKLE_BYTES: usize = 1 << 10;

pub(super) struct Log {
    pipe: PipeReader,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped: usize,
}

impl Log {
    pub fn new(pipe: PipeReader) -> Self {
        Self {
            pipe,
            head: Vec::new(),
            tail: VecDeque::new(),
            dropped: 0,
        }
    }

    /// Takes output for a while. True as soon as the pipe is closed.
    pub fn drain(&mut self, time: Duration) -> bool {
        let start = Instant::now();
        let mut buffer = [0; CHUNK_BYTES];
        while let Some(left) = time.checked_sub(start.elapsed()) {
            if !system::wait_until_readable(&self.pipe, left) {
                continue;
            }
            let Ok(length @ 1..) = self.pipe.read(&mut buffer) else {
                return true;
            };
            self.push(&buffer[..length]);
            // Planners flush every line, and to wake for each one would be most of a call's overhead.
            if length < TRICKLE_BYTES {
                system::pause_unless_closed(&self.pipe, POLL);
            }
        }
        false
    }

    fn push(&mut self, chunk: &[u8]) {
        let (head, tail) = chunk.split_at(chunk.len().min(HEAD_BYTES - self.head.len()));
        self.head.extend(head);
        let excess = (self.tail.len() + tail.len()).saturating_sub(TAIL_BYTES);
        self.tail.drain(..excess);
        self.dropped += excess;
        self.tail.extend(tail);
    }

    pub fn into_text(mut self) -> String {
        if self.dropped > 0 {
            let gap = format!("\n[{} bytes left out]\n", self.dropped);
            self.head.extend(gap.bytes());
        }
        self.head.extend(self.tail);
        String::from_utf8_lossy(&self.head).replace("\r\n", "\n")
    }
}
