//! Timing parts, foreseeing what they do, searching collisions, and the library.

use super::*;
use crate::app::command::Direction;

const BLOCK: &str = "#CXRLE Pos=0,0\nx = 2, y = 2, rule = B3/S23:T60,60\n2o$2o!";

impl Rig {
    fn point_at(&mut self, cell: (i64, i64)) {
        self.event(Event::PointerMoved(self.pos(Viewport::Field, cell)));
    }

    /// The live cells of a rectangle from the origin, in either space.
    fn cells_within(&mut self, side: u64) -> Vec<(i64, i64)> {
        live_cells(
            &self
                .snapshot()
                .frame
                .copy(&Rect::new(Position::default(), size(side, side)))
                .unwrap(),
        )
    }
}

#[test]
fn a_selection_or_the_rest_advances_alone_in_one_step_of_undo() {
    // Two upright blinkers, at x = 1 and x = 6.
    for header in [
        "#CXRLE Pos=-10,-10\nx = 0, y = 0, rule = B3/S23:T20,20",
        "#CXRLE Pos=0,0\nx = 0, y = 0",
    ] {
        let mut rig = Rig::opened(&format!("{header}\nbo4bo$bo4bo$bo4bo!"), None);
        let start = rig.cells_within(8);
        rig.select((0, 0), 3, 3);
        assert_eq!(rig.document().selected_population(), Some(&3.into()));
        rig.ctrl(Key::Space);
        assert_eq!(
            rig.cells_within(8),
            [(6, 0), (0, 1), (1, 1), (2, 1), (6, 1), (6, 2)]
        );
        rig.ctrl(Key::Z);
        assert_eq!(rig.cells_within(8), start);
        rig.keys(Modifiers::SHIFT, Key::Space);
        assert_eq!(
            rig.cells_within(8),
            [(1, 0), (1, 1), (5, 1), (6, 1), (7, 1), (1, 2)]
        );
        rig.ctrl(Key::Z);
        rig.key(Key::ArrowRight);
        assert_eq!(
            rig.cells_within(8),
            [(2, 0), (6, 0), (2, 1), (6, 1), (2, 2), (6, 2)]
        );
        assert_eq!(rig.generation(), 0);
    }
}

#[test]
fn a_stepped_paste_lands_where_its_own_future_or_past_is() {
    let landed = |commands: &[Command], steps_after: usize| {
        let mut rig = Rig::with(EMPTY);
        rig.paste_text(GLIDER);
        for &command in commands {
            rig.command(command);
        }
        rig.drag(&[(20, 15)]);
        for _ in 0..steps_after {
            rig.key(Key::Space);
        }
        rig.cells()
    };
    assert_eq!(landed(&[Command::StepPaste(1); 7], 0), landed(&[], 7));
    assert_eq!(landed(&[Command::StepPaste(-1); 5], 5), landed(&[], 0));
    assert_eq!(
        landed(
            &[
                Command::Nudge(Direction::Right),
                Command::Nudge(Direction::Down)
            ],
            0
        ),
        landed(&[], 4)
    );
}

#[test]
fn the_outcome_follows_a_floating_glider_and_is_what_then_happens() {
    let mut rig = Rig::with(BLOCK);
    rig.paste_text(GLIDER);
    let mut outcomes = Vec::new();
    for x in 14..35 {
        rig.point_at((x, 22));
        outcomes.push((rig.document().prospect().unwrap().words.clone(), x));
    }
    assert_eq!(outcomes[0].0, "misses");
    let (_, x) = outcomes
        .iter()
        .find(|(words, _)| words.ends_with(": 4 beehives"))
        .unwrap();
    rig.point_at((*x, 22));
    let prospect = rig.document().prospect().unwrap();
    let crate::analysis::Forecast::Settles { cells, .. } = &prospect.forecast else {
        panic!("{}", prospect.words);
    };
    let mut foreseen = Vec::from_iter(
        cells
            .iter()
            .map(|&cell| (&prospect.origin + cell).clamped())
            .map(|cell| (cell.x, cell.y)),
    );
    foreseen.sort_by_key(|&(x, y)| (y, x));
    rig.drag(&[(*x, 22)]);
    rig.command(Command::BigStep);
    assert_eq!(rig.cells(), foreseen);
}

