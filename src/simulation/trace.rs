//! The exact counts or cells of past generations, recovered by replay on any thread.

use std::ops::{ControlFlow, RangeInclusive};

use super::Simulation;
use super::spare::SpareReplay;
use super::timeline::Replay;
use crate::engine::{Counts, EngineError, Engines, UNINTERRUPTED};
use crate::field::{Mosaic, Surface};
use crate::rule::Rule;

/// Cell updates under Conway's rule between chances to stop: some tens of milliseconds.
const SLICE_WORK: u64 = 1 << 31;

/// A replay that shares nothing with the simulation that it came from.
#[derive(Clone)]
pub(crate) struct Trace {
    replay: Replay,
    range: RangeInclusive<u64>,
    engines: Engines,
}

impl Simulation {
    /// Prepares to replay the part of `range` that is within [`Simulation::span`].
    pub(crate) fn trace(&self, range: RangeInclusive<u64>) -> Trace {
        let from = self.timeline.field_moment_at(self.cursor, *range.start());
        let to = self.timeline.field_moment_at(self.cursor, *range.end());
        Trace {
            replay: self.timeline.replay_through(from, to),
            range: from.generation..=to.generation,
            engines: self.engines.clone(),
        }
    }

    /// The same from a generation of the span to the cursor, without the edits that were undone.
    pub(super) fn trace_to_present(&self, first: u64) -> Trace {
        let from = self
            .timeline
            .field_moment_at(self.cursor, first)
            .min(self.cursor);
        Trace {
            replay: self.timeline.replay_through(from, self.cursor),
            range: from.generation..=self.cursor.generation,
            engines: self.engines.clone(),
        }
    }
}

impl Trace {
    pub fn surface(&self) -> Surface {
        self.replay.surface()
    }

    /// The generations between chances to stop.
    fn slice(&self) -> u64 {
        (SLICE_WORK / self.replay.work_per_generation()).clamp(1, 4096)
    }

    /// Hands `frame` the generation that is `skipped` after the first, and each `every` after that,
    /// also beyond the range, until it breaks off. Between frames it is given `None` now and then.
    /// The rule is the one in force there.
    pub fn film(
        self,
        skipped: u64,
        every: u64,
        mut frame: impl FnMut(&Rule, Option<&Mosaic>) -> ControlFlow<()>,
    ) -> Result<(), EngineError> {
        let slice = self.slice();
        let mut spare = SpareReplay::new(self.replay, &self.engines);
        spare.prolong();
        let mut next = self.range.start().saturating_add(skipped);
        let mut rule = Rule::default();
        loop {
            let mut field = None;
            if spare.replay().has_reached(next) {
                if let Some(cells) = spare.cells()? {
                    field = Some(cells);
                    next = next.saturating_add(every);
                    spare.wait_for(next);
                }
            } else if spare.replay().is_finished() {
                return Err(EngineError::EndOfTime);
            } else {
                let steps = slice.min(next - spare.replay().at().generation);
                spare.advance(steps, None, UNINTERRUPTED)?;
            }
            if let Some(in_force) = spare.replay().rule() {
                rule.clone_from(in_force);
            }
            if frame(&rule, field.as_ref()).is_break() {
                return Ok(());
            }
        }
    }

    /// Hands `row` each generation once, in order, as it stood after its edits. Now and then
    /// `progress` is told the part that is done, and may break off.
    pub fn run(
        self,
        mut row: impl FnMut(u64, Counts),
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, EngineError> {
        let slice = self.slice();
        let mut spare = SpareReplay::new(self.replay, &self.engines);
        // An edit gives a generation a second time, so each is held until a later one arrives.
        let mut held: Option<(u64, Counts)> = None;
        while !spare.replay().is_finished() {
            let mut hold = |generation: u64, counts: Counts| {
                if !self.range.contains(&generation) {
                    return;
                }
                match held {
                    // The replay has begun again on the CPU, and this row has been handed over.
                    Some((latest, _)) if generation < latest => return,
                    Some((latest, its_counts)) if generation > latest => row(latest, its_counts),
                    _ => {}
                }
                held = Some((generation, counts));
            };
            spare.advance(slice, Some(&mut hold), UNINTERRUPTED)?;
            if progress(spare.replay().progress()).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        if let Some((generation, counts)) = held {
            row(generation, counts);
        }
        Ok(ControlFlow::Continue(()))
    }
}
