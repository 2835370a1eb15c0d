//! Zooming, following a ship, and the full screen.

use super::*;

const LONE_GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

impl Rig {
    /// Whether the window would sleep, but for what it wakes at a set time.
    fn is_at_rest(&mut self) -> bool {
        // egui's own fading takes a few frames.
        self.harness.run_steps(20);
        self.settle();
        let mut viewports = self.harness.output().viewport_output.values();
        viewports.all(|viewport| !viewport.repaint_delay.is_zero())
    }
}

#[test]
fn a_zoom_glides_and_then_rests_and_with_reduced_motion_it_jumps() {
    let mut rig = Rig::opened(LONE_GLIDER, None);
    let zoom_after_a_frame = |rig: &mut Rig| {
        rig.act(Command::ZoomIn);
        rig.harness.step();
        rig.projection(Viewport::Field).zoom
    };
    let zoom = zoom_after_a_frame(&mut rig);
    assert!(16.0 < zoom && zoom < 24.0, "{zoom}");
    rig.key(Key::W);
    assert!(rig.is_at_rest());
    assert_eq!(rig.projection(Viewport::Field).zoom, 24.0);

    rig.reveal(Panel::Settings);
    rig.click("Reduce motion");
    rig.act(ViewAction::Hover(None));
    assert_eq!(zoom_after_a_frame(&mut rig), 32.0);
}

#[test]
fn a_selected_ship_is_followed_away_from_the_rest_and_drawn_after_any_jump() {
    let mut rig = Rig::opened(
        "#CXRLE Pos=0,0\nx = 23, y = 3, rule = B3/S23\n2o19bo$2o20bo$20b3o!",
        None,
    );
    rig.select((-1, -1), 5, 5);
    rig.key(Key::W);
    assert!(rig.shows("The selection is no spaceship"));
    rig.key(Key::W);

    rig.select((18, -1), 9, 6);
    rig.key(Key::W);
    assert!(rig.shows("Following the selected glider"));
    rig.act(Request::GoTo(4_000_000.into()));
    rig.settle();
    let place = Rect::new(Position::new(1_000_020, 1_000_000), size(3, 3));
    assert!(
        rig.projection(Viewport::Field)
            .visible()
            .contains(&place.corner)
    );
    assert_eq!(rig.snapshot().frame.copy(&place), Some(piece(GLIDER)));

    rig.key(Key::F);
    assert!(
        rig.projection(Viewport::Field)
            .visible()
            .contains(&Position::default())
    );
}

#[test]
fn full_screen_shows_the_field_alone_with_its_counts_until_escape() {
    let mut rig = Rig::with(GLIDER);
    let selection = Rect::new(Position::default(), size(5, 5));
    rig.act(DocumentAction::Select(Some(selection.clone())));
    rig.key(Key::F11);
    rig.key(Key::Space);
    assert_eq!(
        rig.projection(Viewport::Field).rect.size(),
        vec2(1280.0, 800.0)
    );
    assert!(!rig.shows("Timeline") && !rig.shows("Zoom editor view"));
    assert!(rig.shows("Generation       1\nPopulation       5"));
    assert!(rig.is_at_rest());

    rig.key(Key::Escape);
    assert!(rig.shows("Timeline") && rig.shows("Zoom editor view"));
    assert_eq!(rig.document().selection(), Some(&selection));
    rig.key(Key::F11);
    rig.key(Key::F1);
    assert!(rig.shows("Timeline"));
}

#[test]
fn the_population_is_in_sight_behind_no_panel_and_moves_nothing() {
    let mut rig = Rig::with("b2o$2o$bo!");
    let slider = rig.harness.get_by_label("Timeline").rect();
    rig.keys(Modifiers::SHIFT, Key::Space);
    rig.reveal(Panel::Notes);
    assert!(rig.shows("Population  121"));
    assert_eq!(rig.harness.get_by_label("Timeline").rect(), slider);
}
