//! Keeping the ages of the cells in view, from frame to frame.
//!
//! A step forward ages them by one generation. So does each frame of a run, however far it has come,
//! which costs the run nothing between frames. Once the cells are at rest after that, or after any
//! leap, a replay in the background finds the true ages.

use std::ops::ControlFlow;
use std::task::Waker;
use std::time::Duration;

use crate::app::job::Job;
use crate::cancel::CancelToken;
use crate::field::Mosaic;
use crate::geometry::{Generation, Rect};
use crate::look::{Ages, Tint};
use crate::simulation::{Chapter, Footage};

/// A frame waits this long for a replay, so that it is not shown in other colours first.
const PATIENCE: Duration = Duration::from_millis(30);

/// Two views of the plane that are more than 2 to this power of cells apart share no cell.
const FURTHEST_CARRY_BITS: u64 = 14;

/// What the ages are of.
#[derive(Clone, PartialEq)]
pub(super) struct Subject {
    pub tint: Tint,
    pub chapter: Chapter,
    pub area: Rect,
}

/// Where the run stands.
#[derive(Clone)]
pub(super) struct Time {
    pub generation: Generation,
    /// Whether it is the first that the history has.
    pub is_first: bool,
    /// Whether it is running or jumping forward.
    pub is_in_motion: bool,
}

#[derive(Default)]
pub(super) struct AgeKeeper {
    kept: Option<Kept>,
}

struct Kept {
    subject: Subject,
    generation: Generation,
    /// Those of the generation before, from which any edit of this one is aged afresh.
    before: Option<Ages>,
    now: Ages,
    is_true: bool,
    /// It finds `before`.
    replay: Option<Job<Option<Ages>>>,
}

impl Kept {
    /// A view of the plane that moves takes its colours along.
    fn carried_to(self, subject: &Subject) -> Option<Self> {
        if self.subject == *subject {
            return Some(self);
        }
        let Subject {
            tint,
            chapter,
            area,
        } = &self.subject;
        let way = &subject.area.corner - &area.corner;
        if *tint != subject.tint || *chapter != subject.chapter || way.bits() > FURTHEST_CARRY_BITS
        {
            return None;
        }
        let region = subject.area.at(way).region()?;
        Some(Self {
            subject: subject.clone(),
            generation: self.generation,
            before: self.before.map(|before| before.within(region)),
            now: self.now.within(region),
            is_true: false,
            replay: None,
        })
    }
}

impl AgeKeeper {
    pub fn forget(&mut self) {
        self.kept = None;
    }

    pub fn is_replaying(&self) -> bool {
        self.kept.as_ref().is_some_and(|kept| kept.replay.is_some())
    }

    /// Returns whether a replay has just ended, so that the frame should be made again.
    pub fn take_replay(&mut self, patience: Duration) -> bool {
        let Some(kept) = &mut self.kept else {
            return false;
        };
        let Some(outcome) = kept.replay.as_ref().and_then(|job| job.poll_for(patience)) else {
            return false;
        };
        kept.replay = None;
        if let Ok(Some(before)) = outcome {
            kept.before = Some(before);
        }
        true
    }

    /// Those of the last frame, if it was of the same subject.
    pub fn last(&self, subject: &Subject) -> Option<&Ages> {
        let kept = self.kept.as_ref()?;
        (kept.subject == *subject).then_some(&kept.now)
    }

    /// Those of the `cells`. `footage` gives the generations that led to them.
    pub fn follow(
        &mut self,
        subject: Subject,
        time: &Time,
        cells: &Mosaic,
        footage: impl FnOnce() -> Option<Footage>,
    ) -> Option<&Ages> {
        let tint = subject.tint;
        let earlier = self
            .kept
            .take()
            .filter(|kept| kept.generation <= time.generation)
            .and_then(|kept| kept.carried_to(&subject));
        let mut kept = match earlier {
            Some(kept) if kept.generation == time.generation => kept,
            Some(kept) => Kept {
                is_true: kept.is_true
                    && kept.replay.is_none()
                    && time.generation.minus(&kept.generation).narrow() == 1,
                generation: time.generation.clone(),
                before: Some(kept.now.clone()),
                replay: None,
                ..kept
            },
            None => Kept {
                subject,
                generation: time.generation.clone(),
                before: None,
                now: Ages::of_old(tint, cells),
                is_true: time.is_first,
                replay: None,
            },
        };
        if time.is_in_motion {
            kept.is_true = false;
        } else if !kept.is_true {
            // Even if the replay fails, it is not tried again.
            kept.is_true = true;
            if let Some(footage) = footage() {
                let subject = kept.subject.clone();
                kept.replay = Some(Job::start(Waker::noop(), move |job| {
                    replay(&footage, &subject, &job.token)
                }));
            }
        }
        let is_awaited = kept.replay.is_some();
        self.kept = Some(kept);
        if is_awaited {
            self.take_replay(PATIENCE);
        }

        let kept = self.kept.as_mut()?;
        kept.now = match &kept.before {
            Some(before) => before.clone().followed_by(cells),
            None if time.is_first => Ages::of_new(tint, cells),
            None => Ages::of_old(tint, cells),
        };
        Some(&kept.now)
    }
}

/// The ages of the generation before the present, if there is one.
fn replay(footage: &Footage, subject: &Subject, cancel: &CancelToken) -> Option<Ages> {
    let mut ages: Option<Ages> = None;
    let mut left = footage.past;
    let filmed = footage.film(0, 1, |_, shot| {
        if left == 0 || cancel.is_cancelled() {
            return ControlFlow::Break(());
        }
        if let Some(shot) = shot {
            let Some(cells) = shot.cells(&subject.area) else {
                return ControlFlow::Break(());
            };
            ages = Some(Ages::after(ages.take(), subject.tint, &cells));
            left -= 1;
        }
        ControlFlow::Continue(())
    });
    if filmed.is_ok() && left == 0 {
        ages
    } else {
        None
    }
}
