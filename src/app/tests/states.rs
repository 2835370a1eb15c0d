//! Rules with many states.

use super::*;
use crate::app::command::Tool;
use crate::rule::Rule;

/// A tail, a head and six cells of wire, from (16, 15) on the torus.
const WIRE: &str = "x = 8, y = 1, rule = WireWorld:T40,30\nBA6C!";
const WIRE_ON_PLANE: &str = "#CXRLE Pos=16,15\nx = 8, y = 1, rule = WireWorld\nBA6C!";
/// As `assets/rules/WireWorld.rule` has them.
const COLOURS: [[u8; 3]; 4] = [[16, 18, 24], [80, 170, 255], [240, 90, 70], [220, 180, 60]];

impl Rig {
    /// The states of the eight cells from (16, y) on.
    fn row(&self, y: i64) -> Vec<u8> {
        let frame = &self.snapshot().frame;
        Vec::from_iter((16..24).map(|x| frame.state_at(&Position::new(x, y)).unwrap()))
    }

    fn chosen_state(&self) -> u8 {
        let tab = self.tab();
        tab.view.options.state(tab.document.rule())
    }

    /// Waits until the generation that is shown has been counted by state.
    fn state_counts(&mut self) -> Vec<String> {
        self.wait_for_document(|document| {
            let snapshot = document.snapshot();
            snapshot
                .state_counts
                .as_ref()
                .is_some_and(|sample| sample.moment == snapshot.moment)
        });
        let counts = &self.snapshot().state_counts.as_ref().unwrap().counts;
        Vec::from_iter(counts[1..].iter().map(|count| count.0.to_string()))
    }

    fn counted_generations(&self) -> Vec<u64> {
        let samples = self.snapshot().state_samples.iter();
        Vec::from_iter(samples.map(|sample| sample.moment.generation.narrow()))
    }
}

fn rule(name: &str) -> Request {
    Request::SetRule(name.parse::<Rule>().unwrap(), None)
}

#[test]
fn wireworld_has_its_own_colours_on_each_engine_and_on_the_plane_even_in_the_light_theme() {
    for (pattern, engine) in [
        (WIRE, EngineChoice::Cpu),
        (WIRE, EngineChoice::Gpu),
        (WIRE_ON_PLANE, EngineChoice::Cpu),
    ] {
        if gpu().is_none() {
            return;
        }
        let mut rig = Rig::opened(pattern, Some(1.0));
        rig.command(Command::Theme(Theme::Light));
        rig.command(Command::Engine(engine));
        rig.key(Key::Space);
        let image = rig.harness.render().unwrap();
        for (x, state) in (15..).zip([0, 3, 2, 1, 3]) {
            let pos = rig.pos(Viewport::ZoomEditor, (x, 15));
            assert_eq!(
                image.get_pixel(pos.x as u32, pos.y as u32).0[..3],
                COLOURS[state],
                "{pattern} on {engine:?}"
            );
        }
    }
}

#[test]
fn the_tools_draw_the_chosen_state_and_the_pencil_erases_only_that() {
    for pattern in [WIRE, WIRE_ON_PLANE] {
        let mut rig = Rig::opened(pattern, None);
        let drag = |rig: &mut Rig, cells: &[(i64, i64)]| {
            rig.drag_in(Viewport::ZoomEditor, PointerButton::Primary, cells)
        };
        rig.click("3: wire");
        drag(&mut rig, &[(16, 15)]);
        drag(&mut rig, &[(20, 15)]);
        assert_eq!(rig.row(15), [3, 1, 3, 3, 0, 3, 3, 3]);

        rig.type_text(",");
        rig.click("Flood fill");
        drag(&mut rig, &[(22, 15)]);
        assert_eq!(rig.row(15), [3, 1, 3, 3, 0, 2, 2, 2]);
        rig.click("Line");
        drag(&mut rig, &[(17, 17), (19, 17)]);
        assert_eq!(rig.row(17), [0, 2, 2, 2, 0, 0, 0, 0]);
    }
}