#[test]
fn j_lands_an_eater_where_it_stops_a_gun() {
    let mut rig = Rig::with(&format!(
        "#CXRLE Pos=-30,-30\nx = 36, y = 9, rule = B3/S23:T64,64\n{GOSPER_GUN}"
    ));
    rig.paste_text("2b2o$bobo$bo$2o!");
    rig.point_at((44, 20));
    rig.key(Key::J);
    assert_eq!(rig.population(), 36 + 7);
    rig.act(Request::Step(600.into()));
    rig.settle();
    let settled = rig.cells();
    rig.act(Request::Step(30.into()));
    rig.settle();
    assert_eq!((rig.cells(), rig.generation()), (settled, 630));
    assert!(rig.population() > 43);
}

#[test]
fn a_collision_is_found_by_what_it_makes_and_placed_undoably() {
    let mut rig = Rig::with("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T60,60\nbo$2bo$3o!");
    let start = rig.cells();
    rig.key(Key::F9);
    rig.click("Makes an object");
    rig.type_text("pond");
    rig.click("1 pond");
    assert_eq!(rig.population(), 10);
    rig.command(Command::Undo);
    assert_eq!(rig.cells(), start);
    rig.command(Command::Redo);
    rig.command(Command::BigStep);
    assert_eq!(
        rig.field().part(rig.field().bounds()),
        piece("b2o$o2bo$o2bo$b2o!")
    );

    // Another takes the place of the first.
    rig.reveal(Panel::Collisions);
    rig.click("1 pond");
    assert_eq!((rig.population(), rig.generation()), (10, 0));

    // But none takes the place of the user's own edit.
    rig.command(Command::PressCursor);
    let edited = rig.cells();
    rig.reveal(Panel::Collisions);
    rig.click("1 pond");
    assert_eq!(rig.cells(), edited);
    assert!(rig.shows("edited since this search"));
}

#[test]
fn a_vast_selection_round_a_glider_is_a_target_and_a_part_like_any_other() {
    let mut rig = Rig::with("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T0,0\nbo$2bo$3o!");
    let far = Position::new(1_000_000, 1_000_000);
    let vast = Rect::spanning(&(&Position::default() - &far), &far);
    rig.act(DocumentAction::Select(Some(vast)));
    rig.command(Command::AddToLibrary);
    rig.type_text("Lonely");
    rig.key(Key::Enter);
    assert!(rig.shows("Added Lonely to the library"));

    rig.key(Key::F9);
    rig.click("Makes an object");
    rig.type_text("pond");
    rig.click("1 pond");
    assert_eq!(rig.population(), 10);
    rig.go_to("200");
    assert_eq!(rig.population(), 8);
}

#[test]
fn a_selection_joins_the_library_beside_the_users_folders() {
    let mut rig = Rig::with("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T60,60\n3o!");
    rig.select((28, 28), 9, 9);
    rig.command(Command::AddToLibrary);
    rig.type_text("My/part");
    rig.key(Key::Enter);
    rig.write("more/deep/ship.cells", ".O\n..O\nOOO");
    rig.act(SettingsChange::KeepLibraryFolder(rig.path("more")));
    rig.reveal(Panel::Library);
    rig.click("My patterns");
    assert!(rig.shows("My_part") && rig.shows("ship"));

    rig.click("Search the library");
    rig.type_text("oscillator p2");
    assert!(rig.harness.query_by_label("ship").is_none());
    rig.click_button("My_part");
    assert!(rig.app().model.settings.recent_parts[0].ends_with("My_part.rle"));
    rig.drag(&[(10, 10)]);
    assert_eq!(rig.population(), 6);
}

#[test]
fn a_selection_goes_back_and_forth_with_the_cells_that_it_moved() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(5, 5), (6, 5)]);
    rig.select((5, 5), 2, 1);
    rig.key(Key::ArrowRight);
    rig.key(Key::ArrowRight);
    rig.command(Command::Undo);
    rig.command(Command::Undo);
    rig.command(Command::Redo);
    rig.key(Key::ArrowDown);
    assert_eq!(rig.cells(), [(6, 6), (7, 6)]);
}
