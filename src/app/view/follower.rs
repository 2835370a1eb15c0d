//! Where a camera should be to keep a pattern in the middle, without taking on its twitching.
//!
//! The middle of a pattern's bounds wobbles from phase to phase. It drags an *anchor* on a slack line,
//! which an oscillator leaves at rest and a ship pulls only forwards. The camera goes after the anchor
//! at a velocity that it learns (an alpha-beta filter). Time is counted in generations, so no run is
//! too fast for it, and it rests when the run does.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::spot::Spot;
use crate::geometry::{Generation, Rect, Space};

/// The generations in which the camera takes up a change of velocity.
const EASING: f64 = 24.0;
/// After so many generations at once nothing is left to ease.
const LEAP: f64 = 8.0 * EASING;

/// The pattern in one frame.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sighting {
    pub bounds: Rect,
    pub generation: Generation,
    pub space: Space,
}

#[derive(Clone, Debug)]
pub(super) struct Follower {
    /// For the middle of the view.
    pub place: Spot,
    pub last: Sighting,
    anchor: Spot,
    /// Cells in a generation.
    velocity: [f64; 2],
}

impl Follower {
    /// `place` is where the camera is now.
    pub fn new(place: Spot, sighting: Sighting) -> Self {
        let middle = middle_of(&sighting, &place);
        Self {
            place: middle.clone(),
            anchor: middle,
            last: sighting,
            velocity: [0.0; 2],
        }
    }

    /// `view` is the cells that are in view along its shorter side. Returns whether the pattern had
    /// strayed, so that the camera had to jump to it.
    pub fn keep_up(&mut self, sighting: Sighting, view: f64) -> bool {
        let space = sighting.space;
        let middle = middle_of(&sighting, &self.anchor);
        let generations = generations_between(&self.last.generation, &sighting.generation);
        let slack = (longer_side(&sighting.bounds) / 4.0)
            .min(view / 16.0)
            .clamp(1.0, 1e9);
        self.last = sighting;

        let pull = self.anchor.way_to(&middle, space);
        let anchor = middle.moved(pull.map(|cells| -cells.clamp(-slack, slack)));
        let old_anchor = std::mem::replace(&mut self.anchor, anchor);
        if generations.abs() >= LEAP {
            let way = old_anchor.way_to(&self.anchor, space);
            self.velocity = way.map(|cells| plausible(cells / generations));
            self.place = self.anchor.clone();
            return false;
        }

        let old_velocity = self.velocity;
        if generations != 0.0 {
            self.ease(generations, space);
        }
        let has_strayed = self.jump_if_beyond(middle, (view / 4.0).max(3.0 * slack));
        if has_strayed {
            self.velocity = old_velocity.map(plausible);
        }
        has_strayed
    }

    /// For reduced motion: the camera holds still until the pattern nears the edge.
    pub fn keep_in_sight(&mut self, sighting: Sighting, view: f64) {
        let middle = middle_of(&sighting, &self.place);
        self.last = sighting;
        self.anchor = self.place.clone();
        self.jump_if_beyond(middle, view / 3.0);
    }

    fn ease(&mut self, generations: f64, space: Space) {
        let kept = (-generations.abs() / EASING).exp();
        let expected = self
            .place
            .moved(self.velocity.map(|cells| cells * generations));
        let error = expected.way_to(&self.anchor, space);
        self.place = expected.moved(error.map(|cells| cells * (1.0 - kept * kept)));
        for (velocity, cells) in self.velocity.iter_mut().zip(error) {
            *velocity += cells * (1.0 - kept).powi(2) / generations;
        }
    }

    fn jump_if_beyond(&mut self, middle: Spot, reach: f64) -> bool {
        let way = self.place.way_to(&middle, self.last.space);
        let is_beyond = way.iter().any(|cells| cells.abs() >= reach);
        if is_beyond {
            self.anchor = middle.clone();
            self.place = middle;
        }
        is_beyond
    }
}

/// What reaches more than half way round a torus has no middle that way, and is taken to be at `present`.
fn middle_of(sighting: &Sighting, present: &Spot) -> Spot {
    let mut middle = Spot::middle_of(&sighting.bounds);
    if let Space::Field(surface) = sighting.space
        && surface.is_torus()
    {
        if sighting.bounds.width > (surface.size.width() / 2).into() {
            middle.cell.x = present.cell.x.clone();
            middle.offset[0] = present.offset[0];
        }
        if sighting.bounds.height > (surface.size.height() / 2).into() {
            middle.cell.y = present.cell.y.clone();
            middle.offset[1] = present.offset[1];
        }
    }
    middle
}

fn longer_side(bounds: &Rect) -> f64 {
    let side = (&bounds.width).max(&bounds.height);
    side.to_f64().unwrap_or(f64::INFINITY)
}

/// Less than 0 for a run that goes backwards.
fn generations_between(earlier: &Generation, later: &Generation) -> f64 {
    let difference = BigInt::from(later.0.clone()) - BigInt::from(earlier.0.clone());
    difference.to_f64().unwrap_or(f64::INFINITY)
}

/// More than a cell in a generation is more likely an edit than a ship, and is learnt anew.
fn plausible(velocity: f64) -> f64 {
    if velocity.abs() <= 1.0 { velocity } else { 0.0 }
}
