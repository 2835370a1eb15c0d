//! Which cells a viewport shows, and where on the screen.
//!
//! A viewport shows at most one copy of a field. Where edges join, the cells roll through it without end,
//! and positions are not wrapped, so that a drag over the seam is a straight line.
//!
//! On the plane it zooms out by powers of two, as far as there are cells. The camera is a whole cell
//! and a small offset, so it is exact however far it is from the origin.
//!
//! A camera is at once wherever it is sent. While it glides, only what it shows lags behind.

use std::f64::consts::LOG10_2;

use egui::{Pos2, Rect, Vec2, pos2};

use super::follower::{Follower, Sighting};
use super::glide::{Glide, Stage};
use super::projection::{Projection, whole_pixels};
use super::slant;
use super::spot::Spot;
use crate::field::{Point, Surface};
use crate::geometry::{self, Position, Space, log10};
use crate::plane::{DEEPEST_LEVEL, square_of};

/// The pixels to a cell that zooming stops at, and zoomed out, the cells to a pixel.
const STOPS: [f64; 15] = [
    1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 96.0, 128.0, 256.0,
];

/// Fitting a small pattern makes its cells no larger than this many points.
const FITTED_CELL: f64 = 16.0;

/// The two places where the field is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewport {
    Field,
    ZoomEditor,
}

#[derive(Clone, Debug)]
pub struct Camera {
    /// The middle of the view is `offset` cells from the top left corner of `cell`.
    cell: Position,
    offset: [f64; 2],
    /// Pixels to a cell: a whole number or, on a field, less than 1.
    zoom: f64,
    /// On the plane from afar, a pixel is 2 to this power of cells wide. The zoom is then 1.
    level: u32,
    /// For hexagons.
    pub is_slanted: bool,
    aim: Option<Aim>,
    /// It holds the middle of the view, whatever the aim.
    follower: Option<Follower>,
    glide: Option<Glide>,
    /// What was last laid out, and is shown once any glide has ended.
    goal: Option<Projection>,
    /// Whether it may be between cells though a whole torus is in view.
    is_in_motion: bool,
    /// What was last shown.
    pub projection: Option<Projection>,
}

/// What to show once the size of the view is known.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// All of a field, also when the view changes size. On the plane, the origin.
    Field,
    Cells(geometry::Rect),
    /// Cells of this many points.
    CellSize(f32),
}

impl Aim {
    pub const EDITING: Self = Self::CellSize(10.0);
}

impl Camera {
    pub fn new(space: Space, aim: Aim) -> Self {
        let mut camera = Self {
            cell: Position::default(),
            offset: [0.0; 2],
            zoom: 1.0,
            level: 0,
            is_slanted: false,
            aim: Some(aim),
            follower: None,
            glide: None,
            goal: None,
            is_in_motion: false,
            projection: None,
        };
        if let Some(whole) = space.whole() {
            camera.centre_on(&whole);
        }
        camera
    }

    pub fn aim(&mut self, aim: Aim) {
        self.aim = Some(aim);
    }

    pub fn look_at(&mut self, cells: &geometry::Rect) {
        if self.aim == Some(Aim::Field) {
            self.aim = None;
        }
        self.stop_following();
        self.centre_on(cells);
    }

    fn centre_on(&mut self, cells: &geometry::Rect) {
        self.move_to(Spot::middle_of(cells));
    }

    fn middle(&self) -> Spot {
        Spot {
            cell: self.cell.clone(),
            offset: self.offset,
        }
    }

    fn move_to(&mut self, middle: Spot) {
        self.cell = middle.cell;
        self.offset = middle.offset;
    }

    /// Points to a cell, once any glide has ended.
    pub fn cell_points(&self) -> Option<f32> {
        self.goal.as_ref().map(Projection::cell_points)
    }

    /// From what is shown now, to wherever the camera is when it is next laid out.
    pub(super) fn begin_glide(&mut self) {
        self.glide = self.projection.clone().map(Glide::leaving);
    }

    pub(super) fn advance_glide(&mut self, seconds: f32) {
        self.glide.take_if(|glide| !glide.advance(seconds));
    }

