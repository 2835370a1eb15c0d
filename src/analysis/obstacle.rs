//! The rules under which there are no objects to find.

use std::fmt;

use crate::rule::{BlockRule, Rule};

/// Why nothing settles on an open plane under some rule. It prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The rule has `B0`.
    Background,
    /// The rule has probabilities.
    Chance,
    /// The rule is a table, or has a long range.
    Kind,
}

impl Obstacle {
    pub fn of(rule: &Rule) -> Option<Self> {
        Self::check(rule).err()
    }

    /// The rule as the analysis runs it.
    pub fn check(rule: &Rule) -> Result<&BlockRule, Self> {
        match rule.block() {
            None => Err(Self::Kind),
            Some(rule) if rule.has_b0() => Err(Self::Background),
            Some(rule) if rule.has_chance() => Err(Self::Chance),
            Some(rule) => Ok(rule),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Background => {
                "under a rule with B0 empty space comes alive, so there are no separate objects"
            }
            Self::Kind => {
                "objects are named only under Life and its near kin, not under marks, tables or \
                 long ranges"
            }
            Self::Chance => "under a rule with probabilities nothing is sure to repeat",
        })
    }
}
