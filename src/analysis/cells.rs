//! A few live cells as a list, for objects too small to be worth a field.

use super::AnalysisError;
use crate::field::{Chance, Field, Point, Region, Size};
use crate::rule::{Block, Rule};

/// Ordered as cells are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub fn plus(self, other: Self) -> Self {
        Self { y: self.y + other.y, x: self.x + other.x }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { y: self.y - other.y, x: self.x - other.x }
    }

    /// The 3×3 block round it, in reading order.
    pub fn block(self) -> impl Iterator<Item = Self> + Clone {
        (0..9).map(move |n| self.plus(Self { y: n / 3 - 1, x: n % 3 - 1 }))
    }
}

/// Sorted, with no cell twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells(pub(super) Vec<Cell>);

impl FromIterator<Cell> for Cells {
    fn from_iter<T: IntoIterator<Item = Cell>>(cells: T) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }
}

impl Cells {
    pub(super) const MOST: u64 = 5_000_000;

    pub fn of(field: &Field) -> Result<Self, AnalysisError> {
        // Coordinates must have room to move in 32 bits.
        if field.population() > Self::MOST || field.size().width() > 1 << 30 {
            return Err(AnalysisError::TooMany);
        }
        let cells = field.runs().flat_map(|run| {
            (0..run.length as i32).map(move |x| Cell { y: run.start.y as i32, x: run.start.x as i32 + x })
        });
        Ok(Self(cells.collect()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.0.iter().copied()
    }

    pub(super) fn index_of(&self, cell: Cell) -> Option<usize> {
        self.0.binary_search(&cell).ok()
    }

    /// The top left and bottom right of the rectangle round them.
    pub(super) fn corners(&self) -> [Cell; 2] {
        let (xs, ys) =
            (self.iter().map(|cell| cell.x), [self.0.first(), self.0.last()].map(|cell| cell.map_or(0, |cell| cell.y)));
        [Cell { y: ys[0], x: xs.clone().min().unwrap_or(0) }, Cell { y: ys[1], x: xs.max().unwrap_or(0) }]
    }

    pub(super) fn region(&self) -> Region {
        let [first, last] = self.corners();
        let size = Size::new(u64::from(last.x.abs_diff(first.x)) + 1, u64::from(last.y.abs_diff(first.y)) + 1);
        Region { corner: Point::new(first.x.into(), first.y.into()), size: size.unwrap_or(Size::ONE_CELL) }
    }

    pub(super) fn moved(&self, by: Cell) -> Self {
        Self(self.iter().map(|cell| cell.plus(by)).collect())
    }

    /// How far these are from `other`, if they have the same shape.
    pub(super) fn offset_from(&self, other: &Self) -> Option<Cell> {
        let offset = self.0.first()?.minus(*other.0.first()?);
        (self.len() == other.len() && self.iter().zip(other.iter()).all(|(new, old)| new == old.plus(offset)))
            .then_some(offset)
    }

    /// The next generation: each cell tells the nine round it that it is there.
    pub(super) fn step(&self, rule: &Rule) -> Self {
        let mut told = Vec::with_capacity(9 * self.len());
        for bit in 0..9 {
            told.extend(self.iter().map(|cell| (cell.plus(Cell { y: bit / 3 - 1, x: bit % 3 - 1 }), 1u16 << bit)));
        }
        // Nine sorted runs, which the stable sort merges.
        told.sort_by_key(|&(cell, _)| cell);
        let blocks = told
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, Block::from_bits(same.iter().map(|&(_, bit)| bit).sum())));
        Self(blocks.filter(|&(_, block)| rule.chance(block) == Chance::ALWAYS).map(|(cell, _)| cell).collect())
    }
}
