//! Tasks that fetch or store a pattern or a rule.

use std::error::Error;
use std::path::PathBuf;

use super::{TaskKind, Tasks, failed, succeeded};
use crate::app::document::{Document, DocumentAction, Opening, Request, Source, Work};
use crate::app::shell::reactions::actions_for;
use crate::app::ui::{Action, Actions, Notice};
use crate::cancel::CancelToken;
use crate::explore::surprise;
use crate::field::{Chance, new_seed};
use crate::formats::{Opened, Pattern, Placement};
use crate::geometry::Rect;
use crate::library::{OwnPattern, Showpiece, save_part};
use crate::rule::Rule;

impl Tasks {
    pub fn duplicate(&mut self, work: Box<Work>, is_unsaved: bool) {
        self.start(TaskKind::Quiet, move |job| {
            match Opening::duplicate_of(&work, is_unsaved, &job.token) {
                Ok(opening) => Actions::of(Action::OpenTab(Some(Box::new(opening)))),
                Err(error) => failed(&error),
            }
        });
    }

    pub fn open_own(&mut self, own: OwnPattern, document: &Document) {
        let rules = document.rule_folders().finder().clone();
        self.start(TaskKind::Quiet, move |_| match own.read(&rules) {
            Ok(pattern) => Actions::of(Action::OpenInNewTab(Source::Chosen(
                Box::new(pattern),
                own.file,
                Placement::default(),
            ))),
            Err(error) => Actions::of(Notice::failure(error.in_file(own.place).to_string())),
        });
    }

    /// `folder` is that of the library, if the system has one.
    pub fn add_to_library(
        &mut self,
        work: Box<Work>,
        selection: Rect,
        name: String,
        folder: Option<PathBuf>,
    ) {
        self.start(TaskKind::Awaited, move |job| {
            match save_selection(&work, &selection, &name, folder, &job.token) {
                Ok(()) => succeeded(&format!("Added {name} to the library."), None)
                    .then(Action::ListLibrary),
                Err(error) => Actions::of(Notice::failure(format!(
                    "The selection was not added: {error}."
                ))),
            }
        });
    }

    pub fn find_surprise(&mut self) {
        self.start(TaskKind::Quiet, |job| {
            match surprise(Chance::SOUP, new_seed(), &job.token) {
                Some(rule) => Actions::of(Action::TryRule(rule, Chance::SOUP)),
                None => Actions::of(Notice::new("No lively rule turned up this time.")),
            }
        });
    }

    pub fn install_rule(&mut self, rule: Rule, replaces: bool, document: &Document) {
        let folders = document.rule_folders().clone();
        let shown = document.stamp();
        self.start(TaskKind::Awaited, move |_| {
            actions_for(folders.install(&rule, replaces), &shown)
        });
    }

    pub fn run_showpiece(&mut self, showpiece: &'static Showpiece) {
        self.start(TaskKind::Quiet, |_| {
            let opened = showpiece
                .pattern()
                .and_then(|pattern| Opened::on_field(pattern, &Placement::default()));
            let mut opening = match opened {
                Ok(opened) => Opening::new(opened, None),
                Err(error) => return failed(&error),
            };
            // Its field was made to measure.
            opening.arrival.view = None;
            Actions::of(DocumentAction::OpenPattern(Box::new(opening))).then(Request::Run)
        });
    }
}

fn save_selection(
    work: &Work,
    selection: &Rect,
    name: &str,
    folder: Option<PathBuf>,
    token: &CancelToken,
) -> Result<(), Box<dyn Error>> {
    let start = work.start(token)?;
    let rule = start.rule().clone();
    let cells = start
        .into_clip(selection)?
        .tightened()
        .packed()
        .ok_or("it is too large")?;
    if cells.bounds().is_none() {
        return Err("it has no live cells".into());
    }
    let folder = folder.ok_or("there is no folder for it")?;
    let mut part = Pattern::unbounded(&cells, &rule);
    part.about.notes.name = name.to_owned();
    Ok(save_part(&part, &folder)?)
}
