//! Rules: which neighbour counts give birth, and which let a cell survive.

mod fate;
mod notation;
mod presets;

pub(crate) use fate::Fate;
pub(crate) use notation::RuleAndSurface;
pub use notation::RuleError;
pub(crate) use presets::PRESETS;

/// A Life-like rule. The default is Conway's, `B3/S23`. `B0` is taken literally: a dead cell with
/// no live neighbours is born.
///
/// ```
/// let rule: torus_life::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), torus_life::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n: a dead cell with n live neighbours is born.
    birth: u16,
    /// Bit n: a live cell with n live neighbours survives.
    survival: u16,
}

/// A rule as both engines evaluate it: by the number of live cells in the whole 3×3 block, 0 to 9,
/// which takes fewer adders than leaving out the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockTable {
    /// Bit n: a dead cell in a block of n is alive next.
    pub if_dead: u16,
    /// Bit n: a live cell in a block of n, itself included, is alive next.
    pub if_alive: u16,
}

impl Rule {
    pub(crate) const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell with this many live neighbours is alive in the next generation.
    pub(crate) fn next_state(&self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    pub(crate) fn block_table(&self) -> BlockTable {
        BlockTable { if_dead: self.birth, if_alive: self.survival << 1 }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}
