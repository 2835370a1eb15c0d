//! Why a pattern cannot be used.

use std::{fmt, io};

use crate::field::{Size, SizeError};
use crate::plane::PlaneError;
use crate::rule::{RuleError, StateNotInRule};
use crate::text::{grouped, printable};

/// Why some bytes give no pattern, or a pattern no field.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be had.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// A line is wrong, or could mean two things.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// The content is none of the known formats.
    #[error(
        "no pattern was found; one is RLE, a picture, macrocell, an apgcode or an older format, \
         and its text is UTF-8"
    )]
    NoPattern,
    /// There are more bytes than the limit, which is given in MiB.
    #[error("it holds more than {} MiB, which is the most that is read", grouped(*.0))]
    TooLong(u64),
    /// The cells are spread more widely than any field.
    #[error("the pattern's {0}")]
    TooWide(#[from] SizeError),
    /// The cells, of the first size, do not fit on the field that was asked for.
    #[error("the pattern is {0} cells, and does not fit on a field of {1}")]
    DoesNotFit(Size, Size),
    /// The system refused the memory for cells of this size.
    #[error("there is not enough memory for {0} cells")]
    OutOfMemory(Size),
    /// The rule was not found or is faulty, or the surface is none that is known.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// A macrocell file has cells beyond the coordinates of any field.
    #[error("the pattern reaches too far for a field, whose coordinates are within ±2⁶⁰")]
    TooFarOut,
    /// The pattern's tree needs more memory than is allowed, which is given in MiB.
    #[error("the pattern does not fit in {} MiB of memory", grouped(*.0))]
    OverBudget(u64),
    /// A zip file is damaged, or beyond a limit.
    #[error("the zip cannot be read: {0}")]
    Zip(String),
    /// A file within a zip is at fault.
    #[error("{}: {cause}", printable(name))]
    #[non_exhaustive]
    InZip {
        /// Its path within the zip.
        name: String,
        /// What is wrong with it.
        cause: Box<ReadError>,
    },
    /// A picture is damaged, or too large.
    #[error("the picture cannot be read: {0}")]
    Picture(String),
}

impl From<PlaneError> for ReadError {
    fn from(error: PlaneError) -> Self {
        match error {
            PlaneError::OutOfMemory { budget } => Self::OverBudget(budget.div_ceil(1 << 20) as u64),
            _ => Self::Io(error.into()),
        }
    }
}

impl From<StateNotInRule> for ReadError {
    fn from(error: StateNotInRule) -> Self {
        let reason = format!(
            "the pattern has cells in state {}, and the rule's last is {}",
            error.state,
            error.rule.states() - 1
        );
        Self::Rule(RuleError::because(&error.rule.to_string(), reason))
    }
}

impl From<PlaneError> for io::Error {
    fn from(error: PlaneError) -> Self {
        Self::other(error)
    }
}

/// Why a text gives no cells for a field.
#[derive(Debug)]
pub(crate) enum FieldRefusal {
    /// It would give none for the plane either.
    Unreadable(ReadError),
    /// Its extent, its position or its generation is beyond any field's.
    NeedsPlane(ReadError),
}

impl From<ReadError> for FieldRefusal {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl From<FieldRefusal> for ReadError {
    fn from(refusal: FieldRefusal) -> Self {
        match refusal {
            FieldRefusal::Unreadable(error) | FieldRefusal::NeedsPlane(error) => error,
        }
    }
}

impl ReadError {
    pub(super) fn at(line: usize, reason: impl Into<String>) -> Self {
        Self::Line {
            line,
            reason: reason.into(),
        }
    }

    /// The same error, about a named file.
    pub(crate) fn in_file(self, name: impl fmt::Display) -> OpenError {
        OpenError {
            name: name.to_string(),
            cause: self,
        }
    }
}

/// A [`ReadError`] with the name of the file.
#[derive(Debug, thiserror::Error)]
pub(crate) struct OpenError {
    pub name: String,
    pub cause: ReadError,
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            ReadError::Line { .. } => write!(f, "{}, {}", self.name, self.cause),
            _ => write!(f, "{}: {}", self.name, self.cause),
        }
    }
}

/// The start of a line, for a message.
pub(super) fn quoted(line: &str) -> String {
    const MAX_CHARACTERS: usize = 30;
    match line.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("'{}…'", printable(&line[..end])),
        None => format!("'{}'", printable(line)),
    }
}