#[test]
fn the_picker_takes_a_state_and_goes_with_the_palette_when_the_rule_is_life() {
    let mut rig = Rig::with(WIRE);
    rig.click("Pick a state");
    rig.drag(&[(16, 15)]);
    assert_eq!(rig.chosen_state(), 2);
    assert_eq!(rig.history().len(), 1);

    rig.command(Command::ClearField);
    rig.command(Command::Conway);
    assert!(!rig.shows("State to draw") && !rig.shows("Pick a state"));
    assert_eq!(rig.tab().view.tool, Tool::Pencil);
    rig.drag(&[(3, 4)]);
    assert_eq!(rig.cells(), [(3, 4)]);
}

#[test]
fn the_last_of_256_states_comes_before_the_first_and_is_dropped_by_a_rule_that_lacks_it() {
    let mut rig = Rig::with("x = 0, y = 0, rule = 23/3/256:T40,30\n!");
    rig.type_text(",");
    rig.type_text(",");
    rig.drag(&[(16, 15)]);
    assert_eq!(rig.row(15)[0], 255);
    rig.ctrl(Key::Z);
    rig.act(rule("WireWorld"));
    rig.settle();
    assert_eq!(rig.chosen_state(), 1);
}

#[test]
fn states_are_counted_only_while_shown_and_a_branch_forgets_the_old_future() {
    for pattern in [WIRE, WIRE_ON_PLANE] {
        let mut rig = Rig::opened(pattern, None);
        rig.key(Key::Space);
        assert!(rig.snapshot().state_counts.is_none());

        rig.click("By state");
        assert_eq!(rig.state_counts(), ["1", "1", "6"]);
        for generation in [2, 7, 20] {
            rig.act(Request::GoTo(generation.into()));
            rig.settle();
            rig.state_counts();
        }
        // The electron has left the wire.
        assert_eq!(rig.state_counts(), ["0", "0", "8"]);
        let counted = rig.counted_generations();
        assert!(counted.starts_with(&[1, 2]) && counted.ends_with(&[20]));

        rig.act(Request::GoTo(2.into()));
        rig.settle();
        rig.drag_in(
            Viewport::ZoomEditor,
            PointerButton::Primary,
            &[(17, 17), (19, 17)],
        );
        assert_eq!(rig.state_counts(), ["4", "1", "6"]);
        assert_eq!(rig.counted_generations(), [1, 2]);

        rig.click("By state");
        assert!(!rig.document().counts_by_state());
    }
}

#[test]
fn a_random_fill_of_a_selection_has_all_of_a_tables_states() {
    for pattern in [WIRE, WIRE_ON_PLANE] {
        let mut rig = Rig::opened(pattern, None);
        rig.select((0, 0), 30, 12);
        rig.ctrl(Key::Num5);
        rig.click("Cells by state");
        let counts = rig.state_counts();
        // Each of the three live states has from 10 to 99 of the 360 cells.
        let digits = Vec::from_iter(counts.iter().map(String::len));
        assert_eq!(digits, [2; 3], "{counts:?}");
    }
}

#[test]
fn a_picture_and_an_animation_are_in_the_rules_colours() {
    let mut rig = Rig::with(WIRE);
    rig.command(Command::ExportPicture);
    rig.choose_file("a.png");
    let image = image::open(rig.path("a.png")).unwrap().into_rgb8();
    let wire = |image: &image::RgbImage| {
        let side = image.width() / 40;
        [15, 16, 17, 18].map(|x| image.get_pixel(side * x, side * 15).0)
    };
    assert_eq!(wire(&image), [0, 2, 1, 3].map(|state| COLOURS[state]));

    rig.key(Key::Space);
    rig.command(Command::ExportAnimation);
    for choice in ["From here", "Small", "Export…"] {
        rig.click(choice);
    }
    rig.choose_file("a.gif");
    let gif = gif::Decoder::new(fs::File::open(rig.path("a.gif")).unwrap()).unwrap();
    assert!(
        gif.global_palette()
            .unwrap()
            .starts_with(COLOURS.as_flattened())
    );
}
