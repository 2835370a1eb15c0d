//! The window as a whole: its first start, panels, help, settings, notices and title.

use super::*;

#[test]
fn the_first_start_runs_a_soup_and_says_what_to_press() {
    let mut rig = Rig::start(new_home(), None, None);
    rig.wait_for_document(|document| document.snapshot().generation().narrow() > 2);
    assert!(rig.shows("Enter pauses"));
    assert!(rig.population() > 10_000);
    rig.key(Key::Enter);
    assert!(rig.shows("Paused"));
}

#[test]
fn the_wheel_zooms_and_the_view_follows_a_spaceship() {
    let mut rig = Rig::with(GLIDER);
    let projection = |rig: &Rig| rig.projection(Viewport::Field);
    let fitted = projection(&rig).zoom;
    let pos = rig.pos(Viewport::Field, (395, 297));
    rig.event(Event::PointerMoved(pos));

    rig.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, 2.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    });
    assert_eq!(projection(&rig).zoom, 2.0 * fitted);
    assert_eq!(projection(&rig).cell_at(pos), Position::new(395, 297));

    rig.key(Key::W);
    for _ in 0..8 {
        rig.keys(Modifiers::SHIFT, Key::Space);
    }
    let lag = (&projection(&rig).visible().middle() - &Position::new(600, 500)).clamped();
    assert!(lag.x.abs() <= 1 && lag.y.abs() <= 1, "{lag:?}");
}

#[test]
fn help_works_the_current_rule_on_its_board_and_lists_every_key() {
    let mut rig = Rig::with(EMPTY);
    rig.key(Key::F1);
    let middle = rig.harness.get_by_label("Practice board").rect().center();
    rig.event(Event::PointerMoved(middle - vec2(0.0, 28.0)));
    assert!(rig.shows("Generation 0  ·  3 neighbours: is born."));
    rig.click("Step the board");
    rig.event(Event::PointerMoved(middle - vec2(0.0, 28.0)));
    assert!(rig.shows("Generation 1  ·  1 neighbour: dies of loneliness."));
    rig.click("The keys");
    for spec in Spec::all().filter(|spec| !spec.shortcuts.is_empty()) {
        assert!(rig.shows(spec.help), "{}", spec.label);
    }
}

#[test]
fn settings_and_layout_are_kept_until_the_layout_is_reset() {
    let mut rig = Rig::with(EMPTY);
    rig.reveal(Panel::Settings);
    rig.click("Light");
    rig.type_text("+");
    let settings = rig.app().model.settings.clone();
    rig.app().close();

    let mut again = Rig::start(rig.home.clone(), Some(EMPTY), None);
    assert_eq!(settings.theme, Theme::Light);
    assert_eq!(settings.speed.to_string(), "60/s");
    assert_eq!(settings.recent_files.len(), 1);
    assert_eq!(again.app().model.settings, settings);
    again.click("Reset layout");
    assert!(again.app().model.settings.layout.is_none() && !again.shows("Memory for history"));
}

/// The harness itself fails a frame that has a control without a name, or a glyph without a font.
#[test]
fn every_panel_and_dialog_shows_at_every_size() {
    let mut rig = Rig::with(FAVOURITE);
    rig.keys(Modifiers::SHIFT, Key::Space);
    for size in [vec2(640.0, 480.0), vec2(1.0, 1.0), vec2(1920.0, 1080.0)] {
        rig.harness.set_size(size);
        for spec in Spec::all()
            .filter(|spec| matches!(spec.command, Command::Show(_)) || spec.label.ends_with('…'))
        {
            let search = crate::finder::Results::new(Default::default()).unwrap();
            rig.act(FinderAction::Resume(Box::new(search)));
            if spec.command == Command::AddToLibrary {
                rig.command(Command::SelectAll);
            }
            rig.command(spec.command);
            assert_eq!(
                rig.dialog().is_some(),
                spec.label.ends_with('…'),
                "{}",
                spec.label
            );
            rig.key(Key::Escape);
            assert!(rig.dialog().is_none(), "{}", spec.label);
        }
    }
}

#[test]
fn a_notice_goes_with_the_pattern_that_it_speaks_of() {
    let mut rig = Rig::with("x = 3, y = 1, rule = B0/S:T40,30\n3o!");
    rig.paste_text("99o!");
    assert!(rig.shows("makes the whole field flash") && rig.shows("do not fit"));
    rig.ctrl(Key::Delete);
    assert!(!rig.shows("makes the whole field flash") && !rig.shows("do not fit"));
}

#[test]
fn control_characters_in_a_name_are_spelt_out_in_the_title() {
    let record = r#"#C [torus-life 1] {"notes":{"name":"a\u0000z\u001b[31m"}}"#;
    let home = home_with_recovery_file(&format!("{record}\n{EMPTY}"));
    let mut rig = Rig::start(home, Some(EMPTY), None);
    rig.click("Recover");
    assert_eq!(rig.app().title, r"*a\u{0}z\u{1b}[31m - Torus Life");
}
