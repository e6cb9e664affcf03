//! What a search has shown, and what it has not.

use super::hunt::{Hunt, Tried};
use super::sizes::LARGEST;
use anyhow::{Result, bail};
use judge::terminal::{mebibytes, milliseconds, paint};

/// A search that varies the size, and finds no failure, must have had this many different inputs.
const FEWEST_INPUTS: u64 = 10;

/// Fails if a search that found no failure has tried too little to mean anything.
pub fn ensure_enough_inputs(hunt: &Hunt, fixed_size: Option<usize>) -> Result<()> {
    let (count, generator) = (hunt.tried.count(), &hunt.maker.generator);
    let is_too_few = fixed_size.is_none() && count < FEWEST_INPUTS;
    match &hunt.tried.unanswered {
        Some(reason) if count == 0 => bail!("no input was answered: {reason}"),
        Some(reason) if is_too_few => {
            bail!("only {} from {generator} got an answer: {reason}", inputs(count))
        }
        None if is_too_few => bail!(
            "{generator} printed only {}: let it depend on its two arguments, a seed and a size",
            inputs(count)
        ),
        _ => Ok(()),
    }
}

/// The figures, the notes and the result of a search.
pub fn lines(hunt: &Hunt, has_passed: bool, fixed_size: Option<usize>) -> Vec<String> {
    let Tried { checked, unchecked, largest_size, slowest: (time, size), .. } = hunt.tried;
    let (time, memory) = (milliseconds(time), mebibytes(hunt.tried.peak_bytes));
    let mut lines = vec![format!("slowest: {time}, at size {size}; peak memory: {memory}")];
    lines.extend(hunt.tried.notes.1.iter().cloned());
    lines.extend(hunt.tried.unanswered.iter().map(|reason| format!("note: {reason}")));

    let (name, generator, seed) = (&hunt.solver.name, &hunt.maker.generator, hunt.seed);
    let origin = format!("from {generator}, up to size {largest_size}, with seed {seed}");
    let judge = match &hunt.maker.reference {
        Some(reference) if hunt.tried.had_answers => reference.to_string(),
        _ if hunt.maker.rules.is_interactive() => "its interactor".into(),
        _ => "its checker alone".into(),
    };
    if checked > 0 && has_passed {
        lines.push(paint(
            &format!("{name} agreed with {judge} on {} {origin}", inputs(checked)),
            true,
        ));
    } else if checked > 0 {
        lines.push(format!("{name} was tried against {judge} on {} {origin}", inputs(checked)));
    }
    if unchecked > 0 {
        lines.push(format!(
            "{name} was only run for RE, TLE and MLE on {} {origin}.",
            inputs(unchecked)
        ));
        lines.push(match hunt.maker.reference {
            Some(_) => "Those answers were not checked, since the reference gave none.".into(),
            None => "There is no reference, so no answer was checked: \
                     write brute.py beside its Cargo.toml."
                .into(),
        });
    }
    if has_passed && fixed_size.is_none() && hunt.tried.unanswered.is_some() {
        lines.push(format!(
            "An overflow may show only on larger inputs. To run those without answers: \
             just stress {name} --size {LARGEST}"
        ));
    }
    lines
}

fn inputs(count: u64) -> String {
    if count == 1 { "1 input".into() } else { format!("{count} different inputs") }
}
