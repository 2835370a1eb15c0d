//! From a bitmap to cells.

use std::ops::Range;

use super::bitmap::Bitmap;
use super::grid::Grid;
use super::histogram::Histogram;
use crate::field::{Field, Size};
use crate::formats::error::ReadError;

/// Dark cells are alive, as on paper, unless more than this part of them are dark.
const MOSTLY_DARK: f64 = 0.6;

/// Whatever is `None` is worked out from the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TracingChoices {
    /// In pixels, from 1 up.
    pub cell_size: Option<f64>,
    /// The darkest shade that counts as light.
    pub threshold: Option<u8>,
    pub is_light_alive: Option<bool>,
}

impl TracingChoices {
    pub const LARGEST_CELL: f64 = 256.0;
}

/// The cells of a picture, and the choices that gave them.
pub(crate) struct Tracing {
    pub cells: Field,
    pub cell_size: f64,
    pub threshold: u8,
    pub is_light_alive: bool,
}

impl Bitmap {
    pub fn trace(&self, choices: TracingChoices) -> Result<Tracing, ReadError> {
        let grid = Grid::find(self, choices.cell_size);
        let columns = middles(grid.origin[0], grid.pitch, self.width);
        let rows = middles(grid.origin[1], grid.pitch, self.height);
        let mut shades = Vec::with_capacity(columns.len() * rows.len());
        for row in &rows {
            shades.extend(columns.iter().map(|column| self.mean(column, row)));
        }

        let histogram = Histogram::of(&shades);
        // If all cells are alike, they differ only from the lines between them.
        let usual = || {
            histogram
                .threshold()
                .or(Histogram::of(&self.shades).threshold())
        };
        let threshold = choices.threshold.or_else(usual).unwrap_or(128);
        let is_light_alive = choices
            .is_light_alive
            .unwrap_or(histogram.part_below(threshold) > MOSTLY_DARK);
        let mut cells = Field::piece(Size::new(columns.len() as u64, rows.len() as u64)?);
        for (y, row) in (0..).zip(shades.chunks(columns.len())) {
            for (x, &shade) in (0..).zip(row) {
                if (shade >= threshold) == is_light_alive {
                    cells.set(x, y, true);
                }
            }
        }
        Ok(Tracing {
            cells,
            cell_size: grid.pitch,
            threshold,
            is_light_alive,
        })
    }

    fn mean(&self, column: &Range<usize>, row: &Range<usize>) -> u8 {
        let mut sum = 0;
        for y in row.clone() {
            sum += column
                .clone()
                .map(|x| usize::from(self.shade(x, y)))
                .sum::<usize>();
        }
        (sum / (column.len() * row.len())) as u8
    }
}

impl Tracing {
    /// How the picture was read, as a sentence.
    pub fn summary(&self) -> String {
        let shade = if self.is_light_alive { "light" } else { "dark" };
        format!(
            "The picture was read at a cell size of {}, with the {shade} cells alive and a \
             threshold of {}.",
            (self.cell_size * 100.0).round() / 100.0,
            self.threshold
        )
    }
}

/// The pixels in the middle third of each cell along one axis. There is always at least one cell.
fn middles(origin: f64, pitch: f64, length: usize) -> Vec<Range<usize>> {
    let mut middles = Vec::new();
    for cell in 0.. {
        let middle = origin + (f64::from(cell) + 0.5) * pitch;
        if middle >= length as f64 {
            break;
        }
        let start = (middle - pitch / 6.0) as usize;
        let end = (middle + pitch / 6.0).ceil() as usize;
        middles.push(start..end.clamp(start + 1, length));
    }
    if middles.is_empty() {
        middles.push(0..length);
    }
    middles
}
