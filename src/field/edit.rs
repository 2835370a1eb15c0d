//! The difference between two fields, small enough to keep for every stroke.

use super::Field;

/// The cells that an edit changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edit {
    /// The index of each word that changed, and the bits that changed in it. The words of the live
    /// cells come first, and then those of each plane of ages.
    flips: Vec<(u32, u32)>,
    /// The number of cells that changed.
    pub cells: u64,
}

impl Edit {
    /// What turns `before` into `after`, a field of the same size.
    pub fn between(before: &Field, after: &Field) -> Self {
        let (words, planes) = (before.words.len(), before.decay.len().max(after.decay.len()));
        let age =
            |field: &Field, plane: usize, index: usize| field.decay.get(plane).map_or(0, |plane| plane.words[index]);
        let mut edit = Self::default();
        for (index, (old, new)) in before.words.iter().zip(&after.words).enumerate() {
            let ages = (0..planes).map(|plane| age(before, plane, index) ^ age(after, plane, index));
            let mut changed = 0;
            for (plane, bits) in std::iter::once(old ^ new).chain(ages).enumerate().filter(|&(_, bits)| bits != 0) {
                edit.flips.push(((plane * words + index) as u32, bits));
                changed |= bits;
            }
            edit.cells += u64::from(changed.count_ones());
        }
        edit.flips.shrink_to_fit();
        edit
    }

    pub fn apply(&self, field: &mut Field) {
        let words = field.words.len();
        for &(index, bits) in &self.flips {
            let (plane, index) = (index as usize / words, index as usize % words);
            field.reserve_planes(plane);
            plane.checked_sub(1).map_or(&mut field.words, |plane| &mut field.decay[plane].words)[index] ^= bits;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.flips.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.flips.as_slice())
    }
}
