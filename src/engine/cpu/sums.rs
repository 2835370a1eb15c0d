//! The counts and the fingerprint of a generation, taken from each column while it is in the cache.

use super::vector::Vector;
use crate::field::mix;

/// Totals over some columns of a new generation.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub population: u64,
    pub births: u64,
    pub fingerprint: u64,
}

impl Sums {
    pub fn join(self, other: Self) -> Self {
        Self {
            population: self.population + other.population,
            births: self.births + other.births,
            fingerprint: self.fingerprint ^ other.fingerprint,
        }
    }
}

/// [`Sums`] while they are still spread over the lanes.
pub(super) struct LaneSums<V> {
    population: Counter<V>,
    births: Counter<V>,
    /// Two, so that neither waits for the last step of the other.
    fingerprints: [V; 2],
}

impl<V: Vector> LaneSums<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = Counter { low_bits: [V::zeroed(); 3], rest: V::zeroed() };
        Self { population: zero, births: zero, fingerprints: [V::zeroed(); 2] }
    }

    #[inline(always)]
    pub fn add(&mut self, before: &[V], next: &[V]) {
        let ((before_eights, before_rest), (eights, rest)) = (before.as_chunks::<8>(), next.as_chunks::<8>());
        for (before, next) in before_eights.iter().zip(eights) {
            let mut births = *next;
            for (birth, &before) in births.iter_mut().zip(before) {
                *birth = birth.and_not(before);
            }
            self.population.add_eight(next);
            self.births.add_eight(&births);
            self.absorb(next);
        }
        for (&before, &next) in before_rest.iter().zip(rest) {
            self.population.add_one(next);
            self.births.add_one(next.and_not(before));
        }
        self.absorb(rest);
    }

    /// Adds to the fingerprint alone.
    #[inline(always)]
    pub fn absorb(&mut self, vectors: &[V]) {
        for &bits in vectors {
            // h ↦ (h rotated left by 49) ^ (h >> 20) is linear and invertible, and its characteristic
            // polynomial has no factor below degree 32: something like a CRC, in three instructions.
            let [h, other] = self.fingerprints;
            self.fingerprints = [other, h.shl(49).or(h.shr(64 - 49)).xor3(h.shr(20), bits)];
        }
    }

    #[inline(always)]
    pub fn total(&self, first_column: usize) -> Sums {
        let lanes = self.fingerprints.iter().flat_map(V::lanes);
        Sums {
            population: self.population.total(),
            births: self.births.total(),
            fingerprint: lanes.fold(first_column as u64, |hash, lane| mix(hash ^ lane)),
        }
    }
}

/// Counts bits. Where that takes several instructions, eight vectors are first added up place by
/// place, and only what carries out of the third binary digit is counted (Harley and Seal).
#[derive(Clone, Copy)]
struct Counter<V> {
    low_bits: [V; 3],
    rest: V,
}

impl<V: Vector> Counter<V> {
    #[inline(always)]
    fn add_one(&mut self, bits: V) {
        self.rest = self.rest.add(bits.count_ones());
    }

    #[inline(always)]
    fn add_eight(&mut self, v: &[V; 8]) {
        if V::KIND == super::Vectors::Avx512 {
            for &bits in v {
                self.add_one(bits);
            }
            return;
        }
        let twos = [
            self.carry(0, v[0], v[1]),
            self.carry(0, v[2], v[3]),
            self.carry(0, v[4], v[5]),
            self.carry(0, v[6], v[7]),
        ];
        let fours = [self.carry(1, twos[0], twos[1]), self.carry(1, twos[2], twos[3])];
        let eights = self.carry(2, fours[0], fours[1]);
        self.rest = self.rest.add(eights.count_ones().shl(3));
    }

    #[inline(always)]
    fn carry(&mut self, digit: usize, a: V, b: V) -> V {
        let old = self.low_bits[digit];
        self.low_bits[digit] = a.xor3(b, old);
        a.majority(b, old)
    }

    #[inline(always)]
    fn total(&self) -> u64 {
        let [ones, twos, fours] = self.low_bits;
        self.rest
            .add(ones.count_ones())
            .add(twos.count_ones().shl(1))
            .add(fours.count_ones().shl(2))
            .lanes()
            .iter()
            .sum()
    }
}
