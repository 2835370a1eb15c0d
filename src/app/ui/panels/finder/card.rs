//! One soup of the gallery: its picture, its population over time, and why it is there.

use egui::text::LayoutJob;
use egui::{
    Color32, Rect, Response, Role, Sense, Shape, TextStyle, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::app::ui::widgets::thumbnail;
use crate::app::view::{Palette, Piece};
use crate::finder::{Entry, Find};
use crate::text::{counted, grouped};

pub const HEIGHT: f32 = 60.0;
const CURVE_WIDTH: f32 = 56.0;
/// A narrower card leaves out the curve, so that the words have room.
const ROOM_FOR_CURVE: f32 = 380.0;
/// A tooltip gives at most so many further reasons.
const MOST_REASONS: usize = 6;

pub fn show(ui: &mut Ui, entry: &Entry, picture: &Piece) -> Response {
    let exhibit = &entry.exhibit;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &exhibit.reason));
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_filled(rect, 4.0, ui.visuals().widgets.inactive.bg_fill);
    }
    let well = Rect::from_min_size(rect.min + Vec2::splat(4.0), Vec2::splat(HEIGHT - 8.0));
    thumbnail(ui, well, picture);
    let mut left = well.right() + 8.0;
    if rect.width() >= ROOM_FOR_CURVE {
        let plot = Rect::from_min_size(
            pos2(left, well.top() + 8.0),
            vec2(CURVE_WIDTH, well.height() - 16.0),
        );
        paint_curve(ui, plot, &exhibit.find);
        left = plot.right() + 10.0;
    }
    paint_words(
        ui,
        rect.with_min_x(left).with_max_x(rect.right() - 10.0),
        entry,
    );

    response.on_hover_ui(|ui| {
        ui.label(&exhibit.reason);
        for reason in entry.other_reasons.iter().take(MOST_REASONS) {
            ui.label(reason);
        }
        ui.weak(format!(
            "Click to put soup {} on the field.",
            grouped(exhibit.find.soup)
        ));
    })
}

fn paint_curve(ui: &Ui, plot: Rect, find: &Find) {
    let peak = find.curve.into_iter().max().unwrap_or(0).max(1) as f32;
    let last = (find.curve.len() - 1) as f32;
    let mut points = Vec::new();
    for (index, population) in find.curve.into_iter().enumerate() {
        points.push(plot.lerp_inside(vec2(index as f32 / last, 1.0 - population as f32 / peak)));
    }
    ui.painter()
        .add(Shape::line(points, (1.2, Palette::of(ui.visuals()).accent)));
}

/// The reason, and beneath it the figures that the gallery is sorted by.
fn paint_words(ui: &Ui, area: Rect, entry: &Entry) {
    let lay_out = |text: String, style: TextStyle, colour: Color32, rows: usize| {
        let mut job = LayoutJob::simple(
            text,
            style.resolve(ui.style()),
            colour,
            area.width().max(40.0),
        );
        job.wrap.max_rows = rows;
        ui.painter().layout_job(job)
    };
    let visuals = ui.visuals();
    let reason = lay_out(
        entry.exhibit.reason.clone(),
        TextStyle::Body,
        visuals.text_color(),
        2,
    );
    let figures = lay_out(
        figures(entry),
        TextStyle::Small,
        visuals.weak_text_color(),
        1,
    );
    let below = reason.size().y + 2.0;
    let corner = pos2(
        area.left(),
        area.center().y - (below + figures.size().y) / 2.0,
    );
    ui.painter().galley(corner, reason, Color32::PLACEHOLDER);
    ui.painter()
        .galley(corner + vec2(0.0, below), figures, Color32::PLACEHOLDER);
}

fn figures(entry: &Entry) -> String {
    let find = &entry.exhibit.find;
    let mut figures = if find.grows {
        format!("Steady from generation {}", grouped(find.lifespan))
    } else {
        format!(
            "{} to {} in {}",
            grouped(find.cells),
            counted(find.population.into(), "cell"),
            counted(find.lifespan, "generation")
        )
    };
    if !entry.other_reasons.is_empty() {
        figures += &format!(
            " · {}",
            counted(entry.other_reasons.len() as u64, "more reason")
        );
    }
    figures
}
