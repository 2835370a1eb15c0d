//! Cameras that glide and follow, frame by frame.

use egui::pos2;

use super::camera::{Aim, Camera};
use super::follower::Sighting;
use super::projection::Projection;
use super::spot::Spot;
use crate::field::Surface;
use crate::geometry::{Generation, Position, Rect, Space};
use crate::testing::*;

const VIEW: egui::Rect = egui::Rect {
    min: pos2(10.0, 50.0),
    max: pos2(850.0, 650.0),
};
const FRAME: f32 = 1.0 / 60.0;

fn show(camera: &mut Camera, space: Space) -> Projection {
    camera.project(VIEW, 1.0, space)
}

/// Every frame of a glide, and the one after it.
fn frames(camera: &mut Camera, space: Space) -> Vec<Projection> {
    let mut frames = vec![show(camera, space)];
    while camera.is_gliding() {
        assert!(frames.len() < 10_000, "the glide never ended");
        camera.advance_glide(FRAME);
        frames.push(show(camera, space));
    }
    frames
}

fn near(space: Space) -> Camera {
    let mut camera = Camera::new(space, Aim::CellSize(16.0));
    show(&mut camera, space);
    camera
}

/// In pixels.
fn moved(from: &Projection, to: &Projection) -> [f64; 2] {
    let way = Spot::middle_of_view(from).way_to(&Spot::middle_of_view(to), to.space);
    way.map(|cells| (cells * to.zoom).round())
}

fn square(corner: Position, side: u64) -> Rect {
    Rect::new(corner, size(side, side))
}

/// A pattern's run on a small torus, over whose seams a ship passes.
fn run_of(rle: &str, generations: u64) -> Vec<Sighting> {
    let mut field = centred(rle, torus(24, 20));
    let mut sightings = Vec::new();
    for generation in 0..generations {
        sightings.push(Sighting {
            bounds: field.wrapped_bounds().unwrap().into(),
            generation: generation.into(),
            space: Space::Field(field.surface()),
        });
        field = step(&field);
    }
    sightings
}

fn watch(sightings: &[Sighting], glides: bool) -> Vec<Projection> {
    let mut camera = near(sightings[0].space);
    let mut shown = Vec::new();
    for sighting in sightings {
        camera.make_room_for(&sighting.bounds, glides);
        camera.follow(sighting.clone(), glides);
        shown.push(frames(&mut camera, sighting.space).pop().unwrap());
    }
    shown
}

#[test]
fn a_zoom_glides_round_the_cell_under_the_pointer_and_ends_where_a_jump_would() {
    let pointer = pos2(203.0, 531.0);
    for (space, stops) in [
        (Space::PLANE, 3),
        (Space::PLANE, -11),
        (Space::Field(Surface::default()), -4),
    ] {
        let mut camera = near(space);
        let start = show(&mut camera, space);
        let cell = start.cell_at(pointer);
        let mut jumping = camera.clone();
        jumping.zoom(stops, Some(pointer));
        camera.begin_glide();
        camera.zoom(stops, Some(pointer));

        let frames = frames(&mut camera, space);
        assert!((10..20).contains(&frames.len()));
        let mut scale = start.cell_points();
        for frame in &frames {
            assert!((frame.cell_points() - scale) * stops as f32 >= 0.0);
            scale = frame.cell_points();
            let corner = frame.corner_of(&cell);
            assert!(
                corner.distance(pointer) < 1.5 * scale + 5.0,
                "{stops}: {corner:?}"
            );
        }
        let last = frames.last().unwrap();
        let jumped = show(&mut jumping, space);
        assert_eq!(
            (&last.first, last.origin, last.zoom),
            (&jumped.first, jumped.origin, jumped.zoom)
        );
    }
}

#[test]
fn zooming_out_past_a_pixel_to_a_cell_keeps_the_cell_under_the_pointer() {
    let pointer = pos2(700.0, 531.0);
    let mut camera = Camera::new(Space::PLANE, Aim::CellSize(1.0));
    let cell = show(&mut camera, Space::PLANE).cell_at(pointer);
    camera.zoom(-1, Some(pointer));
    assert!(
        show(&mut camera, Space::PLANE)
            .corner_of(&cell)
            .distance(pointer)
            < 2.0
    );
}

