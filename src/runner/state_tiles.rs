//! A pattern of the plane on tiles of states: its way there from the tree, and back.

use num_bigint::BigInt;

use super::leaves::{DEEPEST_TILED_LEVEL, placed_leaves};
use crate::cancel::CancelToken;
use crate::engine::{Bitmap, Ground, StateTiles, Vectors};
use crate::field::{Area, Point, Tube};
use crate::geometry::Position;
use crate::plane::{LEAF_LEVEL, Leaf, NodeId, PlaneError, Root, Store};
use crate::rule::Rule;

const LEAF: usize = Bitmap::SIDE;

/// The tiles count their cells from the centre of the tree, which is this cell of the plane.
const CENTRE: Point = Point::new(0, 1);

pub(super) struct PlaneStates {
    pub tiles: StateTiles,
    /// What the pattern was moved by, so that the tiles can count its cells in 64 bits.
    far: Position,
    /// The memory that the tiles may take.
    budget: usize,
}

impl PlaneStates {
    /// `rules` are for the first step and the second. It fails unless there is room for a step.
    pub fn load(
        store: &mut Store,
        root: &Root,
        rules: [&Rule; 2],
        tube: Option<Tube>,
        budget: usize,
        cancel: &CancelToken,
    ) -> Result<Self, PlaneError> {
        let far = far_part(store, root);
        let root = store.translated(root, &(&Position::default() - &far))?;
        if root.square().level > DEEPEST_TILED_LEVEL {
            return Err(PlaneError::TooWideToStep);
        }
        let no_room = PlaneError::OutOfMemory {
            budget: store.budget(),
        };
        // A cell takes a byte, so a vast pattern need not fill the budget to be refused.
        if store.leaf_places(&root) > budget / (LEAF * LEAF) {
            return Err(no_room);
        }
        let tiles = StateTiles::new(Ground::Plane(CENTRE, tube), rules, Vectors::widest(), 1);
        let mut states = Self { tiles, far, budget };
        for (leaf, corner) in placed_leaves(store, &root) {
            cancel.check()?;
            let area = Area::new(corner, LEAF as i64, LEAF as i64);
            let cells = Leaf::states_of(store.planes(leaf));
            states.tiles.put(area, &cells, LEAF);
            if states.is_full() {
                break;
            }
        }
        // Even with no cells, there may be no room for the patch that a step works in.
        if states.is_full() {
            return Err(no_room);
        }
        Ok(states)
    }

    /// Whether another step could take more than the budget.
    pub fn is_full(&self) -> bool {
        self.tiles.bytes_to_step() > self.budget
    }

    /// The pattern that is on the tiles.
    pub fn read(&mut self, store: &mut Store, cancel: &CancelToken) -> Result<Root, PlaneError> {
        self.tiles.drop_empty();
        let side = self.tiles.side();
        let planes = store.plane_count();
        let mut leaves = Vec::new();
        for (corner, cells) in self.tiles.iter() {
            cancel.check()?;
            for y in (0..side).step_by(LEAF) {
                for x in (0..side).step_by(LEAF) {
                    let leaf = Leaf::of_states(&cells[y * side + x..], side, planes);
                    let id = store
                        .leaf_of_planes(&leaf.0[..planes])
                        .map_err(|_| store.failure())?;
                    if id != NodeId::EMPTY {
                        let cell = corner + Point::new(x as i64, y as i64);
                        leaves.push((Point::new(cell.x >> LEAF_LEVEL, cell.y >> LEAF_LEVEL), id));
                    }
                }
            }
        }
        let root = store.root_of_leaves(leaves)?;
        store.translated(&root, &self.far)
    }
}

/// The high bits of a pattern's position. They flip no triangle, and no tube is wide enough to have any.
fn far_part(store: &Store, root: &Root) -> Position {
    const NEAR: i64 = 1 << 40;
    let Some(bounds) = store.bounds(root) else {
        return Position::default();
    };
    let high = |coordinate: BigInt| coordinate / NEAR * NEAR;
    Position::new(high(bounds.corner.x), high(bounds.corner.y))
}
