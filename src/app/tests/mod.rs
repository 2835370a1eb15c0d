//! The window, driven as a user drives it: by pointer, keys and accessible names.

mod analysis;
mod bringing;
mod building;
mod documents;
mod drawing;
mod families;
mod files;
mod finding;
mod hexagons;
mod keys;
mod monkey;
mod plane;
mod posting;
mod random_files;
mod recovery;
mod rendering;
mod rig_input;
mod rig_output;
mod rules;
mod slow_worker;
mod states;
mod tabs;
mod themes;
mod time;
mod watching;
mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::command::{Command, Spec, Switch};
use super::document::{
    ChartWindow, Document, DocumentAction, NewField, Opening, Request, Snapshot, Source,
    UnsavedWork,
};
use super::settings::{Panel, SettingsChange, Speed, Theme};
use super::shell::{App, Folders, Startup};
use super::ui::{Action, Actions, FinderAction, Tab};
use super::view::{Palette, Projection, ViewAction, Viewport};
use crate::cli::StartArguments;
use crate::engine::{EngineChoice, Gpu};
use crate::field::{Field, Point, Size, Surface};
use crate::formats::{Opened, Pattern, Placement};
use crate::geometry::{Position, Rect, Space};
use crate::plane::CellEdit;
use crate::simulation::Start;
use crate::testing::*;

const EMPTY: &str = "x = 0, y = 0, rule = B3/S23:T40,30\n!";
/// Far more frames than any test needs.
const PATIENCE: usize = 200_000;

struct Rig {
    harness: Harness<'static, App>,
    /// Holds the settings, the recovery files and whatever is saved.
    home: Arc<TempDir>,
    gpu: Option<Gpu>,
    /// What the window last handed to the system.
    clipboard: String,
}

fn new_home() -> Arc<TempDir> {
    Arc::new(tempfile::tempdir().unwrap())
}

/// A home in which an earlier window left this to recover.
fn home_with_recovery_file(text: &str) -> Arc<TempDir> {
    let home = new_home();
    fs::create_dir(home.path().join("recovery")).unwrap();
    fs::write(home.path().join("recovery/a.rle"), text).unwrap();
    home
}

fn read_pattern(path: &Path) -> Pattern {
    Pattern::read(fs::File::open(path).unwrap()).unwrap()
}

fn opening_of(path: PathBuf) -> Opening {
    let opened = Opened::on_field(read_pattern(&path), &Placement::default()).unwrap();
    Opening::new(opened, Some(path))
}

fn read_start(path: &Path) -> Start {
    read_pattern(path).to_start().unwrap()
}

/// What the recovery files hold. One that goes while they are read is left out.
fn recovery_copies(home: &Path) -> Vec<Start> {
    let files = fs::read_dir(home.join("recovery"))
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path());
    let copies = files.filter(|file| file.extension().is_some_and(|extension| extension == "rle"));
    let contents = copies.filter_map(|file| fs::read(file).ok());
    contents
        .map(|bytes| Pattern::read(bytes.as_slice()).unwrap().to_start().unwrap())
        .collect()
}

fn opening(path: PathBuf) -> DocumentAction {
    DocumentAction::Open(Source::File(path, Placement::default()))
}

impl Rig {
    /// Paused, on a pattern that was opened from `start.rle`. If it names no field, on the first torus.
    fn with(pattern: &str) -> Self {
        Self::start(new_home(), Some(pattern), None)
    }

    /// The same, in the space that the app chooses for it.
    fn opened(pattern: &str, scale: Option<f32>) -> Self {
        Self::launch(new_home(), Some(pattern), None, scale)
    }

    /// The same, and it draws, if there is an adapter.
    fn drawn(pattern: &str, scale: f32) -> Option<Self> {
        gpu()?;
        Some(Self::start(new_home(), Some(pattern), Some(scale)))
    }

