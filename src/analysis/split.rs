//! Telling apart objects that lie close without affecting each other.

use super::cells::{Cell, Cells};
use super::groups::Groups;
use super::object::Orbit;
use crate::rule::Rule;

/// The parts of the first phase, each of which does on its own just what it does among the others.
pub(super) fn split(orbit: &Orbit, rule: &Rule) -> Vec<Cells> {
    let Orbit { phases, shift } = orbit;
    // Every cell of every phase has a number.
    let firsts =
        Vec::from_iter(phases.iter().scan(0, |next, phase| Some(std::mem::replace(next, *next + phase.len()))));
    let mut groups = Groups::new(phases.iter().map(Cells::len).sum());
    let number = |time: usize, cell: Cell| {
        let (phase, cell) = if time == phases.len() { (0, cell.minus(*shift)) } else { (time, cell) };
        phases[phase].index_of(cell).map(|index| (firsts[phase] + index) as u32)
    };
    let join_round = |groups: &mut Groups, member: u32, time: usize, cell: Cell| {
        cell.block()
            .filter_map(|near| number(time, near))
            .fold(false, |joined, other| groups.join(member, other) | joined)
    };

    // Cells that touch are one thing, and so is a cell with those that it came from.
    for (time, phase) in phases.iter().enumerate() {
        let next = phases.get(time + 1).cloned().unwrap_or_else(|| phases[0].moved(*shift));
        for (own_time, cells) in [(time, phase), (time + 1, &next)] {
            for (cell, member) in cells.iter().filter_map(|cell| Some((cell, number(own_time, cell)?))) {
                join_round(&mut groups, member, time, cell);
            }
        }
    }

    // A part that would bear a cell on its own needs whatever crowds that cell.
    let parts = |groups: &mut Groups, time: usize| groups.gather(phases[time].iter().zip(firsts[time] as u32..));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for time in 0..phases.len() {
            for part in parts(&mut groups, time).into_iter().map(Cells) {
                let Some(member) = number(time, part.0[0]) else { continue };
                for extra in part.step(rule).iter().filter(|&cell| number(time + 1, cell).is_none()) {
                    changed |= join_round(&mut groups, member, time, extra);
                }
            }
        }
    }
    parts(&mut groups, 0).into_iter().map(Cells).collect()
}
