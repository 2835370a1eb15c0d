//! Posts, collections, pictures and typed words.

use egui::{Color32, ColorImage};

use super::*;
use crate::app::command::Tool;

const POST: &str =
    "First: x = 2, y = 2, rule = B3/S23 2o$2o!\n#N Ship\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

#[test]
fn a_post_with_two_patterns_asks_which_to_paste() {
    let mut rig = Rig::with(EMPTY);
    rig.paste_text(POST);
    assert_eq!(rig.dialog(), Some("Choose a pattern"));
    assert!(rig.shows("Pattern 1") && rig.shows("B36/S23"));
    rig.click("Ship");
    assert_eq!(rig.floating(), Some(piece(GLIDER)));
    assert!(rig.shows("is for the rule B36/S23"));
}

#[test]
fn saving_one_pattern_of_a_file_never_overwrites_the_others() {
    let mut rig = Rig::opened(POST, None);
    assert_eq!(rig.dialog(), Some("Choose a pattern"));
    rig.key(Key::Enter);
    assert_eq!(rig.population(), 4);
    rig.ctrl(Key::S);
    assert!(rig.dialog().is_some());
    assert_eq!(rig.read("start.rle"), POST);
}

#[test]
fn a_chosen_pattern_whose_rule_is_missing_can_still_be_opened() {
    let mut rig = Rig::opened(&POST.replace("B36/S23", "Lost"), None);
    rig.click("Ship");
    rig.click("Open the cells");
    assert_eq!(rig.population(), 5);
}

#[test]
fn a_pasted_screenshot_is_previewed_and_floats_as_its_cells() {
    let glider = piece(GLIDER);
    let shade = |at: i64| {
        if glider.get(at % 50 / 10 - 1, at / 500 - 1) {
            Color32::BLACK
        } else {
            Color32::WHITE
        }
    };
    let picture = ColorImage::new([50, 50], (0..2_500).map(shade).collect());
    let mut rig = Rig::with(EMPTY);
    rig.event(Event::PasteImage(Arc::new(picture)));
    assert!(rig.shows("with 5 live cells"));
    rig.click("Light");
    assert!(rig.shows("with 20 live cells"));
    rig.click("Dark");
    rig.key(Key::Enter);
    assert_eq!(rig.floating(), Some(glider));
}

#[test]
fn typed_words_float_and_land_as_cells() {
    let mut rig = Rig::with(EMPTY);
    rig.command(Command::Tool(Tool::Text));
    rig.type_text("H");
    let letter = rig.floating().unwrap();
    // Two uprights, joined in the middle only.
    let [right, bottom] =
        [letter.size().width(), letter.size().height()].map(|side| i64::from(side) - 1);
    assert!((0..=bottom).all(|y| letter.get(0, y) && letter.get(right, y)));
    assert!(!letter.get(right / 2, 0) && (0..=bottom).any(|y| letter.get(right / 2, y)));

    rig.type_text("H");
    let population = rig.floating().unwrap().population();
    assert!(population > letter.population());
    rig.drag(&[(20, 15)]);
    assert_eq!(rig.population(), population);
    assert!(rig.tab().view.lettering.words.is_empty());
}

#[test]
fn a_script_sets_the_view() {
    let rig = Rig::opened(
        &format!("#C [[ ZOOM 16 X 10 ]]\n#CXRLE Pos=0,0\nx = 3, y = 3\n{GLIDER}"),
        None,
    );
    let shown = rig.projection(Viewport::Field);
    assert_eq!(shown.cell_points(), 16.0);
    assert_eq!(shown.cell_at(shown.rect.center()), Position::new(11, 1));
}
