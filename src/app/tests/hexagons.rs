//! The cells of a hexagonal rule, drawn and pointed at as hexagons.

use super::*;

const RING: [(i64, i64); 6] = [(19, 14), (20, 14), (19, 15), (21, 15), (20, 16), (21, 16)];

fn close_up(surface: &str, scale: f32) -> Option<Rig> {
    let mut rig = Rig::drawn(&format!("x = 0, y = 0, rule = B2/S34H{surface}\n!"), scale)?;
    rig.act(SettingsChange::CellTheme("Plain".to_owned()));
    rig.act(ViewAction::LookAt {
        cell: Position::new(20, 15),
        cell_points: 24.0,
    });
    rig.settle();
    Some(rig)
}

#[test]
fn a_click_one_cell_away_in_each_of_six_directions_draws_the_six_neighbours() {
    for surface in [":T40,30", ":P40,30", ":K40*,30"] {
        let Some(mut rig) = close_up(surface, 1.0) else {
            return;
        };
        let middle = rig.pos(Viewport::Field, (20, 15));
        for sixth in 0..6 {
            let way = egui::Vec2::angled(sixth as f32 * std::f32::consts::TAU / 6.0);
            // Just over the side that the two share.
            rig.drag_through(PointerButton::Primary, &[middle + way * 14.0]);
        }
        assert_eq!(rig.cells(), RING, "{surface}");
    }
}

#[test]
fn every_pixel_has_the_colour_of_the_cell_that_a_click_there_would_take() {
    for (surface, scale) in [(":T40,30", 1.0), (":P40,30", 2.0), (":T0,0", 1.0)] {
        let Some(mut rig) = close_up(surface, scale) else {
            return;
        };
        rig.command(Command::Toggle(Switch::Grid));
        for cell in RING {
            rig.drag(&[cell]);
        }
        rig.harness.hover_at(Pos2::ZERO);

        rig.settle();
        let image = rig.harness.render().unwrap();
        let projection = rig.projection(Viewport::Field);
        let middle = rig.pos(Viewport::Field, (20, 15)) * scale;
        let colour_at = |pixel: Pos2| image.get_pixel(pixel.x as u32, pixel.y as u32).0;
        let [dead, alive] =
            [(20, 15), RING[0]].map(|cell| colour_at(rig.pos(Viewport::Field, cell) * scale));
        assert_ne!(dead, alive);

        let reach = (50.0 * scale) as i32;
        let mut live_pixels = 0.0;
        for (x, y) in (-reach..reach).flat_map(|y| (-reach..reach).map(move |x| (x, y))) {
            let pixel = middle.floor() + egui::vec2(x as f32 + 0.5, y as f32 + 0.5);
            let cell = projection.cell_at(pixel / scale).clamped();
            let is_alive = RING.contains(&(cell.x, cell.y));
            assert_ne!(
                colour_at(pixel),
                if is_alive { dead } else { alive },
                "{surface} {x} {y}"
            );
            if is_alive {
                live_pixels += 1.0;
            }
        }
        let hexagon = (24.0 * scale).powi(2) * 3f32.sqrt() / 2.0;
        assert!((live_pixels / hexagon - 6.0).abs() < 0.1, "{live_pixels}");
    }
}

#[test]
fn a_fitted_field_shows_its_sharp_corners_and_a_switch_brings_squares_back() {
    let mut rig = Rig::with("x = 0, y = 0, rule = B2/S34H:P40,30\n!");
    let screen = rig.projection(Viewport::Field).screen;
    for corner in [(0, 0), (39, 0), (0, 29), (39, 29)] {
        assert!(screen.contains(rig.pos(Viewport::Field, corner)));
        rig.drag(&[corner]);
    }
    assert_eq!(rig.cells(), [(0, 0), (39, 0), (0, 29), (39, 29)]);
    let is_upright =
        |rig: &Rig| rig.pos(Viewport::Field, (0, 0)).x == rig.pos(Viewport::Field, (0, 29)).x;
    assert!(!is_upright(&rig));
    rig.command(Command::Toggle(Switch::Hexagons));
    assert!(is_upright(&rig));
}
