//! The names that apgsearch gives objects, such as `xq4_153`. `formats/apgcode.rs` explains and reads them.

use super::cell::{Age, Cell};
use super::cell_list::CellList;
use super::sort::sort_until;
use super::symmetry::Orientation;
use crate::cancel::{CancelToken, Cancelled};
use crate::formats::STRIP_HEIGHT;

/// What `yz` stands for.
const MAX_ZEROS: u32 = 39;

/// A code spells out empty space too, so that of a thousand blocks far apart can take gigabytes. It may
/// have this many characters, and some more for each cell.
const LONGEST: u64 = 1_000_000;
const LONGER_PER_CELL: u64 = 16;

/// A column of a strip, and the empty space between the last one with cells and it.
#[derive(Clone, Copy, Default)]
struct Column {
    /// The strips that end before it.
    strips: u32,
    zeros: u32,
    /// Its cells, the top one lowest.
    bits: u32,
}

/// The shortest text for any phase in any of the orientations, and of those the first in ASCII.
/// `None` if even that is too long.
pub(super) fn canonical(
    phases: &[CellList],
    orientations: &[Orientation],
    cancel: &CancelToken,
) -> Result<Option<String>, Cancelled> {
    let cells = phases.iter().map(CellList::len).max().unwrap_or(0) as u64;
    let mut most_characters = LONGEST + LONGER_PER_CELL * cells;
    let mut best: Option<String> = None;
    for phase in phases {
        for orientation in orientations {
            let turned = phase.rearranged(|cell| orientation.apply(cell), cancel)?;
            let layers = layers_of(&turned, cancel)?;
            if length_of(&layers) > most_characters {
                continue;
            }
            let code = text_of(&layers);
            let is_better = |best: &String| (code.len(), &code) < (best.len(), best);
            if best.as_ref().is_none_or(is_better) {
                most_characters = code.len() as u64;
                best = Some(code);
            }
        }
    }
    Ok(best)
}

/// The live cells, and then each bit of the ages.
fn layers_of(cells: &CellList, cancel: &CancelToken) -> Result<Vec<Vec<Column>>, Cancelled> {
    let [corner, _] = cells.corners();
    let mut layers = vec![columns_of(cells.alive().map(|cell| cell - corner), cancel)?];
    let oldest = cells.with_ages().map(|(_, age)| age).max().unwrap_or(0);
    for bit in 0..Age::BITS - oldest.leading_zeros() {
        let layer = cells
            .with_ages()
            .filter(|(_, age)| age >> bit & 1 == 1)
            .map(|(cell, _)| cell - corner);
        layers.push(columns_of(layer, cancel)?);
    }
    Ok(layers)
}

/// No cell may be above or to the left of the origin. An empty layer has one empty column.
fn columns_of(
    cells: impl Iterator<Item = Cell>,
    cancel: &CancelToken,
) -> Result<Vec<Column>, Cancelled> {
    // Each cell as its strip and column, and its bit there.
    let mut bits: Vec<_> = cells
        .map(|Cell { y, x }| ((y / STRIP_HEIGHT, x), 1u32 << (y % STRIP_HEIGHT)))
        .collect();
    if bits.is_empty() {
        return Ok(vec![Column::default()]);
    }
    sort_until(&mut bits, |&(column, _)| column, cancel)?;
    let mut columns = Vec::new();
    let mut last_strip = 0;
    let mut next_x = 0;
    for column in bits.chunk_by(|a, b| a.0 == b.0) {
        cancel.check()?;
        let (strip, x) = column[0].0;
        if strip > last_strip {
            next_x = 0;
        }
        columns.push(Column {
            strips: strip.abs_diff(last_strip),
            zeros: x.abs_diff(next_x),
            bits: column.iter().map(|&(_, bit)| bit).sum(),
        });
        last_strip = strip;
        next_x = x + 1;
    }
    Ok(columns)
}

/// The length of [`text_of`], without building it.
fn length_of(layers: &[Vec<Column>]) -> u64 {
    let separators = layers.len() as u64 - 1;
    separators + layers.iter().flatten().map(Column::length).sum::<u64>()
}

fn text_of(layers: &[Vec<Column>]) -> String {
    let mut code = String::new();
    for layer in layers {
        if !code.is_empty() {
            code.push('_');
        }
        for column in layer {
            column.write(&mut code);
        }
    }
    code
}

impl Column {
    fn length(&self) -> u64 {
        let last_zeros = match self.zeros % MAX_ZEROS {
            0 => 0,
            1..=3 => 1,
            _ => 2,
        };
        u64::from(self.strips) + u64::from(self.zeros / MAX_ZEROS) * 2 + last_zeros + 1
    }

    fn write(&self, code: &mut String) {
        code.push_str(&"z".repeat(self.strips as usize));
        code.push_str(&"yz".repeat((self.zeros / MAX_ZEROS) as usize));
        match self.zeros % MAX_ZEROS {
            0 => {}
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            zeros => code.extend(['y', digit(zeros - 4)]),
        }
        code.push(digit(self.bits));
    }
}

fn digit(value: u32) -> char {
    char::from_digit(value, 36).unwrap_or('?')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cell_list;

    #[test]
    fn every_gap_is_spelt_in_the_fewest_characters_and_those_are_counted_beforehand() {
        for (gap, spelling) in [
            (1, "0"),
            (2, "w"),
            (3, "x"),
            (4, "y0"),
            (39, "yz"),
            (40, "yz0"),
            (43, "yzy0"),
            (78, "yzyz"),
        ] {
            let cells = cell_list(&format!("o{gap}bo10$o!"));
            let layers = layers_of(&cells, &CancelToken::default()).unwrap();
            let expected = format!("1{spelling}1zz1");
            assert_eq!(text_of(&layers), expected);
            assert_eq!(length_of(&layers), expected.len() as u64);
        }
    }
}
