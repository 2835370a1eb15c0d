//! What the worker answers. Every request gets one reply.

use std::sync::atomic::{AtomicU64, Ordering};

use super::RequestId;
use crate::cancel::CancelToken;
use crate::geometry::Space;
use crate::simulation::{
    AnyRecollection, AnyStart, Chapter, Curves, Footage, Home, Moment, RecollectionError, Samples,
    Trace, Universe,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(u64);

impl DocumentId {
    pub fn unique() -> Self {
        static DOCUMENTS: AtomicU64 = AtomicU64::new(0);
        Self(DOCUMENTS.fetch_add(1, Ordering::Relaxed))
    }
}

/// Which document something is about, and after which of its edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub document: DocumentId,
    pub chapter: Chapter,
    pub moment: Moment,
}

impl Stamp {
    pub(super) fn of(document: DocumentId, universe: &Universe) -> Self {
        Self {
            document,
            chapter: universe.chapter(),
            moment: universe.moment(),
        }
    }

    /// Whether both are of one field, which was not replaced in between.
    pub fn has_field_of(&self, other: &Self) -> bool {
        self.document == other.document && self.chapter == other.chapter
    }
}

pub struct Reply {
    pub request: RequestId,
    /// As things stand after the request.
    pub stamp: Stamp,
    pub answer: Answer,
    /// If the request led to another chapter, the latest work in the one before.
    pub earlier_work: Option<Capture>,
}

pub enum Answer {
    Done,
    /// With a sentence for the user.
    Failed(String),
    /// The history has let go of the moment that was to be visited.
    Forgotten,
    Capture(Capture),
    Trace(Box<Trace>),
    Footage(Footage),
    /// What the plane has in place of a trace.
    Samples(Samples),
}

/// The state of a run at one moment. It is cheap to take, and shares nothing with the worker.
#[derive(Clone)]
pub struct Capture {
    pub stamp: Stamp,
    pub space: Space,
    /// The counts of the generations of its chapter that led to it, on a field and on the plane.
    pub chart: Curves,
    pub samples: Samples,
    cells: AnyRecollection,
}

impl Capture {
    pub(super) fn new(stamp: Stamp, cells: AnyRecollection, universe: &Universe) -> Self {
        let (chart, samples) = match universe.home() {
            Home::Field(field) => (field.chart(), Samples::default()),
            Home::Plane(plane) => (Curves::default(), plane.samples()),
        };
        Self {
            stamp,
            space: universe.space(),
            chart,
            samples,
            cells,
        }
    }

    /// Takes time in proportion to the pattern, and may replay, so it is for a job.
    pub fn start(&self, token: &CancelToken) -> Result<AnyStart, RecollectionError> {
        self.cells.start(token)
    }
}
