//! What has been worked out about the present field, or is being. All of it goes when the field
//! is replaced.

use std::error::Error;
use std::sync::Arc;
use std::task::Waker;

use super::DocumentEvent;
use super::collisions::Collisions;
use super::identification::{Identification, cropped, selected_cells};
use super::worker::{Capture, Stamp};
use crate::analysis::{Analyst, CellList, Census};
use crate::app::job::{Job, JobError, ShownJob};
use crate::cancel::CancelToken;
use crate::field::{Field, Region};
use crate::geometry::{Position, Rect};
use crate::rule::Rule;
use crate::simulation::{AnyStart, Moment};
use crate::text::sentence;

type AnalysisResult<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Something to work out from a capture.
pub(super) enum Analysis {
    /// Of a whole field. On the plane, of a selection if there is one.
    Census(Option<Rect>),
    /// Of a selection, or else of all the live cells.
    Identity(Option<Rect>),
    /// Of a shot with a selection, or else with all the cells.
    Collisions(Option<Rect>, Arc<Field>),
    Bounds,
    /// Selects the live cells of a selection, or else all of them.
    Shrink(Option<Rect>),
}

/// A census of the field at one moment.
pub struct Survey {
    pub census: Census,
    /// The cell that its places are counted from.
    origin: Position,
    pub moment: Moment,
    pub rule: Rule,
    /// The apgcode of the objects whose places are marked.
    pub marked: Option<Arc<str>>,
    /// How many of them have been visited.
    visited: usize,
}

/// A selection, and what it shrinks to.
struct Shrinkage {
    from: Option<Rect>,
    to: Option<Rect>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub survey: Option<Survey>,
    pub identity: Option<Arc<Identification>>,
    pub collisions: Option<Arc<Collisions>>,
    /// Just after the last of them was put in the pattern.
    pub collision_placed: Option<Moment>,
    colliding: Option<Job<AnalysisResult<Arc<Collisions>>>>,
    counting: Option<Job<AnalysisResult<Survey>>>,
    identifying: Option<Job<AnalysisResult<Identification>>>,
    bounding: Option<Job<AnalysisResult<Option<Rect>>>>,
    shrinking: Option<Job<AnalysisResult<Shrinkage>>>,
}

impl Findings {
    /// Calls off an earlier analysis of the same kind.
    pub fn start(&mut self, analysis: Analysis, capture: Capture, waker: &Waker) {
        match analysis {
            Analysis::Census(selection) => {
                self.counting = Some(Job::start(waker, move |job| {
                    take_census(&capture, selection, &job.token)
                }))
            }
            Analysis::Identity(selection) => {
                self.identity = None;
                self.identifying = Some(Job::start(waker, move |job| {
                    Identification::of(&capture, selection.as_ref(), &job.token)
                }));
            }
            Analysis::Collisions(selection, shot) => {
                self.collisions = None;
                self.collision_placed = None;
                self.colliding = Some(Job::start(waker, move |job| {
                    Collisions::search(&capture, selection, &shot, job)
                }));
            }
            Analysis::Bounds => {
                self.bounding = Some(Job::start(waker, move |job| {
                    Ok(capture.start(&job.token)?.bounds())
                }));
            }
            Analysis::Shrink(from) => {
                self.shrinking = Some(Job::start(waker, move |job| {
                    let to = live_bounds(capture.start(&job.token)?, from.as_ref())?;
                    Ok(Shrinkage { from, to })
                }));
            }
        }
    }

    pub fn shown_jobs(&self) -> impl Iterator<Item = ShownJob> {
        let counting = self
            .counting
            .as_ref()
            .and_then(|job| job.shown_as("Counting objects"));
        let identifying = self
            .identifying
            .as_ref()
            .and_then(|job| job.shown_as("Identifying"));
        let colliding = self
            .colliding
            .as_ref()
            .and_then(|job| job.shown_as("Trying collisions"));
        counting.into_iter().chain(identifying).chain(colliding)
    }

    pub fn stop(&mut self) {
        self.counting = None;
        self.identifying = None;
        self.colliding = None;
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.counting.is_none()
            && self.colliding.is_none()
            && self.identifying.is_none()
            && self.bounding.is_none()
            && self.shrinking.is_none()
    }

