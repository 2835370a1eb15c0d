//! Larger than Life and HROT rules, whose cells count neighbours up to 500 cells away.
//!
//! Every such rule comes down to one sum and two lists of intervals:
//!
//! ```text
//! count = Σ weight(x, y) · state_weight(the cell at x, y)     over all offsets, the middle too
//! ```
//!
//! A dead cell is born if its count is among the births, and a live one stays if it is among the
//! survivals. An engine needs to know nothing else of notations or neighbourhoods.

mod editing;
mod notation;
mod shape;
mod spelling;
#[cfg(test)]
mod tests;
mod words;

use std::ops::RangeInclusive;

pub(crate) use self::shape::Shape;
use self::shape::{Kernel, Tiling};

/// The counts from one to another.
type Interval = RangeInclusive<i32>;

/// A rule such as Bosco's, `R5,C0,M1,S34..58,B34..45,NM`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RangeRule {
    range: u16,
    states: u16,
    notation: RangeNotation,
    kernel: Kernel,
    births: Vec<Interval>,
    survivals: Vec<Interval>,
}

/// How a rule is written. Kellie Evans' notation becomes the first, as in Golly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RangeNotation {
    /// One interval of births and one of survivals, and `M1` or `M0`.
    LargerThanLife { has_middle: bool },
    /// Any lists of births and survivals.
    Hrot,
}

impl RangeRule {
    pub const MAX_STATES: u16 = 256;

