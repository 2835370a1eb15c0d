//! A place between cells that is exact however far it is from the origin.

use egui::Pos2;
use num_bigint::BigInt;
use num_traits::{Euclid, ToPrimitive};

use super::projection::Projection;
use crate::field::Point;
use crate::geometry::{Position, Rect, Space};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spot {
    pub cell: Position,
    /// In cells, from its top left corner.
    pub offset: [f64; 2],
}

impl Spot {
    pub fn middle_of(cells: &Rect) -> Self {
        Self {
            cell: cells.middle(),
            offset: [&cells.width, &cells.height].map(|side| if side.bit(0) { 0.5 } else { 0.0 }),
        }
    }

    pub fn middle_of_view(projection: &Projection) -> Self {
        Self::in_view(projection, projection.rect.center())
    }

    pub fn in_view(projection: &Projection, pos: Pos2) -> Self {
        let squares = projection.offset_at(pos);
        let [x, y] = squares.map(|squares| squares.floor() as i64);
        Self {
            cell: &projection.first + &(Position::new(x, y) << projection.level),
            offset: squares.map(|squares| squares - squares.floor()),
        }
    }

    pub fn moved(&self, cells: [f64; 2]) -> Self {
        let moved = [0, 1].map(|axis| self.offset[axis] + cells[axis]);
        Self {
            cell: &self.cell + Point::new(moved[0].floor() as i64, moved[1].floor() as i64),
            offset: moved.map(|cells| cells - cells.floor()),
        }
    }

    /// The cells to go right and down, which may be infinite. On a torus it is the shortest way.
    pub fn way_to(&self, other: &Self, space: Space) -> [f64; 2] {
        let Position { x, y } = &other.cell - &self.cell;
        let cells = match space {
            Space::Field(surface) if surface.is_torus() => [
                shortest(&x, surface.size.width()),
                shortest(&y, surface.size.height()),
            ],
            Space::Field(_) | Space::Plane(_) => [x, y],
        };
        [0, 1].map(|axis| {
            cells[axis].to_f64().unwrap_or(f64::INFINITY) + other.offset[axis] - self.offset[axis]
        })
    }
}

/// The shortest way round a ring that ends where `distance` does.
fn shortest(distance: &BigInt, ring: u32) -> BigInt {
    let half = ring / 2;
    Euclid::rem_euclid(&(distance + half), &ring.into()) - half
}
