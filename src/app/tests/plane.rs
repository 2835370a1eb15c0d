//! The endless plane in the window.

use super::*;
use crate::app::command::Tool;
use crate::app::document::StepSize;
use crate::export::Item;
use crate::formats::{Contents, PlaneOptions};
use crate::geometry::Generation;
use crate::simulation::AnyStart;

const LONE_GLIDER: &str = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

/// With no suffix, so that it opens on the plane.
fn gun() -> String {
    format!("x = 36, y = 9, rule = B3/S23\n{GOSPER_GUN}")
}

fn reopened(path: &Path) -> AnyStart {
    let text = Contents::open(path)
        .unwrap()
        .into_patterns()
        .unwrap()
        .pattern(0)
        .unwrap();
    text.open_in_its_space(&Placement::default(), PlaneOptions::default())
        .unwrap()
        .start
}

/// 10³⁰ cells from the origin each way, and a few more.
fn far(x: i64, y: i64) -> Position {
    let distance = "1e30".parse::<Generation>().unwrap().0;
    &Position::new(distance.clone(), distance) + Point::new(x, y)
}

impl Rig {
    fn click_cell(&mut self, viewport: Viewport, cell: &Position) {
        let middle = self.middle_of(viewport, cell);
        self.drag_through(PointerButton::Primary, &[middle]);
    }

    fn has_notice(&mut self, text: &str) -> bool {
        self.app()
            .model
            .notices
            .shown()
            .iter()
            .any(|notice| notice.text.contains(text))
    }
}

#[test]
fn a_file_with_no_suffix_opens_on_the_plane_and_saves_as_it_came() {
    for suffix in ["", ":T0,0"] {
        let mut rig = Rig::opened(&gun().replace("S23", &format!("S23{suffix}")), None);
        rig.go_to("6000");
        assert_eq!(rig.status()[..2], ["6,000", "1,036"]);
        assert!(rig.shows("endless plane"));
        rig.ctrl(Key::S);
        rig.choose_file("later.rle");
        let saved = rig.read("later.rle");
        assert!(
            saved.contains(&format!("rule = B3/S23{suffix}\n")) && saved.contains("Gen=6000"),
            "{saved}"
        );
    }
}

#[test]
fn a_setting_or_a_rule_with_chance_keeps_a_file_on_the_torus() {
    let mut rig = Rig::opened(&gun(), None);
    rig.write("chance.rle", &gun().replace("B3/S23", "B3@50/S23"));
    rig.open("chance.rle");
    assert_eq!(rig.surface(), Surface::default());
    assert!(rig.has_notice("needs a bounded field"));

    rig.act(SettingsChange::OpensOnPlane(false));
    rig.open("start.rle");
    assert_eq!((rig.surface(), rig.population()), (Surface::default(), 36));
}

