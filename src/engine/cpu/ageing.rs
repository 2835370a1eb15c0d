//! The ageing of dying cells under a Generations rule. `shaders/decay.wgsl` is its twin.

use super::vector::Vector;

/// Counts up the ages of the dying and of those who die now. Returns the cells that are alive next:
/// those of `lives` that are not dying.
///
/// Every `stride`th vector of `ages` is one bit of these cells' ages, lowest first. A cell of the age
/// `oldest` becomes dead.
#[inline(always)]
pub(super) fn age<V: Vector>(alive: V, lives: V, ages: &mut [V], stride: usize, oldest: u16) -> V {
    let mut dying = V::zeroed();
    let mut expiring = V::splat(u64::MAX);
    for (bit, &plane) in ages.iter().step_by(stride).enumerate() {
        dying = dying.or(plane);
        expiring = if oldest >> bit & 1 == 1 {
            expiring.and(plane)
        } else {
            expiring.and_not(plane)
        };
    }
    // Adds one, by a half adder for each bit.
    let mut carry = dying.or(alive.and_not(lives));
    for plane in ages.iter_mut().step_by(stride) {
        let old = *plane;
        *plane = old.xor(carry).and_not(expiring);
        carry = old.and(carry);
    }
    lives.and_not(dying)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::vector::Portable;

    #[test]
    fn an_age_counts_up_to_the_oldest_and_is_gone() {
        let mut planes = [0u64; 3];
        let ages = [1, 0, 0, 0, 0, 0, 0].map(|dying_now| {
            let ages: &mut [Portable<1>] = bytemuck::cast_slice_mut(&mut planes);
            age(Portable::splat(dying_now), Portable::splat(0), ages, 1, 5);
            planes[0] + 2 * planes[1] + 4 * planes[2]
        });
        assert_eq!(ages, [1, 2, 3, 4, 5, 0, 0]);
    }
}
