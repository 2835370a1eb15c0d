//! From key presses to commands.

use egui::{Event, Key};

use super::command::{Command, Shortcut, Spec};
use super::desk::Action;

/// Takes the presses that are shortcuts out of the input. A text box or a dialog keeps them all.
pub(super) fn take_shortcuts(ctx: &egui::Context) -> Vec<Action> {
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) || ctx.any_popup_open() {
        return Vec::new();
    }
    let (typing, focused) = (ctx.text_edit_focused(), ctx.memory(|memory| memory.focused().is_some()));
    let mut actions = Vec::new();
    ctx.input_mut(|input| {
        let held = input.modifiers;
        input.events.retain(|event| {
            let action = match event {
                // Saving must work in the middle of writing a note.
                Event::Key { key: Key::S | Key::Q, modifiers, .. } if modifiers.command => command_for(event),
                _ if typing => None,
                // A control that was reached with Tab is worked with these.
                Event::Key {
                    key: Key::Enter | Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown,
                    ..
                } if focused => None,
                // Windows reports Shift+Delete as a cut.
                Event::Cut if held.shift && !held.command => Some(Command::ClearOutside.into()),
                Event::Cut => Some(Command::Cut.into()),
                Event::Copy => Some(Command::Copy.into()),
                Event::Paste(text) => Some(Action::PasteText(text.clone())),
                _ => command_for(event),
            };
            action.map(|action| actions.push(action)).is_none()
        });
    });
    actions
}

fn command_for(event: &Event) -> Option<Action> {
    let is_pressed = |shortcut: &Shortcut| match (shortcut, event) {
        (Shortcut::Key(wanted, key), Event::Key { key: pressed, pressed: true, modifiers, .. }) => {
            key == pressed && modifiers.matches_exact(*wanted)
        }
        (Shortcut::Typed(character), Event::Text(text)) => character == text,
        _ => false,
    };
    let command = Spec::all().find(|spec| spec.shortcuts.iter().any(is_pressed))?.command;
    // A held key goes on stepping or panning, but does not flicker a switch.
    let flickers = matches!(command, Command::Run | Command::RunBackwards | Command::Toggle(_) | Command::PressCursor);
    (!(flickers && matches!(event, Event::Key { repeat: true, .. }))).then_some(command.into())
}
