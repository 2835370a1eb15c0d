//! Cells that are on no field and no plane: the clipboard's, or a floating paste.

use std::sync::Arc;

use super::error::PlaneError;
use super::tree::Tree;
use crate::field::{Field, Living, StateMap, Turn};
use crate::geometry::{Population, Position, Rect};

/// Up to this many cells, a rectangle of the plane is packed into a field.
const MOST_PACKED_CELLS: u64 = 1 << 24;

/// A rectangle of cells, with its margin of dead ones. It never changes, and is cheap to clone.
#[derive(Clone)]
pub(crate) enum Clip {
    Packed(Arc<Field>),
    /// The tree has no cell outside the rectangle.
    Tree(Arc<Tree>, Rect),
}

impl Clip {
    /// The cells of a rectangle of the plane.
    pub fn of(mut tree: Tree, rect: &Rect) -> Result<Self, PlaneError> {
        if let Some(size) = rect.size()
            && size.cells() <= MOST_PACKED_CELLS
        {
            return Ok(tree.store.field_at(&tree.root, &rect.corner, size).into());
        }
        tree.crop(rect)?;
        Ok(Self::Tree(Arc::new(tree.try_clone()?), rect.clone()))
    }

    /// Its extent, with the top left cell at the origin.
    pub fn rect(&self) -> Rect {
        match self {
            Self::Packed(field) => field.region().into(),
            Self::Tree(_, rect) => rect.at(Position::default()),
        }
    }

    pub fn population(&self, living: Living) -> Population {
        match self {
            Self::Packed(field) => field.count(living).into(),
            Self::Tree(tree, _) => tree.population(living),
        }
    }

    pub fn highest_state(&self) -> u8 {
        match self {
            Self::Packed(field) => field.highest_state(),
            Self::Tree(tree, _) => tree.store.highest_state(&tree.root),
        }
    }

    pub fn with_states_mapped(&self, map: &StateMap) -> Result<Self, PlaneError> {
        match self {
            Self::Packed(field) => Ok(field.with_states_mapped(map).into()),
            Self::Tree(tree, rect) => {
                let mut mapped = Tree::empty(tree.store.budget());
                mapped.root = mapped.store.import_mapped(tree, map)?;
                Ok(Self::Tree(Arc::new(mapped), rect.clone()))
            }
        }
    }

    pub fn turned(&self, turn: Turn) -> Result<Self, PlaneError> {
        match self {
            Self::Packed(field) => match field.turned(turn) {
                Ok(turned) => Ok(turned.into()),
                Err(_) => Err(PlaneError::TooLargeToExpand),
            },
            Self::Tree(tree, rect) => {
                let (tree, rect) = tree.turned(turn, rect)?;
                Ok(Self::Tree(Arc::new(tree), rect))
            }
        }
    }

    /// A tree's rectangle may be far larger than its cells need. This one is not.
    pub fn tightened(self) -> Self {
        match self {
            Self::Packed(_) => self,
            Self::Tree(tree, rect) => {
                let bounds = tree.bounds().unwrap_or(Rect::cell(rect.corner));
                Self::Tree(tree, bounds)
            }
        }
    }

    /// The same cells as a field, if one can hold them.
    pub fn packed(&self) -> Option<Arc<Field>> {
        match self {
            Self::Packed(field) => Some(field.clone()),
            Self::Tree(tree, rect) => {
                let states = u16::from(tree.store.highest_state(&tree.root)) + 1;
                let size = rect.size().filter(|size| size.has_room_to_hold(states))?;
                Some(Arc::new(tree.store.field_at(
                    &tree.root,
                    &rect.corner,
                    size,
                )))
            }
        }
    }
}

impl From<Field> for Clip {
    fn from(field: Field) -> Self {
        Self::Packed(Arc::new(field))
    }
}

impl From<Arc<Field>> for Clip {
    fn from(field: Arc<Field>) -> Self {
        Self::Packed(field)
    }
}
