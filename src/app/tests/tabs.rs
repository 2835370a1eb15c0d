//! Several patterns at once.

use super::*;
use crate::app::ui::TabAction;
use crate::field::mix;

impl Rig {
    fn tab_names(&mut self) -> Vec<String> {
        Vec::from_iter(self.app().model.tabs.all().map(|tab| tab.document.name()))
    }

    fn generations(&mut self) -> Vec<u64> {
        Vec::from_iter(
            self.app()
                .model
                .tabs
                .all()
                .map(|tab| tab.document.snapshot().generation().narrow()),
        )
    }

    fn open_in_new_tab(&mut self, name: &str, pattern: &str) {
        let path = self.write(name, pattern);
        self.act(Action::OpenInNewTab(Source::File(
            path,
            Placement::default(),
        )));
        self.settle();
    }

    /// The cells of each tab that has unsaved work, in some fixed order.
    fn unsaved_cells(&mut self) -> Vec<Vec<(i64, i64)>> {
        let mut all = Vec::new();
        for _ in 0..self.app().model.tabs.count() {
            self.command(Command::NextTab);
            if self.document().is_changed() {
                self.act(DocumentAction::ReturnToUnsaved);
                self.settle();
                all.push(self.cells());
            }
        }
        all.sort();
        all
    }
}

const SHIP: &str = "x = 3, y = 3, rule = B3/S23:T40,30\nbo$2bo$3o!";

#[test]
fn tabs_are_opened_reordered_and_come_back_at_the_next_start() {
    let mut rig = Rig::with(SHIP);
    rig.open_in_new_tab("b.rle", "x = 2, y = 2, rule = B36/S23:T9,9\n2o$2o!");
    rig.ctrl(Key::T);
    assert_eq!(rig.tab_names(), ["start.rle", "b.rle", "Untitled"]);

    let [from, to] =
        ["Tab b.rle", "Tab start.rle"].map(|name| rig.harness.get_by_label(name).rect());
    rig.drag_through(
        PointerButton::Primary,
        &[
            from.center(),
            from.left_center(),
            to.center(),
            to.left_center(),
            to.left_center(),
        ],
    );
    assert_eq!(rig.tab_names(), ["b.rle", "start.rle", "Untitled"]);
    rig.click("Tab start.rle");
    assert_eq!(rig.population(), 5);

    rig.ctrl(Key::T);
    assert!(rig.shows("Tab Untitled 2"));
    rig.click("Tab start.rle");

    rig.app().close();
    let mut again = Rig::start(rig.home.clone(), None, None);
    assert_eq!(again.tab_names(), ["b.rle", "start.rle"]);
    assert_eq!(again.population(), 5);
}

#[test]
fn closing_a_tab_asks_only_about_unsaved_work_and_so_does_quitting() {
    let mut rig = Rig::with(SHIP);
    rig.drag(&[(3, 3)]);
    rig.ctrl(Key::D);
    assert_eq!((rig.tab_names().len(), rig.population()), (2, 6));
    rig.ctrl(Key::W);
    rig.click("Close without saving");
    rig.ctrl(Key::T);
    rig.ctrl(Key::Q);
    assert_eq!(rig.dialog(), Some("Save before quitting?"));
    assert_eq!(rig.population(), 6);
    rig.key(Key::Escape);

    rig.ctrl(Key::W);
    rig.click("Save and close");
    assert_eq!(rig.tab_names(), ["Untitled"]);
    assert_eq!(read_start(&rig.path("start.rle")).field.population(), 6);
    rig.ctrl(Key::W);
    assert_eq!((rig.dialog(), rig.tab_names().len()), (None, 1));
}

#[test]
fn a_hidden_tab_rests_unless_it_is_asked_to_run() {
    let first_is_running = |app: &App| {
        let first = app.model.tabs.all().next().unwrap();
        first.document.snapshot().play.is_some()
    };
    let mut rig = Rig::with(SHIP);
    let first = rig.document().id();
    rig.command(Command::Run);
    rig.ctrl(Key::T);
    assert!(!first_is_running(rig.app()));
    rig.command(Command::PreviousTab);
    assert!(first_is_running(rig.app()));
    rig.act(TabAction::KeepRunning(first, true));
    rig.command(Command::NextTab);
    assert!(first_is_running(rig.app()));
}

#[test]
fn two_tabs_side_by_side_run_in_step_both_ways() {
    let mut rig = Rig::with(SHIP);
    rig.key(Key::Space);
    rig.open_in_new_tab("b.rle", "bo$2bo$3o!");
    rig.command(Command::SideBySide);
    rig.command(Command::RunInStep);
    rig.command(Command::BigStep);
    assert_eq!(rig.generations(), [101, 100]);
    rig.key(Key::B);
    assert_eq!(rig.generations(), [100, 99]);
    rig.click("Field view of the second tab");
    rig.key(Key::Space);
    assert_eq!(rig.generations(), [101, 100]);
    assert_eq!(rig.cells().len(), 5);
}

#[test]
fn random_commands_in_one_tab_change_no_other_and_a_kill_loses_no_tab() {
    use Command::*;
    let commands = [
        NewTab,
        DuplicateTab,
        NextTab,
        PreviousTab,
        NextTab,
        SideBySide,
        Step,
        StepBack,
        Undo,
        Redo,
        SelectAll,
        Deselect,
        Invert,
        Copy,
        Cut,
        RandomFill,
        AdvanceInside,
        AdvanceOutside,
        Nudge(crate::app::command::Direction::Left),
        ToggleMarks,
        PressCursor,
        PressCursor,
        Cancel,
    ];
    let mut rig = Rig::with(SHIP);
    let others = |rig: &mut Rig| {
        let state = |tab: &Tab| {
            (
                tab.id(),
                tab.document.stamp(),
                tab.document.rule().clone(),
                tab.document.selection().cloned(),
            )
        };
        Vec::from_iter(rig.app().model.tabs.others().iter().map(state))
    };
    for draw in (0..300).map(mix) {
        let command = commands[draw as usize % commands.len()];
        if matches!(command, NewTab | DuplicateTab) && rig.tab_names().len() == 5 {
            continue;
        }
        let before = others(&mut rig);
        rig.command(command);
        for state in others(&mut rig) {
            assert!(
                before.iter().all(|old| old.0 != state.0 || *old == state),
                "{command:?}"
            );
        }
    }

    let unsaved = rig.unsaved_cells();
    assert!(unsaved.len() > 2);
    rig.app().close();
    let home = rig.home.clone();
    drop(rig);
    let mut again = Rig::start(home, None, None);
    again.click("Recover");
    let recovered = again.unsaved_cells();
    let populations = |tabs: &[Vec<_>]| Vec::from_iter(tabs.iter().map(Vec::len));
    assert_eq!(populations(&recovered), populations(&unsaved));
    assert!(recovered == unsaved);
}
