//! Identifying a pattern, and taking its census.

use super::*;

#[test]
fn a_census_names_the_objects_and_a_click_shows_where_they_are_even_over_the_seam() {
    let mut rig = Rig::with(
        "#CXRLE Pos=-50,-40\nx = 100, y = 20, rule = B3/S23:T100,80\no98bo$o98bo9$20b3o20b2ob2o$43b2ob2o!",
    );
    rig.command(Command::TakeCensus);
    assert!(rig.shows("4 objects at generation 0") && rig.shows("1 × blinker"));
    rig.click("3 × block");
    assert_eq!(rig.document().marked_places().count(), 3);
    let shown = rig.projection(Viewport::ZoomEditor);
    assert!(
        [99, 0]
            .iter()
            .all(|&x| shown.space.covers(&shown.visible(), &Position::new(x, 0)))
    );
}

#[test]
fn a_selection_is_identified() {
    let mut rig =
        Rig::with("#CXRLE Pos=-10,-5\nx = 9, y = 3, rule = B3/S23:T40,30\nbo5b2o$2bo4b2o$3o!");
    rig.command(Command::FitField);
    rig.click("Select");
    rig.drag(&[(9, 9), (13, 13)]);
    rig.command(Command::Identify);
    assert!(rig.shows("Glider: a spaceship of period 4"));
}

#[test]
fn an_oscillator_has_its_figures_and_a_map_with_a_legend() {
    let mut rig = Rig::with("2bo4bo$2ob4ob2o$2bo4bo!");
    rig.key(Key::F6);
    for text in [
        "Pentadecathlon",
        "22.40",
        "12 to 40",
        "16 × 9",
        "Map of periods",
        "Cells",
    ] {
        assert!(rig.shows(text), "{text}");
    }
}

#[test]
fn a_new_field_comes_to_the_front_without_the_census_of_the_old() {
    let mut rig = Rig::with("2o$2o!");
    rig.key(Key::F7);
    assert!(rig.shows("1 × block"));
    rig.reveal(Panel::Finder);
    rig.ctrl(Key::N);
    rig.type_text("90");
    rig.key(Key::Tab);
    rig.type_text("70");
    rig.key(Key::Enter);
    assert_eq!(rig.field().size(), size(90, 70));
    assert!(!rig.shows("1 × block") && !rig.shows("Symmetry"));
}

#[test]
fn escape_and_the_button_cancel_a_census_and_an_identification() {
    for (command, by_escape) in [(Command::TakeCensus, true), (Command::Identify, false)] {
        let mut rig = Rig::with("x = 0, y = 0, rule = B3/S23:T2000,2000\n!");
        rig.ctrl(Key::Num5);
        rig.act(command);
        rig.wait_for_document(|document| document.shown_jobs().next().is_some());
        if by_escape {
            rig.act(Command::Cancel);
        } else {
            let job = rig.document().shown_jobs().next().unwrap();
            rig.act(Action::CancelJob(job.handle));
        }
        assert!(!rig.document().is_analysing());
        rig.settle();
        assert!(rig.document().survey().is_none());
        assert!(rig.document().identity().is_none());
    }
}