    pub(super) fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Keeps a pattern in the middle or, if it never `glides`, in sight.
    pub(super) fn follow(&mut self, sighting: Sighting, glides: bool) {
        let view = self
            .cells_in_view()
            .map_or(f64::INFINITY, |[x, y]| x.min(y));
        let jumps = match &mut self.follower {
            Some(follower) if follower.last == sighting => false,
            Some(follower) if glides => follower.keep_up(sighting, view),
            Some(follower) => {
                follower.keep_in_sight(sighting, view);
                false
            }
            None => {
                self.follower = Some(Follower::new(self.middle(), sighting));
                true
            }
        };
        if jumps && glides {
            self.begin_glide();
        }
    }

    pub(super) fn is_following(&self) -> bool {
        self.follower.is_some()
    }

    pub(super) fn stop_following(&mut self) {
        if let Some(follower) = self.follower.take() {
            self.move_to(follower.place);
        }
    }

    /// Zooms out before a followed pattern outgrows the view, unless the user has zoomed into it.
    pub(super) fn make_room_for(&mut self, bounds: &geometry::Rect, glides: bool) {
        let (Some(follower), Some(goal), None) = (&self.follower, self.goal.clone(), &self.aim)
        else {
            return;
        };
        let before = self.part_filled_by(&follower.last.bounds);
        if before > 1.0 || self.part_filled_by(bounds) <= before.max(0.85) {
            return;
        }
        if glides {
            self.begin_glide();
        }
        while self.part_filled_by(bounds) > 0.7 && self.level < DEEPEST_LEVEL {
            self.zoom_one_stop(false, goal.space);
            if let Space::Field(surface) = goal.space
                && self.zoom <= goal.fitting(surface.size)
            {
                return self.aim(Aim::Field);
            }
        }
    }

    /// Of the view's width or height, whichever is more.
    fn part_filled_by(&self, cells: &geometry::Rect) -> f64 {
        let (Some(goal), Some([width, height])) = (&self.goal, self.cells_in_view()) else {
            return 0.0;
        };
        let [across, down] = goal.room_for(cells);
        let decades = (log10(&across) - width.log10()).max(log10(&down) - height.log10());
        10f64.powf(decades)
    }

    /// Across and down, if it has ever been laid out.
    fn cells_in_view(&self) -> Option<[f64; 2]> {
        let goal = self.goal.as_ref()?;
        let pixels = goal.screen.size() * goal.pixels_per_point;
        Some([0, 1].map(|axis| f64::from(pixels[axis]) / self.zoom * f64::from(self.level).exp2()))
    }

    /// Moves the view over the cells.
    pub fn pan(&mut self, points: Vec2) {
        if let Some(projection) = &self.projection {
            self.aim = None;
            self.follower = None;
            let points = if self.is_slanted {
                slant::upright(points)
            } else {
                points
            };
            self.shift(points * projection.pixels_per_point);
        }
    }

    fn shift(&mut self, pixels: Vec2) {
        if self.level > 0 {
            let squares = (pixels / self.zoom as f32).round();
            let squares = Position::new(squares.x as i64, squares.y as i64);
            self.cell = &self.cell + &(squares << self.level);
            return;
        }
        let cells = [0, 1].map(|axis| f64::from(pixels[axis]) / self.zoom);
        self.move_to(self.middle().moved(cells));
    }

    /// Zooms by a number of stops, keeping what is at `fixed`, or in the middle, where it is.
    pub fn zoom(&mut self, stops: i32, fixed: Option<Pos2>) {
        let Some(old) = self.goal.clone() else {
            return;
        };
        let fixed = old
            .area
            .clamp(old.upright(fixed.unwrap_or(old.screen.center())));
        let from_middle = (fixed - old.rect.center()) * old.pixels_per_point;
        if self.level == 0 {
            self.move_to(Spot::in_view(&old, fixed));
        } else {
            self.shift(from_middle);
        }
        for _ in 0..stops.abs() {
            self.zoom_one_stop(stops > 0, old.space);
        }
        if let Space::Field(surface) = old.space
            && stops < 0
            && self.zoom <= old.fitting(surface.size)
        {
            return self.aim(Aim::Field);
        }
        self.shift(-from_middle);
        self.aim = None;
        self.project(old.screen, old.pixels_per_point, old.space);
    }

