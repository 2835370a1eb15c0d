//! Opening, saving, exporting and printing.

use super::*;
use crate::export::Item;

#[test]
fn cells_notes_and_chart_are_saved_and_reopened() {
    let mut rig = Rig::with(FAVOURITE);
    rig.keys(Modifiers::SHIFT, Key::Space);
    assert_eq!(rig.app().title, "start.rle - Torus Life");
    rig.reveal(Panel::Notes);
    rig.click("Text of the notes");
    rig.type_text("x = 3, y = 3! Привет");
    assert_eq!(rig.app().title, "*start.rle - Torus Life");
    rig.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    rig.choose_file("my run");
    assert_eq!(rig.app().title, "my run.rle - Torus Life");

    let mut other = Rig::with(EMPTY);
    other.ctrl(Key::O);
    other.choose_file(rig.path("my run.rle").to_str().unwrap());
    assert_eq!((other.field(), other.generation()), (rig.field(), 100));
    let about = other.document().about().clone();
    assert_eq!(about.notes.text, "x = 3, y = 3! Привет");
    assert_eq!(
        about.chart.columns(),
        rig.snapshot().details.curves.columns()
    );
    other.ctrl(Key::Z);
    assert_eq!(other.cells(), []);
    assert_eq!(other.app().title, "start.rle - Torus Life");
}

#[test]
fn a_failed_open_leaves_the_work_and_a_foreign_rule_offers_the_cells() {
    let mut rig = Rig::with(GLIDER);
    let start = rig.field();
    for (name, content) in [
        ("bad.rle", "x = 1, y = 1\n2oq!"),
        ("wire.rle", "x = 3, y = 1, rule = Unheard\nABC!"),
    ] {
        rig.write(name, content);
        rig.open(name);
        assert_eq!(rig.field(), start);
    }
    assert!(rig.shows("bad.rle, line 2: 'q' is not a cell") && rig.shows("'Unheard'"));
    rig.click("Open the cells");
    assert_eq!(rig.population(), 3);
    rig.ctrl(Key::S);
    assert!(rig.shows("Save as"));
    assert!(rig.read("wire.rle").contains("Unheard"));
}

#[test]
fn an_existing_file_is_replaced_only_when_asked_twice() {
    let mut rig = Rig::with(GLIDER);
    rig.write("old.cells", "old");
    rig.command(Command::SaveAs);
    rig.choose_file("old.cells");
    assert_eq!(rig.read("old.cells"), "old");
    rig.click("Replace");
    assert_eq!(rig.read("old.cells"), ".O.\n..O\nOOO\n");
    assert!(rig.shows("cannot hold the rule"));
}

#[test]
fn quitting_asks_about_unsaved_work_and_stays_if_the_save_fails() {
    let mut rig = Rig::with(EMPTY);
    fs::create_dir(rig.path("folder")).unwrap();
    rig.command(Command::SaveAs);
    rig.choose_file("folder/a");
    fs::remove_dir_all(rig.path("folder")).unwrap();
    rig.drag(&[(1, 1)]);
    rig.ctrl(Key::Q);
    rig.click("Save and quit");
    assert!(rig.shows("Cannot write"));
    assert!(!rig.is_quitting());
    fs::create_dir(rig.path("folder")).unwrap();
    rig.ctrl(Key::Q);
    rig.click("Save and quit");
    assert!(rig.is_quitting());
    assert_eq!(
        read_pattern(&rig.path("folder/a.rle")).cells().population(),
        1
    );
}

#[test]
fn a_save_does_not_wait_for_a_long_jump() {
    let mut rig = Rig::with("x = 2, y = 2, rule = B0@50/S:T400,400\n2o$2o!");
    rig.command(Command::PressCursor);
    rig.act(Request::GoTo((1 << 50).into()));
    rig.act(Command::Save);
    let file = rig.path("start.rle");
    rig.wait_until(|_| fs::read_to_string(&file).unwrap().contains("Gen="));
    rig.key(Key::Enter);
    assert!(rig.snapshot().progress.is_none());
}