#[test]
fn a_fit_takes_the_short_way_over_a_seam_and_cuts_to_what_is_far_off() {
    let space = Space::Field(Surface::default());
    let mut camera = near(space);
    camera.look_at(&square(Position::new(780, 300), 3));
    let start = show(&mut camera, space);
    camera.begin_glide();
    camera.aim(Aim::Cells(square(Position::new(10, 300), 3)));
    let way = Vec::from_iter(
        frames(&mut camera, space)
            .iter()
            .map(|frame| moved(&start, frame)[0]),
    );
    assert!(way.len() > 10 && way.is_sorted() && way[0] > 0.0, "{way:?}");
    assert_eq!(way.last(), Some(&(30.0 * 16.0)));

    for bits in [20, 1_022] {
        let mut camera = near(Space::PLANE);
        camera.begin_glide();
        camera.aim(Aim::Cells(square(Position::new(1, -1) << bits, 3)));
        assert_eq!(frames(&mut camera, Space::PLANE).len(), 1);
    }
}

#[test]
fn a_ship_is_followed_over_the_seams_at_its_own_steady_speed() {
    // At 16 pixels to a cell: c/4 diagonally, and c/2 to the left.
    for (ship, speed) in [(GLIDER, [4.0, 4.0]), ("bo2bo$o$o3bo$4o!", [-8.0, 0.0])] {
        let sightings = run_of(ship, 320);
        let shown = watch(&sightings, true);
        for (pair, sighting) in shown.windows(2).zip(&sightings).skip(140) {
            let step = moved(&pair[0], &pair[1]);
            assert!(
                (0..2).all(|axis| (step[axis] - speed[axis]).abs() <= 1.0),
                "{ship}: {step:?}"
            );
            let place = pair[0].rects_of(&sighting.bounds)[0];
            assert!(place.center().distance(VIEW.center()) < 40.0);
        }
    }
}

#[test]
fn an_oscillator_with_a_lopsided_spark_and_a_full_torus_leave_the_camera_still() {
    let mold = run_of("3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!", 24);
    let soup = run_of(
        "2o3bob3o2b2ob4o$ob4o2bob3o3b2o$3b2ob2o3b5obo7$4o2b3ob2o2b4o$o2b3o2b4obo2bo$2b4o3bob2ob3o!",
        8,
    );
    for sightings in [mold, soup] {
        assert!(
            sightings
                .iter()
                .any(|sighting| sighting.bounds != sightings[0].bounds)
        );
        let shown = watch(&sightings, true);
        assert!(
            shown
                .iter()
                .all(|frame| moved(&shown[0], frame) == [0.0; 2])
        );
    }
}

#[test]
fn no_run_of_the_plane_is_too_fast_to_follow() {
    let sightings = Vec::from_iter((0..1_020).step_by(3).map(|bits| Sighting {
        bounds: square(Position::new(1, 1) << bits, 3),
        generation: Generation::power_of_two(bits + 2),
        space: Space::PLANE,
    }));
    for (frame, sighting) in watch(&sightings, true).iter().zip(&sightings) {
        assert!(
            frame.visible().contains(&sighting.bounds.corner),
            "{}",
            sighting.generation
        );
    }
}

#[test]
fn the_view_widens_for_a_growing_pattern_unless_it_was_zoomed_into() {
    let growing_from = |first: u64| {
        Vec::from_iter((first..first + 400).map(|quarter| Sighting {
            bounds: square(Position::default(), 4 * quarter),
            generation: (16 * quarter).into(),
            space: Space::PLANE,
        }))
    };
    let sightings = growing_from(1);
    let mut shown = watch(&sightings, true);
    for (frame, sighting) in shown.iter().zip(&sightings).skip(5) {
        let place = frame.rects_of(&sighting.bounds)[0];
        assert!(
            VIEW.contains_rect(place) && place.height() > 200.0,
            "{}",
            sighting.bounds
        );
    }
    shown.dedup_by_key(|frame| frame.cell_points());
    assert!(shown.len() <= 10);
    assert!(
        watch(&growing_from(20), true)
            .iter()
            .all(|frame| frame.zoom == 16.0)
    );
}

#[test]
fn with_reduced_motion_a_ship_crosses_a_still_view_that_jumps_now_and_then() {
    let sightings = Vec::from_iter((0..400).map(|generation: u64| Sighting {
        bounds: square(Position::new(generation / 4, 0), 3),
        generation: generation.into(),
        space: Space::PLANE,
    }));
    let shown = watch(&sightings, false);
    for (frame, sighting) in shown.iter().zip(&sightings) {
        assert!(VIEW.contains_rect(frame.rects_of(&sighting.bounds)[0]));
    }
    let jumps = shown
        .windows(2)
        .filter(|pair| pair[0].first != pair[1].first);
    assert!((4..10).contains(&jumps.count()));
}
