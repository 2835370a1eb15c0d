//! A part of the plane as pixels, in time that goes by the pixels rather than by the cells.

use super::picture::Picture;
use crate::field::Size;
use crate::geometry::{Position, Rect};
use crate::plane::{FULL_SHADE, Populations, Root, Store, Window};
use crate::rule::Rule;

/// The empty pixels round a whole pattern.
const MARGIN: i64 = 2;

/// The least n for which pixels of 2ⁿ cells keep the picture of a rectangle within `longest`.
fn level_for(rect: &Rect, longest: u32) -> u32 {
    // Pixels are squares of the tree, so the rectangle may begin in the middle of one.
    let room = longest - 2 * MARGIN as u32 - 1;
    (((&rect.width).max(&rect.height) - 1u8) / room).bits() as u32
}

/// The bounds of a pattern with some empty pixels round them, in a picture within `longest`.
pub(super) fn with_margin(bounds: &Rect, longest: u32) -> Rect {
    let margin = Position::new(MARGIN, MARGIN) << level_for(bounds, longest);
    Rect::spanning(&(&bounds.corner - &margin), &(&bounds.last() + &margin))
}

impl Picture {
    /// Of a selection, or else of all the cells with a margin. It is in the rule's colours, if any.
    pub fn of_plane(
        rule: &Rule,
        store: &Store,
        root: &Root,
        selection: Option<&Rect>,
        longest: u32,
    ) -> Self {
        if let Some(rect) = selection {
            return Self::of_rect(rule, store, root, rect, level_for(rect, longest));
        }
        let bounds = store
            .bounds(root)
            .unwrap_or(Rect::cell(Position::default()));
        let rect = with_margin(&bounds, longest);
        Self::of_rect(rule, store, root, &rect, level_for(&bounds, longest))
    }

    fn of_rect(rule: &Rule, store: &Store, root: &Root, rect: &Rect, level: u32) -> Self {
        if level == 0 {
            let size = rect.size().unwrap_or(Size::ONE_CELL);
            return Self::under(rule, &store.field_at(root, &rect.corner, size), u32::MAX);
        }
        // The window is made of whole blocks, so the picture is cut from it.
        let window = Window::covering(rect, level);
        let colours = rule.colours();
        let all = if colours.is_some() {
            store.typical_states(root, &window)
        } else {
            let shades = store.shades(root, &window, &mut Populations::default());
            Vec::from_iter(shades.into_iter().map(coarse))
        };
        let first = ((&rect.corner - &window.corner) >> level).clamped();
        let last = ((&rect.last() - &window.corner) >> level).clamped();
        let columns = first.x as usize..last.x as usize + 1;
        let rows = all.chunks(window.size.width() as usize);
        let mut shades = Vec::new();
        for row in rows.take(last.y as usize + 1).skip(first.y as usize) {
            shades.extend_from_slice(&row[columns.clone()]);
        }
        Self {
            width: columns.len(),
            height: shades.len() / columns.len(),
            shades,
            colours,
        }
    }
}

/// A window's shade as a picture's.
fn coarse(shade: u8) -> u8 {
    (u32::from(shade) * u32::from(Picture::FULL)).div_ceil(FULL_SHADE.into()) as u8
}
