//! The cells of one moment, in either space.

use std::error::Error;

use crate::cancel::{CancelToken, Cancelled};
use crate::engine::{EngineError, LAST_GENERATION, check_room_to_build};
use crate::field::{Blend, Field, Living, Operation, Point, Region, Size, Surface, Tube};
use crate::geometry::{Generation, Position, Rect};
use crate::plane::{Clip, PlaneError, Tree};
use crate::rule::Rule;
use crate::simulation::endless::PlaneRecollection;
use crate::simulation::recollection::Recollection;
use crate::simulation::{PlaneStart, Start};

/// Everything that decides a future.
pub(crate) enum AnyStart {
    Field(Start),
    Plane(Box<PlaneStart>),
}

impl From<Start> for AnyStart {
    fn from(start: Start) -> Self {
        Self::Field(start)
    }
}

impl From<PlaneStart> for AnyStart {
    fn from(start: PlaneStart) -> Self {
        Self::Plane(Box::new(start))
    }
}

impl AnyStart {
    pub fn rule(&self) -> &Rule {
        match self {
            Self::Field(start) => &start.rule,
            Self::Plane(start) => &start.rule,
        }
    }

    /// The cells of a rectangle, which on a field is cut down to the field's size.
    pub fn into_clip(self, rect: &Rect) -> Result<Clip, PlaneError> {
        match self {
            Self::Field(start) => Ok(start.field.part(rect.region()).into()),
            Self::Plane(start) => Clip::of(start.tree, rect),
        }
    }

    pub fn set_seed(&mut self, seed: u64) {
        match self {
            Self::Field(start) => start.seed = seed,
            Self::Plane(start) => start.seed = seed,
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Field(start) => start.seed,
            Self::Plane(start) => start.seed,
        }
    }

    /// Under History or Super, its live cells under the rule beneath the marks.
    pub fn without_marks(mut self) -> Result<Self, PlaneError> {
        let Some(base) = self.rule().beneath_marks() else {
            return Ok(self);
        };
        match &mut self {
            Self::Field(start) => {
                start.field = start.field.living_cells(Living::Odd);
                start.rule = base;
            }
            Self::Plane(start) => {
                start.tree.root = start
                    .tree
                    .store
                    .living_cells(&start.tree.root, Living::Odd)?;
                start.rule = base;
            }
        }
        Ok(self)
    }

    /// Whether empty space comes alive and dies by turns. The plane shows such a rule without that.
    pub fn flashes(&self) -> bool {
        match self {
            Self::Field(start) => start.rule.flashes(),
            Self::Plane(_) => false,
        }
    }

    /// Of the live and dying cells. On a torus they may lie over the seam.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Field(start) => start.field.wrapped_bounds().map(Rect::from),
            Self::Plane(start) => start.tree.bounds(),
        }
    }
}

impl PlaneStart {
    /// The field's middle becomes the origin, as in Golly.
    pub fn of_field(start: Start, budget: usize) -> Result<Self, PlaneError> {
        let mut tree = Tree::empty(budget);
        let middle = Point::middle_of(start.field.size());
        // A pattern that lies over the seam stays in one piece.
        if let Some(bounds) = start.field.wrapped_bounds() {
            let cells = start.field.copy(bounds);
            tree.root = tree.store.root_of_field(
                &cells,
                &(bounds.corner + start.rule.allowed_move(Point::ZERO - middle)).into(),
            )?;
        }
        Ok(Self {
            tree,
            rule: start.rule,
            tube: None,
            generation: start.generation.into(),
            seed: start.seed,
        })
    }

    /// The cells keep their place if that is between the tube's edges, and otherwise go to its middle.
    /// None is ever cut off.
    pub fn in_tube(mut self, tube: Option<Tube>) -> Result<Self, PlaneError> {
        self.tube = tube;
        let (Some(tube), Some(bounds)) = (tube, self.tree.bounds()) else {
            return Ok(self);
        };
        let room = bounds.across(tube);
        if room.contains(&bounds.corner) && room.contains(&bounds.last()) {
            return Ok(self);
        }
        if bounds.width > room.width || bounds.height > room.height {
            return Err(PlaneError::BeyondTube(tube));
        }
        let spare = Position::new(
            (room.width - bounds.width) / 2u8,
            (room.height - bounds.height) / 2u8,
        );
        let by = &(&room.corner + &spare) - &bounds.corner;
        self.tree.root = self.tree.store.translated(&self.tree.root, &by)?;
        Ok(self)
    }

    /// The cells keep their place if that is on the field, and otherwise go to its middle. None is
    /// ever cut off.
    pub(super) fn to_field(&self, surface: Surface) -> Result<Start, Box<dyn Error>> {
        if self.generation > Generation::from(LAST_GENERATION) {
            return Err(EngineError::EndOfTime.into());
        }
        check_room_to_build(surface, self.rule.states())?;
        let mut field = Field::empty(surface);
        if let Some(bounds) = self.tree.bounds() {
            let Some(size) = bounds.size().filter(|&size| surface.size.holds(size)) else {
                return Err(DoesNotFit(bounds, surface.size).into());
            };
            let middle = Point::middle_of(surface.size);
            let mut place = Region {
                corner: bounds.corner.clamped() + self.rule.allowed_move(middle),
                size,
            };
            if !place.is_within(surface.size) {
                place = Region::around(middle, size);
            }
            let cells = self
                .tree
                .store
                .field_at(&self.tree.root, &bounds.corner, size);
            field.paste(&cells, place.corner, Blend::Or);
        }
        let mut start = Start {
            field,
            rule: self.rule.clone(),
            generation: self.generation.narrow(),
            seed: self.seed,
        };
        swap_holes_and_cells(&mut start)?;
        Ok(start)
    }
}

/// Under `B0` a field has the cells as they are, and the plane may have them inverted. This takes
/// either to the other.
pub(super) fn swap_holes_and_cells(start: &mut Start) -> Result<(), Box<dyn Error>> {
    if start.rule.is_inverted_on_plane(start.generation % 2 == 1) {
        Operation::Invert(start.field.region()).apply(&mut start.field)?;
    }
    Ok(())
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the pattern is {0} cells, so it does not fit on a field of {1}; choose a larger one, or \
     clear a part of it"
)]
struct DoesNotFit(Rect, Size);

/// The way to one moment's cells, for any thread.
#[derive(Clone)]
pub(crate) enum AnyRecollection {
    Field(Box<Recollection>),
    Plane(PlaneRecollection),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecollectionError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Plane(#[from] PlaneError),
}

impl AnyRecollection {
    pub fn start(&self, cancel: &CancelToken) -> Result<AnyStart, RecollectionError> {
        match self {
            Self::Field(recollection) => {
                Ok(recollection.clone().start(cancel)?.ok_or(Cancelled)?.into())
            }
            Self::Plane(recollection) => Ok(recollection.start(cancel)?.into()),
        }
    }
}
