//! Frames as the view's shader takes them.

use std::sync::Arc;

use crate::engine::{EngineError, Frame, Gpu};
use crate::field::{Field, Size};
use crate::simulation::{Chapter, Moment};

/// The width of a folded texture: a power of two that every adapter has.
const FOLD: usize = 2048;
/// Trails take four times the memory of the cells, and are uploaded for every frame.
const MOST_CELLS_WITH_TRAILS: u64 = 1 << 27;

pub(in crate::app) struct Textures {
    pub now: wgpu::TextureView,
    pub before: wgpu::TextureView,
    pub trails: Option<wgpu::TextureView>,
    /// Whether the words run on from row to row, since the field's own shape is too large.
    pub folded: bool,
}

impl Textures {
    pub(super) fn new(gpu: &Gpu, frame: &Frame, size: Size, trails: Option<&Trails>) -> Result<Self, EngineError> {
        let longest = gpu.device.limits().max_texture_dimension_2d as usize;
        let folded = size.words_per_row().max(size.height() as usize) > longest;
        let width =
            if folded { size.words().div_ceil(longest).next_power_of_two().max(FOLD) } else { size.words_per_row() };
        let upload = |words: &[u32], format| {
            let texture = gpu.cell_texture(
                width as u32,
                size.words().div_ceil(width) as u32,
                format,
                wgpu::TextureUsages::empty(),
            );
            gpu.write_cells(&texture, words);
            texture
        };
        gpu.checked(|| {
            let [now, before] = match frame {
                Frame::Host { now, before } => {
                    [now, before].map(|field| upload(field.words(), wgpu::TextureFormat::R32Uint))
                }
                Frame::Device { now, before } => [now.clone(), before.clone()],
            };
            let trails = trails.map(|trails| upload(trails.ages.as_flattened(), wgpu::TextureFormat::Rgba32Uint));
            let view = |texture: wgpu::Texture| texture.create_view(&Default::default());
            Ok(Self { now: view(now), before: view(before), trails: trails.map(view), folded })
        })
    }
}

/// For each cell, a number that is 15 just after it was alive and falls by one in each frame.
pub(super) struct Trails {
    /// For each word of cells, the four bits of their numbers, lowest first.
    ages: Vec<[u32; 4]>,
    last: Arc<Field>,
    at: (Chapter, u64),
}

impl Trails {
    /// Goes on from `earlier` if time has moved forward, and otherwise starts afresh.
    pub fn follow(earlier: Option<Self>, cells: &Arc<Field>, chapter: Chapter, moment: Moment) -> Option<Self> {
        let at = (chapter, moment.generation);
        let ages = match earlier.filter(|earlier| earlier.at.0 == chapter && earlier.at.1 <= at.1) {
            Some(earlier) if earlier.at == at => earlier.ages,
            Some(Self { mut ages, last, .. }) => {
                ages.iter_mut().zip(last.words()).for_each(|(bits, &alive)| fade(bits, alive));
                ages
            }
            None if cells.size().cells() > MOST_CELLS_WITH_TRAILS => return None,
            None => vec![[0; 4]; cells.words().len()],
        };
        Some(Self { ages, last: cells.clone(), at })
    }
}

/// Subtracts one from each number that is not zero, and sets those of live cells to 15.
fn fade(bits: &mut [u32; 4], alive: u32) {
    let mut borrow = bits.iter().fold(0, |any, bit| any | bit);
    for bit in bits {
        (*bit, borrow) = ((*bit ^ borrow) | alive, borrow & !*bit);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_trail_counts_down_from_15_and_stays_at_0() {
        let mut bits = [0; 4];
        let ages = (0..18).map(|frame| {
            super::fade(&mut bits, u32::from(frame == 0));
            (0..4).map(|bit| bits[bit] << bit).sum::<u32>()
        });
        assert_eq!(Vec::from_iter(ages), Vec::from_iter((0..16).rev().chain([0, 0])));
    }
}
