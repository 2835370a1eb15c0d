//! The document itself: what it can be asked, and where each action goes.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;
use std::time::Instant;

use super::collisions::Collisions;
use super::files::{Files, Save};
use super::findings::{Analysis, Findings};
use super::identification::Identification;
use super::pending::{Pending, Purpose, Sent};
use super::recalls::Recalls;
use super::records::Records;
use super::recovery::{Recovery, RecoveryStatus};
use super::rule_watch::RuleWatch;
use super::study::Study;
use super::worker::{Config, DocumentId, Question, RequestId, Worker};
use super::{
    CaptureUse, ChartWindow, DocumentAction, DocumentEvent, Opening, Recall, RecallUse, Request,
    RuleFolders, Snapshot, Stamp, StepSize, Survey, ViewNeeds,
};
use crate::app::job::ShownJob;
use crate::app::settings::Settings;
use crate::engine::{EngineChoice, Gpu};
use crate::formats::{About, PlaneOptions};
use crate::geometry::Rect;
use crate::plane::Window;
use crate::rule::Rule;
use crate::simulation::{Options, Universe};

/// What all the documents of a window share.
#[derive(Clone)]
pub struct Environment {
    /// Without it, all works but the picture of the cells.
    pub gpu: Option<Gpu>,
    pub engine: EngineChoice,
    pub recovery_folder: Option<PathBuf>,
    /// Drawn at random, to tell the recovery copies of this window from those of others.
    pub window: u64,
    pub rule_folders: RuleFolders,
    /// Woken when [`Document::update`] has something to do.
    pub waker: Waker,
}

pub struct Document {
    id: DocumentId,
    pub(super) waker: Waker,
    pub(super) worker: Worker,
    /// As the worker last heard it.
    config: Config,
    pub(super) pending: Pending,
    snapshot: Arc<Snapshot>,
    pub(super) records: Records,
    pub(super) selection: Option<Rect>,
    pub(super) chart_window: ChartWindow,
    step_size: StepSize,
    counts_by_state: bool,
    /// As the settings have them.
    pub(super) plane_options: PlaneOptions,
    pub(super) files: Files,
    rule_folders: RuleFolders,
    rule_watch: RuleWatch,
    pub(super) recovery: Recovery,
    pub(super) recovery_status: RecoveryStatus,
    pub(super) findings: Findings,
    pub(super) recalls: Recalls,
    pub(super) study: Study,
    pub(super) events: Vec<DocumentEvent>,
}

/// Reading.
impl Document {
    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The field that is shown.
    pub fn stamp(&self) -> Stamp {
        Stamp {
            document: self.id,
            chapter: self.records.current_chapter(),
            moment: self.snapshot.moment.clone(),
        }
    }

    /// The rule that was last asked for, even if the snapshot does not show it yet.
    pub fn rule(&self) -> &Rule {
        self.pending.latest_rule().unwrap_or(&self.snapshot.rule)
    }

    pub fn rule_folders(&self) -> &RuleFolders {
        &self.rule_folders
    }

    /// Why the rule's file cannot be used as it is now.
    pub fn fault_of_rule_file(&self) -> Option<&str> {
        self.rule_watch.fault.as_deref()
    }

    pub fn name(&self) -> String {
        self.records.current.name()
    }

    /// A name for a new file, with no extension.
    pub fn stem(&self) -> String {
        self.records.current.stem()
    }

    pub fn path(&self) -> Option<&Path> {
        self.records.current.path.as_deref()
    }

    /// The file that would give this pattern again, with no question asked.
    pub fn file_to_reopen(&self) -> Option<&Path> {
        self.path()
            .filter(|_| !self.records.current.file_holds_more)
    }

    pub fn about(&self) -> &About {
        &self.records.current.about
    }

    pub fn selection(&self) -> Option<&Rect> {
        self.selection.as_ref()
    }

    pub fn collisions(&self) -> Option<&Arc<Collisions>> {
        self.findings.collisions.as_ref()
    }

    /// As the user set it.
    pub fn step_size(&self) -> StepSize {
        self.step_size
    }

    pub fn counts_by_state(&self) -> bool {
        self.counts_by_state
    }

    pub fn plane_options(&self) -> PlaneOptions {
        self.plane_options
    }

    pub fn is_on_plane(&self) -> bool {
        self.snapshot.space().is_endless()
    }

    pub fn chart_window(&self) -> &ChartWindow {
        &self.chart_window
    }

