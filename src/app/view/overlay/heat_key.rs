//! The key to the colours of the heat map.

use egui::{Align2, Rect, Ui, pos2, vec2};

use super::Overlay;
use crate::app::view::opaque;
use crate::look::{Ages, Look, Tint};

impl Overlay<'_> {
    pub fn heat_key(&self, ui: &Ui, view: Rect, look: &Look) {
        let words = format!("0 to {} changes lately", Ages::SPAN);
        let caption = self.caption(ui, view, Align2::RIGHT_BOTTOM, words);
        let colours = look.tinted_colours(Tint::Heat);
        let of_dead_cells = &colours[..=Ages::SPAN as usize];
        let step = caption.width() / of_dead_cells.len() as f32;
        for (index, &colour) in of_dead_cells.iter().enumerate() {
            let corner = pos2(caption.left() + index as f32 * step, caption.top() - 8.0);
            let swatch = Rect::from_min_size(corner, vec2(step + 1.0, 8.0));
            ui.painter_at(view).rect_filled(swatch, 0.0, opaque(colour));
        }
    }
}