#[test]
fn a_far_glider_is_edited_cell_by_cell_and_saved_in_its_place() {
    let mut rig = Rig::opened(LONE_GLIDER, None);
    rig.go_to("4e30");
    rig.key(Key::F);
    rig.click_cell(Viewport::Field, &far(1, 0));
    rig.click_cell(Viewport::ZoomEditor, &far(5, 2));
    assert_eq!(rig.history()[2..], ["Erased 1 cell", "Drew 1 cell"]);
    assert_eq!(rig.status()[0], "4.000e30");
    rig.click("4.000e30");
    assert_eq!(rig.clipboard, format!("4{}", "0".repeat(30)));

    let expected = Some(Rect::spanning(&far(0, 1), &far(5, 2)));
    rig.wait_for_document(|document| document.next_update().is_none() && document.is_idle());
    let copies = fs::read_dir(rig.path("recovery"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let copies = Vec::from_iter(copies.filter(|file| file.extension().unwrap() != "lock"));
    assert_eq!(copies.len(), 1);
    assert_eq!(reopened(&copies[0]).bounds(), expected);
    rig.command(Command::SaveAs);
    rig.choose_file("far.mc.gz");
    assert_eq!(reopened(&rig.path("far.mc.gz")).bounds(), expected);
    assert!(!rig.document().is_changed());
    assert_eq!(rig.document().stem(), "far");
}

#[test]
fn a_vast_pattern_is_copied_turned_and_pasted_without_being_expanded() {
    let mut rig = Rig::opened(&gun(), None);
    rig.go_to("3e15");
    let cells = rig.population();
    assert_eq!(cells, 36 + 500_000_000_000_000);
    rig.ctrl(Key::S);
    rig.choose_file("start.rle");
    rig.click("Replace");
    assert!(rig.has_notice("macrocell (.mc) holds it"));
    assert_eq!(rig.read("start.rle"), gun());

    rig.key(Key::Enter);
    assert!(rig.path("start.mc").exists());
    assert!(rig.dialog().is_none());

    rig.command(Command::SelectAll);
    rig.command(Command::Cut);
    assert!(rig.clipboard.starts_with("[M2]"));
    assert_eq!(rig.population(), 0);
    // With a line more, it is not known for the app's own copy.
    let text = format!("{}\n", rig.clipboard);
    rig.event(Event::Paste(text));
    rig.type_text(">");
    rig.command(Command::PressCursor);
    assert_eq!(rig.population(), cells);
    rig.command(Command::SelectAll);
    rig.key(Key::X);
    assert_eq!(rig.population(), cells);
    assert!(rig.history().last().unwrap().starts_with("Flipped"));
}

#[test]
fn the_field_dialog_moves_a_pattern_to_the_plane_and_never_clips_it() {
    let mut rig = Rig::opened(&gun().replace("S23", "S23:T60,40"), None);
    rig.command(Command::ResizeField);
    rig.click("Endless plane");
    rig.click("Resize");
    rig.go_to("6000");
    assert_eq!(rig.snapshot().space(), Space::PLANE);
    assert_eq!(rig.population(), 1_036);
    rig.command(Command::ResizeField);
    rig.click("Torus");
    rig.click("Resize");
    assert!(rig.has_notice("does not fit"));
    assert_eq!(rig.population(), 1_036);
    rig.ctrl(Key::Z);
    rig.ctrl(Key::Z);
    assert_eq!((rig.surface(), rig.population()), (torus(60, 40), 36));
}

#[test]
fn steps_are_powers_of_two_and_can_accelerate() {
    let mut rig = Rig::opened(LONE_GLIDER, None);
    for _ in 0..40 {
        rig.act(Command::LongerSteps);
    }
    rig.command(Command::BigStep);
    rig.command(Command::Step);
    assert_eq!(rig.generation(), (1 << 40) + 1);
    rig.command(Command::StepBack);
    rig.command(Command::StepBack);
    assert_eq!(rig.status()[1..], ["5", "2", "2"]);

    rig.act(DocumentAction::SetStepSize(StepSize {
        exponent: 0,
        accelerates: true,
    }));
    rig.act(Request::Run);
    rig.wait_for_document(|document| document.snapshot().step.exponent >= 2);
}

#[test]
fn objects_are_identified_counted_and_found_far_from_the_origin() {
    let mut rig = Rig::opened(LONE_GLIDER, None);
    rig.go_to("4e30");
    rig.key(Key::F6);
    assert!(
        rig.document()
            .identity()
            .unwrap()
            .words
            .to_lowercase()
            .contains("glider")
    );
    rig.key(Key::F7);
    rig.act(DocumentAction::MarkObjects("xq4_153".into()));
    rig.settle();
    assert_eq!(
        Vec::from_iter(rig.document().marked_places()),
        [Rect::new(far(0, 0), size(3, 3))]
    );
    assert!(
        rig.projection(Viewport::Field)
            .visible()
            .contains(&far(0, 0))
    );
}

#[test]
fn what_needs_a_field_or_a_nearer_view_says_so() {
    let mut rig = Rig::opened(&gun(), None);
    rig.act(Request::SetRule("B3@50/S23".parse().unwrap(), None));
    rig.go_to("1e9");
    assert!(rig.has_notice("A rule with chance needs a bounded field"));
    rig.key(Key::F);
    rig.command(Command::Tool(Tool::Rectangle));
    let area = rig.projection(Viewport::Field).area;
    rig.drag_through(
        PointerButton::Primary,
        &[area.lerp_inside([0.7, 0.2]), area.lerp_inside([0.9, 0.4])],
    );
    assert!(rig.has_notice("Zoom in to draw"));
    assert_eq!(rig.history().len(), 2);
}

#[test]
fn a_run_on_the_plane_is_exported_and_printed() {
    let mut rig = Rig::opened(&gun(), None);
    rig.key(Key::Space);
    rig.go_to("3e9");
    rig.command(Command::ExportCounts);
    rig.choose_file("counts.csv");
    let counts = rig.read("counts.csv");
    assert!(
        counts.starts_with("generation,population,births,deaths\n0,36,,\n1,39,"),
        "{counts}"
    );
    assert!(counts.ends_with("\n3000000000,500000036,,\n"), "{counts}");
    rig.command(Command::ExportPicture);
    rig.choose_file("gun.png");
    assert!(
        fs::read(rig.path("gun.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    rig.ctrl(Key::P);
    let page = &rig.app().interface.dialogs.printout().unwrap().pages[0];
    let has_population =
        |item: &Item| matches!(item, Item::Text { text, .. } if text.contains("500,000,036"));
    assert!(page.iter().any(has_population));
}

#[test]
fn the_plane_is_drawn_exactly_from_near_and_visibly_from_afar() {
    if gpu().is_none() {
        return;
    }
    let mut rig = Rig::opened(LONE_GLIDER, Some(1.0));
    rig.command(Command::Theme(Theme::Dark));
    rig.act(SettingsChange::CellTheme("Plain".to_owned()));
    rig.go_to("4e30");
    rig.key(Key::F);
    let palette = Palette::of(&rig.harness.ctx.global_style().visuals);
    let colours = |rig: &mut Rig, cells: &[Position]| {
        let image = rig.harness.render().unwrap();
        Vec::from_iter(cells.iter().map(|cell| {
            let pos = rig.middle_of(Viewport::Field, cell);
            image.get_pixel(pos.x as u32, pos.y as u32).0
        }))
    };
    let [alive, dead] = [palette.alive, palette.dead].map(|colour| colour.to_array());
    let cells = [far(0, 0), far(1, 0), far(2, 1), far(1, 1), far(0, 2)];
    assert_eq!(colours(&mut rig, &cells), [dead, alive, alive, dead, alive]);

    // The zoom editor's frame would lie on the glider.
    rig.act(ViewAction::Pan(Viewport::ZoomEditor, vec2(-1e9, 0.0)));
    rig.act(ViewAction::Zoom {
        viewport: Viewport::Field,
        stops: -24,
        fixed: None,
    });
    rig.settle();
    assert!(rig.projection(Viewport::Field).level > 10);
    let seen = colours(&mut rig, &[far(1, 2), far(1 << 22, 0)]);
    assert!(seen[0][0] > dead[0] + 60 && seen[1] == dead, "{seen:?}");
}
