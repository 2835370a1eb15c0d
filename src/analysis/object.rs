//! Cells that come back: still lifes, oscillators and spaceships.

use std::sync::Arc;

use super::apgcode;
use super::cell::Cell;
use super::cell_list::CellList;
use super::object_kind::{ObjectKind, period_of};
use super::orbit::{Orbit, Repeat};
use super::split::split;
use super::symmetry::{Lattice, Symmetries};
use crate::cancel::{CancelToken, Cancelled};
use crate::field::Region;
use crate::formats::picture_of;
use crate::rule::BlockRule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object {
    pub period: u64,
    /// The cells that it moves in a period, to the right and down.
    pub shift: [i32; 2],
    pub apgcode: Arc<str>,
}

impl Object {
    pub fn kind(&self) -> ObjectKind {
        match (self.period, self.shift) {
            (1, [0, 0]) => ObjectKind::StillLife,
            (_, [0, 0]) => ObjectKind::Oscillator,
            _ => ObjectKind::Spaceship,
        }
    }
}

/// Gives the objects of one rule their apgcodes.
pub(crate) struct Namer {
    rule: BlockRule,
    symmetries: Symmetries,
}

impl Namer {
    /// A saved apgcode is checked for at most this many generations, and this many cells in all.
    const MAX_SAVED_PERIOD: usize = 10_000;
    const MAX_SAVED_WORK: usize = 1_000_000;

    pub fn new(rule: &BlockRule) -> Self {
        Self {
            rule: rule.clone(),
            symmetries: Symmetries::of(rule),
        }
    }

    pub(super) fn rule(&self) -> &BlockRule {
        &self.rule
    }

    /// The whole of an orbit as one object.
    pub(super) fn object(&self, orbit: &Orbit, cancel: &CancelToken) -> Result<Object, Cancelled> {
        let period = orbit.period();
        let kind = if orbit.shift != Cell::ZERO {
            format!("q{period}")
        } else if period > 1 {
            format!("p{period}")
        } else {
            format!("s{}", orbit.phases[0].len())
        };
        let orientations = &self.symmetries.orientations;
        let apgcode = match apgcode::canonical(&orbit.phases, orientations, cancel)? {
            Some(code) => format!("x{kind}_{code}"),
            None => format!("ov_{kind}"),
        };
        Ok(Object {
            period: period as u64,
            shift: [orbit.shift.x, orbit.shift.y],
            apgcode: apgcode.into(),
        })
    }

    /// The apgcode and the place of each separate object in an orbit.
    pub(super) fn parts(
        &self,
        orbit: &Orbit,
        cancel: &CancelToken,
    ) -> Result<Vec<(Arc<str>, Region)>, Cancelled> {
        let mut parts = Vec::new();
        for part in split(orbit, &self.rule, self.symmetries.lattice, cancel)? {
            let Some(own) = Orbit::within(&part, &self.rule, orbit.period(), cancel)? else {
                // Parts that only come back as each other are one object.
                let whole = self.object(orbit, cancel)?;
                return Ok(vec![(whole.apgcode, orbit.phases[0].region())]);
            };
            parts.push((self.object(&own, cancel)?.apgcode, part.region()));
        }
        Ok(parts)
    }

    /// The apgcodes of the objects that a saved one stands for. On a hexagonal grid a saved search
    /// may have codes that were chosen as on a square one. `None` if the code is to stay as it is.
    pub fn respell(&self, apgcode: &str) -> Option<Vec<Arc<str>>> {
        if self.symmetries.lattice == Lattice::Square {
            return None;
        }
        let period = period_of(apgcode)?.min(Self::MAX_SAVED_PERIOD);
        let cells = CellList::of(&picture_of(apgcode)?).ok()?;
        let cancel = CancelToken::default();
        let search = Orbit::search(&cells, &self.rule, period, Self::MAX_SAVED_WORK, &cancel);
        let Ok(Repeat::Found(orbit)) = search else {
            return None;
        };
        let parts = self.parts(&orbit, &cancel).ok()?;
        Some(parts.into_iter().map(|(apgcode, _)| apgcode).collect())
    }
}
