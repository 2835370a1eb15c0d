//! What the panels show of a simulation.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::frames::CellsFrame;
use super::{ChartWindow, Play, StateSample, StepSize};
use crate::engine::EngineChoice;
use crate::geometry::{Generation, Space};
use crate::rule::Rule;
use crate::simulation::{
    Chapter, Curves, Cycle, Entry, HistoryMemory, Home, Mark, Moment, Sample, Samples, Universe,
};

/// It may lag behind the requests that were sent, so it is for showing. What is saved, or decides
/// where, comes from a reply.
pub struct Snapshot {
    /// During a replay, where it leads.
    pub moment: Moment,
    pub chapter: Chapter,
    /// The same moment or, after going back past edits without undoing them, one that has them all.
    pub latest_work: Moment,
    /// During a replay, the one from before it.
    pub frame: Arc<CellsFrame>,
    pub counts: Sample,
    /// The last count by state, which may be of an earlier moment. Taken only if the config asks.
    pub state_counts: Option<Arc<StateSample>>,
    /// Those that have been taken of the generations that the slider reaches.
    pub state_samples: Vec<Arc<StateSample>>,
    pub rule: Rule,
    pub seed: u64,

    pub engine_choice: EngineChoice,
    pub play: Option<Play>,
    /// As it stands, if the run accelerates.
    pub step: StepSize,
    /// Generations a second.
    pub rate: Option<f64>,
    /// The part that is done of a replay or a jump.
    pub progress: Option<f32>,
    /// Whether that is a jump, which steps new generations as fast as it can.
    pub is_jumping: bool,
    pub span: RangeInclusive<Generation>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_reset: bool,
    pub memory: HistoryMemory,
    pub entries: Vec<Entry>,
    pub marks: Vec<Mark>,
    pub details: SpaceDetails,
}

/// What only one of the two spaces has. In the other it is empty.
#[derive(Default)]
pub struct SpaceDetails {
    /// The name of what steps the cells.
    pub engine: String,
    pub cycle: Option<Cycle>,
    /// Since when the population of a field has been periodic.
    pub calm_since: Option<u64>,
    /// Of the chart's window on a field.
    pub curves: Curves,
    /// Changes whenever those of a past generation may have.
    pub past_revision: Option<(u64, Moment)>,
    pub samples: Samples,
}

impl SpaceDetails {
    pub(super) fn of(universe: &Universe, chart: &ChartWindow) -> Self {
        match universe.home() {
            Home::Field(field) => Self {
                engine: field.engine_name().to_string(),
                cycle: field.cycle(),
                calm_since: field.calm_since(),
                curves: field.curves(
                    chart.range(field.span(), field.generation()),
                    Snapshot::CHART_COLUMNS,
                ),
                past_revision: Some(field.past_revision()),
                samples: Samples::default(),
            },
            Home::Plane(plane) => Self {
                engine: plane.method().to_string(),
                samples: plane.samples(),
                ..Self::default()
            },
        }
    }
}

impl Snapshot {
    pub const CHART_COLUMNS: u64 = 1024;

    pub fn generation(&self) -> &Generation {
        &self.moment.generation
    }

    /// `None` during a replay, or a jump on a field. One on the plane has counts all the way.
    pub fn known_counts(&self) -> Option<&Sample> {
        let is_counted = self.progress.is_none() || self.is_jumping && self.space().is_endless();
        is_counted.then_some(&self.counts)
    }

    pub fn space(&self) -> Space {
        self.frame.space
    }

    /// The span, for what only a field has.
    pub fn field_span(&self) -> RangeInclusive<u64> {
        self.span.start().narrow()..=self.span.end().narrow()
    }
}
