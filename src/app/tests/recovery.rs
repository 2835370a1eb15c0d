//! Unsaved work always has a copy, and the copy comes back.

use super::*;
use crate::app::ui::Tabs;

fn recovery_files(rig: &Rig) -> usize {
    recovery_copies(rig.home.path()).len()
}

fn copied_populations(rig: &Rig) -> Vec<u64> {
    let mut populations = Vec::from_iter(
        recovery_copies(rig.home.path())
            .iter()
            .map(|copy| copy.field.population()),
    );
    populations.sort();
    populations
}

#[test]
fn work_on_a_field_that_was_replaced_is_still_guarded() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(1, 1)]);
    rig.ctrl(Key::Num5);
    assert_eq!(recovery_files(&rig), 1);
    rig.ctrl(Key::Q);
    rig.click("Go back to it");
    assert_eq!((rig.cells(), rig.is_quitting()), (vec![(1, 1)], false));
}

#[test]
fn work_is_offered_back_after_a_crash_but_not_while_its_app_lives() {
    let mut first = Rig::with(EMPTY);
    first.drag(&[(1, 1)]);
    let mut second = Rig::start(first.home.clone(), Some(EMPTY), None);
    assert!(second.dialog().is_none());
    second.drag(&[(5, 5)]);
    assert_eq!(recovery_files(&first), 2);
    second.act(Action::CloseWindow(UnsavedWork::Discard));
    second.app().close();

    let home = first.home.clone();
    drop(first);
    let mut third = Rig::start(home, Some(EMPTY), None);
    third.click("Recover");
    assert_eq!(third.cells(), [(1, 1)]);
    assert_eq!(third.app().title, "*Untitled - Torus Life");
    assert_eq!(recovery_files(&third), 1);
    third.ctrl(Key::S);
    third.choose_file("kept");
    assert_eq!(recovery_files(&third), 0);
}

/// What a new window is offered, as its generation and cells.
fn recovered(home: Arc<TempDir>) -> (u64, Field) {
    let mut rig = Rig::start(home, Some(EMPTY), None);
    rig.click("Recover");
    (rig.generation(), rig.field())
}

/// The second edit comes too soon after the first to have been saved in the usual way.
fn work_a_little(rig: &mut Rig) -> (u64, Field) {
    rig.drag(&[(1, 1), (3, 1)]);
    rig.key(Key::Space);
    rig.drag(&[(10, 10), (14, 10)]);
    rig.key(Key::Space);
    (2, rig.field())
}

#[test]
fn the_latest_work_outlives_a_panic() {
    let mut rig = Rig::with(EMPTY);
    let work = work_a_little(&mut rig);
    let home = rig.home.clone();
    let crash = std::panic::AssertUnwindSafe(move || {
        let _window = rig;
        panic!("on purpose");
    });
    assert!(std::panic::catch_unwind(crash).is_err());
    assert_eq!(recovered(home), work);
}

#[test]
fn the_latest_work_outlives_the_device_that_held_it() {
    let Some(mut rig) = Rig::drawn(EMPTY, 1.0) else {
        return;
    };
    rig.command(Command::Engine(EngineChoice::Gpu));
    let work = work_a_little(&mut rig);
    let home = rig.home.clone();
    let gpu = rig.gpu.clone().unwrap();
    gpu.watch_for_loss(|| ());
    gpu.device.destroy();
    gpu.device
        .poll(wgpu::PollType::wait_indefinitely())
        .unwrap();
    assert!(rig.snapshot().details.engine.starts_with("GPU"));
    assert!(gpu.loss().is_some());
    rig.app().close();
    drop(rig);
    assert_eq!(recovered(home), work);
}

#[test]
fn work_that_version_1_left_to_recover_comes_back() {
    let home = home_with_recovery_file(include_str!("../../../tests/fixtures/autosave-v1.rle"));
    let (generation, field) = recovered(home);
    assert_eq!(generation, 1);
    assert_eq!(field.size(), size(7, 7));
    assert_eq!(live_cells(&field), [(3, 2), (3, 3), (3, 4)]);
}

#[test]
fn a_copy_stays_through_a_resize_until_its_successor_is_written() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(1, 1)]);
    rig.act(Request::Resize(Space::Field(torus(4000, 4000))));
    let home = rig.home.clone();
    rig.wait_until(|_| {
        let copies = recovery_copies(home.path());
        assert!(!copies.is_empty());
        copies.len() == 1 && copies[0].field.size() == size(4000, 4000)
    });
}

