//! What is asked for before the worker has caught up acts on what the user meant, not on the last
//! snapshot.

use super::*;

#[test]
fn saving_just_after_a_new_soup_asks_for_a_name() {
    let mut rig = Rig::with(GLIDER);
    rig.hold_worker();
    rig.act(Command::RandomFill);
    rig.act(Command::Save);
    rig.release_worker();
    assert_eq!(rig.dialog(), Some("Save as"));
    rig.choose_file("soup");
    assert_eq!(rig.read("start.rle"), GLIDER);
    assert_eq!(read_start(&rig.path("soup.rle")).field, rig.field());
}

#[test]
fn a_file_gets_the_pattern_that_its_dialog_was_opened_for() {
    let mut rig = Rig::with(GLIDER);
    let glider = rig.field();
    rig.command(Command::SaveAs);
    // The system's dialog leaves the window free.
    rig.command(Command::RandomFill);
    rig.choose_file("glider");
    assert_eq!(read_start(&rig.path("glider.rle")).field, glider);
    assert_eq!(rig.app().title, "Untitled - Torus Life");
}

#[test]
fn a_file_is_opened_as_the_save_before_left_it() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(1, 1)]);
    rig.hold_worker();
    rig.act(Command::Save);
    rig.act(opening(rig.path("start.rle")));
    rig.release_worker();
    assert_eq!(rig.cells(), [(1, 1)]);
}

#[test]
fn an_identification_is_not_shown_over_another_pattern() {
    let mut rig = Rig::with(GLIDER);
    rig.write("block.rle", "2o$2o!");
    rig.hold_worker();
    rig.act(Command::Identify);
    rig.act(opening(rig.path("block.rle")));
    rig.release_worker();
    assert_eq!(rig.population(), 4);
    assert!(!rig.shows("a spaceship"));
    assert!(rig.document().identity().is_none());
}

#[test]
fn a_paste_during_a_copy_takes_what_is_being_copied() {
    for on_the_clipboard in [Some("3o!".to_owned()), None] {
        let mut rig = Rig::with(GLIDER);
        rig.hold_worker();
        rig.act(Command::Copy);
        rig.act(Action::Paste(on_the_clipboard));
        rig.release_worker();
        assert_eq!(rig.floating(), Some(piece(GLIDER)));
    }
}

#[test]
fn quitting_asks_about_an_edit_that_is_still_on_its_way() {
    let mut rig = Rig::with(EMPTY);
    rig.hold_worker();
    rig.act(Command::PressCursor);
    rig.act(Command::Quit);
    rig.release_worker();
    assert!(rig.shows("start.rle has changes that are not saved"));
    assert!(!rig.is_quitting());
}

#[test]
fn quitting_goes_ahead_once_it_is_clear_that_nothing_changed() {
    let mut rig = Rig::with(EMPTY);
    rig.hold_worker();
    rig.act(Request::Edit(CellEdit::ClearInside(Rect::new(
        Position::default(),
        size(5, 5),
    ))));
    rig.act(Command::Quit);
    assert!(!rig.is_quitting());
    rig.release_worker();
    assert!(rig.is_quitting());
}

#[test]
fn a_save_that_was_asked_for_is_made_even_if_the_window_closes_first() {
    let mut rig = Rig::with(EMPTY);
    rig.act(Command::PressCursor);
    rig.act(Command::Save);
    rig.act(Action::CloseWindow(UnsavedWork::Discard));
    rig.app().close();
    assert_eq!(read_start(&rig.path("start.rle")).field.population(), 1);
}

#[test]
fn two_quick_changes_to_a_rule_both_count() {
    let mut rig = Rig::with(EMPTY);
    rig.reveal(Panel::Rule);
    rig.hold_worker();
    for toggle in ["Birth 6", "Birth 8"] {
        rig.harness.get_by_label(toggle).click();
        rig.harness.run_steps(5);
    }
    rig.release_worker();
    assert_eq!(rig.snapshot().rule.to_string(), "B368/S23");
}

#[test]
fn escape_calls_off_a_jump_that_has_not_shown_yet() {
    let mut rig = Rig::with("x = 2, y = 2, rule = B0@30/S:T400,400\n2o$2o!");
    rig.hold_worker();
    rig.act(Request::GoTo((1 << 50).into()));
    rig.act(Command::Cancel);
    rig.release_worker();
    assert!(rig.generation() < 1 << 40);
}

#[test]
fn a_step_back_counts_from_where_the_steps_before_it_lead() {
    let mut rig = Rig::with(FAVOURITE);
    rig.hold_worker();
    for request in [
        Request::GoTo(26.into()),
        Request::StepBack,
        Request::Step(1.into()),
        Request::StepBack,
    ] {
        rig.act(request);
    }
    rig.release_worker();
    assert_eq!(rig.generation(), 25);
}

#[test]
fn a_census_just_after_a_step_is_of_the_new_generation() {
    let mut rig = Rig::with(GLIDER);
    rig.hold_worker();
    rig.act(Command::Step);
    rig.act(Command::TakeCensus);
    rig.release_worker();
    assert!(rig.shows("1 object at generation 1"));
}
