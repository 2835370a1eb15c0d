//! What is left of some cells in the end, object by object, and how to say that.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::apgcode::period_of;
use super::cell::Cell;
use super::cell_list::CellList;
use super::census::Census;
use super::evolution::Ending;
use super::names::name_of;
use super::orbit::Orbit;
use crate::cancel::{CancelToken, Cancelled};
use crate::field::Region;
use crate::rule::{BlockRule, Rule};
use crate::text::{counted, grouped};

/// A list in words has at most this many kinds.
const LISTED_KINDS: usize = 5;

/// The end of a run.
pub(super) struct Aftermath {
    pub ending: Ending,
    pub lifespan: usize,
    /// The last that was run, and its cells.
    pub generation: usize,
    pub cells: CellList,
}

/// One object of an aftermath.
pub(super) struct Product {
    pub apgcode: Arc<str>,
    pub region: Region,
    /// Whatever is in its region.
    pub cells: CellList,
    /// Which way it goes, if it is a spaceship.
    pub heading: Option<Heading>,
}

impl Aftermath {
    /// There are none unless it has settled.
    pub fn products(
        &self,
        rule: &BlockRule,
        cancel: &CancelToken,
    ) -> Result<Vec<Product>, Cancelled> {
        match &self.ending {
            Ending::Settled(census) => Product::all(census, &self.cells, rule, cancel),
            Ending::Grows | Ending::Unsettled => Ok(Vec::new()),
        }
    }
}

impl Product {
    /// Those of a census of the `cells`.
    pub fn all(
        census: &Census,
        cells: &CellList,
        rule: &BlockRule,
        cancel: &CancelToken,
    ) -> Result<Vec<Self>, Cancelled> {
        let mut products = Vec::new();
        for (apgcode, regions) in &census.objects {
            for &region in regions {
                let cells = cells.within(region);
                let mut orbit = None;
                if is_spaceship(apgcode)
                    && let Some(period) = period_of(apgcode)
                {
                    orbit = Orbit::within(&cells, rule, period, cancel)?;
                }
                products.push(Self {
                    apgcode: apgcode.clone(),
                    region,
                    cells,
                    heading: orbit.map(|orbit| Heading::of(orbit.shift)),
                });
            }
        }
        Ok(products)
    }

    pub fn is_spaceship(&self) -> bool {
        is_spaceship(&self.apgcode)
    }

    /// The cells of all but the spaceships.
    pub fn staying(products: &[Self]) -> CellList {
        let staying = products.iter().filter(|product| !product.is_spaceship());
        staying
            .flat_map(|product| product.cells.with_ages())
            .collect()
    }
}

pub(crate) fn is_spaceship(apgcode: &str) -> bool {
    apgcode.starts_with("xq")
}

/// A point of the compass. North is up, and an oblique course counts as diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading(Cell);

impl Heading {
    pub(super) fn of(shift: Cell) -> Self {
        Self(Cell::new(shift.x.signum(), shift.y.signum()))
    }

    pub fn name(self) -> &'static str {
        match (self.0.x, self.0.y) {
            (0, -1) => "north",
            (1, -1) => "north-east",
            (1, 0) => "east",
            (1, 1) => "south-east",
            (0, 1) => "south",
            (-1, 1) => "south-west",
            (-1, 0) => "west",
            (-1, -1) => "north-west",
            _ => "nowhere",
        }
    }
}

/// Numbers of objects, with the spaceships by their headings where those are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tally(BTreeMap<(Arc<str>, Option<Heading>), u64>);

impl Tally {
    pub(super) fn of(products: &[Product]) -> Self {
        let mut tally = Self::default();
        for product in products {
            tally.add(product.apgcode.clone(), product.heading);
        }
        tally
    }

    pub(super) fn without_headings(products: &[Product]) -> Self {
        let mut tally = Self::default();
        for product in products {
            tally.add(product.apgcode.clone(), None);
        }
        tally
    }

    /// "gliders going north-east", with no numbers.
    pub(super) fn kinds_in_words(&self, rule: &Rule) -> String {
        let kinds = self.0.iter().take(LISTED_KINDS);
        let words =
            kinds.map(|((apgcode, heading), &count)| noun(apgcode, count, rule) + &going(*heading));
        Vec::from_iter(words).join(" and ")
    }

    pub(super) fn add(&mut self, apgcode: Arc<str>, heading: Option<Heading>) {
        *self.0.entry((apgcode, heading)).or_default() += 1;
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// Each apgcode with a count.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0
            .iter()
            .map(|((apgcode, _), &count)| (&**apgcode, count))
    }

    /// "2 blocks, 1 glider going north-east": the commonest first, and the spaceships last.
    pub fn in_words(&self, rule: &Rule) -> String {
        // Objects that have no name may go by the same words.
        let mut alike = BTreeMap::new();
        for ((apgcode, heading), count) in &self.0 {
            let (_, total) = alike
                .entry((noun(apgcode, 1, rule), *heading))
                .or_insert((apgcode, 0));
            *total += count;
        }
        let mut kinds = Vec::from_iter(
            alike
                .into_iter()
                .map(|((_, heading), (apgcode, count))| ((apgcode, heading), count)),
        );
        kinds.sort_by_key(|&((apgcode, heading), count)| {
            (
                is_spaceship(apgcode),
                std::cmp::Reverse(count),
                apgcode,
                heading,
            )
        });
        let mut words = Vec::new();
        for &((apgcode, heading), count) in kinds.iter().take(LISTED_KINDS) {
            words.push(format!(
                "{} {}{}",
                grouped(count),
                noun(apgcode, count, rule),
                going(heading)
            ));
        }
        let others: u64 = kinds
            .iter()
            .skip(LISTED_KINDS)
            .map(|&(_, count)| count)
            .sum();
        if others > 0 {
            words.push(format!("and {}", counted(others, "other object")));
        }
        if words.is_empty() {
            return "nothing".to_owned();
        }
        words.join(", ")
    }
}

fn going(heading: Option<Heading>) -> String {
    heading.map_or(String::new(), |heading| {
        format!(" going {}", heading.name())
    })
}

/// Its name or else its kind, in the plural unless the count is 1.
fn noun(apgcode: &str, count: u64, rule: &Rule) -> String {
    let prefix = apgcode.split('_').next().unwrap_or_default();
    let name = match (name_of(apgcode, rule), prefix.split_at_checked(2)) {
        (Some(name), _) => name.to_owned(),
        (None, Some(("xs", cells))) => format!("{cells}-cell still life"),
        (None, Some(("xp", period))) => format!("period-{period} oscillator"),
        (None, Some((_, period))) => format!("period-{period} spaceship"),
        (None, None) => apgcode.to_owned(),
    };
    match name.strip_suffix("loaf") {
        _ if count == 1 => name,
        Some(start) => format!("{start}loaves"),
        None if name.ends_with(['s', 'x']) => name + "es",
        None => name + "s",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_that_go_by_the_same_words_are_counted_together() {
        let mut tally = Tally::default();
        for apgcode in ["xp2_3", "xp4_15", "xp2_5"] {
            tally.add(apgcode.into(), None);
        }
        assert_eq!(
            tally.in_words(&"B2/S34H".parse().unwrap()),
            "2 period-2 oscillators, 1 period-4 oscillator"
        );
    }
}
