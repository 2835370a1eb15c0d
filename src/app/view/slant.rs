//! The slant that gives the cells of a hexagonal rule their shape on the screen.
//!
//! Cameras lay cells out upright, as squares, in a rectangle that is larger than the viewport. That
//! is then slanted about its middle, as [`hexagon`] describes.

use egui::{Color32, Mesh, Pos2, Vec2};

use crate::look::hexagon;

pub(super) fn slanted(way: Vec2) -> Vec2 {
    let [x, y] = hexagon::slanted([way.x.into(), way.y.into()]);
    Vec2::new(x as f32, y as f32)
}

pub(super) fn upright(way: Vec2) -> Vec2 {
    let [x, y] = hexagon::upright([way.x.into(), way.y.into()]);
    Vec2::new(x as f32, y as f32)
}

/// The size of an upright rectangle that covers one of `size` when it is slanted.
pub(super) fn size_around(size: Vec2) -> Vec2 {
    upright(size)
}

/// The size of the rectangle that an upright one covers when it is slanted.
pub(super) fn size_within(size: Vec2) -> Vec2 {
    slanted(size).max(Vec2::splat(1.0))
}

/// The size of the rectangle that an upright one needs when it is slanted.
pub(super) fn room_for(size: Vec2) -> Vec2 {
    slanted(Vec2::new(size.x, -size.y)).abs()
}

/// Clockwise from the top, for a hexagon of this `width`.
pub(super) fn corners(middle: Pos2, width: f32) -> [Pos2; 6] {
    hexagon::CORNERS.map(|[x, y]| middle + slanted(Vec2::new(x as f32, y as f32)) * width)
}

/// The polygon must be convex.
pub(super) fn add_polygon(mesh: &mut Mesh, corners: &[Pos2], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for &corner in corners {
        mesh.colored_vertex(corner, colour);
    }
    for corner in 2..corners.len() as u32 {
        mesh.add_triangle(first, first + corner - 1, first + corner);
    }
}
