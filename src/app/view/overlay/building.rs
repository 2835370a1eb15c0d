//! For the builder: the figures of the selection, and the timing, path and outcome of a floating paste.

use egui::{FontId, Pos2, Shape, Stroke, StrokeKind, Ui, pos2, vec2};
use num_bigint::BigInt;

use super::{MARGIN, Overlay, label};
use crate::analysis::{Forecast, Repetition};
use crate::app::view::Palette;
use crate::field::Run;
use crate::geometry::{Rect, abridged_signed};

/// A selection of up to this many cells is counted in every frame, and so also while running.
const MOST_COUNTED_CELLS: u64 = 1 << 18;

/// A grey, which shows on any ground and is not taken for a trail.
const GHOST: egui::Color32 = egui::Color32::from_rgba_premultiplied(92, 92, 92, 150);

impl Overlay<'_> {
    /// Such as "Selection 12 × 8 at 3, 4 · 35 live cells".
    pub(super) fn selection_in_words(&self) -> Option<String> {
        let selection = self.document.selection()?;
        let corner = self.projection.space.locate(&selection.corner)?;
        let mut words = format!(
            "Selection {selection} at {}, {}",
            abridged_signed(&corner.x),
            abridged_signed(&corner.y)
        );
        let snapshot = self.document.snapshot();
        let is_small = selection
            .size()
            .is_some_and(|size| size.cells() <= MOST_COUNTED_CELLS);
        let population = match self.document.selected_population() {
            Some(population) => Some(population.clone()),
            None if is_small => snapshot
                .frame
                .copy(selection)
                .map(|cells| cells.count(snapshot.rule.living()).into()),
            None => None,
        };
        if let Some(population) = population {
            words += &format!(" · {}", population.counted("live cell"));
        }
        Some(words)
    }

    /// Such as "Offset 2, -1 · phase 5 · going south-east in lane 12".
    pub(super) fn paste_in_words(&self, place: &Rect) -> String {
        let timing = &self.view.timing;
        let offset = timing.offset();
        let mut words = format!("Offset {}, {} · phase {}", offset.x, offset.y, timing.phase);
        if let Some(repetition) = &timing.repetition
            && let Some(heading) = repetition.heading()
        {
            let corner = self
                .projection
                .space
                .locate(&place.corner)
                .unwrap_or(place.corner.clone());
            let weights = repetition.lane_weights();
            let lane: BigInt = corner.x * weights.x + corner.y * weights.y + repetition.lane();
            words += &format!(
                " · going {} in lane {}",
                heading.name(),
                abridged_signed(&lane)
            );
        }
        words
    }

    /// Says what would come of the paste in the corner of `view`, and tags the place where it works.
    pub(super) fn outcome(&self, ui: &Ui, view: egui::Rect, place: &Rect) {
        let colours = Palette::of(ui.visuals());
        let plain = ui.visuals().strong_text_color();
        let (words, colour) = match self.document.prospect() {
            Some(prospect) if prospect.forecast.works() => {
                self.tag(
                    ui,
                    view,
                    place,
                    None,
                    "It works here: click to land it".to_owned(),
                );
                (prospect.words.as_str(), colours.accent)
            }
            Some(prospect) if prospect.forecast.destroys_part() => {
                (prospect.words.as_str(), colours.deaths)
            }
            Some(prospect) => (prospect.words.as_str(), plain),
            None if !self.view.timing.is_small() => return,
            None if self.document.snapshot().play.is_some() => {
                ("pause with Enter to see it", plain)
            }
            None => ("…", plain),
        };
        let heading = match self.document.suggestion() {
            Some(_) => "If you click",
            None => "Outcome",
        };
        let room = view.shrink2(MARGIN);
        let galley = self.painter.layout(
            format!("{heading}: {words}"),
            FontId::proportional(14.0),
            colour,
            room.width(),
        );
        label(ui, view, room.min, galley);

        if let Some(suggestion) = self.document.suggestion() {
            let words = format!("Press J to land it here instead: it {}", suggestion.words);
            let there = Rect::new(suggestion.corner.clone(), suggestion.cells.size());
            self.tag(ui, view, &there, Some(place), words);
        }
    }

    /// Words below some cells, or above them if the `other` cells are below.
    fn tag(&self, ui: &Ui, view: egui::Rect, cells: &Rect, other: Option<&Rect>, words: String) {
        const GAP: f32 = 12.0;
        let on_screen = |cells: &Rect| {
            let rect = *self.projection.rects_of(cells).first()?;
            Some(egui::Rect::from_points(&self.projection.corners_of(rect)))
        };
        let Some(rect) = on_screen(cells) else {
            return;
        };
        let other = other.and_then(on_screen);
        let room = view.shrink2(MARGIN);
        let colour = Palette::of(ui.visuals()).accent;
        let galley = self
            .painter
            .layout(words, FontId::proportional(14.0), colour, room.width());
        let top = match other {
            Some(other) if other.center().y > rect.center().y => rect.top() - GAP - galley.size().y,
            _ => rect.bottom() + GAP,
        };
        let corner = pos2(rect.center().x - galley.size().x / 2.0, top);
        let corner = corner.min(room.max - galley.size()).max(room.min);
        label(ui, view, corner, galley);
    }

    /// What would be left, where it would work, and the way of a spaceship.
    pub(super) fn future_of_paste(&self, place: &Rect) {
        if let Some(prospect) = self.document.prospect()
            && let Forecast::Settles { cells, .. } = &prospect.forecast
        {
            let runs = Vec::from_iter(cells.iter().copied().map(Run::cell));
            self.runs(&prospect.origin, &runs, GHOST);
        }
        if let Some(suggestion) = self.document.suggestion() {
            let runs = Vec::from_iter(suggestion.cells.runs());
            self.runs(
                &suggestion.corner,
                &runs,
                self.palette.accent.gamma_multiply(0.4),
            );
            let there = Rect::new(suggestion.corner.clone(), suggestion.cells.size());
            self.outline(
                &there,
                Stroke::new(2.0, self.palette.accent),
                StrokeKind::Outside,
            );
        }
        if let Some(repetition) = &self.view.timing.repetition
            && repetition.heading().is_some()
            && let Some(rect) = self.projection.rects_of(place).first()
        {
            self.path(rect.min, repetition);
        }
    }

    /// From a spaceship whose corner is at `corner`, to beyond the view.
    fn path(&self, corner: Pos2, repetition: &Repetition) {
        let [x, y] = repetition
            .middle()
            .map(|cells| cells as f32 * self.projection.cell_points());
        let start = corner + vec2(x, y);
        let direction = vec2(repetition.shift.x as f32, repetition.shift.y as f32).normalized();
        let end = start + direction * self.projection.area.size().length();
        let stroke = Stroke::new(1.0, self.palette.accent.gamma_multiply(0.45));
        let ends = [start, end].map(|end| self.projection.on_screen(end));
        self.painter
            .extend(Shape::dashed_line(&ends, stroke, 6.0, 5.0));
    }
}