    pub fn range(&self) -> u16 {
        self.range
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// No counted cell lies farther than this along either axis. Weighted and custom
    /// neighbourhoods reach the edge of their square even if that is all zeros.
    #[inline]
    pub fn reach(&self) -> u32 {
        match self.kernel {
            Kernel::Named(Shape::Triangular) => 2 * u32::from(self.range),
            _ => self.range.into(),
        }
    }

    /// What the cell at an offset, with y downwards, adds to the count of an unflipped cell.
    #[inline]
    pub fn weight(&self, x: i32, y: i32) -> i32 {
        if x.unsigned_abs().max(y.unsigned_abs()) > self.reach() {
            return 0;
        }
        let range = i32::from(self.range);
        let weight = match &self.kernel {
            Kernel::Named(shape) => shape.weight(range, x, y),
            Kernel::Custom(stencil) | Kernel::Weighted(stencil, _) => {
                let index = (y + range) * (2 * range + 1) + x + range;
                stencil.weights[index as usize].into()
            }
        };
        if x == 0 && y == 0 {
            weight + self.added_middle()
        } else {
            weight
        }
    }

    /// Whether the cells that are [flipped](Self::is_flipped) count `weight(x, -y)`.
    pub fn is_triangular(&self) -> bool {
        match self.kernel.stencil() {
            Some(stencil) => stencil.tiling == Tiling::Triangles,
            None => self.kernel == Kernel::Named(Shape::Triangular),
        }
    }

    pub fn is_hexagonal(&self) -> bool {
        match self.kernel.stencil() {
            Some(stencil) => stencil.tiling == Tiling::Hexagons,
            None => matches!(
                self.kernel,
                Kernel::Named(Shape::Hexagonal | Shape::Asterisk | Shape::Tripod)
            ),
        }
    }

    /// Whether a cell of a triangular grid is upside down. On the open plane Golly decides by the
    /// cell's coordinates; on a bounded grid, by its column and row from the top left corner.
    pub fn is_flipped(x: i64, y: i64) -> bool {
        (x ^ y) & 1 == 1
    }

    /// What a state multiplies its weight by. A rule may give dead cells a weight too, and then
    /// those beyond the edge of a bounded plane have it as well.
    pub fn state_weight(&self, state: u8) -> u8 {
        match self.kernel.state_weights() {
            Some(weights) => weights.get(usize::from(state)).copied().unwrap_or(0),
            None => (state == 1).into(),
        }
    }

    /// Sorted, and with gaps between them.
    pub fn births(&self) -> &[RangeInclusive<i32>] {
        &self.births
    }

    /// Sorted, and with gaps between them.
    pub fn survivals(&self) -> &[RangeInclusive<i32>] {
        &self.survivals
    }

    /// What becomes of a cell. One that does not survive decays as in Generations.
    pub fn next(&self, state: u8, count: i32) -> u8 {
        match state {
            0 => contains(&self.births, count).into(),
            1 if contains(&self.survivals, count) => 1,
            _ if u16::from(state) + 1 < self.states => state + 1,
            _ => 0,
        }
    }

    /// Whether cells are born in empty space, whose count is 0 unless dead cells have a weight.
    pub fn has_b0(&self) -> bool {
        contains(&self.births, self.count_amid(0))
    }

    /// Whether a live cell among live cells stays alive.
    pub fn survives_when_full(&self) -> bool {
        contains(&self.survivals, self.count_amid(1))
    }

    /// The rules for stepping from an even and from an odd generation that keep empty space empty.
    /// Under `B0` they give this rule's cells, inverted whenever all of empty space would be alive,
    /// which is from the start if the rule [survives when full](Self::survives_when_full).
    /// With `B0` and more than two states there are no such rules.
    ///
    /// Both have this rule's weights. They are for engines: their counts may be negative, which no
    /// notation can write.
    pub fn without_b0(&self) -> Option<[Self; 2]> {
        if !self.has_b0() {
            return Some([self.clone(), self.clone()]);
        }
        if self.states > 2 {
            return None;
        }
        let with = |births, survivals| Self {
            births,
            survivals,
            ..self.clone()
        };
        let no_births = self.complement(&self.births);
        let deaths = self.complement(&self.survivals);
        Some(if self.survives_when_full() {
            let rule = with(self.inverted(&deaths), self.inverted(&no_births));
            [rule.clone(), rule]
        } else {
            [
                with(no_births, deaths),
                with(self.inverted(&self.survivals), self.inverted(&self.births)),
            ]
        })
    }

    /// The highest count that the rule may name. As in Golly, `M1` raises it by one even where the
    /// weights ignore it.
    pub fn most_count(&self) -> i32 {
        let (_, positive) = self.weight_sums();
        positive * self.most_state_weight() + i32::from(self.has_middle())
    }

    fn least_count(&self) -> i32 {
        let (negative, _) = self.weight_sums();
        negative * self.most_state_weight()
    }

    /// Whether the rule says `M1`.
    fn has_middle(&self) -> bool {
        self.notation == RangeNotation::LargerThanLife { has_middle: true }
    }

    /// What `M1` adds to the weight of the middle. `NW` has its own, and Golly leaves that alone.
    #[inline]
    fn added_middle(&self) -> i32 {
        match self.kernel {
            Kernel::Weighted(..) => 0,
            _ => self.has_middle().into(),
        }
    }

    /// The sums of the negative and of the positive weights, without what `M1` adds.
    fn weight_sums(&self) -> (i32, i32) {
        match &self.kernel {
            Kernel::Named(shape) => (0, shape.size(self.range.into())),
            Kernel::Custom(stencil) | Kernel::Weighted(stencil, _) => {
                (stencil.negative_sum, stencil.positive_sum)
            }
        }
    }

    /// At most 15, so that 1001² cells of weight 127 still add up to less than 2³¹.
    fn most_state_weight(&self) -> i32 {
        let weights = self.kernel.state_weights().unwrap_or(&[1]);
        weights.iter().copied().max().unwrap_or(0).into()
    }

    /// The count where all cells have one state.
    fn count_amid(&self, state: u8) -> i32 {
        let (negative, positive) = self.weight_sums();
        (negative + positive + self.added_middle()) * i32::from(self.state_weight(state))
    }

    /// All other counts.
    fn complement(&self, intervals: &[Interval]) -> Vec<Interval> {
        let mut gaps = Vec::new();
        let mut start = self.least_count();
        for interval in intervals {
            gaps.push(start..=interval.start() - 1);
            start = interval.end() + 1;
        }
        gaps.push(start..=self.most_count());
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    /// What counts turn into when live and dead cells change places: `empty + full - count`.
    fn inverted(&self, intervals: &[Interval]) -> Vec<Interval> {
        let sum = i64::from(self.count_amid(0)) + i64::from(self.count_amid(1));
        let invert =
            |count: i32| (sum - i64::from(count)).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let inverted = intervals
            .iter()
            .map(|interval| invert(*interval.end())..=invert(*interval.start()));
        normalised(inverted, self.least_count()..=self.most_count())
    }

    /// The rule in HROT notation, which has no `M1`, so that live cells may count one less.
    fn to_hrot(&self) -> Self {
        let mut rule = self.clone();
        rule.notation = RangeNotation::Hrot;
        let middle = self.added_middle();
        let survivals = self
            .survivals
            .iter()
            .map(|interval| interval.start() - middle..=interval.end() - middle);
        rule.survivals = normalised(survivals, 0..=rule.most_count());
        rule.births = normalised(self.births.iter().cloned(), 0..=rule.most_count());
        rule
    }
}

fn contains(intervals: &[Interval], count: i32) -> bool {
    let index = intervals.partition_point(|interval| *interval.end() < count);
    intervals
        .get(index)
        .is_some_and(|interval| *interval.start() <= count)
}

/// The counts that are within the limits, as the fewest intervals, sorted.
fn normalised(intervals: impl IntoIterator<Item = Interval>, limits: Interval) -> Vec<Interval> {
    let mut bounds: Vec<(i32, i32)> = intervals
        .into_iter()
        .map(Interval::into_inner)
        .map(|(start, end)| (start.max(*limits.start()), end.min(*limits.end())))
        .filter(|(start, end)| start <= end)
        .collect();
    bounds.sort_unstable();
    let mut merged: Vec<Interval> = Vec::new();
    for (start, end) in bounds {
        match merged.last_mut() {
            Some(last) if start <= last.end() + 1 => *last = *last.start()..=end.max(*last.end()),
            _ => merged.push(start..=end),
        }
    }
    merged
}
