//! A document's opens and saves, in the background.
//!
//! Saves take turns, so that an older one never overwrites a newer. An open waits for the saves that
//! were asked for before it, and gives way to a later open. No save waits for an open, which may hang
//! on a network.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::task::Waker;
use std::time::{Duration, Instant};

use super::reading::{ReadOutcome, ToOpen};
use super::records::{Records, Version};
use super::work::WorkError;
use super::worker::DocumentId;
use super::{AfterSave, CaptureUse, DocumentEvent, Opening, RuleFolders, Work};
use crate::app::job::{Job, JobError, ShownJob};
use crate::cancel::CancelToken;
use crate::formats::{FileType, PlaneOptions};
use crate::geometry::abridged;
use crate::text::{file_name, sentence};

/// An open that takes longer than this is shown, and can be cancelled.
const SLOW_OPEN: Duration = Duration::from_millis(300);

pub(super) struct Save {
    pub work: Work,
    /// With none, to the file that the work's pattern has when its turn comes.
    pub path: Option<PathBuf>,
    pub then: AfterSave,
}

struct EndedSave {
    work: Work,
    path: PathBuf,
    /// With a warning, if there is one.
    outcome: Result<Option<String>, WorkError>,
    then: AfterSave,
}

pub(super) struct Files {
    document: DocumentId,
    waker: Waker,
    saves: VecDeque<Save>,
    writing: Option<Job<EndedSave>>,
    next_open: Option<ToOpen>,
    reading: Option<Job<ReadOutcome>>,
    /// When the present read counts as slow.
    slow_from: Instant,
    failed_saves: usize,
}

impl Files {
    pub fn new(document: DocumentId, waker: Waker) -> Self {
        Self {
            document,
            waker,
            saves: VecDeque::new(),
            writing: None,
            next_open: None,
            reading: None,
            slow_from: Instant::now(),
            failed_saves: 0,
        }
    }

    pub fn save(&mut self, save: Save) {
        self.saves.push_back(save);
        self.waker.wake_by_ref();
    }

    pub fn open(&mut self, open: ToOpen) {
        self.reading = None;
        self.next_open = Some(open);
        self.waker.wake_by_ref();
    }

    pub fn stop_opening(&mut self) {
        self.reading = None;
        self.next_open = None;
    }

    pub fn is_saving(&self) -> bool {
        self.writing.is_some() || !self.saves.is_empty()
    }

    /// How many have failed since the document was opened.
    pub fn failed_saves(&self) -> usize {
        self.failed_saves
    }

    pub fn shown_job(&self) -> Option<ShownJob> {
        let job = self.reading.as_ref()?;
        if Instant::now() < self.slow_from {
            None
        } else {
            job.shown_as("Opening")
        }
    }

    /// When an open will have to be shown.
    pub fn next_update(&self) -> Option<Instant> {
        (self.reading.is_some() && Instant::now() < self.slow_from).then_some(self.slow_from)
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        !self.is_saving() && self.next_open.is_none() && self.reading.is_none()
    }

    /// Takes in what has ended, and starts what is next. Returns the patterns that were read.
    pub fn update(
        &mut self,
        records: &mut Records,
        plane: PlaneOptions,
        rules: &RuleFolders,
        events: &mut Vec<DocumentEvent>,
    ) -> Vec<Opening> {
        if let Some(outcome) = Job::take_outcome(&mut self.writing) {
            match outcome {
                Ok(save) => self.end_save(save, records, events),
                Err(error) => self.fail_to_save(&error, events),
            }
        }
        while self.writing.is_none()
            && let Some(save) = self.saves.pop_front()
        {
            self.start_save(save, records, events);
        }
        if !self.is_saving()
            && let Some(open) = self.next_open.take()
        {
            self.slow_from = Instant::now() + SLOW_OPEN;
            let rules = rules.clone();
            self.reading = Some(Job::start(&self.waker, move |job| {
                open.read(plane, &rules, job)
            }));
        }

        match Job::take_outcome(&mut self.reading) {
            Some(Ok(read)) => {
                events.extend(read.events);
                return read.openings;
            }
            None | Some(Err(JobError::Cancelled)) => {}
            Some(Err(error)) => events.push(DocumentEvent::failure(sentence(&error), None)),
        }
        Vec::new()
    }

    fn start_save(&mut self, save: Save, records: &mut Records, events: &mut Vec<DocumentEvent>) {
        let Save {
            mut work,
            path,
            then,
        } = save;
        let own_file = || {
            let stamp = work.stamp();
            let record = records.of_chapter(stamp.chapter);
            let file = record.own_file()?;
            let Some(generation) = record.generation_at_risk(&stamp.moment) else {
                return Some(file.to_owned());
            };
            let text = format!(
                "{} holds generation {}, which saving over it would lose.",
                file_name(file),
                abridged(&generation.0)
            );
            events.push(DocumentEvent::notice(&text, None));
            work.reason_to_rename = Some(text);
            None
        };
        let Some(path) = path.or_else(own_file) else {
            events.push(DocumentEvent::Captured(
                CaptureUse::SaveAs { then },
                Box::new(work),
            ));
            return;
        };
        self.writing = Some(Job::start(&self.waker, move |_| EndedSave {
            outcome: work.save(&path, &CancelToken::default()),
            work,
            path,
            then,
        }));
    }

    fn fail_to_save(&mut self, error: &impl ToString, events: &mut Vec<DocumentEvent>) {
        self.failed_saves += 1;
        events.push(DocumentEvent::failure(sentence(error), None));
    }

    fn end_save(
        &mut self,
        save: EndedSave,
        records: &mut Records,
        events: &mut Vec<DocumentEvent>,
    ) {
        let EndedSave {
            mut work,
            path,
            outcome,
            then,
        } = save;
        let warning = match outcome {
            Ok(warning) => warning,
            Err(error) => {
                self.fail_to_save(&error, events);
                if let WorkError::TooLarge(_) = error {
                    work.needs_macrocell = true;
                    work.reason_to_rename = Some(sentence(&error));
                    events.push(DocumentEvent::Captured(
                        CaptureUse::SaveAs { then },
                        Box::new(work),
                    ));
                }
                return;
            }
        };
        let stamp = work.stamp().clone();
        // Only a file that holds all of a pattern becomes its own.
        if stamp.document == self.document && FileType::of_or_rle(&path).format.holds_all() {
            records.note_saved(
                stamp.chapter,
                &path,
                Version {
                    moment: stamp.moment,
                    notes: work.about.notes,
                },
            );
        }
        events.push(DocumentEvent::notice(
            format!("Saved {}.", file_name(&path)),
            None,
        ));
        events.extend(warning.map(|warning| DocumentEvent::notice(warning, None)));
        events.push(DocumentEvent::Saved { path, then });
    }
}
