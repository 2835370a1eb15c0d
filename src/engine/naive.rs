//! The slow, obvious stepper that tests compare the engines with.

use super::Counts;
use crate::field::{Field, Point, Run};
use crate::rule::{Block, Dice, Rule};

pub(crate) fn step(field: &Field, rule: &Rule, dice: Dice) -> (Field, Counts) {
    let mut next = Field::empty(field.surface());
    let mut counts = Counts::default();
    for y in 0..field.size().height() {
        for x in 0..field.size().width() {
            let cell = Point::new(x.into(), y.into());
            let (was, chance) = (field.state(cell.x, cell.y), rule.chance(Block::around(field, cell)));
            let lives = if chance.is_uncertain() {
                dice.draw(field.size(), x, y) < chance.threshold()
            } else {
                chance.threshold() > 0
            };
            let is = match was {
                0 | 1 if lives => 1,
                0 => 0,
                _ => ((u16::from(was) + 1) % rule.states()) as u8,
            };
            next.paint_state(Run::cell(cell), is);
            counts.population += u64::from(is == 1);
            counts.births += u64::from(is == 1 && was != 1);
            counts.deaths += u64::from(was == 1 && is != 1);
        }
    }
    (next, counts)
}
