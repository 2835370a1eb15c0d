use std::collections::BTreeSet;

use super::SHOWPIECES;
use crate::field::{Field, Point};
use crate::rule::Rule;
use crate::simulation::Start;
use crate::testing::*;

fn start_of(name: &str) -> Start {
    let showpiece = SHOWPIECES.iter().find(|each| each.name == name).unwrap();
    showpiece.pattern().unwrap().to_start().unwrap()
}

/// Generation 0, and so many more.
fn fields(start: Start, generations: u64) -> Vec<Field> {
    let mut fields = vec![start.field.clone()];
    let mut simulation = bare_simulation(start);
    for _ in 0..generations {
        simulation.advance(1).unwrap();
        fields.push(simulation.field().unwrap());
    }
    fields
}

fn cells_where(field: &Field, is_wanted: impl Fn(u8) -> bool) -> BTreeSet<(i64, i64)> {
    let end = field.region().end();
    let all = (0..end.y).flat_map(|y| (0..end.x).map(move |x| (x, y)));
    all.filter(|&(x, y)| is_wanted(field.state(x, y))).collect()
}

fn shape(field: &Field) -> Field {
    field.copy(field.bounds().unwrap())
}

#[test]
fn every_showpiece_has_a_sentence_a_rule_and_a_field_that_holds_it() {
    assert_eq!(SHOWPIECES.len(), 16);
    for showpiece in SHOWPIECES.iter() {
        let pattern = showpiece.pattern().unwrap();
        assert_eq!(pattern.about.notes.text, showpiece.sentence);
        assert!(showpiece.sentence.ends_with('.') && pattern.names_a_field());
        let (_, notices) = pattern.place(&Default::default()).unwrap();
        assert!(notices.is_empty(), "{}: {notices:?}", showpiece.name);
    }
}

#[test]
fn oscillators_and_ships_have_their_periods_and_speeds() {
    for (name, period, x, y) in [
        ("Bosco", 166, 0, 0),
        ("Straight bug", 5, 4, 0),
        ("Slanting bug", 4, -1, -2),
        ("Hexagonal glider", 4, -2, 0),
        ("Hexagonal oscillator", 10, 0, 0),
        ("Pulse loop", 15, 0, 0),
    ] {
        let fields = fields(start_of(name), period);
        let first = shape(&fields[0]);
        let repeat = fields[1..].iter().position(|field| shape(field) == first);
        assert_eq!(repeat, Some(period as usize - 1), "{name}");
        let corner = |generation: u64| fields[generation as usize].bounds().unwrap().corner;
        assert_eq!(corner(period) - corner(0), Point::new(x, y), "{name}");
    }
}

/// For each wire that reaches furthest to the right, the generations between its electrons.
fn gaps_between_electrons(name: &str) -> Vec<Vec<usize>> {
    let fields = fields(start_of(name), 200);
    let wire = cells_where(&fields[0], |state| state != 0);
    let &(right, _) = wire.last().unwrap();
    let gaps_at = |&(x, y): &(i64, i64)| {
        let arrivals = Vec::from_iter((0..200).filter(|&at| fields[at].state(x, y) == 1));
        Vec::from_iter(arrivals.windows(2).map(|pair| pair[1] - pair[0]))
    };
    wire.range((right, 0)..).map(gaps_at).collect()
}

#[test]
fn a_clock_ticks_a_diode_passes_one_way_and_a_gate_drops_electrons_that_come_together() {
    assert_eq!(gaps_between_electrons("Wire clock")[0][..5], [12; 5]);
    let diodes = gaps_between_electrons("Diodes");
    assert!(diodes[0][..5] == [12; 5] && diodes[1].is_empty());
    // In every 36 generations, the multiples of 12 or of 18 but not of both: 12, 18 and 24.
    assert_eq!(
        gaps_between_electrons("Exclusive or")[0][..6],
        [6, 6, 24, 6, 6, 24]
    );
}

#[test]
fn one_ant_ends_on_a_highway_that_fills_12_squares_in_104_steps() {
    let mut simulation = bare_simulation(start_of("One ant"));
    simulation.advance(10_200).unwrap();
    let mut laps = Vec::new();
    for _ in 0..4 {
        simulation.advance(104).unwrap();
        laps.push(simulation.counts().population);
    }
    assert!(
        laps.windows(2).all(|pair| pair[1] == pair[0] + 12),
        "{laps:?}"
    );
}

#[test]
fn four_ants_draw_what_a_quarter_turn_leaves_as_it_is() {
    let mut simulation = bare_simulation(start_of("Four ants"));
    simulation.advance(1_500).unwrap();
    let field = simulation.field().unwrap();
    assert_eq!(cells_where(&field, |state| state > 1).len(), 4);
    let drawing = shape(&field);
    let filled = cells_where(&drawing, |state| state != 0);
    let last = drawing.region().end().y - 1;
    assert!(filled.len() > 100 && filled.iter().all(|&(x, y)| filled.contains(&(last - y, x))));
}

#[test]
fn the_growing_wire_gains_a_cell_every_6_generations() {
    let fields = fields(start_of("Growing wire"), 240);
    let width = |generation: usize| shape(&fields[generation]).size().width();
    assert_eq!(width(240), width(60) + 30);
}

#[test]
fn the_trail_of_the_r_pentomino_is_all_that_has_lived_under_life() {
    let marked = start_of("Trail of the R-pentomino");
    let mut has_lived = BTreeSet::new();
    let mut plain = Field::empty(marked.field.surface());
    for (x, y) in live_cells(&marked.field) {
        plain.set(x, y, true);
    }
    for field in fields(Start::new(plain, Rule::default()), 100) {
        has_lived.extend(live_cells(&field));
    }
    assert_eq!(
        cells_where(&fields(marked, 100)[100], |state| state != 0),
        has_lived
    );
}

#[test]
fn two_gliders_leave_two_trails() {
    let last = &fields(start_of("Two trails"), 40)[40];
    let counts = [9, 10, 11, 12].map(|wanted| cells_where(last, |state| state == wanted).len());
    assert!(
        counts[0] == 5 && counts[1] > 20 && counts[..2] == counts[2..],
        "{counts:?}"
    );
}

#[test]
fn a_glider_comes_back_over_a_twisted_or_a_turned_edge_heading_left() {
    for name in ["Glider on a Klein bottle", "Glider on a sphere"] {
        let fields = fields(start_of(name), 600);
        assert!(fields.iter().all(|field| field.population() == 5), "{name}");
        let step = |at: usize| {
            fields[at + 4].bounds().unwrap().corner - fields[at].bounds().unwrap().corner
        };
        assert_eq!(
            [step(0), step(92)],
            [Point::new(1, 1), Point::new(-1, 1)],
            "{name}"
        );
    }
}
