//! The figures by which oscillators and spaceships are compared, as LifeWiki defines them.

use super::cell::Cell;
use super::cell_list::CellList;
use super::orbit::Orbit;
use super::period_map::PeriodMap;
use super::symmetry::Symmetries;
use crate::cancel::{CancelToken, Cancelled};
use crate::rule::BlockRule;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figures {
    /// The mean number of cells that change state in a generation.
    pub heat: f64,
    /// The generations until it is back in any orientation that the rule has.
    pub modulus: u64,
    pub least_population: u64,
    pub greatest_population: u64,
    /// The width and height round all phases together. For a spaceship, the greatest of any phase.
    pub bounding_box: [u64; 2],
    /// A spaceship has none, since no cell of it comes back.
    pub period_map: Option<PeriodMap>,
}

impl Figures {
    pub(super) fn of(
        orbit: &Orbit,
        rule: &BlockRule,
        cancel: &CancelToken,
    ) -> Result<Self, Cancelled> {
        let phases = &orbit.phases;
        let back_again = phases[0].moved(orbit.shift);
        let mut changes = 0;
        let mut populations = Vec::new();
        let mut bounding_box = [0; 2];
        for (time, phase) in phases.iter().enumerate() {
            cancel.check()?;
            let next = phases.get(time + 1).unwrap_or(&back_again);
            changes += phase.differences(next).len();
            populations.push(phase.alive().count() as u64);
            let [width, height] = phase.extent();
            bounding_box = [bounding_box[0].max(width), bounding_box[1].max(height)];
        }
        let mut period_map = None;
        if orbit.shift == Cell::ZERO {
            let envelope = CellList::union(phases, cancel)?;
            bounding_box = envelope.extent();
            period_map = Some(PeriodMap::of(phases, &envelope, cancel)?);
        }
        Ok(Self {
            heat: changes as f64 / orbit.period() as f64,
            modulus: modulus(orbit, rule, cancel)? as u64,
            least_population: populations.iter().copied().min().unwrap_or(0),
            greatest_population: populations.iter().copied().max().unwrap_or(0),
            bounding_box,
            period_map,
        })
    }

    /// The heat for each cell that is ever alive.
    pub fn temperature(&self) -> Option<f64> {
        Some(self.heat / self.period_map.as_ref()?.cells() as f64)
    }

    /// The share of those cells that ever change.
    pub fn volatility(&self) -> Option<f64> {
        let map = self.period_map.as_ref()?;
        Some(map.rotor() as f64 / map.cells() as f64)
    }

    /// The share of them that oscillate with the whole `period`.
    pub fn strict_volatility(&self, period: u64) -> Option<f64> {
        let map = self.period_map.as_ref()?;
        let cells = if period > 1 { map.cells_of(period) } else { 0 };
        Some(cells as f64 / map.cells() as f64)
    }
}

/// A mod divides the period, so no other generations are tried.
fn modulus(orbit: &Orbit, rule: &BlockRule, cancel: &CancelToken) -> Result<usize, Cancelled> {
    let period = orbit.period();
    let first = &orbit.phases[0];
    let orientations = Symmetries::of(rule).orientations;
    for (time, phase) in orbit.phases.iter().enumerate().skip(1) {
        if !period.is_multiple_of(time) || phase.len() != first.len() {
            continue;
        }
        for orientation in &orientations {
            let turned = first.rearranged(|cell| orientation.apply(cell), cancel)?;
            if turned.offset_from(phase).is_some() {
                return Ok(time);
            }
        }
    }
    Ok(period)
}
