//! The menu bar, drawn from the command table.

use egui::{Button, Ui};
use lucide_icons::Icon;

use super::widgets::icon_text;
use super::{Actions, State};
use crate::app::command::{Group, MENUS, Spec};
use crate::app::document::{DocumentAction, Source};
use crate::app::view::Palette;
use crate::formats::Placement;
use crate::text::{file_name, printable};

pub fn show(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for menu in MENUS {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.menu_button(menu.title, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let height = ui.ctx().content_rect().height() - 50.0;
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| groups(ui, menu.groups, state, actions));
        });
    }
}

fn groups(ui: &mut Ui, groups: &[Group], state: &State<'_>, actions: &mut Actions) {
    for (index, group) in groups.iter().enumerate() {
        match group {
            Group::Plain(specs) => {
                if index > 0 {
                    ui.separator();
                }
                items(ui, specs, state, actions);
            }
            Group::Submenu(title, specs) => {
                ui.menu_button(*title, |ui| items(ui, specs, state, actions));
            }
            Group::RecentFiles => {
                ui.menu_button("Open recent", |ui| recent_files(ui, state, actions));
            }
        }
    }
}

fn recent_files(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    if state.settings.recent_files.is_empty() {
        ui.weak("Files that you open or save appear here");
    }
    for path in &state.settings.recent_files {
        let button = ui.button(printable(&file_name(path)));
        if button
            .on_hover_text(printable(&path.to_string_lossy()))
            .clicked()
        {
            actions.push(DocumentAction::Open(Source::File(
                path.clone(),
                Placement::default(),
            )));
        }
    }
}

fn items(ui: &mut Ui, specs: &[Spec], state: &State<'_>, actions: &mut Actions) {
    for spec in specs {
        let button = if state.is_on(spec.command) {
            let tick = icon_text(Icon::Check)
                .size(13.0)
                .color(Palette::of(ui.visuals()).accent);
            Button::new((spec.label, tick))
        } else {
            Button::new(spec.label)
        };
        let shortcut = spec.shortcut_text(ui.ctx()).unwrap_or_default();
        let button = button
            .shortcut_text(shortcut)
            .min_size(egui::vec2(220.0, 0.0));
        let response = ui
            .add_enabled(state.has(spec.need), button)
            .accessible_name(spec.label);
        if response.on_hover_text(spec.help).clicked() {
            actions.push(spec.command);
            ui.close();
        }
    }
}
