//! Talks to the solver. It is called as `interactor INPUT RESULT ANSWER`.

use io_fast::*;
use std::{fmt::Display, fs::File, io, process::exit};

/// `case` holds what the solver may not see. Call `reject` for a fault of the solver's.
/// An `Err` is a fault of the case or of this interactor.
fn interact(case: &mut Scanner, solver: &mut Scanner, replies: &mut Writer) -> Result<()> {
    scan!(case, n: u64, secret: u64);
    replies.line(n);
    for _ in 0..=64 {
        replies.flush()?;
        match solver.read("query").unwrap_or_else(|error| reject(error)) {
            ('?', guess) => replies.line(if secret > guess { "higher" } else { "no" }),
            ('!', guess) if guess == secret => return Ok(()),
            (kind, guess) => reject(format!("`{kind} {guess}` is wrong: the secret is {secret}")),
        }
    }
    reject("too many queries")
}

fn reject(reason: impl Display) -> ! {
    eprintln!("{reason}");
    exit(1)
}

fn run_dialogue() -> Result<()> {
    let mut case = Scanner::new(File::open(std::env::args_os().nth(1).unwrap_or_default())?);
    let mut solver = Scanner::new(io::stdin());
    interact(&mut case, &mut solver, &mut Writer::new(io::stdout()))?;
    if solver.has_more()? {
        reject("the solver goes on after its answer");
    }
    Ok(())
}

fn main() {
    if let Err(error) = run_dialogue() {
        eprintln!("{error}");
        exit(3);
    }
}