    fn zoom_one_stop(&mut self, is_inwards: bool, space: Space) {
        let mut all = STOPS.iter().rev().map(|stop| 1.0 / stop).chain(STOPS);
        let zoom = self.zoom;
        match (is_inwards, space) {
            (true, _) if self.level > 0 => self.level -= 1,
            (true, _) => self.zoom = all.find(|&stop| stop > zoom).unwrap_or(zoom),
            (false, Space::Plane(_)) if zoom <= 1.0 => {
                self.level = (self.level + 1).min(DEEPEST_LEVEL)
            }
            (false, _) => self.zoom = all.rfind(|&stop| stop < zoom).unwrap_or(zoom),
        }
    }

    /// Lays the cells out in `rect`, and remembers how.
    pub fn project(&mut self, rect: Rect, pixels_per_point: f32, space: Space) -> Projection {
        self.is_in_motion = self.follower.is_some();
        let goal = self.lay_out(rect, pixels_per_point, space);
        let shown = match self
            .glide
            .as_mut()
            .and_then(|glide| glide.stage_towards(&goal))
        {
            Some(stage) => Self::on_the_way(&stage, &goal).lay_out(rect, pixels_per_point, space),
            None => {
                self.glide = None;
                goal.clone()
            }
        };
        self.goal = Some(goal);
        self.projection = Some(shown.clone());
        shown
    }

    fn on_the_way(stage: &Stage, goal: &Projection) -> Self {
        let mut camera = Self {
            zoom: stage.zoom,
            level: stage.level,
            is_slanted: goal.is_slanted,
            aim: None,
            is_in_motion: true,
            ..Self::new(goal.space, Aim::Field)
        };
        camera.move_to(Spot::middle_of_view(goal));
        camera.shift(stage.pixels.map(|pixels| pixels as f32).into());
        camera
    }

    fn lay_out(&mut self, rect: Rect, pixels_per_point: f32, space: Space) -> Projection {
        let mut empty = Projection {
            screen: rect,
            is_slanted: self.is_slanted,
            rect,
            area: rect,
            pixels_per_point,
            zoom: 1.0,
            level: 0,
            first: Position::default(),
            origin: [0.0; 2],
            space,
        };
        self.take_aim(&empty);
        if self.is_slanted {
            // The tips of hexagons reach in from the rows beyond.
            let tips = Vec2::splat(self.zoom as f32 / 2.0 / pixels_per_point);
            empty.rect =
                Rect::from_center_size(rect.center(), slant::size_around(rect.size()) + tips);
        }
        if let Some(follower) = &self.follower {
            self.move_to(follower.place.clone());
        }
        let [across, down] = match space {
            Space::Field(surface) => {
                // A field is small enough for the offset to hold the whole position.
                let Point { x, y } = std::mem::take(&mut self.cell).clamped();
                self.offset[0] += x as f64;
                self.offset[1] += y as f64;
                if self.is_slanted && surface.has_dead_edges() {
                    [0, 1].map(|axis| self.project_loose_axis(axis, &empty, surface))
                } else {
                    [0, 1].map(|axis| self.project_field_axis(axis, &empty, surface))
                }
            }
            Space::Plane(tube) => {
                if let Some(tube) = tube {
                    self.cell = geometry::Rect::cell(self.cell.clone())
                        .pushed_within(tube)
                        .corner;
                }
                [0, 1].map(|axis| self.project_plane_axis(axis, &empty))
            }
        };
        let squares = Position::new(across.first_square, down.first_square);
        let mut projection = Projection {
            area: Rect::from_min_max(pos2(across.start, down.start), pos2(across.end, down.end)),
            zoom: self.zoom,
            level: self.level,
            first: &square_of(&self.cell, self.level) + &(squares << self.level),
            origin: [across.origin, down.origin],
            ..empty
        };
        projection.stop_at_edges_of_tube();
        projection
    }

    fn project_plane_axis(&self, axis: usize, viewport: &Projection) -> AxisProjection {
        let [start, end] = edges(axis, viewport);
        let into_cell = if self.level == 0 {
            self.offset[axis]
        } else {
            0.0
        };
        let pixels = (into_cell * self.zoom - (end - start) / 2.0).round();
        AxisProjection {
            start: start as f32 / viewport.pixels_per_point,
            end: end as f32 / viewport.pixels_per_point,
            first_square: pixels.div_euclid(self.zoom) as i64,
            origin: start - pixels.rem_euclid(self.zoom),
        }
    }

