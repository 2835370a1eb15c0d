//! What is kept worked out about the cells while they are at rest: how many are selected, and what
//! the floating paste would lead to. An answer is dropped as soon as its question or the cells change.

use std::ops::Range;
use std::sync::Arc;
use std::task::Waker;

use super::Document;
use super::pending::Purpose;
use super::worker::{Capture, Question};
use crate::analysis::{Fit, Forecast};
use crate::app::job::Job;
use crate::cancel::CancelToken;
use crate::field::{Blend, Field, Living, Point, Region};
use crate::geometry::{Population, Position, Rect};
use crate::rule::Rule;
use crate::simulation::{AnyStart, Moment};

/// A paste, where it would land.
#[derive(Clone)]
pub struct Landing {
    pub cells: Arc<Field>,
    pub corner: Position,
    pub blend: Blend,
}

impl PartialEq for Landing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
            && self.corner == other.corner
            && self.blend == other.blend
    }
}

/// What a paste would lead to.
pub struct Prospect {
    pub forecast: Forecast,
    /// The cell that its cells are counted from.
    pub origin: Position,
    /// A clause.
    pub words: String,
}

/// A paste, turned and moved to where it works.
pub struct Suggestion {
    pub cells: Arc<Field>,
    pub corner: Position,
    /// A clause that says what it does there.
    pub words: String,
}

#[derive(Default)]
pub(super) struct Study {
    /// The latest that was taken for it.
    pub capture: Option<Capture>,
    /// Whether one could not be taken, so that no more are asked for until the questions end.
    pub has_failed: bool,
    selected: Derived<Rect, Population>,
    prospect: Derived<Landing, Prospect>,
    suggestion: Derived<Landing, Suggestion>,
}

/// The answer to a question about one moment.
struct Derived<Q, A> {
    question: Option<(Moment, Q)>,
    /// Whether the question still waits for the cells.
    is_waiting: bool,
    job: Option<Job<Option<A>>>,
    answer: Option<A>,
}

impl Document {
    /// Known only while the cells are at rest.
    pub fn selected_population(&self) -> Option<&Population> {
        self.study.selected.answer.as_ref()
    }

    /// What the floating paste would lead to. Known only while the cells are at rest.
    pub fn prospect(&self) -> Option<&Prospect> {
        self.study.prospect.answer.as_ref()
    }

    /// The nearest place where the floating paste would work, unless it works where it is.
    pub fn suggestion(&self) -> Option<&Suggestion> {
        self.study.suggestion.answer.as_ref()
    }

    /// Keeps the selection counted, and the outcome of a paste worked out, while the cells are at rest.
    pub fn study(&mut self, landing: Option<Landing>) {
        let snapshot = self.snapshot();
        let is_at_rest = snapshot.play.is_none() && snapshot.progress.is_none();
        let moment = snapshot.moment.clone();
        let (selection, landing) = if is_at_rest {
            (self.selection.clone(), landing)
        } else {
            (None, None)
        };
        let needs_capture = self.study.update(&moment, selection, landing, &self.waker);
        if needs_capture && self.pending.is_empty() {
            self.ask(Question::Capture, Purpose::Study);
        }
    }
}

impl Study {
    /// The cells within this many of a paste take part in its forecast.
    const REACH: i64 = 256;

    /// Returns whether it needs a capture of the `moment`.
    pub fn update(
        &mut self,
        moment: &Moment,
        selection: Option<Rect>,
        landing: Option<Landing>,
        waker: &Waker,
    ) -> bool {
        let is_wanted = selection.is_some() || landing.is_some();
        self.capture
            .take_if(|capture| !is_wanted || capture.stamp.moment != *moment);
        self.selected.ask(moment, selection);
        self.prospect.ask(moment, landing.clone());
        if let Some(capture) = &self.capture {
            self.selected.work(capture, waker, count);
            self.prospect.work(capture, waker, foresee);
        }
        let needs_better = self
            .prospect
            .answer
            .as_ref()
            .is_some_and(|prospect| !matches!(prospect.forecast, Forecast::Works(_)));
        self.suggestion
            .ask(moment, if needs_better { landing } else { None });
        if let Some(capture) = &self.capture {
            self.suggestion.work(capture, waker, suggest);
        }
        self.has_failed &= is_wanted;
        is_wanted && self.capture.is_none() && !self.has_failed
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.selected.job.is_none() && self.prospect.job.is_none() && self.suggestion.job.is_none()
    }
}

