//! The threads that read a program's pipes, so that the program never blocks on a full one.

use super::Log;
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// How many bytes of a stream are kept at each of its two ends.
const KEPT_BYTES: usize = 1 << 19;
/// The longest expected delay between a pipe closing and its process ending.
const GRACE: Duration = Duration::from_millis(500);

/// Reads `pipe` to its end, and passes each piece to `take` as it arrives.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8])) {
    let mut buffer = [0; 1 << 14];
    while let Ok(len @ 1..) = pipe.read(&mut buffer) {
        take(&buffer[..len]);
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Keeps the start and the end of a program's stderr in memory. A huge stderr is no failure, and
/// takes no disk space.
pub struct Stderr {
    kept: Arc<Mutex<Kept>>,
    closed: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    start: Vec<u8>,
    end: VecDeque<u8>,
    total_bytes: u64,
    lost_lines: usize,
}

impl Kept {
    fn add(&mut self, bytes: &[u8]) {
        self.total_bytes += bytes.len() as u64;
        let (early, late) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.start.len()));
        self.start.extend(early);
        self.end.extend(late);
        let lost = self.end.drain(..self.end.len().saturating_sub(KEPT_BYTES));
        self.lost_lines += lost.filter(|&byte| byte == b'\n').count();
    }

    fn log(&self) -> Log {
        let (front, back) = self.end.as_slices();
        let text = String::from_utf8_lossy(&[&self.start, front, back].concat()).into_owned();
        Log { text, bytes: self.total_bytes, lost_lines: self.lost_lines }
    }
}

impl Stderr {
    pub fn collect(pipe: impl Read + Send + 'static) -> Self {
        let (done, closed) = mpsc::channel();
        let kept = Arc::new(Mutex::new(Kept::default()));
        let shared = Arc::clone(&kept);
        thread::spawn(move || {
            drain(pipe, |bytes| lock(&shared).add(bytes));
            done.send(())
        });
        Stderr { kept, closed }
    }

    /// Returns what was collected. Call it after the program has ended. It waits only briefly for
    /// the pipe to close, since a child process may still hold it open.
    pub fn log(&self) -> Log {
        let _ = self.closed.recv_timeout(4 * GRACE);
        lock(&self.kept).log()
    }
}

/// One of the two programs in an interactive run.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solver,
    Partner,
}

/// What the two sides of a dialogue have said.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<Record>>);

#[derive(Default)]
struct Record {
    kept: Kept,
    speaker: Option<Role>,
    is_inside_line: bool,
    turn_count: u32,
    bytes: [u64; 2],
    has_hung_up: [bool; 2],
    /// For each program, whether its last output is still waiting for the other program to read it.
    is_undelivered: [bool; 2],
}

impl Transcript {
    /// Passes the output of `side` to the other program, and records it. The other program's input
    /// is closed only when `ended` is dropped, or a while after the output has closed.
    pub fn relay(
        &self,
        side: Role,
        speaker: impl Read + Send + 'static,
        mut listener: impl Write + Send + 'static,
        ended: Receiver<()>,
    ) {
        let transcript = self.clone();
        thread::spawn(move || {
            drain(speaker, |bytes| {
                transcript.record(side, bytes);
                // A listener that has gone must not take the speaker with it.
                if listener.write_all(bytes).is_ok() {
                    lock(&transcript.0).is_undelivered[side as usize] = false;
                }
            });
            let _ = ended.recv_timeout(GRACE);
            lock(&transcript.0).has_hung_up[side as usize] = true;
        });
    }

    fn record(&self, side: Role, bytes: &[u8]) {
        let record = &mut *lock(&self.0);
        record.is_undelivered[side as usize] = true;
        record.bytes[side as usize] += bytes.len() as u64;
        if record.speaker.replace(side) != Some(side) {
            record.turn_count = record.turn_count.saturating_add(1);
            if std::mem::take(&mut record.is_inside_line) {
                record.kept.add(b"\n");
            }
        }
        let name = if side == Role::Solver { b"solver:     " } else { b"interactor: " };
        let mut lines = Vec::new();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !record.is_inside_line {
                lines.extend(name);
            }
            lines.extend(line);
            record.is_inside_line = !line.ends_with(b"\n");
        }
        record.kept.add(&lines);
    }

    /// Whether the input of the program that listens to `side` has been closed.
    pub fn has_hung_up(&self, side: Role) -> bool {
        lock(&self.0).has_hung_up[side as usize]
    }

    pub fn are_both_undelivered(&self) -> bool {
        lock(&self.0).is_undelivered == [true; 2]
    }

    pub fn bytes_from(&self, side: Role) -> u64 {
        lock(&self.0).bytes[side as usize]
    }

    /// How often the speaker has changed.
    pub fn turn_count(&self) -> u32 {
        lock(&self.0).turn_count
    }

    pub fn log(&self) -> Log {
        lock(&self.0).kept.log()
    }
}