    /// Stops the camera at a dead edge.
    fn project_field_axis(
        &mut self,
        axis: usize,
        viewport: &Projection,
        surface: Surface,
    ) -> AxisProjection {
        let zoom = self.zoom;
        let side = f64::from([surface.size.width(), surface.size.height()][axis]);
        let [start, end] = edges(axis, viewport);
        let whole = (side * zoom - 1e-6).ceil();
        let shown = whole.min(end - start);
        let start = start + ((end - start - shown) / 2.0).floor();
        let half = (shown / zoom).min(side) / 2.0;
        if surface.has_dead_edges() {
            self.offset[axis] = self.offset[axis].clamp(half, side - half);
        }
        // At rest with the whole field in view, no cell is cut in two by its edges.
        let keeps_cells_whole = shown == whole && !(self.is_in_motion && surface.is_torus());
        let edge = self.offset[axis] - half;
        let (first, hidden) = if zoom < 1.0 || keeps_cells_whole {
            (edge.round(), 0.0)
        } else {
            let pixels = (edge * zoom).round();
            (pixels.div_euclid(zoom), pixels.rem_euclid(zoom))
        };
        AxisProjection {
            start: start as f32 / viewport.pixels_per_point,
            end: (start + shown) as f32 / viewport.pixels_per_point,
            first_square: first as i64,
            origin: start - hidden,
        }
    }

    /// Any cell may come to the middle, or the sharp corners of a slanted field could not be seen.
    fn project_loose_axis(
        &mut self,
        axis: usize,
        viewport: &Projection,
        surface: Surface,
    ) -> AxisProjection {
        let side = f64::from([surface.size.width(), surface.size.height()][axis]);
        let [start, end] = edges(axis, viewport);
        self.offset[axis] = self.offset[axis].clamp(0.0, side);
        let edge = ((start + end) / 2.0 - self.offset[axis] * self.zoom).round();
        let first = ((start - edge) / self.zoom).floor().max(0.0);
        AxisProjection {
            start: start.max(edge) as f32 / viewport.pixels_per_point,
            end: end.min(edge + (side * self.zoom).ceil()) as f32 / viewport.pixels_per_point,
            first_square: first as i64,
            origin: (edge + first * self.zoom).round(),
        }
    }

    fn take_aim(&mut self, viewport: &Projection) {
        let scale = f64::from(viewport.pixels_per_point);
        if let Some(Aim::Cells(cells)) = self.aim.clone() {
            self.fit(&cells, viewport);
        }
        match (&self.aim, viewport.space) {
            (Some(Aim::Field), Space::Field(surface)) => {
                self.centre_on(&geometry::Rect::new(Position::default(), surface.size));
                self.zoom = viewport.fitting(surface.size);
                self.level = 0;
            }
            (Some(Aim::Field), Space::Plane(_)) => {
                self.cell = Position::default();
                self.offset = [0.0; 2];
                self.aim(Aim::EDITING);
                self.take_aim(viewport);
            }
            (Some(Aim::CellSize(points)), _) => {
                self.zoom = whole_pixels(f64::from(*points) * scale);
                self.level = 0;
                self.aim = None;
            }
            (Some(Aim::Cells(_)) | None, _) => {}
        }
    }

    /// Shows some cells with a margin.
    fn fit(&mut self, cells: &geometry::Rect, viewport: &Projection) {
        const FILLED: f64 = 0.85;
        let pixels = viewport.screen.size() * viewport.pixels_per_point;
        // Logarithms, since the sides may be beyond floating point.
        let halvings =
            |side, pixels: f32| log10(side) / LOG10_2 - (f64::from(pixels) * FILLED).log2();
        let [across, down] = viewport.room_for(cells);
        let halvings = halvings(&across, pixels.x).max(halvings(&down, pixels.y));
        let largest = FITTED_CELL * f64::from(viewport.pixels_per_point);
        self.centre_on(cells);
        self.zoom = whole_pixels((-halvings).exp2().min(largest));
        self.level = 0;
        self.aim = None;
        match viewport.space {
            Space::Field(surface) if self.zoom <= viewport.fitting(surface.size) => {
                self.aim(Aim::Field)
            }
            Space::Plane(_) if self.zoom < 1.0 => {
                self.zoom = 1.0;
                // A halving is too much to pay for the margin.
                self.level = (halvings + FILLED.log2() + 0.02).ceil().max(0.0) as u32;
            }
            Space::Field(_) | Space::Plane(_) => {}
        }
    }
}

