//! Random opening, replacing, saving, resizing, failing and quitting, while the worker lags behind.
//!
//! A plain model, which does everything at once, says what the user saved where and what is unsaved.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::field::{Chance, Ink, Run, Size, mix};

const FILES: [&str; 3] = ["start.rle", "a.rle", "b.rle"];
const SIZES: [Size; 3] = [
    Size::constant(40, 30),
    Size::constant(50, 36),
    Size::constant(64, 64),
];

/// All that tells one pattern from another.
#[derive(Clone, Debug, PartialEq)]
struct Content {
    seed: u64,
    size: Size,
    /// From the middle of the field, where a resize keeps them.
    cells: BTreeSet<(i64, i64)>,
}

impl Content {
    fn of_file(path: &Path) -> Self {
        Self::of(&read_start(path))
    }

    fn of(start: &Start) -> Self {
        let size = start.field.size();
        let middle = Point::middle_of(size);
        let cells = live_cells(&start.field)
            .into_iter()
            .map(|(x, y)| (x - middle.x, y - middle.y));
        Self {
            seed: start.seed,
            size,
            cells: cells.collect(),
        }
    }
}

/// One entry of the history.
#[derive(Clone)]
struct Step {
    content: Content,
    /// An opened or new pattern begins another, and a resized one does not.
    pattern: usize,
    /// Whether it was opened, new or saved as it is.
    is_safe: bool,
}

#[derive(Default)]
struct Model {
    steps: Vec<Step>,
    /// The steps that lead to the present one, which is the last.
    line: Vec<usize>,
    /// By pattern, the step at which it was replaced.
    left_at: HashMap<usize, usize>,
    /// By pattern.
    own_files: HashMap<usize, &'static str>,
    /// After a panic the worker takes no more edits.
    is_broken: bool,
}

impl Model {
    fn at(&self) -> usize {
        *self.line.last().unwrap()
    }

    fn now(&self) -> Step {
        self.steps[self.at()].clone()
    }

    fn push(&mut self, step: Step) {
        if !self.is_broken {
            self.line.push(self.steps.len());
            self.steps.push(step);
        }
    }

    fn replace(&mut self, content: Content, file: Option<&'static str>) {
        if self.is_broken {
            return;
        }
        if !self.line.is_empty() {
            self.left_at.insert(self.now().pattern, self.at());
        }
        let number = self.steps.len();
        if let Some(file) = file {
            self.own_files.insert(number, file);
        }
        self.push(Step {
            content,
            pattern: number,
            is_safe: true,
        });
    }

    fn undo(&mut self) {
        if self.line.len() > 1 && !self.is_broken {
            self.left_at.insert(self.now().pattern, self.at());
            self.line.pop();
            self.left_at.remove(&self.now().pattern);
        }
    }

    fn unsaved(&self) -> Vec<Step> {
        let last_steps = self.left_at.values().copied().chain([self.at()]);
        last_steps
            .map(|step| self.steps[step].clone())
            .filter(|step| !step.is_safe)
            .collect()
    }

    fn is_version_of(&self, pattern: usize, content: &Content) -> bool {
        self.steps
            .iter()
            .any(|step| step.pattern == pattern && step.content == *content)
    }
}

struct Trial {
    rig: Rig,
    model: Model,
    draws: u64,
    /// By file: what it holds, and then what the user has saved to it since, in order.
    versions: HashMap<&'static str, Vec<Content>>,
    /// The patterns that were seen to have a recovery copy, and have been unsaved ever since.
    protected: BTreeSet<usize>,
    /// The files to which a save may still be on its way.
    saving: BTreeSet<&'static str>,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut rig = Rig::with(EMPTY);
        // Small frames are quick.
        rig.harness.set_size(vec2(640.0, 480.0));
        let start = Content::of_file(&rig.path("start.rle"));
        let mut versions = HashMap::new();
        for file in FILES {
            rig.write(file, EMPTY);
            versions.insert(file, vec![start.clone()]);
        }
        let mut model = Model::default();
        model.replace(start, Some("start.rle"));
        rig.hold_worker();
        Self {
            rig,
            model,
            draws: seed << 32,
            versions,
            protected: BTreeSet::new(),
            saving: BTreeSet::new(),
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.draws += 1;
        (mix(self.draws) % limit as u64) as usize
    }

    fn take_a_turn(&mut self) {
        match self.below(20) {
            0..=11 => self.change(),
            12..=14 => self.save(),
            15 => self.save_as(),
            16 => self.fail(),
            17 => self.ask_to_quit(),
            18 => self.open_from_disk(),
            _ => self.catch_up(),
        }
        for _ in 0..self.below(3) {
            self.rig.document().worker().let_one_through();
            self.rig.harness.step();
        }
        self.check_files();
        self.check_protected_work();
    }

