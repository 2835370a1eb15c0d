//! What a rule does, in words.

use std::fmt;

use super::Rule;
use crate::field::{Field, Point};
use crate::text::counted;

/// What the next generation holds for one cell, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fate {
    pub alive: bool,
    pub alive_next: bool,
    neighbours: u32,
    survival: u16,
}

impl Rule {
    pub(crate) fn fate(&self, field: &Field, Point { x, y }: Point) -> Fate {
        let alive = field.get(x, y);
        let block = (0..9).filter(|n| field.get(x + n % 3 - 1, y + n / 3 - 1)).count() as u32;
        let neighbours = block - u32::from(alive);
        Fate { alive, alive_next: self.next_state(alive, neighbours), neighbours, survival: self.survival }
    }

    /// "Born with 3 neighbours. Survives with 2 or 3."
    pub(crate) fn in_words(&self) -> String {
        let list = |counts: u16| {
            let counts: Vec<String> = (0..9).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect();
            let (last, others) = counts.split_last()?;
            Some(if others.is_empty() { last.clone() } else { format!("{} or {last}", others.join(", ")) })
        };
        let noun = if self.birth == 1 << 1 { "neighbour" } else { "neighbours" };
        let birth = list(self.birth).map_or("Never born.".to_owned(), |counts| format!("Born with {counts} {noun}."));
        let survival =
            list(self.survival).map_or("Never survives.".to_owned(), |counts| format!("Survives with {counts}."));
        format!("{birth} {survival}")
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let survives_with_more = self.survival >> self.neighbours != 0;
        let survives_with_fewer = self.survival & ((1 << self.neighbours) - 1) != 0;
        let outcome = match (self.alive, self.alive_next, survives_with_fewer, survives_with_more) {
            (false, false, ..) => "stays dead",
            (false, true, ..) => "is born",
            (true, true, ..) => "survives",
            (true, false, true, false) => "dies of overcrowding",
            (true, false, false, true) => "dies of loneliness",
            (true, false, ..) => "dies",
        };
        write!(f, "{}: {outcome}", counted(self.neighbours.into(), "neighbour"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::piece;

    #[test]
    fn a_fate_gives_the_reason_under_the_rule_in_force() {
        let field = piece("b2o$2o$bo2$o!");
        let fate = |rule: &str, x, y| rule.parse::<Rule>().unwrap().fate(&field, Point::new(x, y)).to_string();
        assert_eq!(fate("B3/S23", 1, 1), "4 neighbours: dies of overcrowding");
        assert_eq!(fate("B3/S23", 0, 4), "0 neighbours: dies of loneliness");
        assert_eq!(fate("B3/S23", 0, 0), "3 neighbours: is born");
        assert_eq!(fate("B3/S23", 2, 3), "1 neighbour: stays dead");
        assert_eq!(fate("B3/S4", 1, 1), "4 neighbours: survives");
        assert_eq!(fate("B3/S35", 1, 1), "4 neighbours: dies");
    }

    #[test]
    fn a_rule_reads_as_a_sentence() {
        assert_eq!(Rule::CONWAY.in_words(), "Born with 3 neighbours. Survives with 2 or 3.");
        assert_eq!("B368/S".parse::<Rule>().unwrap().in_words(), "Born with 3, 6 or 8 neighbours. Never survives.");
    }
}
