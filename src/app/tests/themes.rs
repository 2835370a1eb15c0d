//! The colours of the cells.

use super::*;
use crate::look::Tint;

/// The colour on the screen of each cell near a glider's way.
fn colours(rig: &mut Rig) -> Vec<[u8; 4]> {
    let image = rig.harness.render().unwrap();
    let cells = (2..24).flat_map(|y| (2..24).map(move |x| (x, y)));
    Vec::from_iter(cells.map(|cell| {
        let pos = rig.pos(Viewport::Field, cell);
        image.get_pixel(pos.x as u32, pos.y as u32).0
    }))
}

#[test]
fn after_a_leap_the_colours_are_those_that_single_steps_give() {
    for header in [
        "#CXRLE Pos=-16,-11\nx = 3, y = 3, rule = B3/S23:T40,30",
        "#CXRLE Pos=4,4\nx = 3, y = 3, rule = B3/S23:T0,0",
    ] {
        let Some(mut rig) = Rig::drawn(&format!("{header}\n{GLIDER}"), 1.0) else {
            return;
        };
        rig.act(SettingsChange::CellTheme("Ember".to_owned()));
        rig.act(ViewAction::LookAt {
            cell: Position::new(13, 13),
            cell_points: 8.0,
        });
        for tint in [Tint::Age, Tint::Heat] {
            rig.act(Request::GoTo(0.into()));
            for _ in 0..12 {
                rig.key(Key::Space);
            }
            let stepped = colours(&mut rig);
            let table = rig.app().model.settings.look(true).tinted_colours(tint);
            let shown = table
                .iter()
                .filter(|&&[red, green, blue]| stepped.contains(&[red, green, blue, 255]));
            assert!(shown.count() >= 6, "{tint:?}");
            for away in [100, 3, 13] {
                rig.act(Request::GoTo(away.into()));
                rig.settle();
                assert!(colours(&mut rig) != stepped);
                rig.act(Request::GoTo(12.into()));
                rig.settle();
                assert!(colours(&mut rig) == stepped, "{tint:?} from {away}");
            }
            rig.command(Command::Toggle(Switch::Heat));
        }
    }
}

#[test]
fn a_theme_is_chosen_by_its_card_and_a_copy_is_the_users_own() {
    let mut rig = Rig::with(EMPTY);
    rig.command(Command::Show(Panel::Themes));
    rig.click("Ember");
    let ember = rig.app().model.settings.look(true).theme;
    assert_eq!(ember.name, "Ember");

    rig.click("Edit a copy");
    rig.settle();
    rig.click("Colour by age");
    let own = rig.app().model.settings.look(true).theme;
    assert_eq!(own.name, "My theme 1");
    assert_eq!(own.born, ember.born);
    assert!(!own.has_ages);
    rig.click("Ground colour");
    rig.click("Colour in hexadecimal");
    rig.ctrl(Key::A);
    rig.type_text("#12aBef");
    assert_eq!(
        rig.app().model.settings.look(true).theme.ground,
        [0x12, 0xab, 0xef]
    );
    rig.key(Key::Escape);
    rig.click("Delete");
    assert_eq!(rig.app().model.settings.look(true).theme.name, "Aurora");
}

#[test]
fn the_animation_dialog_finds_a_ships_period_and_states_the_size_of_the_file() {
    let mut rig = Rig::opened(GLIDER, None);
    rig.command(Command::ExportAnimation);
    rig.settle();
    assert!(rig.shows("Period 4: the view follows it"));
    let facts = rig
        .harness
        .get_by_label_contains("4 frames of")
        .value()
        .unwrap();
    rig.click("Export…");
    rig.choose_file("a.gif");
    let bytes = fs::metadata(rig.path("a.gif")).unwrap().len();
    assert!(
        facts.contains(&format!(" {} KB", bytes.div_ceil(1_000))),
        "{facts}"
    );
}
