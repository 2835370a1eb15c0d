//! The drawing tools, selections and pastes.

use super::*;
use crate::field::{Region, Turn};

fn placed(rle: &str, (x, y): (i64, i64)) -> Vec<(i64, i64)> {
    let mut field = Field::empty(torus(40, 30));
    field.paste(&piece(rle), Point::new(x, y), crate::field::Blend::Or);
    live_cells(&field)
}

fn with_tool(tool: &str) -> Rig {
    let mut rig = Rig::with(EMPTY);
    rig.click(tool);
    rig
}

/// With a glider at (10, 10) selected.
fn with_selection() -> Rig {
    let mut rig = Rig::with(&format!(
        "#CXRLE Pos=-10,-5\nx = 3, y = 3, rule = B3/S23:T40,30\n{GLIDER}"
    ));
    rig.command(Command::FitField);
    rig.click("Select");
    rig.drag(&[(10, 10), (12, 12)]);
    rig
}

#[test]
fn a_fast_pencil_stroke_has_no_gaps_and_is_one_step_to_undo() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(2, 3), (30, 3), (30, 5)]);
    assert_eq!(rig.cells(), placed("29o$28bo$28bo!", (2, 3)));
    assert_eq!(rig.history(), ["Opened start.rle", "Drew 31 cells"]);
    rig.ctrl(Key::Z);
    assert_eq!(rig.cells(), []);
}

#[test]
fn a_stroke_erases_from_a_live_cell_with_the_right_button_and_with_the_eraser() {
    let mut rig = Rig::with(EMPTY);
    rig.drag(&[(0, 3), (19, 3)]);
    rig.drag(&[(18, 3), (25, 3)]);
    rig.drag_in(Viewport::Field, PointerButton::Secondary, &[(0, 2), (0, 4)]);
    rig.click("Eraser");
    rig.drag(&[(10, 3)]);
    assert_eq!(rig.cells(), placed("7o5b5o!", (1, 3)));
}

#[test]
fn each_shape_is_drawn_in_either_view_and_only_on_release() {
    for (tool, shape) in [
        ("Line", "2o$2bo$3b2o!"),
        ("Rectangle", "5o$o3bo$5o!"),
        ("Ellipse", "b3o$o3bo$b3o!"),
    ] {
        for view in [Viewport::Field, Viewport::ZoomEditor] {
            let mut rig = with_tool(tool);
            rig.drag_in(
                view,
                PointerButton::Primary,
                &[(18, 13), (25, 18), (22, 15)],
            );
            assert_eq!(
                piece(shape).population(),
                rig.field().population(),
                "{tool}"
            );
            assert_eq!(
                rig.field().bounds(),
                Some(Region {
                    corner: Point::new(18, 13),
                    size: size(5, 3)
                }),
                "{tool}"
            );
            assert_eq!(rig.history().len(), 2);
        }
    }
}

#[test]
fn a_rectangle_and_its_flood_fill_cross_the_seam() {
    let mut rig = with_tool("Pan");
    rig.drag(&[(30, 15), (10, 15)]);
    rig.click("Rectangle");
    rig.drag(&[(38, 5), (41, 8)]);
    assert_eq!(rig.cells(), placed("4o$o2bo$o2bo$4o!", (38, 5)));
    rig.click("Flood fill");
    rig.drag(&[(39, 6)]);
    assert_eq!(rig.cells(), placed("4o$4o$4o$4o!", (38, 5)));
}

#[test]
fn the_spray_scatters_cells_within_its_size() {
    let mut rig = with_tool("Spray");
    rig.drag(&[(20, 15)]);
    assert!((60..200).contains(&rig.cells().len()));
    assert!(
        rig.cells()
            .iter()
            .all(|(x, y)| (x - 20).pow(2) + (y - 15).pow(2) <= 121)
    );
}

#[test]
fn mirrors_repeat_a_stroke() {
    let mut rig = with_tool("Pencil");
    rig.click("Four-way");
    rig.drag(&[(1, 2)]);
    assert_eq!(rig.cells(), [(1, 2), (38, 2), (1, 27), (38, 27)]);
}

#[test]
fn drawing_works_while_running() {
    let mut rig = Rig::with("x = 0, y = 0, rule = B/S012345678:T40,30\n!");
    rig.key(Key::Enter);
    rig.drag(&[(2, 3), (5, 3), (9, 3)]);
    assert!(rig.snapshot().play.is_some());
    rig.key(Key::Enter);
    assert_eq!(rig.cells(), placed("8o!", (2, 3)));
    assert_eq!(
        rig.history()
            .iter()
            .filter(|entry| entry.starts_with("Drew"))
            .collect::<Vec<_>>(),
        ["Drew 8 cells"]
    );
}

