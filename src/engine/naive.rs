//! The slow, obvious stepper that tests compare the engines with.

use super::Counts;
use crate::field::Field;
use crate::rule::Rule;

pub(crate) fn step(field: &Field, rule: &Rule) -> (Field, Counts) {
    let mut next = Field::empty(field.surface());
    let mut counts = Counts::default();
    for y in 0..i64::from(field.size().height()) {
        for x in 0..i64::from(field.size().width()) {
            let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
            let neighbours = around.iter().filter(|(dx, dy)| field.get(x + dx, y + dy)).count();
            let was = field.get(x, y);
            let is = rule.next_state(was, neighbours as u32);
            next.set(x, y, is);
            counts.population += u64::from(is);
            counts.births += u64::from(is && !was);
            counts.deaths += u64::from(was && !is);
        }
    }
    (next, counts)
}
