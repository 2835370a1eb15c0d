//! Live and dying cells as a list, for objects too small to be worth a field.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::cell::{Age, Cell};
use super::sort::sort_until;
use crate::cancel::{CancelToken, Cancelled};
use crate::field::{Chance, Field, Point, Region, Run, Size};
use crate::plane::{PlaneError, Root, Store};
use crate::rule::{Block, BlockRule};
use crate::text::grouped;

const MAX_CELLS: u64 = 5_000_000;
/// Coordinates must have room to move in 32 bits.
const MAX_WIDTH: u32 = 1 << 30;

/// Live and dying cells, in reading order.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct CellList {
    /// Sorted, with no cell twice.
    positions: Vec<Cell>,
    /// The age of each, up to the last that is dying. So it is empty under a rule with two states.
    ages: Vec<Age>,
}

/// Why a field is more than can be analysed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TooLargeToAnalyse {
    #[error("there are more than {} cells to analyse", grouped(MAX_CELLS))]
    Population,
    #[error(
        "the pattern is more than {} cells across, which is too large to analyse",
        grouped(MAX_WIDTH)
    )]
    Width,
}

impl PartialEq for CellList {
    fn eq(&self, other: &Self) -> bool {
        self.positions == other.positions && self.has_ages_of(other)
    }
}

impl Hash for CellList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.positions.hash(hasher);
        self.ages.hash(hasher);
    }
}

/// Live cells, in any order.
impl FromIterator<Cell> for CellList {
    fn from_iter<T: IntoIterator<Item = Cell>>(cells: T) -> Self {
        let mut positions = Vec::from_iter(cells);
        positions.sort_unstable();
        positions.dedup();
        Self {
            positions,
            ages: Vec::new(),
        }
    }
}

/// Live and dying cells, in any order.
impl FromIterator<(Cell, Age)> for CellList {
    fn from_iter<T: IntoIterator<Item = (Cell, Age)>>(cells: T) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup_by_key(|&mut (cell, _)| cell);
        Self::from_sorted(cells)
    }
}

impl CellList {
    /// The live and dying cells of a field.
    pub fn of(field: &Field) -> Result<Self, TooLargeToAnalyse> {
        let occupied = field.occupied();
        let count = occupied.population();
        Self::check_count(count)?;
        Self::check_width(field.size())?;
        let has_ages = !field.decay().is_empty();
        let mut list = Self::with_capacity(count as usize);
        for run in occupied.runs() {
            let y = run.start.y;
            for x in run.start.x..run.start.x + i64::from(run.length) {
                let age = if has_ages { field.state(x, y) - 1 } else { 0 };
                list.push(Cell::new(x as i32, y as i32), age);
            }
        }
        Ok(list)
    }

    /// The live and dying cells of a pattern on the plane, counted from the corner of its bounds.
    pub fn of_root(store: &Store, root: &Root) -> Result<Self, TooLargeToAnalyse> {
        Self::check_count(store.occupied(root).0.try_into().unwrap_or(u64::MAX))?;
        if let Some(bounds) = store.bounds(root)
            && bounds.width.max(bounds.height) > MAX_WIDTH.into()
        {
            return Err(TooLargeToAnalyse::Width);
        }
        let mut list = Self::default();
        let listed = store.for_each_run(root, |run, state| {
            for x in run.start.x..run.start.x + i64::from(run.length) {
                list.push(Cell::new(x as i32, run.start.y as i32), state - 1);
            }
            Ok::<(), PlaneError>(())
        });
        listed.map_err(|_| TooLargeToAnalyse::Population)?;
        Ok(list)
    }

    /// Refuses a number of cells that [`CellList::of`] would refuse.
    pub fn check_count(cells: u64) -> Result<(), TooLargeToAnalyse> {
        if cells > MAX_CELLS {
            return Err(TooLargeToAnalyse::Population);
        }
        Ok(())
    }

    /// Refuses a size of field that [`CellList::of`] would refuse.
    pub fn check_width(size: Size) -> Result<(), TooLargeToAnalyse> {
        if size.width() > MAX_WIDTH {
            return Err(TooLargeToAnalyse::Width);
        }
        Ok(())
    }

    /// From cells that are already sorted, with none twice.
    pub(super) fn from_sorted(cells: impl IntoIterator<Item = (Cell, Age)>) -> Self {
        let cells = cells.into_iter();
        let mut list = Self::with_capacity(cells.size_hint().0);
        for (cell, age) in cells {
            list.push(cell, age);
        }
        list
    }

    /// Every cell that is in any of the lists, as a live one.
    pub(super) fn union(lists: &[Self], cancel: &CancelToken) -> Result<Self, Cancelled> {
        let mut positions = Vec::with_capacity(lists.iter().map(Self::len).sum());
        for list in lists {
            cancel.check()?;
            positions.extend(list.iter());
        }
        sort_until(&mut positions, |&cell| cell, cancel)?;
        positions.dedup();
        Ok(Self {
            positions,
            ages: Vec::new(),
        })
    }

