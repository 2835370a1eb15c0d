//! Drawing random rules until one is worth watching.
//!
//! Of all rules only one in several hundred is, and most of those look alike. So each surprise
//! first picks a family, in which the odds are better and the look is its own.

use std::ops::RangeInclusive;

use super::audition::is_worth_watching;
use crate::cancel::CancelToken;
use crate::field::{Chance, mix};
use crate::rule::{Arrangements, BlockRule, Cause, Neighbourhood, Rule};

/// After so many candidates the next family has its turn.
const CANDIDATES_PER_FAMILY: u64 = 600;

/// For each number of neighbours, the percentage of a family's rules with that birth or survival.
struct Family {
    births: [u64; 9],
    survivals: [u64; 9],
    states: RangeInclusive<u64>,
}

const FAMILIES: [Family; 4] = [
    // Swarms of small spaceships, as in Brian's Brain.
    Family {
        births: [0, 0, 100, 0, 40, 40, 40, 40, 40],
        survivals: [10, 0, 0, 15, 35, 35, 35, 35, 35],
        states: 3..=3,
    },
    // Fires that wander over their own ash, as in Life.
    Family {
        births: [0, 0, 0, 100, 85, 30, 50, 50, 50],
        survivals: [15, 25, 75, 90, 25, 70, 25, 45, 50],
        states: 2..=7,
    },
    // Islands with restless shores.
    Family {
        births: [0, 0, 0, 100, 60, 50, 50, 50, 50],
        survivals: [35, 5, 80, 35, 50, 100, 100, 95, 45],
        states: 2..=7,
    },
    // Waves and comets with long tails.
    Family {
        births: [0, 0, 100, 25, 40, 40, 40, 40, 40],
        survivals: [10, 5, 15, 50, 50, 35, 40, 35, 35],
        states: 4..=8,
    },
];

/// A random rule under which a soup of `density` is worth watching. `None` if no candidate is, or
/// the search is cancelled.
pub(crate) fn surprise(density: Chance, seed: u64, cancel: &CancelToken) -> Option<Rule> {
    let mut bits = mix(seed);
    let mut draw = |below: u64| {
        bits = mix(bits.wrapping_add(1));
        bits % below
    };
    let first = draw(FAMILIES.len() as u64) as usize;
    for family in FAMILIES.iter().cycle().skip(first).take(FAMILIES.len()) {
        for _ in 0..CANDIDATES_PER_FAMILY {
            cancel.check().ok()?;
            // A second soup catches a rule that was lucky with the first.
            if let Some(rule) = family.random_rule(&mut draw)
                && rule != Rule::default()
                && is_worth_watching(&rule, density, seed) == Ok(true)
                && is_worth_watching(&rule, density, !seed) == Ok(true)
            {
                return Some(rule);
            }
        }
    }
    None
}

impl Family {
    /// `draw` gives a random number below the one that it is given.
    fn random_rule(&self, draw: &mut impl FnMut(u64) -> u64) -> Option<Rule> {
        let states = self.states.start() + draw(self.states.end() - self.states.start() + 1);
        let mut rule = BlockRule::default().with_states(states as u16);
        for (cause, odds) in [
            (Cause::Birth, self.births),
            (Cause::Survival, self.survivals),
        ] {
            for (count, percent) in (0..).zip(odds) {
                let holds = draw(100) < percent;
                let neighbours = Arrangements::Count(Neighbourhood::Moore, count);
                rule = rule.with(cause, neighbours, |_| holds.into())?;
            }
        }
        Some(rule.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::trial;
    use crate::testing::size;

    #[test]
    fn surprises_differ_and_on_another_larger_soup_neither_die_nor_boil() {
        let mut rules = Vec::new();
        for seed in 0..4 {
            let rule = surprise(Chance::SOUP, seed, &CancelToken::default()).unwrap();
            let mut soup = trial(&rule, size(400, 250), Chance::SOUP, 99).unwrap();
            soup.advance(500).unwrap();
            // Of 100,000 cells. Seeds, which boils, has about 21,000 births.
            assert!((150..6_000).contains(&soup.counts().births), "{rule}");
            assert!(!rule.flashes() && !rules.contains(&rule), "{rule}");
            rules.push(rule);
        }
    }

    #[test]
    fn a_cancelled_search_for_a_surprise_finds_none() {
        let cancel = CancelToken::default();
        cancel.cancel();
        assert_eq!(surprise(Chance::SOUP, 0, &cancel), None);
    }
}
