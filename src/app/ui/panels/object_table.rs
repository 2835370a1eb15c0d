//! A table of objects with their pictures, names and counts, for the census and the finder.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{
    Align2, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::analysis::name_of;
use crate::app::ui::widgets::thumbnail;
use crate::app::view::Piece;
use crate::formats::picture_of;
use crate::rule::Rule;
use crate::text::grouped;

const ROW: f32 = 32.0;
/// When this many pictures have been made, all are let go.
const MOST_PICTURES: usize = 500;

#[derive(Default)]
pub struct ObjectTable {
    /// By apgcode, and by whether the cells are hexagons.
    pictures: HashMap<(String, bool), Option<Piece>>,
}

impl ObjectTable {
    /// Returns the apgcode that was clicked.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        counts: &[(&'a str, u64)],
        rule: &Rule,
        chosen: Option<&str>,
    ) -> Option<&'a str> {
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("objects")
            .auto_shrink(false)
            .min_scrolled_height(ROW);
        area.show_rows(ui, ROW, counts.len(), |ui, rows| {
            clicked = self.rows(ui, &counts[rows], rule, chosen);
        });
        clicked
    }

    /// Every row, for a panel that scrolls by itself. Returns the apgcode that was clicked.
    pub fn rows<'a>(
        &mut self,
        ui: &mut Ui,
        counts: &[(&'a str, u64)],
        rule: &Rule,
        chosen: Option<&str>,
    ) -> Option<&'a str> {
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        for &(apgcode, count) in counts {
            let name = name_of(apgcode, rule).unwrap_or(apgcode);
            let picture = self.picture(ui, apgcode, rule);
            if row(ui, picture, name, count, chosen == Some(apgcode))
                .on_hover_text(apgcode)
                .clicked()
            {
                clicked = Some(apgcode);
            }
        }
        clicked
    }

    pub fn picture(&mut self, ui: &Ui, apgcode: &str, rule: &Rule) -> Option<Piece> {
        if self.pictures.len() > MOST_PICTURES {
            self.pictures.clear();
        }
        let make =
            || picture_of(apgcode).map(|cells| Piece::under(rule, ui.ctx(), Arc::new(cells)));
        self.pictures
            .entry((apgcode.to_owned(), rule.is_hexagonal()))
            .or_insert_with(make)
            .clone()
    }
}

fn row(ui: &mut Ui, picture: Option<Piece>, name: &str, count: u64, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("{} × {name}", grouped(count)))
    });
    let painter = ui.painter();
    if is_chosen {
        painter.rect_filled(rect, 4.0, ui.visuals().selection.bg_fill);
    } else if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4.0, ui.visuals().widgets.inactive.bg_fill);
    }
    if let Some(picture) = picture {
        thumbnail(
            ui,
            Rect::from_min_size(rect.min + Vec2::splat(2.0), Vec2::splat(ROW - 4.0)),
            &picture,
        );
    }
    let colour = ui.visuals().text_color();
    let right = rect.right_center() - vec2(8.0, 0.0);
    let number = painter.text(
        right,
        Align2::RIGHT_CENTER,
        grouped(count),
        TextStyle::Monospace.resolve(ui.style()),
        colour,
    );
    let room = rect
        .with_max_x(number.left() - 8.0)
        .intersect(ui.clip_rect());
    let left = pos2(rect.left() + ROW + 6.0, rect.center().y);
    painter.with_clip_rect(room).text(
        left,
        Align2::LEFT_CENTER,
        name,
        TextStyle::Body.resolve(ui.style()),
        colour,
    );
    response
}
