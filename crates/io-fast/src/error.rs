//! What went wrong, in one line.

use std::{collections::TryReserveError, fmt, io};

/// The result of reading a value, or of a whole solver.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Refused input, or a failure to read it. It displays as one line that names the cause.
#[derive(Debug)]
pub struct Error(pub(super) Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    #[cfg(feature = "help")]
    Ended {
        name: String,
    },
    #[cfg(feature = "help")]
    Token {
        name: String,
        is_listed: bool,
        complaint: String,
    },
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

    /// The short message that stands in for all those of the feature `help`.
    #[cfg(not(feature = "help"))]
    #[cold]
    pub(super) fn bad(name: &str) -> Self {
        Error::invalid(format!("bad or missing {name}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            #[cfg(feature = "help")]
            Cause::Ended { name } => write!(f, "too few values: the input ends before the {name}"),
            #[cfg(feature = "help")]
            Cause::Token { name, complaint, .. } => write!(f, "{name} must be {complaint}"),
            Cause::Invalid(reason) => f.write_str(reason),
            Cause::Io(error) => f.write_str(&format!("input or output failed: {error}")),
        }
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
