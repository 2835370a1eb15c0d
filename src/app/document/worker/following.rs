//! Finding the cells that the view follows, and drawing the plane where they have got to.

use num_bigint::BigInt;

use crate::geometry::{Generation, Position, Rect, Space};
use crate::plane::Window;
use crate::simulation::Chapter;

/// The straight line that one ship flies along, whatever else there is.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub chapter: Chapter,
    /// When it was at `bounds`.
    pub generation: Generation,
    pub bounds: Rect,
    pub period: u64,
    /// The cells that it moves in a period, to the right and down.
    pub shift: [i32; 2],
}

impl Course {
    pub(super) fn bounds_at(&self, generation: &Generation, space: Space) -> Rect {
        let start = BigInt::from(self.generation.0.clone());
        let generations = BigInt::from(generation.0.clone()) - start;
        let [x, y] = self
            .shift
            .map(|cells| &generations * cells / self.period.max(1));
        let corner = &self.bounds.corner + &Position { x, y };
        self.bounds.at(space.locate(&corner).unwrap_or(corner))
    }
}

/// A viewport asks for a window round where the cells were a frame or two ago. If they are too fast
/// for its margin, this one reaches to where they are `now`.
pub(super) fn window_ahead(asked: &Window, before: Option<&Rect>, now: Option<&Rect>) -> Window {
    let (Some(before), Some(now)) = (before, now) else {
        return asked.clone();
    };
    let middle = now.middle();
    let squares = (&middle - &before.middle()) >> asked.level;
    if squares.bits() <= 1 {
        return asked.clone();
    }
    let behind = asked.rect();
    let ahead = behind.around(&middle);
    if behind.contains(&middle) {
        Window::covering(&behind.joined(&ahead), asked.level)
    } else {
        Window::covering(&ahead, asked.level)
    }
}