    /// Takes in the answers that have arrived. `about` is the present field.
    pub fn update(
        &mut self,
        about: &Stamp,
        selection: &mut Option<Rect>,
        events: &mut Vec<DocumentEvent>,
    ) {
        if let Some(survey) = answer(&mut self.counting, about, events) {
            self.survey = Some(survey);
        }
        if let Some(identity) = answer(&mut self.identifying, about, events) {
            self.identity = Some(Arc::new(identity));
        }
        if let Some(collisions) = answer(&mut self.colliding, about, events) {
            self.collisions = Some(collisions);
        }
        if let Some(bounds) = answer(&mut self.bounding, about, events) {
            events.push(DocumentEvent::Bounds(bounds));
        }
        if let Some(Shrinkage { from, to }) = answer(&mut self.shrinking, about, events) {
            if to.is_none() {
                let text = match from {
                    Some(_) => "The selection has no live cells to shrink to.",
                    None => "There are no live cells to select.",
                };
                events.push(DocumentEvent::notice(text, Some(about.clone())));
            } else if from.is_none() || *selection == from {
                *selection = to;
            }
        }
    }
}

impl Survey {
    pub fn marked_places(&self) -> impl Iterator<Item = Rect> {
        self.marked_regions()
            .iter()
            .map(|place| Rect::new(&self.origin + place.corner, place.size))
    }

    fn marked_regions(&self) -> &[Region] {
        let places = self
            .marked
            .as_ref()
            .and_then(|apgcode| self.census.objects.get(apgcode));
        places.map_or(&[], Vec::as_slice)
    }

    /// Marks the objects of one kind, and returns the place of the next one to visit.
    pub(super) fn mark(&mut self, apgcode: Arc<str>) -> Option<Rect> {
        if self.marked.as_ref() != Some(&apgcode) {
            self.marked = Some(apgcode);
            self.visited = 0;
        }
        let next = self.visited.checked_rem(self.marked_regions().len())?;
        self.visited += 1;
        self.marked_places().nth(next)
    }
}

/// The answer of a job that has ended. An error becomes a passing notice rather than a failure, which
/// would stay and hide the next answer.
fn answer<T>(
    slot: &mut Option<Job<AnalysisResult<T>>>,
    about: &Stamp,
    events: &mut Vec<DocumentEvent>,
) -> Option<T> {
    let failure = match Job::take_outcome(slot)? {
        Ok(Ok(answer)) => return Some(answer),
        Err(JobError::Cancelled) => return None,
        Ok(Err(error)) => sentence(&error),
        Err(error) => sentence(&error),
    };
    events.push(DocumentEvent::notice(&failure, Some(about.clone())));
    None
}

fn take_census(
    capture: &Capture,
    selection: Option<Rect>,
    token: &CancelToken,
) -> AnalysisResult<Survey> {
    let start = capture.start(token)?.without_marks()?;
    let rule = start.rule().clone();
    let mut origin = Position::default();
    let mut torus = None;
    let cells = match start {
        AnyStart::Field(start) => {
            if start.field.surface().is_torus() {
                torus = Some(start.field.size());
            }
            CellList::of(&start.field)?
        }
        AnyStart::Plane(start) => {
            let (cells, bounds) = selected_cells(start.tree, selection.as_ref())?;
            if let Some(bounds) = bounds {
                origin = bounds.corner;
            }
            cells
        }
    };
    Ok(Survey {
        census: Analyst::new(&rule).census_until(&cells, torus, token)?,
        origin,
        moment: capture.stamp.moment.clone(),
        rule,
        marked: None,
        visited: 0,
    })
}

/// The bounds of the live cells of a selection, or else of them all.
fn live_bounds(start: AnyStart, selection: Option<&Rect>) -> AnalysisResult<Option<Rect>> {
    Ok(match (start, selection) {
        (AnyStart::Field(start), Some(selection)) => selection
            .region()
            .and_then(|region| shrunk(&start.field, region))
            .map(Rect::from),
        (AnyStart::Plane(start), _) => cropped(start.tree, selection)?.bounds(),
        (start, None) => start.bounds(),
    })
}

fn shrunk(field: &Field, from: Region) -> Option<Region> {
    if field.size() == from.size {
        return field.wrapped_bounds();
    }
    let inner = field.part(Some(from)).bounds()?;
    Some(Region {
        corner: from.corner + inner.corner,
        ..inner
    })
}
