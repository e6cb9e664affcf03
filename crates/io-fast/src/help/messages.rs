//! The long error messages, which name the value, what was expected and what was found.
//!
//! Users' snapshots hold these messages, so their wording must not change.

use crate::error::Cause;
use crate::readable::{parse, Parse, LONGEST_NUMBER};
use crate::{Error, Scanner};
use std::ops::{Bound, Range, RangeBounds};

const SHOWN_BYTES: usize = 42;

impl Scanner<'_> {
    /// Counts `tokens` more as read.
    #[inline(always)]
    pub(crate) fn count(&mut self, tokens: usize) {
        self.taken += tokens as u64;
    }

    /// The error for an input that ends before the value `name`.
    #[cold]
    pub(crate) fn missing(&self, name: &str) -> Error {
        Error::ended(name, self.taken)
    }

    /// The error for the last `token`, which is not UTF-8.
    #[cold]
    pub(crate) fn not_text(&self, name: &str, token: Range<usize>) -> Error {
        Error::token(name, "UTF-8 text", self.taken, &self.text[token])
    }

    /// The error for the last `token`, which is not a number in `range`.
    #[cold]
    pub(crate) fn not_in_range<T: Parse>(
        &self,
        name: &str,
        token: Range<usize>,
        range: &impl RangeBounds<T>,
    ) -> Error {
        let token = &self.text[token];
        Error::token(name, &requirement(token, range), self.taken, token)
    }
}

impl Error {
    fn ended(name: &str, tokens_taken: u64) -> Self {
        match tokens_taken {
            0 => Error::invalid(format!("the input is empty: it must start with the {name}")),
            _ => Error(Box::new(Cause::Ended { name: name.into() })),
        }
    }

    fn token(name: &str, wanted: &str, ordinal: u64, token: &[u8]) -> Self {
        if ordinal == 1 && matches!(token, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Error::invalid("the input is UTF-16: save it as UTF-8");
        }
        let text = String::from_utf8_lossy(token);
        let hint = if text.contains(|c| ",;()[]{}\u{ff0c}".contains(c)) {
            " (numbers are separated by spaces, with no commas or brackets)"
        } else if token.contains(&0) && token.iter().any(u8::is_ascii_digit) {
            " (if the input is UTF-16, save it as UTF-8)"
        } else {
            ""
        };
        let head = &token[..token.len().min(SHOWN_BYTES)];
        let shown = match std::str::from_utf8(head) {
            Ok(head) => format!("{head:?}"),
            Err(_) => format!("\"{}\"", head.escape_ascii()),
        };
        let more = if token.len() > SHOWN_BYTES { "..." } else { "" };
        let complaint =
            format!("{wanted}, but token {ordinal} of the input is {shown}{more}{hint}");
        Error(Box::new(Cause::Token { name: name.into(), is_listed: false, complaint }))
    }

    /// Adds that the value was at `index` in a list of `count`.
    #[cold]
    pub(crate) fn in_list(mut self, index: usize, count: usize) -> Self {
        match &mut *self.0 {
            Cause::Ended { name } => {
                let were = if count == 1 { format!("{name} was") } else { plural(name) + " were" };
                let reason = format!("{count} {were} declared and {index} given");
                return Error::invalid(format!("too few values: {reason}"));
            }
            Cause::Token { name, is_listed, .. } => {
                let outer = if std::mem::replace(is_listed, true) { " in list" } else { "" };
                *name = format!("{name}{outer} {} of {count}", index + 1);
            }
            _ => {}
        }
        self
    }
}

/// The plural of `name`. For an ending whose plural may be irregular, it is "values of NAME".
fn plural(name: &str) -> String {
    match name.as_bytes() {
        [.., b'a' | b'e' | b'o' | b'u', b'y'] => format!("{name}s"),
        [.., b'a'..=b'z', b'y'] => format!("{}ies", &name[..name.len() - 1]),
        [.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h'] => format!("values of {name}"),
        [.., b'a'..=b'z' | b'A'..=b'Z', b'a'..=b'z' | b'A'..=b'Z'] => format!("{name}s"),
        _ => format!("values of {name}"),
    }
}

/// What a refused `token` should have been. A message puts this after "must be".
fn requirement<T: Parse>(token: &[u8], range: &impl RangeBounds<T>) -> String {
    if token.len() > LONGEST_NUMBER {
        return "a number, and not too long (4 KiB at most)".into();
    }
    let is_whole = parse::<T>(b"0.5").is_none();
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if is_whole && (digits.is_empty() || !digits.iter().all(u8::is_ascii_digit)) {
        return "a whole number".into();
    }
    if !is_whole && parse::<T>(token).is_none() {
        return "a finite number".into();
    }
    if parse::<T>(token).is_none() && digits.iter().all(|&digit| digit == b'0') {
        return "written without a minus sign".into();
    }
    let bound = |bound, default: T, open| match bound {
        Bound::Included(value) => format!("{value:?}"),
        Bound::Excluded(value) => format!("{open} {value:?}"),
        Bound::Unbounded => format!("{default:?}"),
    };
    let low = bound(range.start_bound(), T::MIN, "above");
    let high = bound(range.end_bound(), T::MAX, "below");
    let positive = if low == "1" { "positive, " } else { "" };
    format!("{positive}from {low} to {high}")
}
