//! What any rule says in words and colours: of itself, of its states, and of what a cell does next.

use std::ops::RangeInclusive;

use super::table::Colour;
use super::{Fate, Kind, RangeRule, Rule};
use crate::field::{Field, Point};
use crate::text::{counted, grouped, printable};

impl Rule {
    pub(crate) fn in_words(&self) -> String {
        let table = match self.kind() {
            Kind::Block(rule) => return rule.in_words(),
            Kind::Range(rule) => return rule.in_words(),
            Kind::Table(table) => table,
        };
        let states = counted(self.states().into(), "state");
        match table.marked() {
            Some((base, marks)) => format!(
                "{} {} adds marks to that, and has {states} in all.",
                base.in_words(),
                marks.suffix()
            ),
            None => format!(
                "A table of {states} says what becomes of a cell, by its own state and those of \
                 {}.",
                counted(table.tree().inputs().len() as u64 - 1, "neighbour")
            ),
        }
    }

    /// What the user should know before taking this rule to Golly.
    pub(crate) fn golly_warning(&self) -> Option<String> {
        Some(format!("Golly {} {self}.", self.unlike_golly()?))
    }

    /// "electron head", or else "state 7".
    pub(crate) fn state_name(&self, state: u8) -> String {
        match (self.table(), state) {
            (Some(table), _) => match table.name_of(state) {
                Some(name) => printable(name),
                None => format!("state {state}"),
            },
            (None, 0) => "dead".to_owned(),
            (None, 1) => "alive".to_owned(),
            (None, _) => format!("dying, age {}", state - 1),
        }
    }

    /// "1: electron head", or else "state 7". Names need not differ, but these do.
    pub(crate) fn state_label(&self, state: u8) -> String {
        match self.table() {
            Some(table) if table.name_of(state).is_none() => self.state_name(state),
            _ => format!("{state}: {}", self.state_name(state)),
        }
    }

    pub(crate) fn all_states(&self) -> RangeInclusive<u8> {
        0..=(self.states() - 1) as u8
    }

    /// One for each state, if the rule has colours of its own. Otherwise the theme's serve.
    pub(crate) fn colours(&self) -> Option<Vec<Colour>> {
        let table = self.table().filter(|table| table.has_colours())?;
        Some(Vec::from_iter(
            self.all_states().map(|state| table.colour_of(state)),
        ))
    }

    /// The field must hold all the cells within [`Rule::reach`].
    pub(crate) fn fate(&self, field: &Field, cell: Point, is_flipped: bool) -> Fate {
        let next = match self.kind() {
            Kind::Block(rule) => return rule.fate(field, cell),
            Kind::Table(_) | Kind::Range(_) => self.next_state(field, cell, is_flipped),
        };
        Fate {
            alive: self.living().includes(field.state(cell.x, cell.y)),
            chance: self.living().includes(next).into(),
        }
    }

    /// "4 neighbours: dies of overcrowding", or "becomes electron head".
    pub(crate) fn explain(&self, field: &Field, cell: Point, is_flipped: bool) -> String {
        let state = field.state(cell.x, cell.y);
        match self.kind() {
            Kind::Block(rule) => rule.explain(field, cell),
            Kind::Range(rule) if state < 2 => {
                let count = count_round(rule, field, cell, is_flipped);
                let sign = if count < 0 { "−" } else { "" };
                let fate = self.fate(field, cell, is_flipped);
                format!("A count of {sign}{}: {fate}", grouped(count.unsigned_abs()))
            }
            Kind::Range(_) | Kind::Table(_) => match self.next_state(field, cell, is_flipped) {
                next if next == state => "Stays as it is".to_owned(),
                next => format!("Next: {}", self.state_name(next)),
            },
        }
    }

    /// The plain definition, cell by cell. A rule with chance gives only what is certain.
    /// `is_flipped` is for the triangular grid.
    pub(crate) fn next_state(&self, field: &Field, cell: Point, is_flipped: bool) -> u8 {
        let state_at = |x: i64, y: i64| {
            let state = field.state(cell.x + x, cell.y + y);
            if u16::from(state) < self.states() {
                state
            } else {
                0
            }
        };
        match self.kind() {
            Kind::Block(rule) => {
                let lives = rule.fate(field, cell).chance == true.into();
                rule.next(state_at(0, 0), lives)
            }
            Kind::Table(table) => table
                .tree()
                .next(|input| state_at(input.x.into(), input.y.into())),
            Kind::Range(rule) => {
                rule.next(state_at(0, 0), count_round(rule, field, cell, is_flipped))
            }
        }
    }
}

fn count_round(rule: &RangeRule, field: &Field, cell: Point, is_flipped: bool) -> i32 {
    let reach = rule.reach() as i32;
    let is_flipped = is_flipped && rule.is_triangular();
    let mut count = 0;
    for y in -reach..=reach {
        for x in -reach..=reach {
            let weight = rule.weight(x, if is_flipped { -y } else { y });
            if weight != 0 {
                let state = field.state(cell.x + i64::from(x), cell.y + i64::from(y));
                count += weight * i32::from(rule.state_weight(state));
            }
        }
    }
    count
}
