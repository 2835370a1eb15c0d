//! Random pointer events, text and commands.

use super::*;
use crate::field::mix;

/// Everything but what leaves the window: files, printers, tabs and the exit, which have random
/// tests of their own. Settings could make the history too small to undo it all.
fn is_harmless(command: Command) -> bool {
    use Command::*;
    !matches!(
        command,
        Open | OpenInNewTab
            | NewTab
            | DuplicateTab
            | CloseTab
            | AddToLibrary
            | Save
            | SaveAs
            | ExportPicture
            | ExportAnimation
            | ExportCounts
            | Print
            | CopyDiagnosis
            | Quit
            | OpenSearch
            | SaveSearch
            | Find
            | Show(Panel::Settings)
    )
}

#[test]
fn thousands_of_random_inputs_break_nothing_and_can_all_be_undone() {
    let mut rig = Rig::with(&format!("x = 3, y = 3, rule = B3/S23:T70,50\n{GLIDER}"));
    let start = rig.field();
    let commands = Vec::from_iter(
        Spec::all()
            .map(|spec| spec.command)
            .filter(|&command| is_harmless(command)),
    );
    let mut draws = (0..).map(mix);
    let mut below = move |limit: usize| (draws.next().unwrap() % limit as u64) as usize;
    let mut pos = Pos2::ZERO;
    for _ in 0..30_000 {
        let button = [
            PointerButton::Primary,
            PointerButton::Primary,
            PointerButton::Secondary,
            PointerButton::Middle,
        ][below(4)];
        let event = match below(16) {
            0..=4 => {
                // Below the menus, through which a file could be written.
                pos = egui::pos2(below(1300) as f32, 30.0 + below(800) as f32);
                Event::PointerMoved(pos)
            }
            5..=9 => Event::PointerButton {
                pos,
                button,
                pressed: below(3) == 0,
                modifiers: Modifiers::NONE,
            },
            10 => Event::Zoom([0.3, 3.0][below(2)]),
            11 => Event::Paste(
                ["3o$o!", "99o!", "x = 1, y = 1, rule = B0/S8\no!", "?"][below(4)].to_owned(),
            ),
            12 => Event::Text(["7", "-", "x"][below(3)].to_owned()),
            _ => {
                rig.act(commands[below(commands.len())]);
                Event::PointerMoved(pos)
            }
        };
        rig.harness.input_mut().events.push(event);
        if below(4) == 0 {
            rig.harness.step();
        }
        // Clicks wait their turn, and must not pile up behind the commands.
        if below(50) == 0 {
            let ctx = rig.harness.ctx.clone();
            rig.wait_until(|app| app.interface.is_idle(&ctx));
        }
        let writes_files = matches!(rig.dialog(), Some("Export counts" | "Save the search"));
        if writes_files || below(20) == 0 {
            rig.app().interface.dialogs.close_all();
        }
    }
    rig.act(Request::Cancel);
    rig.settle();
    rig.act(ViewAction::DropDrag);
    rig.act(Request::Cancel);
    rig.settle();
    assert!(rig.history().len() > 200);
    while rig.snapshot().can_undo {
        for _ in 0..50 {
            rig.act(Command::Undo);
        }
        rig.settle();
    }
    assert_eq!(rig.field(), start);
    assert_eq!(rig.snapshot().rule.to_string(), "B3/S23");
}
