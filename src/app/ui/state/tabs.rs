//! The open patterns, each in a tab of its own.

use crate::app::document::{Document, DocumentAction, DocumentId, Play, Request};
use crate::app::settings::Settings;
use crate::app::view::{View, ViewAction};
use crate::geometry::Generation;
use crate::simulation::Chapter;

pub struct Tab {
    pub document: Document,
    pub view: View,
    /// Whether it goes on running while it is hidden.
    pub keeps_running: bool,
    /// How it was running when it was hidden, and on which pattern.
    suspended: Option<(Play, Chapter)>,
}

/// The tabs of the window. There is always a current one, which commands go to.
pub struct Tabs {
    pub current: Tab,
    /// In their order. The current one comes before the one at `position`.
    others: Vec<Tab>,
    position: usize,
    pair: Option<Pair>,
}

/// A second tab that is shown beside the current one.
struct Pair {
    beside: DocumentId,
    /// If the two run in step: the generation of the current one and its own, when that began.
    in_step_from: Option<[Generation; 2]>,
    /// The generation that it was last sent to.
    sent_to: Option<Generation>,
}

pub enum TabAction {
    Select(DocumentId),
    /// To a position among them all.
    Move(DocumentId, usize),
    KeepRunning(DocumentId, bool),
    ShowBeside(Option<DocumentId>),
    RunInStep(bool),
    /// For the view of the one beside.
    LayOutBeside(ViewAction),
}

impl Tab {
    pub fn new(ctx: &egui::Context, document: Document) -> Self {
        Self {
            view: View::new(ctx.clone(), document.snapshot().space()),
            document,
            keeps_running: false,
            suspended: None,
        }
    }

    pub fn id(&self) -> DocumentId {
        self.document.id()
    }

    /// Pauses a run, to be resumed later.
    fn suspend(&mut self) {
        if let Some(play) = self.document.snapshot().play
            && self.suspended.is_none()
        {
            self.suspended = Some((play, self.document.stamp().chapter));
            self.send(Request::Cancel);
        }
    }

    /// A pattern that has arrived since the run was suspended stays at rest.
    fn resume(&mut self) {
        if let Some((play, chapter)) = self.suspended.take()
            && chapter == self.document.stamp().chapter
        {
            self.send(Request::Toggle(play));
        }
    }

    fn send(&mut self, request: Request) {
        self.document.apply(DocumentAction::Request(request));
    }
}

impl Tabs {
    /// The most tabs that the user may open. They share one budget of memory, and each needs some.
    pub const MOST: usize = 32;

    pub fn new(first: Tab) -> Self {
        Self {
            current: first,
            others: Vec::new(),
            position: 0,
            pair: None,
        }
    }

    pub fn count(&self) -> usize {
        self.others.len() + 1
    }

    /// Of the current one.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Tabs of one name are numbered from the oldest: "Untitled", "Untitled 2".
    pub fn name_of(&self, tab: &Tab) -> String {
        let name = tab.document.name();
        let is_older_namesake =
            |other: &&Tab| other.id() < tab.id() && other.document.name() == name;
        match self.all().filter(is_older_namesake).count() {
            0 => name,
            older => format!("{name} {}", older + 1),
        }
    }

    /// In their order.
    pub fn all(&self) -> impl Iterator<Item = &Tab> {
        let (before, after) = self.others.split_at(self.position);
        before.iter().chain([&self.current]).chain(after)
    }

    pub fn others(&self) -> &[Tab] {
        &self.others
    }

    pub fn others_mut(&mut self) -> &mut [Tab] {
        &mut self.others
    }