    fn change(&mut self) {
        let mut step = Step {
            is_safe: false,
            ..self.model.now()
        };
        match self.below(9) {
            0..=3 => {
                // So near the middle that a resize never takes the pattern for one across the seam.
                let x = self.below(12) as i64 - 6;
                let y = self.below(12) as i64 - 6;
                let runs = vec![Run::cell(
                    Point::middle_of(step.content.size) + Point::new(x, y),
                )];
                self.rig.act(Request::Edit(CellEdit::Paint {
                    origin: Position::default(),
                    runs,
                    ink: Ink::Alive,
                }));
                if step.content.cells.insert((x, y)) {
                    self.model.push(step);
                }
            }
            4 => {
                let seed = self.draws;
                self.rig.act(Request::New(NewField {
                    soup: Some((Chance::NEVER, seed)),
                    ..NewField::default()
                }));
                self.model.replace(
                    Content {
                        seed,
                        cells: BTreeSet::new(),
                        ..step.content
                    },
                    None,
                );
            }
            5 => {
                let size = SIZES[self.below(3)];
                self.rig.act(Request::Resize(Space::Field(torus(
                    size.width().into(),
                    size.height().into(),
                ))));
                if size != step.content.size {
                    step.content.size = size;
                    self.model.push(step);
                }
            }
            // The file is read here, so that the model knows when it arrives.
            6 => {
                let file = FILES[self.below(3)];
                // As in the app, an open waits for the saves before it.
                if self.saving.contains(file) {
                    self.catch_up();
                }
                let path = self.rig.path(file);
                let opening = opening_of(path);
                self.model
                    .replace(Content::of_file(&self.rig.path(file)), Some(file));
                self.rig.act(DocumentAction::OpenPattern(Box::new(opening)));
            }
            _ => {
                self.rig.act(Command::Undo);
                self.model.undo();
            }
        }
    }

    fn open_from_disk(&mut self) {
        let file = FILES[self.below(3)];
        self.rig.act(opening(self.rig.path(file)));
        self.model
            .replace(self.versions[file].last().unwrap().clone(), Some(file));
        self.catch_up();
    }

    fn save(&mut self) {
        self.rig.act(Command::Save);
        match self.model.own_files.get(&self.model.now().pattern) {
            Some(&file) => self.note_saved(self.model.at(), file),
            None => self.answer_save_dialog(),
        }
    }

    fn save_as(&mut self) {
        self.rig.act(Command::SaveAs);
        self.answer_save_dialog();
    }

    /// The window goes on while a system's dialog is open.
    fn answer_save_dialog(&mut self) {
        let step = self.model.at();
        for _ in 0..self.below(3) {
            self.change();
        }
        self.catch_up();
        assert_eq!(self.rig.dialog(), Some("Save as"));
        self.rig.document().worker().release();
        if self.below(4) == 0 {
            self.rig.choose_file("no such folder/c.rle");
        } else {
            let file = FILES[self.below(3)];
            self.rig.choose_file(file);
            self.rig.click("Replace");
            self.note_saved(step, file);
        }
        self.rig.hold_worker();
    }

    fn note_saved(&mut self, step: usize, file: &'static str) {
        let step = &mut self.model.steps[step];
        step.is_safe = true;
        self.model.own_files.retain(|_, own| *own != file);
        self.model.own_files.insert(step.pattern, file);
        self.saving.insert(file);
        self.versions
            .get_mut(file)
            .unwrap()
            .push(step.content.clone());
    }

    /// Asks for something that must come to nothing.
    fn fail(&mut self) {
        match self.below(8) {
            0 => {
                self.rig.act(Request::Panic);
                self.model.is_broken = true;
            }
            1..=4 if self.model.now().content.cells.len() > 1 => {
                self.rig.act(Request::Resize(Space::Field(torus(1, 1))))
            }
            _ => self.rig.act(opening(self.rig.path("no such file.rle"))),
        }
    }

    fn ask_to_quit(&mut self) {
        if self.model.unsaved().is_empty() {
            return;
        }
        self.rig.act(Command::Quit);
        self.rig.harness.step();
        assert!(!self.rig.is_quitting());
        self.rig.app().interface.dialogs.close_all();
    }

    /// Afterwards every save has been made, and all unsaved work has a copy.
    fn catch_up(&mut self) {
        self.rig.release_worker();
        self.rig.hold_worker();
        self.check_files();
        self.check_saves_were_made();
        self.saving.clear();
        self.protected = self
            .model
            .unsaved()
            .iter()
            .map(|step| step.pattern)
            .collect();
        self.check_protected_work();
    }

    /// A file changes only to a pattern that the user saved to it, and never back to an older one.
    fn check_files(&mut self) {
        for (file, versions) in &mut self.versions {
            let content = Content::of_file(&self.rig.path(file));
            let Some(position) = versions.iter().position(|version| *version == content) else {
                panic!("nobody saved {content:?} to {file}");
            };
            versions.drain(..position);
        }
    }

    fn check_saves_were_made(&self) {
        for (file, versions) in &self.versions {
            assert_eq!(
                Some(&Content::of_file(&self.rig.path(file))),
                versions.last(),
                "{file}"
            );
        }
    }

    fn copies(&self) -> Vec<Content> {
        recovery_copies(self.rig.home.path())
            .iter()
            .map(Content::of)
            .collect()
    }

    fn check_protected_work(&mut self) {
        let unsaved = self.model.unsaved();
        self.protected
            .retain(|&pattern| unsaved.iter().any(|step| step.pattern == pattern));
        let copies = self.copies();
        for &pattern in &self.protected {
            assert!(
                copies
                    .iter()
                    .any(|copy| self.model.is_version_of(pattern, copy)),
                "no copy of pattern {pattern}"
            );
        }
    }

    /// The window goes without the user's word, with replies outstanding.
    fn end(mut self) {
        self.rig.document().worker().release();
        self.rig.app().close();
        self.check_saves_were_made();
        let copies = self.copies();
        for step in self.model.unsaved() {
            assert!(
                copies.contains(&step.content),
                "no copy of {:?}",
                step.content
            );
        }
    }
}

#[test]
fn a_file_changes_only_when_saved_to_and_unsaved_work_always_has_a_copy() {
    let seeds = std::env::var("TORUS_LIFE_SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut trial = Trial::new(seed);
        for _ in 0..60 {
            trial.take_a_turn();
        }
        trial.end();
    }
}