    pub fn recall(&self, purpose: RecallUse, range: &RangeInclusive<u64>) -> Recall<'_> {
        self.recalls.get(purpose, range, &self.snapshot)
    }

    pub fn survey(&self) -> Option<&Survey> {
        self.findings.survey.as_ref()
    }

    /// The places of the marked objects, while the field is as it was counted.
    pub fn marked_places(&self) -> impl Iterator<Item = Rect> {
        let survey = self
            .survey()
            .filter(|survey| survey.moment == self.snapshot.moment);
        survey.into_iter().flat_map(Survey::marked_places)
    }

    /// What the last identification found.
    pub fn identity(&self) -> Option<&Arc<Identification>> {
        self.findings.identity.as_ref()
    }

    pub fn shown_jobs(&self) -> impl Iterator<Item = ShownJob> {
        self.findings.shown_jobs().chain(self.files.shown_job())
    }

    /// Whether the field that is shown has unsaved changes.
    pub fn is_changed(&self) -> bool {
        self.records.current.is_changed(&self.snapshot.latest_work)
    }

    /// Whether the run has gone back past edits that were not undone.
    pub fn has_later_edits(&self) -> bool {
        self.snapshot.latest_work != self.snapshot.moment
    }

    /// The name of the last field that was replaced with unsaved changes.
    pub fn unsaved_earlier(&self) -> Option<String> {
        self.records
            .unsaved_earlier()
            .next_back()
            .map(|(_, record)| record.name())
    }

    /// Also true while an edit is on its way to the worker.
    pub fn may_have_unsaved_work(&self) -> bool {
        self.is_changed()
            || self.records.unsaved_earlier().next().is_some()
            || self.pending.may_make_work()
    }

    /// Whether a jump or a long replay is under way, or about to be.
    pub fn is_travelling(&self) -> bool {
        self.snapshot.progress.is_some() || self.pending.may_travel_far()
    }

    pub fn is_analysing(&self) -> bool {
        self.findings.shown_jobs().next().is_some() || self.pending.has(is_analysis)
    }

    /// Whether a capture for the clipboard is still to come.
    pub fn is_copying(&self) -> bool {
        self.pending
            .has(|purpose| matches!(purpose, Purpose::Capture(CaptureUse::Copy(_))))
    }

    /// When [`Document::update`] must be called, even if nothing wakes the window.
    pub fn next_update(&self) -> Option<Instant> {
        let next_copy = match self.recovery_status {
            RecoveryStatus::DueAt(time) => Some(time),
            _ => None,
        };
        next_copy.into_iter().chain(self.files.next_update()).min()
    }
}

/// Changing.
impl Document {
    pub fn open(
        opening: Opening,
        settings: &Settings,
        environment: Environment,
    ) -> Result<Self, Box<dyn Error>> {
        let Environment {
            gpu,
            engine,
            recovery_folder,
            window,
            rule_folders,
            waker,
        } = environment;
        let id = DocumentId::unique();
        let config = Config::new(settings);
        let options = Options {
            engine,
            history_bytes: config.history_bytes,
            lookback: config.lookback,
            ..Options::default()
        };
        let universe = Universe::new(
            opening.start,
            &opening.label,
            &options,
            config.plane_budget,
            gpu.clone(),
        )?;
        let (worker, snapshot) = Worker::start(id, universe, gpu, config.clone(), waker.clone())?;
        let mut document = Self {
            id,
            worker,
            config,
            pending: Pending::default(),
            records: Records::new(snapshot.chapter),
            snapshot,
            selection: None,
            chart_window: ChartWindow::default(),
            step_size: StepSize::default(),
            counts_by_state: false,
            plane_options: settings.plane(),
            files: Files::new(id, waker.clone()),
            rule_folders,
            rule_watch: RuleWatch::default(),
            recovery: Recovery::new(recovery_folder, window, waker.clone()),
            recovery_status: RecoveryStatus::UpToDate,
            findings: Findings::default(),
            recalls: Recalls::default(),
            study: Study::default(),
            events: Vec::new(),
            waker,
        };
        document.arrive(opening.arrival, &document.stamp());
        Ok(document)
    }

