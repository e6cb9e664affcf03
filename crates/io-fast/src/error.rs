//! What went wrong, in one line.

use std::collections::TryReserveError;
use std::{fmt, io};

const SHOWN_BYTES: usize = 42;

/// The result of reading a value, or of a whole solver.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Refused input, or a failure to read it. It displays as one line that names the cause.
#[derive(Debug)]
pub struct Error(Box<Cause>);

#[derive(Debug)]
enum Cause {
    Ended { name: String },
    Token { name: String, is_listed: bool, complaint: String },
    Invalid(String),
    Io(io::Error),
}

impl Error {
    /// Refuses the input for a reason of the solver's own.
    ///
    /// ```
    /// let error = io_fast::Error::invalid("the graph must be connected");
    /// assert_eq!(error.to_string(), "the graph must be connected");
    /// assert!(error.is_bad_input());
    /// ```
    pub fn invalid(reason: impl fmt::Display) -> Self {
        Error(Box::new(Cause::Invalid(reason.to_string())))
    }

    /// Whether the input's content is at fault, rather than the system.
    pub fn is_bad_input(&self) -> bool {
        !matches!(*self.0, Cause::Io(_))
    }

    pub(crate) fn ended(name: &str, tokens_taken: u64) -> Self {
        match tokens_taken {
            0 => Error::invalid(format!("the input is empty: it must start with the {name}")),
            _ => Error(Box::new(Cause::Ended { name: name.into() })),
        }
    }

    pub(crate) fn token(name: &str, wanted: &str, ordinal: u64, token: &[u8]) -> Self {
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match &*self.0 {
            Cause::Ended { name } => format!("too few values: the input ends before the {name}"),
            Cause::Token { name, complaint, .. } => format!("{name} must be {complaint}"),
            Cause::Invalid(reason) => reason.clone(),
            Cause::Io(error) => format!("input or output failed: {error}"),
        })
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error(Box::new(Cause::Io(error)))
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        io::Error::from(io::ErrorKind::OutOfMemory).into()
    }
}