#[test]
fn the_locate_tool_and_the_frame_move_the_zoom_editor() {
    let mut rig = Rig::with("x = 0, y = 0, rule = B3/S23:T800,600\n!");
    let frame = |rig: &Rig| {
        rig.projection(Viewport::ZoomEditor)
            .visible()
            .region()
            .unwrap()
    };
    rig.click("Locate");
    rig.drag(&[(100, 200)]);
    let located = frame(&rig);
    assert_eq!(located.middle(), Point::new(100, 200));
    rig.click("Pencil");
    rig.drag(&[(100, located.corner.y - 1), (150, located.corner.y + 29)]);
    assert_eq!(frame(&rig).middle(), Point::new(150, 230));
    assert_eq!(rig.cells(), []);
}

#[test]
fn a_selection_is_moved_turned_inverted_and_cleared() {
    let mut rig = with_selection();
    rig.drag(&[(11, 11), (39, 21)]);
    assert_eq!(rig.cells(), placed(GLIDER, (38, 20)));
    rig.type_text(">");
    assert_eq!(rig.cells(), placed("o$obo$2o!", (38, 20)));
    rig.click("Invert");
    assert_eq!(rig.cells(), placed("2o$o$bo!", (39, 20)));
    rig.click("Shrink to fit");
    assert_eq!(
        rig.document().selection().and_then(Rect::region),
        Some(Region {
            corner: Point::new(39, 20),
            size: size(2, 3)
        })
    );
    rig.key(Key::Delete);
    assert_eq!(rig.cells(), []);
    rig.ctrl(Key::Num5);
    let filled = rig.cells();
    let is_selected = |&(x, y): &(i64, i64)| [39, 0].contains(&x) && (20..23).contains(&y);
    assert!(filled.iter().all(is_selected), "{filled:?}");
}

#[test]
fn shift_and_delete_clear_all_but_the_selection() {
    let mut rig = with_selection();
    let glider = rig.cells();
    rig.click("Pencil");
    rig.drag(&[(30, 5)]);
    assert_eq!(rig.population(), 6);
    rig.keys(Modifiers::SHIFT, Key::Delete);
    assert_eq!(rig.cells(), glider);
}

#[test]
fn a_cut_pastes_back_turned_over_the_seam_and_escape_drops_a_paste() {
    let mut rig = with_selection();
    rig.event(Event::Cut);
    let text = rig.clipboard.clone();
    assert_eq!(text, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(rig.cells(), []);

    rig.event(Event::Paste(text.clone()));
    rig.key(Key::Escape);
    assert!(rig.tab().view.paste.is_none());
    rig.event(Event::Paste(text));
    rig.command(Command::Turn(Turn::LeftRight));
    rig.drag(&[(0, 0)]);
    assert_eq!(rig.cells(), placed("bo$o$3o!", (-1, -1)));
}

#[test]
fn a_paste_lands_by_or_copy_or_xor() {
    for (blend, expected) in [
        ("Or", "3o$obo$3o!"),
        ("Copy", "3o$o$o!"),
        ("Xor", "obo$obo$b2o!"),
    ] {
        let mut rig = with_selection();
        rig.paste_text("3o$o$o!");
        rig.click(blend);
        rig.drag(&[(11, 11)]);
        assert_eq!(rig.cells(), placed(expected, (10, 10)), "{blend}");
    }
}

#[test]
fn a_paste_offers_its_rule_and_prose_is_refused() {
    let mut rig = Rig::with(EMPTY);
    rig.paste_text("Hello there");
    assert!(rig.shows("no pattern was found"));
    rig.paste_text("Look:\nx = 3, y = 1, rule = B36/S23\n3o!");
    assert_eq!(rig.snapshot().rule.to_string(), "B3/S23");
    rig.click("Switch to B36/S23");
    assert_eq!(rig.snapshot().rule.to_string(), "B36/S23");
}

#[test]
fn a_classic_is_found_picked_up_and_stamped() {
    let mut rig = Rig::with(EMPTY);
    rig.reveal(Panel::Library);
    rig.click("Search the library");
    rig.type_text("gosper");
    rig.click("Gosper glider gun");
    rig.drag(&[(20, 15)]);
    assert_eq!(rig.field().population(), 36);
}

#[test]
fn cells_can_be_placed_from_the_keyboard_alone() {
    let mut rig = Rig::with(EMPTY);
    for _ in 0..3 {
        rig.key(Key::D);
        rig.keys(Modifiers::SHIFT, Key::ArrowRight);
    }
    assert_eq!(rig.field().part(rig.field().bounds()), piece("3o!"));
}

#[test]
fn a_copy_of_the_whole_field_says_what_field_that_is() {
    let mut rig = with_selection();
    let field = rig.field();
    for command in [Command::SelectAll, Command::Deselect] {
        rig.command(command);
        rig.event(Event::Copy);
        let text = &rig.clipboard;
        assert!(text.contains("B3/S23:T40,30"), "{text}");
        assert_eq!(
            Pattern::read(text.as_bytes())
                .unwrap()
                .to_start()
                .unwrap()
                .field,
            field
        );
    }
}
