//! The search for interesting random populations.
//!
//! Soup number k is a function of the recipe and k alone, and results merge without regard to
//! order. So threads, pauses and separate machines make no difference to what is found.

mod advice;
mod error;
mod file;
mod find;
mod gallery;
mod query;
mod ranges;
mod recipe;
mod results;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use self::error::FinderError;
pub(crate) use self::find::{Find, Ranking};
pub(crate) use self::gallery::Exhibit;
pub(crate) use self::query::{Entry, Filter, Query};
pub(crate) use self::recipe::{Recipe, Symmetry};
pub(crate) use self::results::Results;
pub(crate) use self::search::Search;
