//! The open plane, as tiles that are stepped only while something near them changes.
//!
//! A step is two generations, so still lifes and oscillators of period 2 cost nothing.

use foldhash::HashMap;

use super::cells::{Cell, Cells};
use crate::engine::{Stepped, Tile, TileKernel};

/// Stands for every tile that has not been made, and is always empty.
const NOWHERE: u32 = 0;

pub(super) struct Plane {
    kernel: TileKernel,
    tiles: Vec<Tile>,
    places: Vec<Place>,
    indices: HashMap<Cell, u32>,
    /// The tiles of the next step.
    active: Vec<u32>,
    is_active: Vec<bool>,
    blocks: Vec<[u32; 9]>,
    stepped: Vec<Stepped>,
    /// Of the two generations that the last step began with.
    totals: [u32; 2],
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// In tiles.
    position: Cell,
    /// The tiles round it and itself, in reading order.
    block: [u32; 9],
    populations: [u32; 2],
    /// Bit n: the nth of those has been made.
    made: u16,
}

impl Plane {
    pub fn new(kernel: TileKernel) -> Self {
        let (active, is_active, blocks, stepped) = Default::default();
        Self {
            kernel,
            tiles: Vec::new(),
            places: Vec::new(),
            indices: HashMap::default(),
            active,
            is_active,
            blocks,
            stepped,
            totals: [0; 2],
        }
    }

    pub fn load(&mut self, cells: &Cells) {
        self.tiles.clear();
        self.places.clear();
        self.indices.clear();
        self.active.clear();
        self.is_active = vec![true];
        self.totals = [0; 2];
        self.tiles.push(Tile::default());
        self.places.push(Place::default());
        let mut last = (None, NOWHERE);
        for Cell { y, x } in cells.iter().map(|cell| cell.plus(Self::SHIFT)) {
            let position = Cell { y: y.div_euclid(Tile::SIDE), x: x.div_euclid(Tile::SIDE) };
            if last.0 != Some(position) {
                last = (Some(position), self.tile_at(position));
            }
            self.tiles[last.1 as usize].set(x.rem_euclid(Tile::SIDE), y.rem_euclid(Tile::SIDE));
        }
        (1..self.tiles.len() as u32).for_each(|index| self.disturb(index, 0o777));
    }

    /// Puts a soup of the usual size in the middle of one tile.
    const SHIFT: Cell = Cell { y: 6, x: 6 };

    fn tile_at(&mut self, position: Cell) -> u32 {
        let index = *self.indices.entry(position).or_insert(self.tiles.len() as u32);
        if index as usize == self.tiles.len() {
            let mut place = Place { position, ..Place::default() };
            self.tiles.push(Tile::default());
            self.is_active.push(false);
            for (side, near) in position.block().enumerate() {
                place.block[side] = self.indices.get(&near).copied().unwrap_or(NOWHERE);
                place.made |= u16::from(place.block[side] != NOWHERE) << side;
                if ![NOWHERE, index].contains(&place.block[side]) {
                    let other = &mut self.places[place.block[side] as usize];
                    other.block[8 - side] = index;
                    other.made |= 1 << (8 - side);
                }
            }
            self.places.push(place);
        }
        index
    }

    /// Makes some of the nine tiles round one active.
    fn disturb(&mut self, index: u32, sides: u16) {
        let Place { position, made, .. } = self.places[index as usize];
        if sides & !made != 0 {
            position
                .block()
                .enumerate()
                .filter(|(side, _)| (sides & !made) >> side & 1 == 1)
                .for_each(|(_, near)| _ = self.tile_at(near));
        }
        // Without a branch, since which tiles are disturbed cannot be predicted: each is written
        // to the list, which is then cut to those that count.
        let (first, block) = (self.active.len(), self.places[index as usize].block);
        self.active.extend_from_slice(&block);
        let (list, mut count) = (&mut self.active[first..], 0);
        for (side, near) in block.into_iter().enumerate() {
            let (is_active, wanted) = (&mut self.is_active[near as usize], sides >> side & 1 == 1);
            list[count] = near;
            count += usize::from(wanted & !*is_active);
            *is_active |= wanted;
        }
        self.active.truncate(first + count);
    }

    /// Steps two generations. Returns the populations before and between them.
    pub fn step(&mut self) -> [u32; 2] {
        let (mut blocks, mut stepped) = (std::mem::take(&mut self.blocks), std::mem::take(&mut self.stepped));
        for index in self.active.drain(..) {
            self.is_active[index as usize] = false;
            blocks.push(self.places[index as usize].block);
        }
        self.kernel.step(&self.tiles, &blocks, &mut stepped);
        for (block, Stepped { tile, populations, disturbed }) in blocks.iter().zip(&stepped) {
            let index = block[4];
            let old = std::mem::replace(&mut self.places[index as usize].populations, *populations);
            self.totals = [0, 1].map(|phase| self.totals[phase] + populations[phase] - old[phase]);
            self.tiles[index as usize] = *tile;
            self.disturb(index, *disturbed);
        }
        blocks.clear();
        stepped.clear();
        (self.blocks, self.stepped) = (blocks, stepped);
        self.totals
    }

    /// The tiles that the next step will take, and all that have been made.
    pub fn size(&self) -> (usize, usize) {
        (self.active.len(), self.tiles.len())
    }

    pub fn cells(&self) -> Cells {
        let mut cells = Vec::new();
        for (tile, place) in self.tiles.iter().zip(&self.places).filter(|(tile, _)| **tile != Tile::default()) {
            let corner = Cell { y: place.position.y * Tile::SIDE, x: place.position.x * Tile::SIDE }.minus(Self::SHIFT);
            for y in 0..Tile::SIDE {
                let mut row = tile.row(y);
                while row != 0 {
                    cells.push(corner.plus(Cell { y, x: row.trailing_zeros() as i32 }));
                    row &= row - 1;
                }
            }
        }
        cells.into_iter().collect()
    }
}
