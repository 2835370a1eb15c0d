//! Frames as the view's shader takes them.

use std::sync::Arc;

use crate::engine::{EngineError, Frame, Gpu};
use crate::field::{Field, Size, planes_for};
use crate::simulation::{Chapter, Moment};

/// The least width of a folded texture: a power of two that every adapter has.
const FOLD: usize = 2048;
/// Trails take four times the memory of the cells, and are uploaded for every frame.
const MOST_CELLS_WITH_TRAILS: u64 = 1 << 27;
const TRAIL_PLANES: usize = 4;

pub(in crate::app) struct Textures {
    pub now: Texture,
    pub before: Texture,
    pub fading: Option<Fading>,
}

/// Rows of packed cells.
#[derive(Clone)]
pub(in crate::app) struct Texture {
    pub view: wgpu::TextureView,
    /// 0, unless the rows would not fit. The words then run on through rows of 2^fold texels.
    pub fold: u32,
}

/// For each cell, how long ago it died, from 1 to `oldest`, or 0. Its planes lie one below the other.
pub(in crate::app) struct Fading {
    pub ages: Texture,
    pub planes: u32,
    pub oldest: u32,
    /// Whether these are the rule's dying cells, rather than trails.
    pub is_decay: bool,
}

impl Textures {
    pub(super) fn new(
        gpu: &Gpu,
        frame: &Frame,
        size: Size,
        states: u16,
        trails: Option<&Trails>,
    ) -> Result<Self, EngineError> {
        let longest = gpu.device.limits().max_texture_dimension_2d as usize;
        let plain = |texture: &wgpu::Texture| Texture { view: texture.create_view(&Default::default()), fold: 0 };
        let upload = |words: &[u32]| {
            let fits = size.words_per_row().max(words.len() / size.words_per_row()) <= longest;
            let width =
                if fits { size.words_per_row() } else { words.len().div_ceil(longest).next_power_of_two().max(FOLD) };
            let texture =
                gpu.cell_texture(width as u32, words.len().div_ceil(width) as u32, wgpu::TextureUsages::empty());
            gpu.write_cells(&texture, words);
            Texture { fold: if fits { 0 } else { width.ilog2() }, ..plain(&texture) }
        };
        gpu.checked(|| {
            let (now, before, decay) = match frame {
                Frame::Host { now, before } => {
                    let ages = Vec::from_iter(now.decay().iter().map(Field::words));
                    (
                        upload(now.words()),
                        upload(before.words()),
                        (!ages.is_empty()).then(|| (upload(&ages.concat()), ages.len())),
                    )
                }
                Frame::Device { now, before, ages } => (
                    plain(now),
                    plain(before),
                    ages.as_ref().map(|ages| (plain(ages), (ages.height() / size.height()) as usize)),
                ),
            };
            let fading = match (decay.filter(|_| planes_for(states) > 0), trails) {
                (Some((ages, planes)), _) => {
                    Some(Fading { ages, planes: planes as u32, oldest: u32::from(states) - 2, is_decay: true })
                }
                (None, Some(trails)) => Some(Fading {
                    ages: upload(&trails.ages),
                    planes: TRAIL_PLANES as u32,
                    oldest: 15,
                    is_decay: false,
                }),
                (None, None) => None,
            };
            Ok(Self { now, before, fading })
        })
    }
}

/// For each cell, a number that is 1 just after it was alive, rises by one in each frame, and is 0
/// again after 15.
pub(super) struct Trails {
    /// One plane after the other, the lowest bit first.
    ages: Vec<u32>,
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
                fade(&mut ages, last.words());
                ages
            }
            None if cells.size().cells() > MOST_CELLS_WITH_TRAILS => return None,
            None => vec![0; TRAIL_PLANES * cells.words().len()],
        };
        Some(Self { ages, last: cells.clone(), at })
    }
}

/// Sets the numbers of live cells to 1, and adds one to the others that are not zero.
fn fade(ages: &mut [u32], cells: &[u32]) {
    for (index, &alive) in cells.iter().enumerate() {
        let mut carry = ages[index..].iter().step_by(cells.len()).fold(alive, |any, bit| any | bit);
        for bit in ages[index..].iter_mut().step_by(cells.len()) {
            let old = *bit & !alive;
            (*bit, carry) = (old ^ carry, old & carry);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_trail_counts_up_to_15_and_is_gone() {
        let mut bits = [0; 4];
        let ages = (0..18).map(|frame| {
            super::fade(&mut bits, &[u32::from(frame == 0)]);
            (0..4).map(|bit| bits[bit] << bit).sum::<u32>()
        });
        assert_eq!(Vec::from_iter(ages), Vec::from_iter((1..16).chain([0, 0, 0])));
    }
}
