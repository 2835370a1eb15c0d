//! Copying a pattern for a forum, or as an apgcode.

use super::*;

#[test]
fn a_copy_for_a_forum_has_the_present_zoom_and_pastes_back() {
    let mut rig = Rig::opened(
        &format!("#N Glider [/code]\nx = 3, y = 3, rule = B36/S23\n{GLIDER}"),
        None,
    );
    rig.command(Command::ZoomOut);
    rig.command(Command::CopyForForum);
    assert_eq!(
        rig.clipboard,
        "[code]\n#N Glider (/code)\n#C [[ ZOOM 12 COLOR BACKGROUND 13 16 23 \
         COLOR ALIVE 244 252 255 COLOR ALIVERAMP 140 156 255 \
         COLOR DEAD 23 96 127 COLOR DEADRAMP 13 16 23 ]]\n\
         x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n[/code]\n"
    );
    rig.event(Event::Paste(rig.clipboard.clone()));
    assert_eq!(rig.floating(), Some(piece(GLIDER)));
}

#[test]
fn an_object_is_copied_as_its_apgcode_and_what_has_none_says_so() {
    let mut rig = Rig::with("x = 14, y = 3, rule = B3/S23:T40,30\nbo10b2o$2bo$3o!");
    rig.command(Command::CopyApgcode);
    assert!(rig.shows("There is no apgcode to copy"));
    assert!(rig.clipboard.is_empty());
    rig.key(Key::Space);
    rig.command(Command::CopyApgcode);
    assert_eq!(rig.clipboard, "xq4_153");
    rig.act(DocumentAction::Select(Some(
        Rect::cell(Position::default()),
    )));
    rig.command(Command::CopyApgcode);
    assert!(rig.shows("There are no live cells to copy"));
}

#[test]
fn blocks_very_far_apart_have_no_apgcode_to_copy() {
    let mut rig = Rig::with("x = 0, y = 0, rule = B3/S23:T0,0\n2o900000000b2o$2o900000000b2o!");
    rig.command(Command::CopyApgcode);
    assert!(rig.shows("too far apart for an apgcode"));
    assert!(rig.clipboard.is_empty());
}
