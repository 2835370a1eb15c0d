//! Opening and closing tabs, and hearing from those that are hidden.

use std::path::PathBuf;

use super::app::App;
use super::reactions::actions_for;
use crate::app::document::{
    CaptureUse, Document, DocumentAction, DocumentEvent, DocumentId, Opening, Source, UnsavedWork,
};
use crate::app::ui::{Action, Actions, Notice, Prompt, Tab, TabAction, Tabs};
use crate::field::{Field, Surface};
use crate::formats::{Opened, Placement};
use crate::geometry::Generation;
use crate::plane::Tree;
use crate::simulation::{AnyStart, PlaneStart, Start};
use crate::text::{printable, sentence};

impl App {
    /// Without an `opening` it is empty, with the rule and the kind of space of the current one.
    /// An error is a sentence.
    pub(super) fn open_tab(&mut self, opening: Option<Opening>) -> Result<(), String> {
        if self.model.tabs.count() >= Tabs::MOST {
            return Err(format!(
                "{} tabs are open, which is the most. Close one first.",
                Tabs::MOST
            ));
        }
        self.add_tab(opening)
    }

    /// The same, however many are open.
    fn add_tab(&mut self, opening: Option<Opening>) -> Result<(), String> {
        let tab = self.new_tab(opening)?;
        self.model.tabs.add(tab);
        self.clipboard.stop_pasting();
        Ok(())
    }

    fn new_tab(&self, opening: Option<Opening>) -> Result<Tab, String> {
        let opening = opening.unwrap_or_else(|| empty_like(&self.model.tabs.current.document));
        match Document::open(opening, &self.model.settings, self.environment.clone()) {
            Ok(document) => Ok(Tab::new(&self.ctx, document)),
            Err(error) => Err(sentence(&error)),
        }
    }

    pub(super) fn open_in_new_tab(&mut self, source: Source) -> Actions {
        // After a crash a tab may come back twice: as its file, and as its unsaved work.
        let opened = match source {
            Source::Orphans(_) => self.add_tab(None),
            _ => self.open_tab(None),
        };
        match opened {
            Ok(()) => Actions::of(DocumentAction::Open(source)),
            Err(refusal) => Actions::of(Notice::failure(refusal)),
        }
    }

    pub(super) fn ask_to_close_tab(&mut self, id: DocumentId) -> Actions {
        let current = self.model.tabs.current.id();
        let Some(tab) = self.model.tabs.get_mut(id) else {
            return Actions::default();
        };
        let has_work = tab.document.may_have_unsaved_work();
        let actions = Actions::of(TabAction::Select(id));
        if has_work {
            actions.then(Prompt::CloseTab)
        } else {
            actions
                .then(Action::CloseTab(UnsavedWork::Keep))
                .then(TabAction::Select(current))
        }
    }

    /// The last one gives way to an empty one.
    pub(super) fn close_tab(&mut self, unsaved: UnsavedWork) -> Actions {
        let closed = match self.model.tabs.remove_current() {
            Some(closed) => Ok(closed),
            None => self
                .new_tab(None)
                .map(|empty| std::mem::replace(&mut self.model.tabs.current, empty)),
        };
        let mut document = match closed {
            Ok(closed) => closed.document,
            Err(refusal) => return Actions::of(Notice::failure(refusal)),
        };
        self.clipboard.stop_pasting();
        document.close(unsaved);
        urgent_actions(&mut document)
    }

    /// Opens the files that had tabs when the window last closed.
    pub(super) fn restore_tabs(&mut self, files: Vec<PathBuf>, current: usize) {
        self.has_restored_tabs = !files.is_empty();
        for (index, file) in files.into_iter().enumerate() {
            let source = Source::File(file, Placement::default());
            let action = if index == 0 {
                Action::Document(DocumentAction::Open(source))
            } else {
                Action::OpenInNewTab(source)
            };
            self.apply(Actions::of(action));
        }
        let current = self.model.tabs.all().nth(current).map(Tab::id);
        self.apply(Actions::from_iter(current.map(TabAction::Select)));
    }

    /// Most of what a hidden tab has to say waits until it is shown.
    pub(super) fn update_other_tabs(&mut self) -> Actions {
        let mut actions = Actions::default();
        for tab in self.model.tabs.others_mut() {
            tab.document.update();
            tab.view.update(&tab.document);
            actions.append(urgent_actions(&mut tab.document));
        }
        self.model.tabs.update();
        actions
    }
}

/// Failures, and copies that the clipboard waits for.
fn urgent_actions(document: &mut Document) -> Actions {
    let is_urgent = |event: &DocumentEvent| {
        matches!(
            event,
            DocumentEvent::Failure { .. }
                | DocumentEvent::Unreadable(_)
                | DocumentEvent::Captured(CaptureUse::Copy(_) | CaptureUse::Duplicate { .. }, _)
        )
    };
    let mut actions = Actions::default();
    for event in document.take_events_if(is_urgent) {
        match event {
            DocumentEvent::Failure { text, .. } => actions.push(Notice::failure(format!(
                "{}: {text}",
                printable(&document.name())
            ))),
            DocumentEvent::Unreadable(error) => actions.push(Notice::failure(error.to_string())),
            event => actions.append(actions_for(event, &document.stamp())),
        }
    }
    actions
}

fn empty_like(document: &Document) -> Opening {
    let rule = document.snapshot().rule.clone();
    let start: AnyStart = if document.is_on_plane() {
        PlaneStart {
            tree: Tree::empty(document.plane_options().budget),
            rule,
            tube: None,
            generation: Generation::default(),
            seed: Start::DEFAULT_SEED,
        }
        .into()
    } else {
        Start::new(Field::empty(Surface::default()), rule).into()
    };
    let mut opening = Opening::new(Opened::new(start), None);
    opening.label = "New tab".to_owned();
    opening
}
