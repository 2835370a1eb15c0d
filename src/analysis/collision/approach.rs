//! Listing the approaches of a shot to a target, and flying each until the two first affect each other.
//!
//! After their joint period both are as they were, and the shot has moved by some `drift` against the
//! target. Starts that differ by a multiple of that are one collision. So the starts in a strip as
//! wide as the drift, just short of the target, are all of them, each once:
//!
//! ```text
//!   strip    reach
//!   ░░░│  ┌────────┐
//!   ░░░│  │ target │      ──► drift
//!   ░░░│  └────────┘
//! ```
//!
//! Phases count alike: of periods p and q, only gcd(p, q) pairs are not each other's future.

use crate::analysis::cell::Cell;
use crate::analysis::cell_list::CellList;
use crate::analysis::orbit::{Orbit, greatest_common_divisor};
use crate::cancel::{CancelToken, Cancelled};
use crate::rule::BlockRule;

/// Cells this near have a neighbour in common.
const REACH: Cell = Cell::new(2, 2);
/// A shot in open space flies this many generations at once. Neither it nor the target outruns light,
/// so they cannot close a gap of twice as many cells meanwhile.
const LEAP: i32 = 32;
const LEAP_GAP: Cell = Cell::new(2 * LEAP, 2 * LEAP);

/// Something periodic, at any time before or after its start.
pub(super) struct Course {
    orbit: Orbit,
    /// The top left and bottom right of each phase.
    corners: Vec<[Cell; 2]>,
}

impl Course {
    pub fn new(orbit: Orbit) -> Self {
        Self {
            corners: orbit.phases.iter().map(CellList::corners).collect(),
            orbit,
        }
    }

    pub fn period(&self) -> i32 {
        self.orbit.period() as i32
    }

    pub fn shift(&self) -> Cell {
        self.orbit.shift
    }

    pub fn phases(&self) -> &[CellList] {
        &self.orbit.phases
    }

    /// The index of its phase at a time, and how far that phase has moved.
    fn phase_at(&self, time: i32) -> (usize, Cell) {
        let phase = time.rem_euclid(self.period()) as usize;
        (phase, self.shift() * time.div_euclid(self.period()))
    }

    pub fn cells_at(&self, time: i32) -> CellList {
        let (phase, moved) = self.phase_at(time);
        self.phases()[phase].moved(moved)
    }

    /// Those of a rectangle, given its top left and bottom right.
    fn cells_between(&self, time: i32, [first, last]: [Cell; 2]) -> CellList {
        let [own_first, own_last] = self.corners_at(time);
        let [first, last] = [first.greatest(own_first), last.least(own_last)];
        if first.x > last.x || first.y > last.y {
            return CellList::default();
        }
        let (phase, moved) = self.phase_at(time);
        self.phases()[phase]
            .between([first - moved, last - moved])
            .moved(moved)
    }

    fn corners_at(&self, time: i32) -> [Cell; 2] {
        let (phase, moved) = self.phase_at(time);
        self.corners[phase].map(|corner| corner + moved)
    }
}

/// All the approaches of one shot, in one of its phases.
pub(super) struct Strip<'a> {
    pub shot: &'a Course,
    /// The shot's own time when the target's is 0.
    pub phase: i32,
    /// The least and the greatest offset of the shot.
    corners: [Cell; 2],
    /// By then it is past the target.
    flight_time: i32,
}

impl<'a> Strip<'a> {
    /// One strip for each phase of the shot that matters. There are none if the two keep their distance.
    pub fn all(target: &Course, shot: &'a Course) -> Vec<Self> {
        let phases = greatest_common_divisor(target.period() as u64, shot.period() as u64) as i32;
        let joint_period = target.period() / phases * shot.period();
        let drift = shot.shift() * (joint_period / shot.period())
            - target.shift() * (joint_period / target.period());
        if drift == Cell::ZERO {
            return Vec::new();
        }
        Vec::from_iter((0..phases).map(|phase| Self::new(target, shot, phase, joint_period, drift)))
    }

    fn new(target: &Course, shot: &'a Course, phase: i32, joint_period: i32, drift: Cell) -> Self {
        // The offsets at which the two come within reach during one joint period.
        let mut least = Cell::new(i32::MAX, i32::MAX);
        let mut greatest = Cell::new(i32::MIN, i32::MIN);
        for time in 0..joint_period {
            let [target_first, target_last] = target.corners_at(time);
            let [shot_first, shot_last] = shot.corners_at(time + phase);
            least = least.least(target_first - shot_last - REACH);
            greatest = greatest.greatest(target_last - shot_first + REACH);
        }

        // The strip lies across the axis along which the drift is longer. Call that x.
        let is_steep = drift.y.abs() > drift.x.abs();
        let turned = |cell: Cell| {
            if is_steep {
                Cell::new(cell.y, cell.x)
            } else {
                cell
            }
        };
        let [least, greatest, drift] = [least, greatest, drift].map(turned);
        let laps = (greatest.x - least.x) / drift.x.abs() + 1;
        let [left, right] = if drift.x > 0 {
            [least.x - drift.x, least.x - 1]
        } else {
            [greatest.x + 1, greatest.x - drift.x]
        };
        let top = least.y - drift.y.max(laps * drift.y);
        let bottom = greatest.y - drift.y.min(laps * drift.y);
        Self {
            shot,
            phase,
            corners: [Cell::new(left, top), Cell::new(right, bottom)].map(turned),
            flight_time: (laps + 1).saturating_mul(joint_period),
        }
    }

    pub fn approach_count(&self) -> u64 {
        let extent = self.corners[1] - self.corners[0];
        (extent.x as u64 + 1) * (extent.y as u64 + 1)
    }

    pub fn offsets(&self) -> impl Iterator<Item = Cell> + use<> {
        let [first, last] = self.corners;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    pub fn shot_at(&self, offset: Cell, time: i32) -> CellList {
        self.shot.cells_at(time + self.phase).moved(offset)
    }

    /// The last time at which both are as they would be alone, unless the shot misses.
    pub fn impact(
        &self,
        target: &Course,
        offset: Cell,
        rule: &BlockRule,
        cancel: &CancelToken,
    ) -> Result<Option<i32>, Cancelled> {
        let mut time = 0;
        while time < self.flight_time {
            cancel.check()?;
            let [first, last] = self.shot.corners_at(time + self.phase);
            let [first, last] = [first + offset - REACH, last + offset + REACH];
            if time % LEAP == 0
                && target
                    .cells_between(time, [first - LEAP_GAP, last + LEAP_GAP])
                    .is_empty()
            {
                time += LEAP;
                continue;
            }
            let part = target.cells_between(time, [first, last]);
            if !part.is_empty()
                && affect_each_other(&part, &self.shot_at(offset, time), rule, cancel)?
            {
                return Ok(Some(time));
            }
            time += 1;
        }
        Ok(None)
    }
}

fn affect_each_other(
    one: &CellList,
    other: &CellList,
    rule: &BlockRule,
    cancel: &CancelToken,
) -> Result<bool, Cancelled> {
    let together = one.joined(other).step(rule, cancel)?;
    let [one, other] = [one.step(rule, cancel)?, other.step(rule, cancel)?];
    Ok(together.len() != one.len() + other.len() || together != one.joined(&other))
}
