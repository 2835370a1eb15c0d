//! The cells of generation after generation on the plane, by replay on any thread.

use std::ops::ControlFlow;

use super::simulation::{PlaneSimulation, SLICE};
use super::start::PlaneRecollection;
use crate::cancel::CancelToken;
use crate::geometry::Generation;
use crate::plane::{PlaneError, Root, Store};
use crate::rule::Rule;

/// The first generation, and then the last edit of each generation that has any. There is at least one.
#[derive(Clone)]
pub(in crate::simulation) struct PlaneTrace(Vec<PlaneRecollection>);

impl PlaneSimulation {
    /// `first` must be within the span, and not after the cursor.
    pub(in crate::simulation) fn trace_to_present(
        &self,
        first: &Generation,
    ) -> Result<PlaneTrace, PlaneError> {
        let mut legs = Vec::new();
        let mut last = self.cursor.clone();
        loop {
            let start = self.timeline.segment_start(&last);
            if start.generation <= *first {
                legs.push(self.recollect(&last.at(first.clone()))?);
                legs.reverse();
                return Ok(PlaneTrace(legs));
            }
            legs.push(self.recollect(&start)?);
            last = self.timeline.moment_before(&start, &1.into());
        }
    }
}

impl PlaneTrace {
    /// As [`crate::simulation::Footage::film`].
    pub fn film(
        &self,
        skipped: u64,
        every: u64,
        mut frame: impl FnMut(&Rule, Option<(&Store, &Root)>) -> ControlFlow<()>,
    ) -> Result<(), PlaneError> {
        let mut next = self.0[0].generation.plus(&skipped.into());
        for (index, leg) in self.0.iter().enumerate() {
            let end = self.0.get(index + 1).map(|later| &later.generation);
            let is_its_own = |generation: &Generation| end.is_none_or(|end| generation < end);
            if !is_its_own(&next) {
                continue;
            }
            let mut runner = leg.runner()?;
            while is_its_own(&next) {
                let mut cells = None;
                if *runner.generation() < next {
                    runner.approach(&next, SLICE, &CancelToken::default())?;
                } else {
                    cells = Some((runner.store(), runner.root()));
                    next = next.plus(&every.into());
                }
                if frame(leg.rule(), cells).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
