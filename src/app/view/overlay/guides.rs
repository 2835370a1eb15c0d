//! Lines that help to find the way: seams, mirrors, marked objects and the zoom editor's frame.

use egui::{Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::Overlay;
use crate::app::view::Viewport;
use crate::app::view::drag::AIMABLE;
use crate::field::{Axis, Mirror};
use crate::geometry::{self, Position, Space};

/// More marks than this would only cover the view.
const MOST_MARKS: usize = 5_000;

impl Overlay<'_> {
    /// The seam, the mirrors, the objects of a census and the zoom editor's frame.
    pub(super) fn guides(&self, over_frame: bool) {
        self.seams();
        self.mirrors();
        // Never smaller than can be seen.
        let margin = if self.projection.cell_points() < AIMABLE {
            3.0
        } else {
            1.0
        };
        let places = self
            .document
            .marked_places()
            .flat_map(|place| self.nearby(&place));
        for rect in places.take(MOST_MARKS) {
            self.painter.rect_stroke(
                Rect::from_points(&self.projection.corners_of(rect)).expand(margin),
                2.0,
                (1.5, self.palette.births),
                StrokeKind::Outside,
            );
        }
        if self.viewport == Viewport::Field
            && let Some(frame) = self.view.zoom_frame()
        {
            self.zoom_frame(&frame, over_frame);
        }
    }

    fn seams(&self) {
        let stroke = Stroke::new(1.0, self.palette.deaths.gamma_multiply(0.7));
        match self.projection.space {
            Space::Field(surface) if self.options.seam || !surface.is_torus() => {
                let whole = geometry::Rect::new(Position::default(), surface.size);
                self.outline(&whole, stroke, StrokeKind::Inside);
            }
            Space::Plane(Some(tube)) if tube.wraps => {
                // Its ends are put out of sight, which leaves the two edges that meet.
                let beyond_view = match tube.axis {
                    Axis::Horizontal => vec2(4.0, 0.0),
                    Axis::Vertical => vec2(0.0, 4.0),
                };
                for band in self.nearby(&self.projection.visible().across(tube)) {
                    self.outline_rect(band.expand2(beyond_view), stroke, StrokeKind::Inside);
                }
            }
            Space::Field(_) | Space::Plane(_) => {}
        }
    }

    fn zoom_frame(&self, frame: &geometry::Rect, over_frame: bool) {
        let mut images = self.projection.frames_of(frame);
        for image in &mut images {
            *image = image.intersect(self.projection.clip().expand(8.0));
        }
        // Mirrored images cross each other, so all but the one that is most in view are faint.
        if matches!(self.projection.space, Space::Field(surface) if surface.is_twisted()) {
            images.sort_by(|one, other| other.area().total_cmp(&one.area()));
            let faint = Stroke::new(1.0, self.palette.accent.gamma_multiply(0.3));
            for image in images.drain(images.len().min(1)..) {
                self.painter
                    .rect_stroke(image, 0.0, faint, StrokeKind::Outside);
            }
        }
        let width = if over_frame { 3.0 } else { 2.0 };
        // The dark rim sets it off from a dense soup.
        for stroke in [
            (width + 2.0, self.palette.dead),
            (width, self.palette.accent),
        ] {
            for &image in &images {
                self.painter
                    .rect_stroke(image, 0.0, stroke, StrokeKind::Outside);
            }
        }
    }

    fn mirrors(&self) {
        let projection = &self.projection;
        let crossings = match projection.space.whole() {
            Some(whole) => Vec::from_iter(projection.rects_of(&whole).iter().map(Rect::center)),
            None => vec![projection.corner_of(&self.view.mirror_centre)],
        };
        let axis = Stroke::new(1.0, self.palette.accent.gamma_multiply(0.5));
        let mirror = self.view.options.mirror;
        let area = projection.area;
        let line = |from: Pos2, to: Pos2| {
            self.painter
                .line_segment([from, to].map(|end| projection.on_screen(end)), axis);
        };
        for crossing in crossings {
            if mirror != Mirror::Off {
                line(
                    pos2(crossing.x, area.top()),
                    pos2(crossing.x, area.bottom()),
                );
            }
            if mirror == Mirror::FourWay {
                line(
                    pos2(area.left(), crossing.y),
                    pos2(area.right(), crossing.y),
                );
            }
        }
    }
}
