//! How the CPU engine lays out cells.
//!
//! The field is cut into as many horizontal bands as a vector has lanes. A vector holds the same
//! 64 cells of every band, so no lane ever needs its neighbour, and any width fills the vectors.
//! They are stored column by column, with a ghost row at each end that repeats the nearest row of
//! the band above or below:
//!
//! ```text
//!              lane 0   lane 1   lane 2      a field of 8 rows
//!    ghost     row 7    row 2    row 5
//!    1         row 0    row 3    row 6
//!    2         row 1    row 4    row 7
//!    3         row 2    row 5    row 0       a short band's ghost comes a row early
//!    ghost     row 3    row 6    row 0
//! ```
//!
//! With dead edges the ghosts beyond the first and last row are zero.

use super::vector::Vector;
use crate::field::{Edges, Field, Surface};

pub(super) struct Bands {
    pub surface: Surface,
    /// Columns of 64 cells.
    pub columns: usize,
    /// The rows of a long band. A short band has one fewer, but never none.
    pub rows: usize,
    /// How many bands are long. They come first.
    long: usize,
}

impl Bands {
    pub fn new(surface: Surface, lanes: usize) -> Self {
        let height = surface.size.height() as usize;
        let rows = height.div_ceil(lanes);
        Self { surface, columns: surface.size.width().div_ceil(64) as usize, rows, long: height - (rows - 1) * lanes }
    }

    /// The vectors in a column, ghosts included.
    pub fn stride(&self) -> usize {
        self.rows + 2
    }

    pub fn vectors(&self) -> usize {
        self.columns * self.stride()
    }

    /// The row of the field at which a band begins.
    pub fn top(&self, lane: usize) -> usize {
        lane * (self.rows - 1) + lane.min(self.long)
    }

    #[inline(always)]
    pub fn ghosts<V: Vector>(&self) -> Ghosts<V> {
        let wrap = self.surface.edges == Edges::Wrap;
        Ghosts {
            long: V::mask(|lane| lane < self.long),
            has_above: V::mask(|lane| wrap || lane > 0),
            has_below: V::mask(|lane| wrap || lane + 1 < V::LANES),
        }
    }

    /// Lays out the live cells of a field, one column every `pitch` vectors, without ghosts.
    pub fn scatter<V: Vector>(&self, field: &Field, vectors: &mut [V], pitch: usize) {
        let words: &mut [u64] = bytemuck::cast_slice_mut(vectors);
        self.each_row::<V>(|y, first| {
            for (word, pair) in words[first..].iter_mut().step_by(pitch * V::LANES).zip(field.row(y).chunks(2)) {
                *word = u64::from(pair[0]) | pair.get(1).map_or(0, |&high| u64::from(high) << 32);
            }
        });
    }

    pub fn fill_ghosts<V: Vector>(&self, vectors: &mut [V]) {
        V::enable(
            #[inline(always)]
            || {
                let ghosts = self.ghosts();
                for column in vectors.chunks_exact_mut(self.stride()) {
                    ghosts.fill(column);
                }
            },
        );
    }

    /// The inverse of [`Bands::scatter`].
    pub fn gather<V: Vector>(&self, vectors: &[V], pitch: usize) -> Field {
        let words: &[u64] = bytemuck::cast_slice(vectors);
        let mut field = Field::empty(self.surface);
        self.each_row::<V>(|y, first| {
            for (&word, pair) in words[first..].iter().step_by(pitch * V::LANES).zip(field.row_mut(y).chunks_mut(2)) {
                pair[0] = word as u32;
                if let Some(high) = pair.get_mut(1) {
                    *high = (word >> 32) as u32;
                }
            }
        });
        field
    }

    /// Calls `visit` with each row of the field and the index of its first 64-bit word. Rows that
    /// share vectors come together, while those are in the cache.
    fn each_row<V: Vector>(&self, mut visit: impl FnMut(u32, usize)) {
        for row in 0..self.rows {
            for lane in 0..if row + 1 < self.rows { V::LANES } else { self.long } {
                visit((self.top(lane) + row) as u32, (row + 1) * V::LANES + lane);
            }
        }
    }

    pub fn population<V: Vector>(&self, vectors: &[V]) -> u64 {
        V::enable(
            #[inline(always)]
            || {
                let long = self.ghosts::<V>().long;
                let mut sum = V::zeroed();
                for column in vectors.chunks_exact(self.stride()) {
                    sum = sum.add(column[self.rows].and(long).count_ones());
                    for cells in &column[1..self.rows] {
                        sum = sum.add(cells.count_ones());
                    }
                }
                sum.lanes().iter().sum()
            },
        )
    }
}

/// Lane masks for filling ghost rows.
#[derive(Clone, Copy)]
pub(super) struct Ghosts<V> {
    pub long: V,
    has_above: V,
    has_below: V,
}

impl<V: Vector> Ghosts<V> {
    #[inline(always)]
    pub fn fill(self, column: &mut [V]) {
        let rows = column.len() - 2;
        let first = column[1];
        let last = self.long.select(column[rows], column[rows - 1]);
        let above = V::from_lanes(|lane| last.lanes()[(lane + V::LANES - 1) % V::LANES]).and(self.has_above);
        let below = V::from_lanes(|lane| first.lanes()[(lane + 1) % V::LANES]).and(self.has_below);
        column[0] = above;
        column[rows] = self.long.select(column[rows], below);
        column[rows + 1] = below;
    }
}