    /// On a small torus, in a window that has room for the whole Rule panel.
    fn with_rule_panel(rule: &str, cells: &str) -> Self {
        let mut rig = Self::with(&format!("x = 3, y = 3, rule = {rule}:T40,30\n{cells}"));
        rig.harness.set_size(vec2(1400.0, 1400.0));
        rig.settle();
        rig.reveal(Panel::Rule);
        rig
    }

    /// Without a pattern, as at the first start. With a `scale` it draws, which needs an adapter.
    fn start(home: Arc<TempDir>, pattern: Option<&str>, scale: Option<f32>) -> Self {
        let names_no_field = pattern.is_some_and(|pattern| !pattern.contains(':'));
        Self::launch(home, pattern, names_no_field.then(Size::default), scale)
    }

    fn launch(
        home: Arc<TempDir>,
        pattern: Option<&str>,
        size: Option<Size>,
        scale: Option<f32>,
    ) -> Self {
        let mut arguments = StartArguments {
            size,
            engine: Some(EngineChoice::Cpu),
            ..Default::default()
        };
        if let Some(pattern) = pattern {
            let file = home.path().join("start.rle");
            fs::write(&file, pattern).unwrap();
            arguments.file = Some(file);
        }
        let mut startup = Startup::new(
            &arguments,
            Some(Folders {
                config: home.path(),
                data: home.path(),
            }),
        )
        .unwrap();
        startup.settings.system_file_dialogs = false;
        let mut builder = Harness::builder()
            .with_size(vec2(1280.0, 800.0))
            .with_step_dt(0.02)
            .with_render_cursor(false);
        if let Some(scale) = scale {
            builder = builder.with_pixels_per_point(scale).wgpu();
        }
        let mut gpu = None;
        let harness = builder.build_eframe(|creation| {
            let mut screen = None;
            if let Some(state) = &creation.wgpu_render_state {
                let window_gpu =
                    Gpu::of_window(&state.adapter, state.device.clone(), state.queue.clone());
                gpu = Some(window_gpu.clone());
                screen = Some((window_gpu, state.target_format));
            }
            App::new(&creation.egui_ctx, screen, startup).unwrap()
        });
        let mut rig = Self {
            harness,
            home,
            gpu,
            clipboard: String::new(),
        };
        rig.settle();
        rig
    }

    fn app(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    fn tab(&self) -> &Tab {
        &self.harness.state().model.tabs.current
    }

    fn document(&mut self) -> &mut Document {
        &mut self.app().model.tabs.current.document
    }

    /// Applies an action, and waits for nothing.
    fn act(&mut self, action: impl Into<Action>) {
        self.app().apply(Actions::of(action));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn wait_until(&mut self, is_so: impl Fn(&App) -> bool) {
        for _ in 0..PATIENCE {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.clipboard = text.clone();
                }
            }
            if is_so(self.harness.state()) {
                return;
            }
            std::thread::yield_now();
        }
        panic!("the window never got there");
    }

    /// The same, for something about the current document.
    fn wait_for_document(&mut self, is_so: impl Fn(&Document) -> bool) {
        self.wait_until(|app| is_so(&app.model.tabs.current.document));
    }

    /// Lets all input be read, the worker and the jobs finish, and the panels show the outcome.
    fn settle(&mut self) {
        let ctx = self.harness.ctx.clone();
        for _ in 0..3 {
            self.wait_until(|app| {
                app.model.tabs.all().all(|tab| tab.document.is_idle())
                    && !app.model.library.is_at_work()
                    && app.model.tasks.is_idle()
                    && !app.model.tabs.current.view.is_gliding()
                    && app.clipboard.is_idle()
                    && app.interface.is_idle(&ctx)
            });
        }
    }

    /// From now on the worker hears of nothing until [`Rig::release_worker`].
    fn hold_worker(&mut self) {
        self.document().worker().hold();
    }

    fn release_worker(&mut self) {
        self.document().worker().release();
        self.settle();
    }
}