    pub fn apply(&mut self, action: DocumentAction) {
        match action {
            DocumentAction::Request(request) => {
                let purpose = match request {
                    Request::New(_) => Purpose::NewField,
                    Request::Resize(_) => Purpose::Resize,
                    _ => Purpose::Effect,
                };
                self.send(request, purpose);
            }
            DocumentAction::Select(selection) => self.selection = selection,
            DocumentAction::SelectAll => match self.snapshot.space().whole() {
                Some(whole) => self.selection = Some(whole),
                None => self.analyse(Analysis::Shrink(None)),
            },
            DocumentAction::ShrinkSelection => {
                if let Some(selection) = self.selection.clone() {
                    self.analyse(Analysis::Shrink(Some(selection)));
                }
            }
            DocumentAction::SetNotes(notes) => self.records.current.about.notes = notes,
            DocumentAction::SetChartWindow(window) => self.chart_window = window,
            DocumentAction::CountByState(counts) => self.counts_by_state = counts,
            DocumentAction::SetStepSize(step_size) => self.step_size = step_size,
            DocumentAction::Recall(purpose, range) => {
                let request = self.ask(Question::Trace(Some(range.clone())), Purpose::Recall);
                self.recalls.expect(purpose, range, &self.snapshot, request);
            }

            DocumentAction::Open(source) => {
                self.ask(Question::Ready, Purpose::Read(source));
            }
            DocumentAction::OpenPattern(opening) => self.put_on_field(*opening),
            DocumentAction::ReloadRule => self.rule_watch.reload(),
            DocumentAction::Save { then } => {
                self.ask(Question::Capture, Purpose::Save { then });
            }
            DocumentAction::SaveTo { work, path, then } => {
                self.files.save(Save {
                    work: *work,
                    path: Some(path),
                    then,
                });
            }
            DocumentAction::ReturnToUnsaved => self.return_to_unsaved(),

            DocumentAction::Capture(purpose) => {
                self.ask(Question::Capture, Purpose::Capture(purpose));
            }
            DocumentAction::Trace(range) => {
                self.ask(Question::Trace(range), Purpose::Trace);
            }
            DocumentAction::Film(past, purpose) => {
                self.ask(Question::Footage(past), Purpose::Film(purpose));
            }
            DocumentAction::FindBounds => self.analyse(Analysis::Bounds),

            DocumentAction::Identify => self.analyse(Analysis::Identity(self.selection.clone())),
            DocumentAction::TakeCensus => {
                // Paused, the objects stay where they are counted.
                self.send(Request::Cancel, Purpose::Effect);
                self.analyse(Analysis::Census(self.selection.clone()));
            }
            DocumentAction::MarkObjects(apgcode) => self.mark_objects(apgcode),
            DocumentAction::SearchCollisions(shot) => {
                self.send(Request::Cancel, Purpose::Effect);
                self.analyse(Analysis::Collisions(self.selection.clone(), shot));
            }
            DocumentAction::PlaceCollision(outcome, collision) => {
                self.place_collision(outcome, collision)
            }
            DocumentAction::StopAnalysis => {
                self.pending.abandon(is_analysis);
                self.findings.stop();
            }
        }
    }

    /// Tells the worker what it needs to know of the settings and the view, if that has changed.
    /// So many `documents` share the memory equally.
    pub fn configure(&mut self, settings: &Settings, needs: ViewNeeds, documents: usize) {
        let mut config = Config::new(settings);
        config.history_bytes /= documents;
        config.plane_budget /= documents;
        self.plane_options = PlaneOptions {
            budget: config.plane_budget,
            ..settings.plane()
        };
        config.step = self.step_size;
        config.windows = needs.windows;
        let reach = self.rule().reach();
        // What happens next in view depends on the cells within reach of it.
        if settings.view.next && reach > 1 {
            for window in config.windows.iter_mut().flatten() {
                if window.level == 0 {
                    *window = Window::covering(&window.rect().with_margin(reach.into()), 0);
                }
            }
        }
        config.frame.cells |= needs.cells || self.selection.is_some();
        config.frame.bounds = needs.bounds;
        config.ship = needs.ship;
        // A theme has ages in both styles of the window or in neither.
        config.frame.tint = settings.look(true).tint(self.rule());
        config.counts_by_state = self.counts_by_state;
        config.chart = self.chart_window.clone();
        if config != self.config {
            self.config = config.clone();
            self.send(Request::Configure(config), Purpose::Effect);
        }
    }