/// The first pixel of a viewport along an axis, and the one past its last.
fn edges(axis: usize, viewport: &Projection) -> [f64; 2] {
    let corners = [viewport.rect.min, viewport.rect.max];
    corners.map(|corner| f64::from(corner[axis] * viewport.pixels_per_point).round())
}

/// One direction of a [`Projection`].
struct AxisProjection {
    /// In points.
    start: f32,
    end: f32,
    /// From the camera's own.
    first_square: i64,
    /// In pixels.
    origin: f64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::{Edges, Size};

    const VIEW: Rect = Rect {
        min: pos2(10.3, 50.0),
        max: pos2(850.0, 700.7),
    };

    fn torus() -> Space {
        Space::Field(Surface::default())
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_whole_pixels_at_any_scale() {
        for scale in [1.0, 1.25, 1.5, 2.0] {
            for space in [torus(), Space::PLANE] {
                let mut camera = Camera::new(space, Aim::Field);
                let pointer = pos2(301.0, 222.0);
                let start = camera.project(VIEW, scale, space).cell_at(pointer);
                for _ in 0..12 {
                    camera.zoom(1, Some(pointer));
                    let projection = camera.project(VIEW, scale, space);
                    let drift = (&projection.cell_at(pointer) - &start).clamped();
                    assert!(drift.x.abs() <= 1 && drift.y.abs() <= 1, "{drift:?}");
                    assert_eq!(
                        [projection.zoom, projection.origin[0], projection.origin[1]]
                            .map(f64::fract),
                        [0.0; 3]
                    );
                }
            }
        }
    }

    #[test]
    fn a_far_cell_is_in_its_place_again_after_zooming_out_to_the_origin() {
        let far = &(Position::new(1, -3) << 100) + Point::new(7, 5);
        let mut camera = Camera::new(Space::PLANE, Aim::Cells(geometry::Rect::cell(far.clone())));
        let before = camera.project(VIEW, 1.0, Space::PLANE).corner_of(&far);
        camera.zoom(-110, None);
        assert!(
            camera
                .project(VIEW, 1.0, Space::PLANE)
                .visible()
                .contains(&Position::default())
        );
        camera.zoom(110, None);
        let projection = camera.project(VIEW, 1.0, Space::PLANE);
        assert_eq!(projection.zoom, 16.0);
        assert!(projection.corner_of(&far).distance(before) < 16.0);
        assert_eq!(projection.cell_at(projection.corner_of(&far)), far);
    }

    #[test]
    fn a_pattern_of_any_size_is_fitted_to_more_than_a_third_of_the_view() {
        for bits in [7, 9, 10, 11, 40, 300, 1_000] {
            for sixteenths in 16..32 {
                let last = Position::new(sixteenths, 1) << (bits - 4);
                let cells = geometry::Rect::spanning(&Position::default(), &last);
                let mut camera = Camera::new(Space::PLANE, Aim::Cells(cells.clone()));
                let shown = camera.project(VIEW, 1.0, Space::PLANE).rects_of(&cells)[0];
                assert!(
                    VIEW.contains_rect(shown) && shown.width() > VIEW.width() / 3.0,
                    "{cells}"
                );
            }
        }
    }

    #[test]
    fn a_torus_pans_without_end_and_a_dead_edge_stops_it() {
        for (edges, first) in [(Edges::Wrap, -99_642), (Edges::Dead, 0)] {
            let space = Space::Field(Surface::new(Default::default(), edges));
            let mut camera = Camera::new(space, Aim::CellSize(10.0));
            camera.project(VIEW, 1.0, space);
            camera.pan(Vec2::new(-1_000_000.0, 0.0));
            assert_eq!(camera.project(VIEW, 1.0, space).first.clamped().x, first);
        }
    }

    #[test]
    fn a_region_over_both_seams_shows_in_four_corners() {
        let projection = Camera::new(torus(), Aim::Field).project(VIEW, 1.0, torus());
        assert_eq!(
            projection.visible(),
            geometry::Rect::new(Position::default(), Size::default())
        );
        let over_seams = geometry::Rect::spanning(&Position::new(-5, 595), &Position::new(4, 604));
        assert_eq!(projection.rects_of(&over_seams).len(), 4);
    }
}
