//! Naming what a pattern is, and what it leaves, on an open plane.

mod apgcode;
mod ash;
mod cells;
mod census;
mod groups;
mod names;
mod object;
mod plane;
mod split;
#[cfg(test)]
mod tests;

pub(crate) use self::apgcode::picture_of;
pub(crate) use self::ash::{Destiny, End, Limits};
pub(crate) use self::cells::Cells;
pub(crate) use self::census::{Analyst, Census};
pub(crate) use self::names::name_of;
pub(crate) use self::object::{Identity, Object};
use crate::field::Chance;
use crate::rule::{Block, Rule};

/// Why a pattern cannot be analysed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error("objects are only told apart under rules with two states, and {0} has more")]
    States(Rule),
    #[error("under {0} empty space comes alive, so there are no separate objects")]
    Background(Rule),
    #[error("there are more than {} live cells to analyse", crate::text::grouped(Cells::MOST))]
    TooMany,
}

fn check(rule: &Rule) -> Result<(), AnalysisError> {
    match rule {
        _ if rule.states() > 2 => Err(AnalysisError::States(rule.clone())),
        _ if rule.chance(Block::EMPTY) != Chance::NEVER => Err(AnalysisError::Background(rule.clone())),
        _ => Ok(()),
    }
}
