//! The threads that keep a program's pipes moving.

use crate::excerpt::one_line;
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

const STDERR_KEPT: usize = 1 << 20;
/// Of that, this much is its start, where a checker may give its verdict.
const STDERR_START: usize = 1 << 8;
const TURNS_KEPT: usize = 10;
const TURN_BYTES_KEPT: usize = 1 << 12;
/// How long a closed pipe and the end of its process may lie apart.
const GRACE: Duration = Duration::from_millis(500);

/// Hands `take` all that comes from `pipe`, as it comes.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8])) {
    let mut buffer = [0; 1 << 14];
    while let Ok(len @ 1..) = pipe.read(&mut buffer) {
        take(&buffer[..len]);
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// The start and the end of a program's stderr. A flood there is no failure, and takes no disk space.
pub struct Stderr {
    kept: Arc<Mutex<Kept>>,
    closed: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    bytes: VecDeque<u8>,
    total_bytes: u64,
}

impl Stderr {
    pub fn collect(pipe: impl Read + Send + 'static) -> Self {
        let (done, closed) = mpsc::channel();
        let kept = Arc::new(Mutex::new(Kept::default()));
        let shared = Arc::clone(&kept);
        thread::spawn(move || {
            drain(pipe, |bytes| {
                let mut kept = lock(&shared);
                kept.total_bytes += bytes.len() as u64;
                kept.bytes.extend(bytes);
                let excess = kept.bytes.len().saturating_sub(STDERR_KEPT);
                if excess > 0 {
                    kept.bytes.drain(STDERR_START..STDERR_START + excess);
                }
            });
            done.send(())
        });
        Stderr { kept, closed }
    }

    /// Call it once the program has ended. A child that escaped may hold the pipe open.
    pub fn text_and_size(&self) -> (String, u64) {
        let _ = self.closed.recv_timeout(4 * GRACE);
        let mut kept = lock(&self.kept);
        (String::from_utf8_lossy(kept.bytes.make_contiguous()).into_owned(), kept.total_bytes)
    }
}

/// A side of a dialogue.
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
    turns: VecDeque<(Role, Vec<u8>)>,
    turn_count: u32,
    bytes: [u64; 2],
    has_hung_up: [bool; 2],
    /// Whether the last that each side said has not got through to its listener.
    is_undelivered: [bool; 2],
}

impl Transcript {
    /// Passes what `side` says to its listener, and records it. The listener's input is
    /// closed only once `ended` hangs up, or a while after the speaker has fallen silent.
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
        if record.turns.back().is_none_or(|turn| turn.0 != side) {
            record.turn_count = record.turn_count.saturating_add(1);
            record.turns.drain(..record.turns.len().saturating_sub(TURNS_KEPT));
            record.turns.push_back((side, Vec::new()));
        }
        if let Some((_, text)) = record.turns.back_mut() {
            text.extend(bytes);
            text.drain(..text.len().saturating_sub(TURN_BYTES_KEPT));
        }
    }

    /// Whether the listener of `side` has been given the end of its input.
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

    pub fn last_lines(&self) -> String {
        let mut lines = Vec::new();
        for (side, text) in &lock(&self.0).turns {
            let speaker = if *side == Role::Solver { "solver:" } else { "interactor:" };
            let said = text.split_inclusive(|&byte| byte == b'\n');
            lines.extend(said.map(|line| format!("{speaker:11} {}", one_line(line))));
        }
        match lines.len() {
            0 => "(neither side said anything)".into(),
            len => lines[len.saturating_sub(TURNS_KEPT)..].join("\n"),
        }
    }
}
