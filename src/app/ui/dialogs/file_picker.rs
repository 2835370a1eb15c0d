//! A file dialog of the app's own, for desktops that have none.

use std::io;
use std::path::{Path, PathBuf};
use std::task::Waker;

use egui::{Atom, Button, Label, RichText, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::controls::{DialogStatus, buttons, first_focus};
use crate::app::job::Job;
use crate::app::ui::file_purpose::has_extension;
use crate::app::ui::widgets::{icon_button, icon_text};
use crate::app::ui::{Action, Actions, FilePurpose, State};
use crate::text::{file_name, printable};

const ROW_HEIGHT: f32 = 22.0;

pub struct FilePicker {
    purpose: FilePurpose,
    folder: PathBuf,
    /// A folder on a network can be slow, so it is read in the background.
    reading: Option<Job<io::Result<Vec<FolderEntry>>>>,
    entries: io::Result<Vec<FolderEntry>>,
    /// A name in the folder, or a whole path.
    name: String,
    /// An existing file that the user has been warned of.
    replacing: Option<PathBuf>,
}

/// Folders come first, and then the order is by name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FolderEntry {
    is_file: bool,
    sort_key: String,
    path: PathBuf,
}

impl FilePicker {
    pub fn new(purpose: FilePurpose, folder: PathBuf, name: String, waker: &Waker) -> Self {
        let mut picker = Self {
            purpose,
            folder,
            reading: None,
            entries: Ok(Vec::new()),
            name,
            replacing: None,
        };
        picker.read_folder(waker);
        picker
    }

    pub fn title(&self) -> &'static str {
        self.purpose.title()
    }

    #[cfg(test)]
    pub fn is_working(&self) -> bool {
        self.reading.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State<'_>, actions: &mut Actions) -> DialogStatus {
        if let Some(entries) = Job::take_outcome(&mut self.reading) {
            self.entries = entries.unwrap_or_else(|error| Err(io::Error::other(error)));
        }
        let clicked = self.browser(ui);
        let name = TextEdit::singleline(&mut self.name)
            .hint_text("A name, or a whole path")
            .desired_width(f32::INFINITY);
        first_focus(&ui.add(name).accessible_name("File name"));

        let typed = self.typed_path();
        let is_warned = self.replacing == Some(self.purpose.completed(typed.clone()));
        if is_warned {
            ui.label(
                RichText::new("A file of this name exists.").color(ui.visuals().warn_fg_color),
            );
        } else if let FilePurpose::Save { work, .. } = &self.purpose
            && let Some(reason) = &work.reason_to_rename
        {
            // The dialog may hide the notice that says so.
            ui.label(RichText::new(printable(reason)).color(ui.visuals().warn_fg_color));
        } else if matches!(self.purpose, FilePurpose::Save { .. }) {
            ui.weak(
                ".rle and .mc keep this generation with its rule, notes and chart, and .gz after \
                 them packs it; .cells and .lif lose the rule.",
            );
        } else if matches!(self.purpose, FilePurpose::Picture(..)) {
            ui.weak("End the name in .png, or in .svg for a drawing that scales to any size.");
        }
        let verb = if is_warned {
            "Replace"
        } else if self.purpose.reads() {
            "Open"
        } else {
            "Save"
        };
        let pressed = buttons(ui, &[verb, "Cancel"], !self.name.trim().is_empty());
        match (pressed, clicked) {
            (Some(0), _) => self.choose(typed, state, actions),
            (Some(_), _) => DialogStatus::Closed,
            (None, Some(path)) => self.choose(path, state, actions),
            (None, None) => DialogStatus::Open,
        }
    }

    fn typed_path(&self) -> PathBuf {
        let name = self.name.trim();
        match (name.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(name),
        }
    }

    fn choose(&mut self, path: PathBuf, state: &State<'_>, actions: &mut Actions) -> DialogStatus {
        if path.is_dir() {
            if path == self.typed_path() {
                self.name.clear();
            }
            self.folder = std::path::absolute(&path).unwrap_or(path);
            self.read_folder(state.waker);
            return DialogStatus::Open;
        }
        let mut path = self.purpose.completed(path);
        // Saving adds an extension, so the same name must open the file again.
        if self.purpose.reads() && !path.exists() {
            let extensions = self.purpose.extensions().into_iter();
            let mut longer = extensions.map(|extension| path.with_added_extension(extension));
            path = longer.find(|longer| longer.is_file()).unwrap_or(path);
        }
        if !self.purpose.reads() && path.exists() && self.replacing.as_ref() != Some(&path) {
            self.replacing = Some(path);
            return DialogStatus::Open;
        }
        actions.push(Action::UseFile(self.purpose.clone(), path));
        DialogStatus::Closed
    }

    /// Returns a folder that was clicked, or a file that was double-clicked.
    fn browser(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut enclosing = None;
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::FolderUp, "Enclosing folder", false)
                .on_hover_text("Enclosing folder")
                .clicked()
            {
                enclosing = self.folder.parent().map(Path::to_owned);
            }
            ui.add(Label::new(printable(&self.folder.to_string_lossy())).truncate());
        });
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(44.0, 280.0);
        let well = egui::Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .corner_radius(4)
            .inner_margin(4);
        let listed = well.show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), height));
            self.list(ui, height)
        });
        enclosing.or(listed.inner)
    }

    fn list(&mut self, ui: &mut Ui, height: f32) -> Option<PathBuf> {
        let entries = match &self.entries {
            _ if self.reading.is_some() => return None,
            Ok(entries) if entries.is_empty() => {
                ui.weak("No such files here.");
                return None;
            }
            Ok(entries) => entries,
            Err(error) => {
                ui.weak(format!("This folder cannot be read: {error}"));
                return None;
            }
        };
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .max_height(height)
            .auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                let name = file_name(&entry.path);
                let label = printable(&name);
                let icon = icon_text(if entry.is_file {
                    Icon::File
                } else {
                    Icon::Folder
                })
                .size(13.0);
                let button =
                    Button::selectable(name == self.name, (icon, &label, Atom::grow())).truncate();
                let response = ui
                    .add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)))
                    .accessible_name(&label);
                if response.clicked() && entry.is_file {
                    self.name = name;
                }
                let is_chosen = if entry.is_file {
                    response.double_clicked()
                } else {
                    // The second click of a double click would land in the folder that the
                    // first opened.
                    !response.double_clicked()
                };
                if response.clicked() && is_chosen {
                    chosen = Some(entry.path.clone());
                }
            }
        });
        chosen
    }

    fn read_folder(&mut self, waker: &Waker) {
        let folder = self.folder.clone();
        let extensions = self.purpose.extensions();
        self.reading = Some(Job::start(waker, move |_| entries_of(&folder, &extensions)));
    }
}

/// The folders, and the files with one of some extensions. Hidden ones are left out.
fn entries_of(folder: &Path, extensions: &[&str]) -> io::Result<Vec<FolderEntry>> {
    let mut entries = Vec::new();
    for found in folder.read_dir()?.flatten() {
        let path = found.path();
        let entry = FolderEntry {
            is_file: !path.is_dir(),
            sort_key: file_name(&path).to_lowercase(),
            path,
        };
        if !entry.sort_key.starts_with('.')
            && (!entry.is_file || has_extension(&entry.path, extensions))
        {
            entries.push(entry);
        }
    }
    entries.sort();
    Ok(entries)
}
