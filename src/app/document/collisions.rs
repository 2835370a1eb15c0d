//! The collisions of a shot with a part of the pattern.

use std::error::Error;
use std::sync::Arc;

use super::identification::selected_cells;
use super::worker::Capture;
use crate::analysis::{CellList, Collider, Collision, Outcome};
use crate::app::job::JobHandle;
use crate::field::Field;
use crate::geometry::{Position, Rect};
use crate::rule::Rule;
use crate::simulation::{AnyStart, Moment};

pub struct Collisions {
    pub outcomes: Vec<Outcome>,
    pub rule: Rule,
    /// The one at which the target was taken.
    pub moment: Moment,
    collider: Collider,
    /// The cell that the shots are counted from.
    origin: Position,
}

impl Collisions {
    /// The target is the `selection`, or else all the cells.
    pub(super) fn search(
        capture: &Capture,
        selection: Option<Rect>,
        shot: &Field,
        job: &JobHandle,
    ) -> Result<Arc<Self>, Box<dyn Error + Send + Sync>> {
        let start = capture.start(&job.token)?.without_marks()?;
        let rule = start.rule().clone();
        let rect = selection
            .or(start.bounds())
            .ok_or("there is no target: draw one, select one, or land one from the Library")?;
        let (target, origin) = match start {
            AnyStart::Field(start) => {
                (CellList::of(&start.field.part(rect.region()))?, rect.corner)
            }
            AnyStart::Plane(start) => {
                let (cells, bounds) = selected_cells(start.tree, Some(&rect))?;
                (cells, bounds.unwrap_or(rect).corner)
            }
        };
        let collider = Collider::new(&target, &CellList::of(shot)?, &rule, &job.token)?;
        let report = |done: u64, total: u64| {
            // The search watches the token itself.
            let _ = job.report(done as f32 / total as f32);
        };
        Ok(Arc::new(Self {
            outcomes: collider.search(&report, &job.token)?,
            rule,
            moment: capture.stamp.moment.clone(),
            collider,
            origin,
        }))
    }

    /// The target with the shot of a collision.
    pub fn picture_of(&self, collision: &Collision) -> Option<Field> {
        Some(self.collider.start_of(collision).to_field().ok()?.0)
    }

    /// The shot of a collision, and where it goes in the pattern.
    pub fn shot_of(&self, collision: &Collision) -> Option<(Field, Rect)> {
        let (cells, corner) = collision.shot.to_field().ok()?;
        let place = Rect::new(&self.origin + corner, cells.size());
        Some((cells, place))
    }
}
