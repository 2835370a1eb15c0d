//! Identify's figures, against the naive stepper and against those that LifeWiki publishes.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::emitter::EmitterKind;
use super::growth::Growth;
use super::*;
use crate::engine::naive;
use crate::field::{Blend, Field, Point};
use crate::formats::picture_of;
use crate::library::CLASSICS;
use crate::rule::{Dice, Rule};
use crate::testing::*;

const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

fn identify(cells: &Field, rule: &Rule) -> Identity {
    Identity::of(&CellList::of(cells).unwrap(), rule)
}

/// Generations 0 to `last` by the naive stepper, with a margin all round.
fn naive_run(cells: &Field, rule: &Rule, margin: u32, last: u64) -> Vec<Field> {
    let [width, height] =
        [cells.size().width(), cells.size().height()].map(|side| u64::from(side + 2 * margin));
    let mut field = Field::empty(torus(width, height));
    field.paste(cells, Point::new(margin.into(), margin.into()), Blend::Copy);
    let mut run = vec![field];
    for generation in 0..last {
        let (next, _) = naive::step(
            &run[generation as usize],
            rule,
            Dice {
                seed: 0,
                generation,
            },
        );
        run.push(next);
    }
    run
}

#[test]
fn heat_mod_volatility_populations_and_boxes_are_the_published_ones() {
    for (name, heat, modulus, volatility, populations, bounding_box) in [
        ("Block", 0.0, 1, Some(0.0), [4, 4], [2, 2]),
        ("Blinker", 4.0, 1, Some(0.8), [3, 3], [3, 3]),
        ("Toad", 8.0, 2, Some(0.8), [6, 6], [4, 4]),
        ("Beacon", 2.0, 2, Some(0.25), [6, 8], [4, 4]),
        ("Pulsar", 42.7, 3, Some(0.73), [48, 72], [15, 15]),
        ("Pentadecathlon", 22.4, 15, Some(1.0), [12, 40], [16, 9]),
        ("Glider", 4.0, 2, None, [5, 5], [3, 3]),
        ("Lightweight spaceship", 11.0, 2, None, [9, 12], [5, 4]),
    ] {
        let identity = identify(classic_cells(name), &Rule::default());
        let figures = identity.figures().unwrap();
        let rounded = |share: f64| (share * 100.0).round() / 100.0;
        assert!((figures.heat - heat).abs() < 0.05, "{name}");
        assert_eq!(figures.modulus, modulus, "{name}");
        assert_eq!(figures.volatility().map(rounded), volatility, "{name}");
        assert_eq!(
            [figures.least_population, figures.greatest_population],
            populations,
            "{name}"
        );
        assert_eq!(figures.bounding_box, bounding_box, "{name}");
        assert_eq!(identity.growth(), None, "{name}");
    }
}

#[test]
fn the_figures_and_the_period_of_every_cell_are_those_of_the_naive_stepper() {
    let mut cases = Vec::new();
    for classic in CLASSICS
        .iter()
        .filter(|classic| classic.group == "Oscillators")
    {
        cases.push((Field::clone(&classic.cells), "B3/S23"));
    }
    // A blinker beside a mold and a figure eight has cells of periods 1, 2, 4 and 8.
    let mut mixed = Field::piece(size(40, 12));
    for (name, x) in [("Blinker", 0), ("Mold", 10), ("Figure eight", 25)] {
        mixed.paste(classic_cells(name), Point::new(x, 0), Blend::Or);
    }
    cases.push((mixed, "B3/S23"));
    cases.push((piece("2o!"), "B2/S34H"));
    cases.push((piece("x = 4, y = 4, rule = /2/3\n2.A$A2B$.2BA$.A!"), "/2/3"));

    for (cells, rule) in cases {
        let rule: Rule = rule.parse().unwrap();
        let identity = identify(&cells, &rule);
        let period = identity.object().unwrap().period as usize;
        let run = naive_run(&cells, &rule, 8, period as u64);
        let end = run[0].region().end();
        let mut changes = 0;
        let mut periods = BTreeMap::new();
        for (y, x) in (0..end.y).flat_map(|y| (0..end.x).map(move |x| (y, x))) {
            let states = Vec::from_iter(run.iter().map(|field| field.state(x, y)));
            changes += states.windows(2).filter(|pair| pair[0] != pair[1]).count();
            let repeats =
                |lag: &usize| (0..period).all(|time| states[time] == states[(time + lag) % period]);
            if states.iter().any(|&state| state != 0) {
                periods.insert((y, x), (1..=period).find(repeats).unwrap() as u64);
            }
        }
        let top = periods.keys().map(|&(y, _)| y).min().unwrap();
        let left = periods.keys().map(|&(_, x)| x).min().unwrap();
        let mut mapped = BTreeMap::new();
        for (y, row) in (top..).zip(&identity.period_map().unwrap().rows) {
            let places = (left..).zip(row).filter(|&(_, &period)| period > 0);
            mapped.extend(places.map(|(x, &period)| ((y, x), period)));
        }
        assert_eq!(mapped, periods);

        let figures = identity.figures().unwrap();
        let heat = changes as f64 / period as f64;
        let share = |counts: &dyn Fn(u64) -> bool| {
            periods.values().filter(|&&own| counts(own)).count() as f64 / periods.len() as f64
        };
        assert_eq!(figures.heat, heat);
        assert_eq!(figures.temperature(), Some(heat / periods.len() as f64));
        assert_eq!(figures.volatility(), Some(share(&|own| own > 1)));
        assert_eq!(
            figures.strict_volatility(period as u64),
            Some(share(&|own| own == period as u64))
        );
        let populations = run.iter().map(Field::population);
        assert_eq!(Some(figures.least_population), populations.clone().min());
        assert_eq!(Some(figures.greatest_population), populations.max());
    }
}

