//! Cells that come back: still lifes, oscillators and spaceships.

use std::sync::Arc;

use super::cells::{Cell, Cells};
use super::{AnalysisError, apgcode, check, name_of};
use crate::rule::Rule;
use crate::text::grouped;

/// Every phase of something periodic.
pub(super) struct Orbit {
    pub phases: Vec<Cells>,
    /// How far it moves in a period.
    pub shift: Cell,
}

impl Orbit {
    /// Steps at most `generations`, and at most `work` cells in all.
    pub fn of(cells: &Cells, rule: &Rule, generations: usize, mut work: usize) -> Option<Self> {
        // The phases are made again afterwards, so that a failure takes little memory.
        let mut now = cells.step(rule);
        for period in 1..=generations {
            if let Some(shift) = now.offset_from(cells) {
                let phases = std::iter::successors(Some(cells.clone()), |cells| Some(cells.step(rule)));
                return Some(Self { phases: phases.take(period).collect(), shift });
            }
            work = work.checked_sub(now.len()).filter(|_| now.len() > 0)?;
            now = now.step(rule);
        }
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object {
    pub period: u64,
    /// The cells that it moves in a period, to the right and down.
    pub shift: [i32; 2],
    pub apgcode: Arc<str>,
}

impl Object {
    /// The longest period that is looked for.
    pub const LONGEST: u64 = 10_000;
    /// Large patterns get fewer generations: the populations of all of them add up to at most this.
    const WORK: usize = 20_000_000;

    /// `None` if the cells do not come back within the limits, as under a rule with chance.
    pub fn identify(cells: &Cells, rule: &Rule) -> Result<Option<Self>, AnalysisError> {
        check(rule)?;
        let orbit = Orbit::of(cells, rule, if rule.has_chance() { 0 } else { Self::LONGEST as usize }, Self::WORK);
        Ok(orbit.as_ref().map(Self::of))
    }

    pub(super) fn of(Orbit { phases, shift }: &Orbit) -> Self {
        let prefix = match (phases.len(), *shift == Cell::default()) {
            (1, true) => format!("xs{}", phases[0].len()),
            (period, true) => format!("xp{period}"),
            (period, false) => format!("xq{period}"),
        };
        Self {
            period: phases.len() as u64,
            shift: [shift.x, shift.y],
            apgcode: format!("{prefix}_{}", apgcode::canonical(phases)).into(),
        }
    }

    pub fn kind(&self) -> &'static str {
        match (self.period, self.shift) {
            (1, [0, 0]) => "still life",
            (_, [0, 0]) => "oscillator",
            _ => "spaceship",
        }
    }

    /// "Glider: a spaceship of period 4 that moves 1 right and 1 down (xq4_153)."
    pub fn in_words(object: Option<&Self>, rule: &Rule) -> String {
        let Some(object) = object else {
            return format!(
                "No still life, oscillator or spaceship: it does not repeat within {} generations.",
                grouped(Self::LONGEST)
            );
        };
        let ways = object.shift.into_iter().zip([["left", "right"], ["up", "down"]]).filter(|&(cells, _)| cells != 0);
        let moves =
            Vec::from_iter(ways.map(|(cells, words)| format!("{} {}", cells.abs(), words[usize::from(cells > 0)])))
                .join(" and ");
        let what = match object.kind() {
            "still life" => "a still life".to_owned(),
            "oscillator" => format!("an oscillator of period {}", grouped(object.period)),
            _ => format!("a spaceship of period {} that moves {moves}", grouped(object.period)),
        };
        let name = name_of(&object.apgcode, rule).map(|name| format!("{name}: ")).unwrap_or_default();
        crate::text::sentence(&format!("{name}{what} ({})", object.apgcode))
    }
}
