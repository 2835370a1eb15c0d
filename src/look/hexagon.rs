//! Where the cells of a hexagonal rule are drawn. Each row is half a cell left of the one above, so
//! that the six neighbours which count are the six that touch:
//!
//! ```text
//!    NW  N  ·          NW  N
//!     W  ●  E    →    W  ●  E
//!     ·  S  SE         S  SE
//! ```
//!
//! A point is *upright* where the cell x, y is the square from there to x + 1, y + 1. It is *slanted*
//! where that cell is a regular hexagon that is 1 wide, with a corner at the top.

use crate::field::Point;

/// The distance between rows: √3 / 2.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

/// The upright way from a cell's middle to each of its corners, clockwise from the top.
pub const CORNERS: [[f64; 2]; 6] = [
    [-1.0 / 3.0, -2.0 / 3.0],
    [1.0 / 3.0, -1.0 / 3.0],
    [2.0 / 3.0, 1.0 / 3.0],
    [1.0 / 3.0, 2.0 / 3.0],
    [-1.0 / 3.0, 1.0 / 3.0],
    [-2.0 / 3.0, -1.0 / 3.0],
];

pub fn slanted([x, y]: [f64; 2]) -> [f64; 2] {
    [x - y / 2.0, y * ROW_PITCH]
}

pub fn upright([x, y]: [f64; 2]) -> [f64; 2] {
    let row = y / ROW_PITCH;
    [x + row / 2.0, row]
}

/// The cell whose hexagon an upright point is in, and how far the point is from its edge.
/// `hexagon_at` in `shaders/view.wgsl` is its twin.
pub fn cell_at([x, y]: [f64; 2]) -> (Point, f64) {
    let first = Point::new((x - 0.5).floor() as i64, (y - 0.5).floor() as i64);
    let mut nearest = (first, f64::MIN);
    for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let cell = first + Point::new(right, down);
        let [across, up] =
            slanted([x - 0.5 - cell.x as f64, y - 0.5 - cell.y as f64]).map(f64::abs);
        let depth = 0.5 - across.max(across / 2.0 + up * ROW_PITCH);
        if depth > nearest.1 {
            nearest = (cell, depth);
        }
    }
    nearest
}