#[test]
fn every_export_writes_its_file() {
    let mut rig = Rig::with(FAVOURITE);
    for _ in 0..4 {
        rig.key(Key::Space);
    }
    let exports: [(_, _, _, &[u8]); 4] = [
        (Command::ExportPicture, None, "a.png", b"\x89PNG"),
        (
            Command::ExportAnimation,
            Some("Export…"),
            "a.gif",
            b"GIF89a",
        ),
        (Command::Print, Some("Save as PDF…"), "a.pdf", b"%PDF"),
        (
            Command::ExportCounts,
            None,
            "a.csv",
            b"generation,population,births,deaths\n0,7,0,0\n1,8,",
        ),
    ];
    for (command, button, name, start) in exports {
        rig.command(command);
        if let Some(button) = button {
            rig.click(button);
        }
        rig.choose_file(name);
        assert!(
            fs::read(rig.path(name)).unwrap().starts_with(start),
            "{name}"
        );
    }
    assert_eq!(rig.read("a.csv").lines().count(), 6);
}

#[test]
fn printing_works_from_within_the_notes_and_shows_the_pattern_rather_than_the_field() {
    let mut rig = Rig::with(GLIDER);
    rig.reveal(Panel::Notes);
    rig.harness
        .get_by_role(egui::Role::MultilineTextInput)
        .click();
    rig.settle();
    rig.ctrl(Key::P);
    let page = |rig: &mut Rig| {
        rig.app().interface.dialogs.printout()?.pages[0]
            .iter()
            .find_map(|item| match item {
                Item::Cells { picture, .. } => Some((picture.width, picture.height)),
                _ => None,
            })
    };
    assert_eq!(page(&mut rig), Some((7, 7)));
    rig.click("Field");
    assert_eq!(page(&mut rig), Some((800, 600)));
}

#[test]
fn undo_and_redo_through_a_resize_make_no_unsaved_work() {
    let mut rig = Rig::with(GLIDER);
    rig.act(Request::Resize(Space::Field(torus(100, 100))));
    for command in [
        Command::Undo,
        Command::Redo,
        Command::Save,
        Command::Undo,
        Command::Redo,
    ] {
        rig.command(command);
        assert_eq!(rig.document().unsaved_earlier(), None);
    }
    rig.ctrl(Key::Q);
    assert!(rig.is_quitting());
}

#[test]
fn a_pattern_does_not_overwrite_what_another_has_since_saved_to_its_file() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(1, 1)]);
    rig.open("start.rle");
    rig.drag(&[(5, 5), (6, 5)]);
    rig.ctrl(Key::S);
    for answer in ["Go back to it", "Save and quit"] {
        rig.ctrl(Key::Q);
        rig.click(answer);
    }
    assert_eq!(rig.dialog(), Some("Save as"));
    assert_eq!(read_start(&rig.path("start.rle")).field.population(), 2);
}

#[cfg(unix)]
#[test]
fn an_open_that_hangs_is_shown_and_holds_up_no_save() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(1, 1)]);
    let pipe = rig.path("pipe.rle");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    rig.act(opening(pipe));
    rig.wait_for_document(|document| document.shown_jobs().next().is_some());
    rig.act(Command::Save);
    rig.wait_for_document(|document| !document.is_changed());
    assert_eq!(read_start(&rig.path("start.rle")).field.population(), 1);
}

#[test]
fn save_asks_for_a_name_rather_than_lose_the_generation_that_was_opened() {
    let mut rig = Rig::with(GLIDER);
    rig.key(Key::Space);
    rig.ctrl(Key::S);
    assert_eq!(rig.dialog(), Some("Save as"));
    rig.choose_file("later");
    rig.key(Key::Space);
    rig.ctrl(Key::S);
    // In a notice, and in the dialog that may hide it.
    let reason = "later.rle holds generation 1";
    assert_eq!(rig.harness.query_all_by_label_contains(reason).count(), 2);
    rig.key(Key::Escape);
    rig.command(Command::PressCursor);
    rig.ctrl(Key::S);
    assert_eq!(rig.dialog(), None);
    assert_eq!(read_start(&rig.path("start.rle")).generation, 0);

    rig.key(Key::Space);
    rig.ctrl(Key::O);
    rig.choose_file("later");
    assert_eq!(rig.generation(), 2);
}