impl<Q, A> Default for Derived<Q, A> {
    fn default() -> Self {
        Self {
            question: None,
            is_waiting: false,
            job: None,
            answer: None,
        }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Derived<Q, A> {
    fn ask(&mut self, moment: &Moment, question: Option<Q>) {
        let question = question.map(|question| (moment.clone(), question));
        if question != self.question {
            *self = Self {
                is_waiting: question.is_some(),
                question,
                ..Self::default()
            };
        }
    }

    fn work(
        &mut self,
        capture: &Capture,
        waker: &Waker,
        answer: fn(AnyStart, &Q, &CancelToken) -> Option<A>,
    ) {
        if let Some(outcome) = Job::take_outcome(&mut self.job) {
            self.answer = outcome.ok().flatten();
        }
        if std::mem::take(&mut self.is_waiting)
            && let Some((_, question)) = self.question.clone()
        {
            let capture = capture.clone();
            self.job = Some(Job::start(waker, move |job| {
                answer(capture.start(&job.token).ok()?, &question, &job.token)
            }));
        }
    }
}

fn count(start: AnyStart, selection: &Rect, _: &CancelToken) -> Option<Population> {
    let living = start.rule().living();
    Some(start.into_clip(selection).ok()?.population(living))
}

fn foresee(start: AnyStart, landing: &Landing, cancel: &CancelToken) -> Option<Prospect> {
    let site = Site::of(start, landing)?;
    let forecast = Forecast::of(
        &site.surroundings,
        &site.part,
        site.corner,
        landing.blend,
        &site.rule,
        cancel,
    )
    .ok()?;
    let mut words = forecast.in_words(&site.rule);
    if !site.has_all_cells && forecast != Forecast::RuledOut {
        words += &format!(" (leaving out cells over {} away)", Study::REACH);
    }
    Some(Prospect {
        forecast,
        origin: site.origin,
        words,
    })
}

fn suggest(start: AnyStart, landing: &Landing, cancel: &CancelToken) -> Option<Suggestion> {
    let site = Site::of(start, landing)?;
    let fit = Fit::nearest(
        &site.surroundings,
        &site.part,
        site.corner,
        &site.rule,
        cancel,
    )
    .ok()??;
    Some(Suggestion {
        cells: Arc::new(fit.cells),
        corner: &site.origin + fit.corner,
        words: fit.service.in_words(&site.rule),
    })
}

/// A paste and the cells within reach of it, with no marks.
struct Site {
    rule: Rule,
    surroundings: Arc<Field>,
    /// Where the surroundings begin.
    origin: Position,
    has_all_cells: bool,
    part: Field,
    /// Of the part, in the surroundings.
    corner: Point,
}

impl Site {
    fn of(start: AnyStart, landing: &Landing) -> Option<Self> {
        let mut part = (*landing.cells).clone();
        if start.rule().beneath_marks().is_some() {
            part = part.living_cells(Living::Odd);
        }
        let start = start.without_marks().ok()?;
        let rule = start.rule().clone();
        let place = Rect::new(landing.corner.clone(), part.size());
        let mut area = place.with_margin(Study::REACH);
        let has_all_cells = match &start {
            AnyStart::Plane(plane) => plane
                .tree
                .bounds()
                .is_none_or(|all| area.contains(&all.corner) && area.contains(&all.last())),
            AnyStart::Field(start) => {
                area = area_on(&start.field, area.region()?, place.region()?).into();
                start.field.part(area.region()).population() == start.field.population()
            }
        };
        Some(Self {
            rule,
            surroundings: start.into_clip(&area).ok()?.packed()?,
            corner: (&place.corner - &area.corner).narrow()?,
            origin: area.corner,
            has_all_cells,
            part,
        })
    }
}

/// As much of the `wanted` area as has no cell of a torus twice. It is moved to hold all the cells
/// and the `part` if it can, so that its sides cut through nothing.
fn area_on(field: &Field, wanted: Region, part: Region) -> Region {
    let size = wanted.limited_to(field.size()).size;
    let centred = Region::around(part.middle(), size);
    let Some(cells) = field.wrapped_bounds() else {
        return centred;
    };
    let laps: &[i64] = if field.surface().is_torus() {
        &[0, -1, 1]
    } else {
        &[0]
    };
    let start_of = |cells: Range<i64>, part: Range<i64>, side: u32, room: u32| {
        let both = laps.iter().map(|lap| {
            let shift = lap * i64::from(side);
            part.start.min(cells.start + shift)..part.end.max(cells.end + shift)
        });
        let both = both.min_by_key(|both| both.end - both.start)?;
        let spare = i64::from(room) - (both.end - both.start);
        (spare >= 0).then_some(both.start - spare / 2)
    };
    let across = |region: Region| region.corner.x..region.end().x;
    let down = |region: Region| region.corner.y..region.end().y;
    let x = start_of(
        across(cells),
        across(part),
        field.size().width(),
        size.width(),
    );
    let y = start_of(
        down(cells),
        down(part),
        field.size().height(),
        size.height(),
    );
    Region {
        corner: Point::new(x.unwrap_or(centred.corner.x), y.unwrap_or(centred.corner.y)),
        size,
    }
}
