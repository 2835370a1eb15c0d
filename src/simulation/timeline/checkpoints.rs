//! Copies of the cells that shorten replay. Losing one loses nothing but time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::Moment;
use crate::field::Field;

/// This many of the newest are spared, since the user is probably near them.
const SPARED: usize = 16;
/// What the maps and the allocator take for each, roughly.
const OVERHEAD: usize = 256;

#[derive(Default)]
pub(super) struct Checkpoints {
    cells: BTreeMap<Moment, Arc<Field>>,
    newest: VecDeque<Moment>,
    /// The rest, in the order in which they go: by the trailing zeros of their generation. Odd
    /// multiples of the spacing go first, so that those left are always evenly spread.
    ranked: BTreeSet<(u32, Moment)>,
    bytes: usize,
}

impl Checkpoints {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn cost(cells_bytes: usize) -> usize {
        cells_bytes + OVERHEAD
    }

    pub fn contains(&self, moment: Moment) -> bool {
        self.cells.contains_key(&moment)
    }

    /// The last checkpoint at or before `moment` in its segment.
    pub fn nearest(&self, moment: Moment) -> Option<(Moment, Arc<Field>)> {
        self.cells.range(moment.at(0)..=moment).next_back().map(|(&moment, cells)| (moment, cells.clone()))
    }

    /// There must be none at `moment` yet.
    pub fn insert(&mut self, moment: Moment, cells: Field) {
        self.bytes += Self::cost(cells.bytes());
        self.cells.insert(moment, Arc::new(cells));
        self.newest.push_back(moment);
    }

    pub fn thin_to(&mut self, room: usize) {
        while self.newest.len() > SPARED || self.bytes > room {
            // When few fit, at most a quarter of them are spared.
            let spared = SPARED.min(self.cells.len() / 4);
            let excess = self.newest.len().saturating_sub(spared);
            self.ranked.extend(self.newest.drain(..excess).map(|moment| (moment.generation.trailing_zeros(), moment)));
            if self.bytes > room
                && let Some((_, moment)) = self.ranked.pop_first()
                && let Some(cells) = self.cells.remove(&moment)
            {
                self.bytes -= Self::cost(cells.bytes());
            }
        }
    }

    pub fn retain(&mut self, keep: impl Fn(Moment) -> bool) {
        self.cells.retain(|&moment, _| keep(moment));
        self.newest.retain(|&moment| keep(moment));
        self.ranked.retain(|&(_, moment)| keep(moment));
        self.bytes = self.cells.values().map(|cells| Self::cost(cells.bytes())).sum();
    }
}
