//! A rule as bitwise logic. `shaders/rule.wgsl` is its twin.

use super::vector::Vector;
use crate::rule::BlockTable;

/// The live cells in each 3×3 block, as `ones + 2 × (carry + twos) + 4 × fours`.
#[derive(Clone, Copy)]
pub(super) struct Block<V> {
    pub ones: V,
    pub carry: V,
    pub twos: V,
    pub fours: V,
}

pub(super) trait Logic<V>: Sync {
    /// The next state of the cell in the middle of each block.
    fn next(&self, alive: V, block: Block<V>) -> V;
}

/// `B3/S23`: a block of 3, or a block of 4 round a live cell.
pub(super) struct Conway;

impl<V: Vector> Logic<V> for Conway {
    #[inline(always)]
    fn next(&self, alive: V, Block { ones, carry, twos, fours }: Block<V>) -> V {
        // With pairs = carry + twos + 2 × fours, a block of 3 is one pair and an odd cell, and a
        // block of 4 is two pairs and none.
        let one_or_two_pairs = fours.xor(carry.or(twos));
        let parities_differ = ones.xor3(carry, twos);
        ones.or(alive).and_not(parities_differ).and(one_or_two_pairs)
    }
}

/// Any Life-like rule: a tree of selections over its table.
pub(super) struct AnyRule<V> {
    /// For each block count, all ones or all zeros.
    if_dead: [V; 10],
    if_alive: [V; 10],
}

impl<V: Vector> AnyRule<V> {
    pub fn new(table: BlockTable) -> Self {
        let masks = |bits: u16| std::array::from_fn(|count| V::mask(|_| bits >> count & 1 == 1));
        Self { if_dead: masks(table.if_dead), if_alive: masks(table.if_alive) }
    }

    #[inline(always)]
    fn with_pairs(&self, pairs: usize, alive: V, ones: V) -> V {
        let (even, odd) = (2 * pairs, 2 * pairs + 1);
        // A block of 0 has a dead middle, and a block of 9 a live one.
        let if_even = if even == 0 { self.if_dead[0] } else { alive.select(self.if_alive[even], self.if_dead[even]) };
        let if_odd = if odd == 9 { self.if_alive[9] } else { alive.select(self.if_alive[odd], self.if_dead[odd]) };
        ones.select(if_odd, if_even)
    }
}

impl<V: Vector> Logic<V> for AnyRule<V> {
    #[inline(always)]
    fn next(&self, alive: V, Block { ones, carry, twos, fours }: Block<V>) -> V {
        let two_pairs = self.with_pairs(2, alive, ones);
        // What follows if `carry + twos` is 0, 1 or 2.
        let neither = fours.select(two_pairs, self.with_pairs(0, alive, ones));
        let either = fours.select(self.with_pairs(3, alive, ones), self.with_pairs(1, alive, ones));
        let both = fours.select(self.with_pairs(4, alive, ones), two_pairs);
        carry.xor(twos).select(either, carry.select(both, neither))
    }
}
