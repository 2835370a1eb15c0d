//! What can go wrong on the plane.

use super::node::{DEEPEST_LEVEL, LONGEST_RUN};
use crate::cancel::Cancelled;
use crate::field::Tube;
use crate::text::grouped;

/// A flood fill reaches this far from its seed.
pub(super) const FLOOD_REACH: i64 = 2_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlaneError {
    #[error("the pattern does not fit in {} MiB of memory", grouped(budget.div_ceil(1 << 20) as u64))]
    OutOfMemory {
        /// In bytes.
        budget: usize,
    },
    #[error("the plane ends 2^{} cells from the origin", DEEPEST_LEVEL - 1)]
    TooFar,
    #[error("that is too far: one run must be shorter than 2^{LONGEST_RUN} generations")]
    TooLong,
    #[error("the pattern is too large to be written out cell by cell")]
    TooLargeToExpand,
    #[error(
        "a selection of more than 16,384 × 16,384 cells, or than fits in memory, cannot be filled \
         at random"
    )]
    SoupTooLarge,
    #[error("the area is not enclosed within {} cells, so it was not filled", grouped(FLOOD_REACH as u64))]
    FloodEscapes,
    #[error("under this rule, or in a tube, the cells must lie within 2^59 of each other")]
    TooWideToStep,
    #[error("a rule with chance needs a bounded field")]
    RuleHasChance,
    #[error("a Generations rule with B0 needs a bounded field")]
    GenerationsWithB0,
    #[error("a table under which empty space comes alive needs a bounded field")]
    TableWithB0,
    #[error("the cells do not fit between the edges of an {0}")]
    BeyondTube(Tube),
    #[error("the pattern has cells in state {state}, but its rule has only {states} states")]
    StateNotInRule { state: u8, states: u16 },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// No node was made: the budget is spent, or work was called off while a table grew. It has no
/// content, so that a result with a node fits in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NoNode;
