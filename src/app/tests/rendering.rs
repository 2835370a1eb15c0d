//! The pixels that the shader draws for a field.

use super::*;

#[test]
fn the_shader_draws_every_cell_where_the_pointer_finds_it() {
    let palette = Palette::of(&egui::Visuals::dark());
    for (engine, scale) in [(EngineChoice::Cpu, 1.0), (EngineChoice::Gpu, 1.5)] {
        let Some(mut rig) = Rig::drawn(EMPTY, scale) else {
            return;
        };
        rig.act(SettingsChange::CellTheme("Plain".to_owned()));
        rig.ctrl(Key::Num5);
        rig.command(Command::Toggle(Switch::Changes));
        rig.drag_in(Viewport::Field, PointerButton::Middle, &[(30, 20), (13, 9)]);
        rig.event(Event::PointerGone);
        rig.command(Command::Toggle(Switch::Grid));
        rig.command(Command::Engine(engine));
        let before = rig.field();
        rig.key(Key::Space);
        assert_eq!(
            rig.snapshot().details.engine.starts_with("GPU"),
            engine == EngineChoice::Gpu
        );

        let image = rig.harness.render().unwrap();
        let field = rig.field();
        let projection = rig.projection(Viewport::ZoomEditor);
        let area = (projection.area * scale).shrink(3.0);
        for (x, y) in (area.top() as u32..area.bottom() as u32)
            .flat_map(|y| (area.left() as u32..area.right() as u32).map(move |x| (x, y)))
        {
            let cell = projection
                .cell_at(egui::pos2(x as f32 + 0.5, y as f32 + 0.5) / scale)
                .clamped();
            let expected = match (before.get(cell.x, cell.y), field.get(cell.x, cell.y)) {
                (false, false) => palette.dead,
                (false, true) => palette.births,
                (true, true) => palette.alive,
                (true, false) => palette.dead.lerp_to_gamma(palette.deaths, 0.6),
            };
            assert_eq!(
                image.get_pixel(x, y).0,
                expected.to_array(),
                "pixel {x}, {y} on {engine:?}"
            );
        }
    }
}

#[test]
fn a_lone_glider_shows_on_a_huge_field_even_one_taller_than_a_texture() {
    for surface in ["T8000,8000", "T40,70000"] {
        let Some(mut rig) = Rig::drawn(
            &format!("#CXRLE Pos=0,3000\nx = 3, y = 3, rule = B3/S23:{surface}\n{GLIDER}"),
            1.0,
        ) else {
            return;
        };
        rig.command(Command::FitField);
        let area = rig.projection(Viewport::Field).area;
        let image = rig.harness.render().unwrap();
        let is_grey = |[red, green, _, _]: [u8; 4]| red > 100 && green.abs_diff(red) < 20;
        let lit = image.enumerate_pixels().filter(|(x, y, pixel)| {
            area.contains(egui::pos2(*x as f32 + 0.5, *y as f32 + 0.5)) && is_grey(pixel.0)
        });
        assert!((1..=4).contains(&lit.count()), "{surface}");
    }
}

#[test]
fn a_picture_that_was_updated_tile_by_tile_equals_one_drawn_afresh() {
    for rule in ["B3/S23", "B3/S23/6"] {
        let Some(mut rig) = Rig::drawn(
            &format!("x = 5, y = 3, rule = {rule}:T3000,2000\n{FAVOURITE}"),
            1.0,
        ) else {
            return;
        };
        rig.command(Command::Toggle(Switch::Changes));
        rig.command(Command::FitField);
        rig.event(Event::PointerGone);
        rig.key(Key::Space);
        let area = rig.projection(Viewport::Field).area;
        let picture = |rig: &mut Rig| {
            let image = rig.harness.render().unwrap();
            let inside = image
                .enumerate_pixels()
                .filter(|(x, y, _)| area.contains(egui::pos2(*x as f32, *y as f32)));
            Vec::from_iter(inside.map(|(.., pixel)| pixel.0))
        };
        let first = picture(&mut rig);
        for _ in 0..4 {
            rig.keys(Modifiers::SHIFT, Key::Space);
        }
        assert!(picture(&mut rig) != first);
        rig.act(Request::GoTo(1.into()));
        rig.settle();
        assert!(picture(&mut rig) == first, "{rule}");
    }
}