#[test]
fn recovered_work_keeps_its_file_if_no_new_copy_can_be_written() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(1, 1)]);
    rig.ctrl(Key::S);
    // The app's next copy would be its second, and a folder has that name.
    let lock = fs::read_dir(rig.path("recovery"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::create_dir(lock.to_str().unwrap().replace(".lock", "-2.rle")).unwrap();
    rig.write(
        "recovery/a.rle",
        &format!("x = 3, y = 3, rule = B3/S23:T9,9\n{GLIDER}"),
    );
    let orphans = crate::app::document::Orphan::find(&rig.path("recovery"));
    rig.act(DocumentAction::Open(Source::Orphans(orphans)));
    rig.settle();
    assert!(rig.shows("not protected against a crash"));
    assert_eq!(copied_populations(&rig), [5]);
}

#[test]
fn every_field_that_was_replaced_unsaved_has_a_copy_of_its_last_state() {
    let mut rig = Rig::with(EMPTY);
    for length in 1..=5 {
        rig.drag(&[(0, 0)]);
        rig.drag(&[(1, 5), (length, 5)]);
        rig.ctrl(Key::Delete);
    }
    assert_eq!(copied_populations(&rig), [2, 3, 4, 5, 6]);

    let home = rig.home.clone();
    drop(rig);
    let mut again = Rig::start(home, Some(EMPTY), None);
    again.click("Recover");
    assert_eq!(again.history()[1..], ["Recovered work"; 5]);
    assert_eq!(copied_populations(&again), [2, 3, 4, 5, 6]);

    let home = again.home.clone();
    drop(again);
    let mut last = Rig::start(home, Some(EMPTY), None);
    last.click("Discard all");
    assert_eq!(last.dialog(), None);
    assert_eq!(fs::read_dir(last.path("recovery")).unwrap().count(), 0);
}

#[test]
fn trying_a_rule_on_a_new_soup_leaves_no_unsaved_work_behind() {
    let mut rig = Rig::with(EMPTY);
    rig.act(Action::TryRule(
        "B36/S23".parse().unwrap(),
        crate::field::Chance::SOUP,
    ));
    rig.settle();
    rig.ctrl(Key::Q);
    assert!(rig.is_quitting());
}

/// It has drawn at generation 1, and gone back to 0.
fn gone_back_past_an_edit() -> Rig {
    let mut rig = Rig::with(EMPTY);
    rig.key(Key::Space);
    rig.drag(&[(1, 1), (3, 1)]);
    rig.key(Key::B);
    assert_eq!(rig.cells(), []);
    rig
}

#[test]
fn an_edit_is_unsaved_work_even_after_going_back_past_it() {
    let mut rig = gone_back_past_an_edit();
    assert!(rig.document().is_changed());
    rig.app().close();
    assert_eq!(copied_populations(&rig), [3]);
}

#[test]
fn saving_an_earlier_generation_leaves_a_later_edit_unsaved() {
    let mut rig = gone_back_past_an_edit();
    rig.ctrl(Key::S);
    assert_eq!(recovery_files(&rig), 1);
    rig.ctrl(Key::Q);
    rig.click("Go to them");
    rig.ctrl(Key::Q);
    rig.click("Save and quit");
    assert!(rig.is_quitting());
    assert_eq!(read_start(&rig.path("start.rle")).field.population(), 3);
}

#[test]
fn an_edit_that_was_undone_needs_no_copy() {
    let mut rig = gone_back_past_an_edit();
    rig.key(Key::Space);
    rig.ctrl(Key::Z);
    assert!(!rig.document().is_changed());
    assert_eq!(recovery_files(&rig), 0);
}

#[test]
fn work_that_the_history_has_forgotten_can_still_be_gone_back_to() {
    let mut rig = Rig::with("x = 0, y = 0, rule = B3/S23:T800,600\n!");
    rig.act(SettingsChange::HistoryMib(1));
    rig.command(Command::PressCursor);
    let work = rig.field();
    for _ in 0..30 {
        rig.act(Command::RandomFill);
    }
    rig.settle();
    assert!(!rig.history().iter().any(|entry| entry.starts_with("Drew")));
    rig.ctrl(Key::Q);
    rig.click("Go back to it");
    assert_eq!(rig.field(), work);
    assert!(rig.document().is_changed());
    assert!(rig.document().unsaved_earlier().is_none());
    assert_eq!(copied_populations(&rig), [1]);
}

#[test]
fn a_panic_in_the_worker_is_reported_and_the_work_can_still_be_saved() {
    let mut rig = Rig::with(EMPTY);
    let (generation, field) = work_a_little(&mut rig);
    rig.act(Request::Panic);
    rig.key(Key::Space);
    assert!(rig.shows("internal error: on purpose"));
    rig.ctrl(Key::S);
    let saved = read_start(&rig.path("start.rle"));
    assert_eq!(saved.generation, generation);
    assert_eq!(saved.field, field);
}

#[test]
fn all_work_is_recovered_even_if_that_takes_more_tabs_than_can_be_opened() {
    let home = new_home();
    let folder = home.path().join("recovery");
    fs::create_dir(&folder).unwrap();
    let tabs = Tabs::MOST + 1;
    for tab in 1..=tabs {
        let text = format!("x = {tab}, y = 1, rule = B3/S23:T40,10\n{tab}o!");
        fs::write(folder.join(format!("window_{tab}-1.rle")), text).unwrap();
    }
    let mut rig = Rig::start(home, Some(EMPTY), None);
    rig.click("Recover");
    rig.wait_until(|app| {
        let all = app.model.tabs.all();
        all.filter(|tab| tab.document.is_changed()).count() == tabs
    });
    assert!(!rig.shows("which is the most"));
}