#[test]
fn the_map_of_two_blinkers_far_apart_is_small_and_has_both() {
    let identity = identify(&piece("3o100000b3o!"), &Rule::default());
    let map = identity.period_map().unwrap();
    assert_eq!(identity.figures().unwrap().bounding_box, [100_006, 3]);
    assert_eq!(map.counts, BTreeMap::from([(1, 2), (2, 8)]));
    assert!(map.rows.len() == 1 && map.rows[0].len() <= 512);
    assert_eq!([map.rows[0].first(), map.rows[0].last()], [Some(&2); 2]);
}

#[test]
fn guns_puffers_and_rakes_have_their_published_periods_speeds_and_output() {
    use EmitterKind::*;
    for (cells, kind, period, distance, emits) in [
        (
            classic_cells("Gosper glider gun"),
            Gun,
            30,
            0,
            ("xq4_153", 1),
        ),
        (
            classic_cells("Simkin glider gun"),
            Gun,
            120,
            0,
            ("xq4_153", 1),
        ),
        (classic_cells("Blinker puffer"), Puffer, 8, 4, ("xp2_7", 1)),
        (
            classic_cells("Block-laying switch engine"),
            Puffer,
            288,
            24,
            ("xs4_33", 8),
        ),
        (&piece(SPACE_RAKE), Rake, 20, 10, ("xq4_153", 1)),
    ] {
        let cells = CellList::of(cells).unwrap();
        let prognosis = growth::Prognosis::of(&cells, &block_rule("B3/S23"), &Default::default());
        let Ok(growth::Prognosis::Grows(_, Some(emitter))) = prognosis else {
            panic!("{kind:?} of period {period}: {prognosis:?}");
        };
        assert_eq!((emitter.kind(), emitter.period), (kind, period));
        assert_eq!(
            emitter.shift.map(i32::abs).into_iter().max(),
            Some(distance)
        );
        assert_eq!(emitter.counts(), BTreeMap::from([emits]));
        assert!(!emitter.leaves_more);
    }
}

#[test]
fn the_gosper_gun_grows_as_it_does_under_the_naive_stepper() {
    let rule = Rule::default();
    let gun = classic_cells("Gosper glider gun");
    let identity = identify(gun, &rule);
    let Growth { period, cells, .. } = identity.growth().unwrap();
    assert_eq!((period, cells), (30, 5));
    let run = naive_run(gun, &rule, 25, 90);
    for (earlier, later) in run[30..].iter().zip(&run[30 + period as usize..]) {
        assert_eq!(later.population(), earlier.population() + cells);
    }
    assert_eq!(
        identity.in_words(&rule),
        "A gun of period 30. In each period it emits 1 glider going south-east."
    );
}

#[test]
fn what_settles_or_dies_has_no_growth_and_says_when() {
    for (rle, words) in [
        (
            "b2o$2o$bo!",
            "settles into 25 objects, with a lifespan of 1,103",
        ),
        ("6bo$2o$bo3b3o!", "dies out at generation 130"),
    ] {
        let identity = identify(&piece(rle), &Rule::default());
        assert_eq!(identity.growth(), None);
        assert!(
            identity.in_words(&Rule::default()).contains(words),
            "{identity:?}"
        );
    }
}

/// In a full code, each of the thousand blocks would have 25 million characters of empty space before it.
#[test]
fn blocks_too_far_apart_to_spell_out_have_the_code_of_an_oversized_still_life() {
    let block = cell_list(BLOCK);
    let far = (1..=1_000).map(|row| Cell::new(500_000_000, 500_000 * row));
    let corners = far.chain([Cell::ZERO, Cell::new(1_000_000_000, 500_000_000)]);
    let mut cells = Vec::new();
    for corner in corners {
        cells.extend(block.moved(corner).iter());
    }
    let identity = Identity::of(&CellList::from_iter(cells), &Rule::default());
    assert_eq!(
        identity.in_words(&Rule::default()),
        "A still life, made of 1,002 separate objects: 1,002 × block (ov_s4008)."
    );
    assert_eq!(ObjectKind::of("ov_s4008"), Some(ObjectKind::StillLife));
    assert!(picture_of("ov_s4008").is_none());
}