    fn with_capacity(cells: usize) -> Self {
        Self {
            positions: Vec::with_capacity(cells),
            ages: Vec::new(),
        }
    }

    /// The cell must come after all the others.
    fn push(&mut self, cell: Cell, age: Age) {
        if age > 0 {
            self.ages.resize(self.positions.len(), 0);
            self.ages.push(age);
        }
        self.positions.push(cell);
    }

    /// The number of live and dying cells.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// The live and the dying cells.
    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.positions.iter().copied()
    }

    pub(super) fn with_ages(&self) -> impl Iterator<Item = (Cell, Age)> + Clone + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn alive(&self) -> impl Iterator<Item = Cell> + '_ {
        self.with_ages()
            .filter(|&(_, age)| age == 0)
            .map(|(cell, _)| cell)
    }

    pub(super) fn get(&self, index: usize) -> (Cell, Age) {
        (self.positions[index], self.age(index))
    }

    pub(super) fn age(&self, index: usize) -> Age {
        self.ages.get(index).copied().unwrap_or(0)
    }

    fn has_ages_of(&self, other: &Self) -> bool {
        // The C library is slow to compare two empty slices, whose addresses are not mapped.
        self.ages.len() == other.ages.len() && (self.ages.is_empty() || self.ages == other.ages)
    }

    /// The first cell in reading order, or the origin if there is none.
    pub(super) fn first(&self) -> Cell {
        self.positions.first().copied().unwrap_or_default()
    }

    pub(super) fn index_of(&self, cell: Cell) -> Option<usize> {
        self.positions.binary_search(&cell).ok()
    }

    /// The top left and bottom right of the rectangle round the cells.
    pub(super) fn corners(&self) -> [Cell; 2] {
        let left = self.iter().map(|cell| cell.x).min().unwrap_or(0);
        let right = self.iter().map(|cell| cell.x).max().unwrap_or(0);
        let top = self.first().y;
        let bottom = self.positions.last().map_or(0, |cell| cell.y);
        [Cell::new(left, top), Cell::new(right, bottom)]
    }

    /// The width and the height of that rectangle.
    pub(super) fn extent(&self) -> [u64; 2] {
        let [first, last] = self.corners();
        [last.x.abs_diff(first.x), last.y.abs_diff(first.y)].map(|span| u64::from(span) + 1)
    }

    /// How far apart the outermost cells are, along the longer side.
    pub(super) fn span(&self) -> i32 {
        let [first, last] = self.corners();
        (last.x - first.x).max(last.y - first.y)
    }

    pub(super) fn region(&self) -> Region {
        let [first, _] = self.corners();
        let [width, height] = self.extent();
        Region {
            corner: first.into(),
            size: Size::new(width, height).unwrap_or(Size::ONE_CELL),
        }
    }

    pub(super) fn moved(&self, by: Cell) -> Self {
        Self {
            positions: self.iter().map(|cell| cell + by).collect(),
            ages: self.ages.clone(),
        }
    }

    /// The cells of a piece whose top left is put at `corner`, which must be within a field.
    pub(super) fn placed_at(&self, corner: Point) -> Self {
        self.moved(Cell::new(corner.x as i32, corner.y as i32))
    }

    /// The cells of both.
    pub(super) fn joined(&self, other: &Self) -> Self {
        self.with_ages().chain(other.with_ages()).collect()
    }

    /// Those that are not in `other`, or have another age there.
    pub(super) fn without(&self, other: &Self) -> Self {
        let is_shared = |cell: Cell, age: Age| {
            other
                .index_of(cell)
                .is_some_and(|index| other.age(index) == age)
        };
        Self::from_sorted(
            self.with_ages()
                .filter(|&(cell, age)| !is_shared(cell, age)),
        )
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        other.iter().any(|cell| self.index_of(cell).is_some())
    }

    /// The cells of a rectangle, given its top left and bottom right.
    pub(super) fn between(&self, [first, last]: [Cell; 2]) -> Self {
        let start = self.positions.partition_point(|cell| cell.y < first.y);
        let rows = (start..self.len())
            .map(|index| self.get(index))
            .take_while(|(cell, _)| cell.y <= last.y);
        Self::from_sorted(rows.filter(|(cell, _)| (first.x..=last.x).contains(&cell.x)))
    }

    pub(super) fn within(&self, region: Region) -> Self {
        let corners = [region.corner, region.end() - Point::new(1, 1)];
        self.between(corners.map(|corner| Cell::new(corner.x as i32, corner.y as i32)))
    }

    /// A field with no margin, and where its corner is. The cells must be few and close, as a part's are.
    pub fn to_field(&self) -> Result<(Field, Point), TooLargeToAnalyse> {
        let [first, _] = self.corners();
        let [width, height] = self.extent();
        let size = Size::new(width, height).map_err(|_| TooLargeToAnalyse::Width)?;
        let mut field = Field::piece(size);
        for (cell, age) in self.with_ages() {
            field.paint_state(Run::cell((cell - first).into()), age + 1);
        }
        Ok((field, first.into()))
    }

    /// The cells moved so that the first is at the origin.
    pub(super) fn shape(&self) -> Self {
        self.moved(Cell::ZERO - self.first())
    }

    /// Each cell in a new place, with the age that it had. No two may get the same place.
    pub(super) fn rearranged(
        &self,
        place: impl Fn(Cell) -> Cell,
        cancel: &CancelToken,
    ) -> Result<Self, Cancelled> {
        let mut cells = Vec::from_iter(self.with_ages().map(|(cell, age)| (place(cell), age)));
        sort_until(&mut cells, |&(cell, _)| cell, cancel)?;
        Ok(Self::from_sorted(cells))
    }

    /// How far these cells are from `other`, if they have the same shape and ages.
    pub(super) fn offset_from(&self, other: &Self) -> Option<Cell> {
        if self.is_empty() || self.len() != other.len() || !self.has_ages_of(other) {
            return None;
        }
        let offset = self.first() - other.first();
        let mut pairs = self.iter().zip(other.iter());
        pairs
            .all(|(new, old)| new == old + offset)
            .then_some(offset)
    }

    /// The cells that are in another state in `other`, in reading order.
    pub(super) fn differences(&self, other: &Self) -> Vec<Cell> {
        let mut differences = Vec::new();
        let mut others = other.with_ages().peekable();
        for (cell, age) in self.with_ages() {
            while let Some((only_there, _)) = others.next_if(|&(there, _)| there < cell) {
                differences.push(only_there);
            }
            if others.next_if(|&(there, _)| there == cell) != Some((cell, age)) {
                differences.push(cell);
            }
        }
        differences.extend(others.map(|(cell, _)| cell));
        differences
    }

    /// The next generation, under a rule without `B0` or chance.
    pub(super) fn step(&self, rule: &BlockRule, cancel: &CancelToken) -> Result<Self, Cancelled> {
        let alive = if self.ages.is_empty() {
            Cow::Borrowed(self.positions.as_slice())
        } else {
            Cow::Owned(self.alive().collect())
        };
        let positions = next_alive(&alive, rule, cancel)?;
        if rule.states() > 2 {
            return self.aged(&positions, rule.states(), cancel);
        }
        Ok(Self {
            positions,
            ages: Vec::new(),
        })
    }

    /// The next generation of a Generations rule, given the cells that its table would have alive.
    fn aged(&self, lives: &[Cell], states: u16, cancel: &CancelToken) -> Result<Self, Cancelled> {
        let mut next = Self::with_capacity(self.len() + lives.len());
        let mut lives = lives.iter().copied().peekable();
        for (cell, age) in self.with_ages() {
            cancel.check()?;
            while let Some(born) = lives.next_if(|&other| other < cell) {
                next.push(born, 0);
            }
            let would_live = lives.next_if_eq(&cell).is_some();
            if age == 0 && would_live {
                next.push(cell, 0);
            } else if u16::from(age) + 2 < states {
                next.push(cell, age + 1);
            }
        }
        next.positions.extend(lives);
        Ok(next)
    }
}