    /// Takes in all that the worker and the jobs have done since the last call.
    pub fn update(&mut self) {
        let mail = self.worker.take_mail();
        if let Some(snapshot) = mail.snapshot {
            if snapshot.space() != self.snapshot.space() {
                self.selection = None;
                self.events.push(DocumentEvent::SpaceChanged);
            }
            self.snapshot = snapshot;
        }
        for reply in mail.replies {
            self.receive(reply);
        }
        self.events.extend(
            mail.notices
                .into_iter()
                .map(|text| DocumentEvent::notice(text, None)),
        );
        self.events.extend(
            mail.failures
                .into_iter()
                .map(|text| DocumentEvent::failure(text, None)),
        );

        for opening in self.files.update(
            &mut self.records,
            self.plane_options,
            &self.rule_folders,
            &mut self.events,
        ) {
            self.put_on_field(opening);
        }
        self.findings
            .update(&self.stamp(), &mut self.selection, &mut self.events);
        self.recalls.update();
        let rule = self.rule().clone();
        self.rule_watch.update(&rule, &self.waker, &mut self.events);
        self.protect_work();
    }

    pub fn take_events(&mut self) -> Vec<DocumentEvent> {
        std::mem::take(&mut self.events)
    }

    /// The others stay for later.
    pub fn take_events_if(
        &mut self,
        is_wanted: impl Fn(&DocumentEvent) -> bool,
    ) -> Vec<DocumentEvent> {
        self.events
            .extract_if(.., |event| is_wanted(event))
            .collect()
    }

    pub(super) fn send(&mut self, request: Request, purpose: Purpose) -> RequestId {
        let sent = Sent::new(&request, purpose);
        let id = self.worker.send(request);
        self.pending.insert(id, sent);
        id
    }

    pub(super) fn ask(&mut self, question: Question, purpose: Purpose) -> RequestId {
        self.send(Request::Ask(question), purpose)
    }

    fn analyse(&mut self, analysis: Analysis) {
        self.ask(Question::Capture, Purpose::Analyse(analysis));
    }

    fn put_on_field(
        &mut self,
        Opening {
            start,
            label,
            arrival,
        }: Opening,
    ) {
        self.selection = None;
        self.send(
            Request::Open { start, label },
            Purpose::Arrive(Box::new(arrival)),
        );
    }

    fn return_to_unsaved(&mut self) {
        let earlier = self
            .records
            .unsaved_earlier()
            .next_back()
            .map(|(work, _)| work.moment.clone());
        if self.is_changed() {
            self.send(
                Request::Visit(self.snapshot.latest_work.clone()),
                Purpose::Effect,
            );
        } else if let Some(moment) = earlier {
            self.send(Request::Visit(moment), Purpose::ReturnToUnsaved);
        }
    }

    fn mark_objects(&mut self, apgcode: Arc<str>) {
        let Some(survey) = &mut self.findings.survey else {
            return;
        };
        let Some(place) = survey.mark(apgcode) else {
            return;
        };
        let moment = survey.moment.clone();
        self.events.push(DocumentEvent::Visited(place));
        self.send(Request::Visit(moment), Purpose::Effect);
    }

    fn protect_work(&mut self) {
        let latest_work = &self.snapshot.latest_work.clone();
        self.recovery_status = match self.recovery.update(&mut self.records, latest_work) {
            Ok(status) => status,
            Err(cause) => {
                self.warn_unprotected(&cause);
                self.waker.wake_by_ref();
                RecoveryStatus::Writing
            }
        };
        if self.recovery_status == RecoveryStatus::NeedsCapture
            && !self
                .pending
                .has(|purpose| matches!(purpose, Purpose::RecoveryCopy))
        {
            self.ask(Question::LatestWork, Purpose::RecoveryCopy);
        }
        if !self.pending.may_make_work() {
            self.recovery.remove_superseded(&self.records, latest_work);
        }
    }

    pub(super) fn warn_unprotected(&mut self, cause: &str) {
        let text = format!("Unsaved work is not protected against a crash: {cause}");
        self.events.push(DocumentEvent::failure(text, None));
    }
}

fn is_analysis(purpose: &Purpose) -> bool {
    matches!(
        purpose,
        Purpose::Analyse(Analysis::Census(_) | Analysis::Identity(_) | Analysis::Collisions(..))
    )
}

#[cfg(test)]
impl Document {
    pub fn worker(&mut self) -> &mut Worker {
        &mut self.worker
    }

    /// Whether all that was asked for has been done, and all unsaved work has a copy.
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
            && self.snapshot.progress.is_none()
            && !self.snapshot.frame.awaits_ages
            && self.files.is_idle()
            && self.findings.is_idle()
            && self.recalls.is_idle()
            && self.study.is_idle()
            && !self.recovery.is_at_work()
    }
}