    /// In no order.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.others.iter_mut().chain([&mut self.current])
    }

    pub fn get_mut(&mut self, id: DocumentId) -> Option<&mut Tab> {
        self.all_mut().find(|tab| tab.id() == id)
    }

    /// The one so many places to the right, round the end if need be.
    pub fn neighbour(&self, steps: isize) -> DocumentId {
        let position = (self.position as isize + steps).rem_euclid(self.count() as isize);
        self.all()
            .nth(position as usize)
            .unwrap_or(&self.current)
            .id()
    }

    /// The one that is shown beside the current one, and whether it is on the left.
    pub fn beside(&self) -> Option<(&Tab, bool)> {
        let index = self.index_of(self.pair.as_ref()?.beside)?;
        Some((&self.others[index], index < self.position))
    }

    pub fn are_in_step(&self) -> bool {
        self.pair
            .as_ref()
            .is_some_and(|pair| pair.in_step_from.is_some())
    }

    /// Among the others.
    fn index_of(&self, id: DocumentId) -> Option<usize> {
        self.others.iter().position(|tab| tab.id() == id)
    }

    /// It becomes the last, and the current one.
    pub fn add(&mut self, tab: Tab) {
        let id = tab.id();
        self.others.push(tab);
        self.select(id);
    }

    /// Takes out the current one, unless it is the only one.
    pub fn remove_current(&mut self) -> Option<Tab> {
        let id = self.current.id();
        let next = match self.beside() {
            Some((beside, _)) => beside.id(),
            None => self.others.get(self.position).or(self.others.last())?.id(),
        };
        self.pair = None;
        self.select(next);
        let index = self.index_of(id)?;
        if index < self.position {
            self.position -= 1;
        }
        Some(self.others.remove(index))
    }

    pub fn apply(&mut self, action: TabAction, settings: &Settings) {
        match action {
            TabAction::Select(id) => self.select(id),
            TabAction::Move(id, position) => self.reorder(id, position),
            TabAction::KeepRunning(id, keeps_running) => {
                if let Some(tab) = self.get_mut(id) {
                    tab.keeps_running = keeps_running;
                }
            }
            TabAction::ShowBeside(id) => {
                let other = id.filter(|&id| self.index_of(id).is_some());
                self.pair = other.map(|beside| Pair {
                    beside,
                    in_step_from: None,
                    sent_to: None,
                });
            }
            TabAction::RunInStep(is_on) => self.set_in_step(is_on),
            TabAction::LayOutBeside(action) => {
                if let Some(id) = self.pair.as_ref().map(|pair| pair.beside)
                    && let Some(tab) = self.get_mut(id)
                {
                    tab.view.apply(action, &tab.document, settings.density).ok();
                }
            }
        }
    }

    fn select(&mut self, id: DocumentId) {
        let Some(index) = self.index_of(id) else {
            return;
        };
        let mut old = std::mem::replace(&mut self.current, self.others.remove(index));
        self.current.view.take_over_from(&mut old.view);
        if let Some(pair) = &mut self.pair {
            if pair.beside == id {
                pair.beside = old.id();
                pair.sent_to = None;
                if let Some(generations) = &mut pair.in_step_from {
                    generations.reverse();
                    old.send(Request::Cancel);
                }
            } else {
                pair.in_step_from = None;
            }
        }
        if index < self.position {
            self.others.insert(self.position - 1, old);
            self.position = index;
        } else {
            self.others.insert(self.position, old);
            self.position = index + 1;
        }
    }

    fn reorder(&mut self, id: DocumentId, position: usize) {
        let position = position.min(self.others.len());
        let Some(index) = self.index_of(id) else {
            if id == self.current.id() {
                self.position = position;
            }
            return;
        };
        let tab = self.others.remove(index);
        if index < self.position {
            self.position -= 1;
        }
        if position <= self.position {
            self.others.insert(position, tab);
            self.position += 1;
        } else {
            self.others.insert(position - 1, tab);
        }
    }

    fn set_in_step(&mut self, is_on: bool) {
        let Some(index) = self
            .pair
            .as_ref()
            .and_then(|pair| self.index_of(pair.beside))
        else {
            return;
        };
        let follower = &mut self.others[index];
        follower.send(Request::Cancel);
        let generations =
            [&self.current, follower].map(|tab| tab.document.snapshot().generation().clone());
        if let Some(pair) = &mut self.pair {
            pair.in_step_from = is_on.then_some(generations);
            pair.sent_to = None;
        }
    }

    /// Called in each frame: pauses what is hidden, resumes what is shown, and keeps a pair in step.
    pub fn update(&mut self) {
        let current = self.current.id();
        let beside = self.pair.as_ref().map(|pair| pair.beside);
        for tab in self.all_mut() {
            let may_run = tab.keeps_running || tab.id() == current || Some(tab.id()) == beside;
            if may_run {
                tab.resume();
            } else {
                tab.suspend();
            }
        }
        self.keep_in_step();
    }

    fn keep_in_step(&mut self) {
        let Some(pair) = &mut self.pair else { return };
        let Some([leader_from, follower_from]) = &pair.in_step_from else {
            return;
        };
        let Some(follower) = self.others.iter_mut().find(|tab| tab.id() == pair.beside) else {
            return;
        };
        let goal = follower_from
            .plus(self.current.document.snapshot().generation())
            .minus(leader_from);
        let is_there = *follower.document.snapshot().generation() == goal;
        if !is_there && !follower.document.is_travelling() && pair.sent_to.as_ref() != Some(&goal) {
            pair.sent_to = Some(goal.clone());
            follower.send(Request::KeepUp(goal));
        }
    }
}