/// The cells that the rule's table makes alive, in order. A 3×3 window slides along each row,
/// and jumps over the gaps in which it would be empty.
fn next_alive(
    alive: &[Cell],
    rule: &BlockRule,
    cancel: &CancelToken,
) -> Result<Vec<Cell>, Cancelled> {
    /// Comes after every cell.
    const END: Cell = Cell::new(i32::MAX, i32::MAX);
    /// The window's middle and right columns. An octal digit is a row, as in [`Block`].
    const STAYS: u16 = 0o333;

    // The window's top, middle and bottom rows each go through the list at their own pace. `meets`
    // is where the middle of the right column is when one of them comes to a cell.
    let meets = |row: usize, index: usize| match alive.get(index) {
        Some(&cell) => cell + Cell::new(0, 1 - row as i32),
        None => END,
    };
    let mut indices = [0; 3];
    let mut upcoming = [0, 1, 2].map(|row| meets(row, 0));
    let mut right = Cell::ZERO;
    let mut window = 0;
    let mut next = Vec::with_capacity(alive.len() + 8);
    loop {
        cancel.check()?;
        if window & STAYS == 0 {
            right = upcoming[0].min(upcoming[1]).min(upcoming[2]);
            if right == END {
                return Ok(next);
            }
        } else {
            right.x += 1;
        }
        window = (window & STAYS) << 1;
        for row in 0..3 {
            if upcoming[row] == right {
                window |= 0o100 >> (3 * row);
                indices[row] += 1;
                upcoming[row] = meets(row, indices[row]);
            }
        }
        if rule.chance(Block::from_bits(window)) == Chance::ALWAYS {
            next.push(right - Cell::new(1, 0));
        }
    }
}
