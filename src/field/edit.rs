//! The difference between two fields, small enough to keep for every stroke.

use super::Field;

/// The cells that an edit flipped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edit {
    /// The index of each word that changed, and the bits that changed in it.
    flips: Vec<(u32, u32)>,
}

impl Edit {
    /// What turns `before` into `after`, a field of the same size.
    pub fn between(before: &Field, after: &Field) -> Self {
        let differences = before.words.iter().zip(&after.words).map(|(old, new)| old ^ new);
        let mut flips: Vec<(u32, u32)> = (0..).zip(differences).filter(|&(_, bits)| bits != 0).collect();
        flips.shrink_to_fit();
        Self { flips }
    }

    pub fn apply(&self, field: &mut Field) {
        for &(index, bits) in &self.flips {
            field.words[index as usize] ^= bits;
        }
    }

    /// The number of cells that changed.
    pub fn cells(&self) -> u64 {
        self.flips.iter().map(|(_, bits)| u64::from(bits.count_ones())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.flips.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.flips.as_slice())
    }
}
