//! The collisions of a shot with a part of the pattern.

use std::error::Error;
use std::sync::Arc;

use super::pending::Purpose;
use super::worker::Capture;
use super::{Document, DocumentEvent, Request};
use crate::analysis::{CellList, Collider, Collision, Outcome};
use crate::app::job::JobHandle;
use crate::field::{Blend, Field};
use crate::geometry::{Position, Rect};
use crate::plane::CellEdit;
use crate::rule::Rule;
use crate::simulation::Moment;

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
        let origin = rect.corner.clone();
        let cells = start
            .into_clip(&rect)?
            .packed()
            .ok_or("the target is too large; select less")?;
        let collider = Collider::new(
            &CellList::of(&cells)?,
            &CellList::of(shot)?,
            &rule,
            &job.token,
        )?;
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

impl Document {
    /// The pattern goes back to how it was searched, so that one collision can be tried after another.
    pub(super) fn place_collision(&mut self, outcome: usize, collision: usize) {
        let Some(found) = self.findings.collisions.clone() else {
            return;
        };
        let collision = found
            .outcomes
            .get(outcome)
            .and_then(|outcome| outcome.collisions.get(collision));
        let Some((shot, place)) = collision.and_then(|collision| found.shot_of(collision)) else {
            return;
        };
        // Placing one goes back to the searched moment, which must cost the user no edit.
        let now = &self.snapshot().moment;
        let placed = self.findings.collision_placed.as_ref();
        if !found.moment.has_edits_of(now) && !placed.is_some_and(|placed| placed.has_edits_of(now))
        {
            let text =
                "The pattern has been edited since this search. Search again, or undo the edits.";
            return self
                .events
                .push(DocumentEvent::notice(text, Some(self.stamp())));
        }
        let space = self.snapshot().space();
        if space.locate(&place.corner).is_none() || space.locate(&place.last()).is_none() {
            let text = "That shot would start beyond the edge. Move the target further in, and \
                        search again.";
            return self
                .events
                .push(DocumentEvent::failure(text, Some(self.stamp())));
        }
        self.events.push(DocumentEvent::Visited(place.clone()));
        self.send(Request::Visit(found.moment.clone()), Purpose::Effect);
        let paste = CellEdit::Paste {
            clip: shot.into(),
            corner: place.corner,
            blend: Blend::Or,
        };
        self.send(Request::Edit(paste), Purpose::PlaceCollision);
    }
}
