//! Trying rules out on a small field.

mod audition;
mod surprise;
mod trial;

pub(crate) use self::surprise::surprise;
pub(crate) use self::trial::{graded_trial, trial};
