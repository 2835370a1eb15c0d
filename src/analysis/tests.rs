//! What a pattern is, and what it leaves: objects, their codes and censuses.

use std::collections::BTreeSet;

use super::object::Object;
use super::symmetry::{Lattice, Orientation};
use super::*;
use crate::cancel::{CancelToken, Cancelled};
use crate::field::{Blend, Chance, Field, Point};
use crate::formats::picture_of;
use crate::rule::Rule;
use crate::testing::*;

const HEXAGONAL: &str = "B2/S34H";

fn analyst() -> Analyst {
    Analyst::new(&Rule::default())
}

fn run<'a>(analyst: &'a mut Analyst, cells: &CellList) -> Evolution<'a> {
    analyst
        .run(cells, Limits::SOUP, &CancelToken::default())
        .unwrap()
}

fn turned(cells: &CellList, orientation: Orientation) -> CellList {
    cells
        .rearranged(|cell| orientation.apply(cell), &CancelToken::default())
        .unwrap()
}

fn cells_of_code(apgcode: &str) -> CellList {
    CellList::of(&picture_of(apgcode).unwrap()).unwrap()
}

fn named(census: &Census) -> Vec<(&'static str, u64)> {
    census
        .counts()
        .into_iter()
        .map(|(apgcode, count)| (name_of(&apgcode, &Rule::default()).unwrap_or("?"), count))
        .collect()
}

fn identify(cells: &CellList) -> Option<Object> {
    Identity::of(cells, &Rule::default()).object().cloned()
}

#[test]
fn a_glider_is_identified_and_what_does_not_repeat_is_not() {
    let words = |rle, rule: &str| {
        let rule = rule.parse().unwrap();
        Identity::of(&cell_list(rle), &rule).in_words(&rule)
    };
    assert!(words("2ob2o$2ob2o!", "Life").contains("2 separate objects: 2 × block"));
    assert!(words(GLIDER, "B3@99/S23").contains("probabilities"));
    assert_eq!(
        words(GLIDER, "Life"),
        "Glider: a spaceship of period 4 that moves 1 right and 1 down (xq4_153)."
    );
    for rle in ["2o$o!", "o!", FAVOURITE] {
        assert_eq!(identify(&cell_list(rle)), None);
    }
    assert_eq!(identify(&CellList::default()), None);
    assert!(words(GLIDER, "B0/S8").contains("empty space comes alive"));
}

#[test]
fn every_name_belongs_to_the_canonical_code_of_one_object() {
    assert!(names::all().count() >= 50);
    for (apgcode, name) in names::all() {
        let census = analyst().census(&cells_of_code(apgcode), None);
        assert_eq!(census.counts(), [(apgcode.into(), 1)], "{name}");
    }
}

/// The table is not part of the project, so the test is left out without it.
#[test]
fn published_objects_have_their_period_displacement_and_apgcode_in_every_orientation() {
    let Some(table) = shared("objects.tsv") else {
        return;
    };
    for row in table.lines().skip(1) {
        let [name, period, dx, dy, apgcode, rle] =
            Vec::from_iter(row.split('\t')).try_into().unwrap();
        let cells = cell_list(&format!("x = 0, y = 0\n{rle}"));
        let expected = Object {
            period: period.parse().unwrap(),
            shift: [dx, dy].map(|cells| cells.parse().unwrap()),
            apgcode: apgcode.into(),
        };
        assert_eq!(identify(&cells), Some(expected), "{name}");
        for orientation in Lattice::Square.orientations() {
            let object = identify(&turned(&cells, orientation)).unwrap();
            assert_eq!(&*object.apgcode, apgcode, "{name}");
        }
    }
}

#[test]
fn neighbours_that_do_not_affect_each_other_count_separately() {
    for (rle, expected) in [
        ("2ob2o$2ob2o!", ("block", 2)),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", ("blinker", 4)),
        ("2o$o2bo$2b2o!", ("aircraft carrier", 1)),
        ("2o$o$3bo$2b2o!", ("beacon", 1)),
    ] {
        assert_eq!(named(&analyst().census(&cell_list(rle), None)), [expected]);
    }
}

#[test]
fn a_huge_cluster_of_blocks_is_counted() {
    let blocks = format!("{0}${0}2$", "2ob".repeat(40)).repeat(40);
    assert_eq!(
        named(&analyst().census(&cell_list(&blocks), None)),
        [("block", 1_600)]
    );
}

#[test]
fn on_a_hexagonal_grid_a_domino_is_one_object_in_all_three_directions() {
    let rule: Rule = HEXAGONAL.parse().unwrap();
    let apgcodes = ["2o!", "o$o!", "o$bo!"].map(|rle| {
        let identity = Identity::of(&cell_list(rle), &rule);
        identity.object().unwrap().apgcode.to_string()
    });
    assert_eq!(apgcodes, ["xp2_3"; 3]);
}

#[test]
fn under_a_hexagonal_rule_a_turned_soup_leaves_the_same_objects() {
    let rule: Rule = HEXAGONAL.parse().unwrap();
    let mut analyst = Analyst::new(&rule);
    let mut counts_of = |soup: &CellList| match run(&mut analyst, soup).ending {
        Ending::Settled(census) => census.counts(),
        other => panic!("{other:?}"),
    };
    let mut apgcodes = BTreeSet::new();
    for seed in 0..100 {
        let soup = CellList::of(&Field::soup(torus(16, 16), Chance::SOUP, seed)).unwrap();
        let counts = counts_of(&soup);
        for orientation in Lattice::Hexagonal.orientations() {
            assert_eq!(
                counts_of(&turned(&soup, orientation)),
                counts,
                "seed {seed}"
            );
        }
        apgcodes.extend(counts.into_iter().map(|(apgcode, _)| apgcode));
    }
    assert!(apgcodes.len() > 5);
    for apgcode in apgcodes {
        let identity = Identity::of(&cells_of_code(&apgcode), &rule);
        assert_eq!(identity.object().unwrap().apgcode, apgcode);
    }
}

#[test]
fn a_rule_has_the_symmetries_of_its_own_grid() {
    for (rule, lattice, count) in [
        ("B3/S23", Lattice::Square, 8),
        ("B2/S013V", Lattice::Square, 8),
        ("B2-a/S12", Lattice::Square, 8),
        (HEXAGONAL, Lattice::Hexagonal, 12),
        ("34/2/3H", Lattice::Hexagonal, 12),
    ] {
        let symmetries = symmetry::Symmetries::of(&block_rule(rule));
        assert_eq!(symmetries.lattice, lattice, "{rule}");
        assert_eq!(symmetries.orientations.len(), count, "{rule}");
    }
}

#[test]
fn cancelled_work_gives_no_answer_and_spoils_no_later_one() {
    let cancel = CancelToken::default();
    cancel.cancel();
    let glider = cell_list(GLIDER);
    let mut analyst = analyst();
    assert_eq!(analyst.census_until(&glider, None, &cancel), Err(Cancelled));
    assert!(analyst.run(&glider, Limits::SOUP, &cancel).is_err());
    assert_eq!(
        Identity::of_until(&glider, &Rule::default(), &cancel),
        Err(Cancelled)
    );
    assert_eq!(named(&analyst.census(&glider, None)), [("glider", 1)]);
}

#[test]
fn an_oscillator_is_one_object_in_every_phase_and_over_the_seam() {
    for name in [
        "Pulsar",
        "Pentadecathlon",
        "Lightweight spaceship",
        "Heavyweight spaceship",
    ] {
        let mut field = Field::empty(torus(60, 50));
        field.paste(classic_cells(name), Point::new(57, 48), Blend::Or);
        for _ in 0..15 {
            let census = analyst().census(&CellList::of(&field).unwrap(), Some(field.size()));
            assert_eq!(named(&census), [(name.to_lowercase().as_str(), 1)]);
            assert_eq!(
                field
                    .copy(census.objects.values().next().unwrap()[0])
                    .population(),
                field.population()
            );
            field = step(&field);
        }
    }
}

#[test]
fn the_r_pentomino_and_the_acorn_leave_what_they_are_known_to() {
    let mut analyst = analyst();
    let evolution = run(&mut analyst, &cell_list(R_PENTOMINO));
    assert_eq!(evolution.lifespan, 1_103);
    let Ending::Settled(census) = evolution.ending else {
        panic!("the R-pentomino did not settle")
    };
    let expected = [
        ("block", 8),
        ("glider", 6),
        ("blinker", 4),
        ("beehive", 4),
        ("boat", 1),
        ("ship", 1),
        ("loaf", 1),
    ];
    assert_eq!(named(&census), expected);
    assert_eq!(
        run(&mut analyst, &cell_list("bo$3bo$2o2b3o!")).lifespan,
        5_206
    );
}

#[test]
fn a_glider_on_its_way_to_a_far_block_has_not_settled() {
    let mut analyst = analyst();
    let evolution = run(&mut analyst, &cell_list("bo$2bo$3o498$500b2o$500b2o!"));
    assert!(matches!(evolution.ending, Ending::Settled(_)));
    assert!(evolution.lifespan > 1_900);
}

#[test]
fn endless_growth_is_recognised_and_explosions_and_chance_are_given_up_on() {
    for (rule, rle, ending) in [
        ("B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!", Ending::Grows),
        ("B2/S", "2o$o2bo!", Ending::Unsettled),
        ("B3,6@1/S23", "2o$2o!", Ending::Unsettled),
        ("B03/S23", "2o$2o!", Ending::Unsettled),
    ] {
        let mut analyst = Analyst::new(&rule.parse().unwrap());
        assert_eq!(run(&mut analyst, &cell_list(rle)).ending, ending, "{rule}");
    }
}

const BRAIN: &str = "/2/3";
const STAR_WARS: &str = "345/2/4";

fn cells_under(rule: &str, rle: &str) -> CellList {
    cell_list(&format!("x = 0, y = 0, rule = {rule}\n{rle}"))
}

/// The codes are worked out from the definition in `docs/finder.md`.
#[test]
fn dying_cells_are_part_of_an_object_and_of_its_code() {
    for (rule, rle, period, shift, apgcode) in [
        (BRAIN, "2A$2B!", 1, [0, -1], "xq1_03_3"),
        (STAR_WARS, "CBA$CBA!", 1, [1, 0], "xq1_3_03_w3"),
        (STAR_WARS, ".A$3A$.A!", 1, [0, 0], "xs5_272"),
    ] {
        let cells = cells_under(rule, rle);
        let rule = rule.parse().unwrap();
        let identify = |cells: &CellList| Identity::of(cells, &rule).object().cloned().unwrap();
        assert_eq!(
            identify(&cells),
            Object {
                period,
                shift,
                apgcode: apgcode.into()
            }
        );
        for orientation in Lattice::Square.orientations() {
            let object = identify(&turned(&cells, orientation));
            assert_eq!(&*object.apgcode, apgcode, "{rle}");
        }
    }
    // The live cells of a ship, without the dying ones that hold it to one way.
    assert_eq!(
        Analyst::new(&BRAIN.parse().unwrap())
            .census(&cell_list("2o!"), None)
            .counts(),
        []
    );
}

#[test]
fn a_code_with_layers_is_read_back_and_one_with_too_many_is_not() {
    let picture = picture_of("xp9_1_0_02_w4_w4").unwrap();
    assert_eq!([0, 1, 2].map(|n| picture.state(n, n)), [1, 3, 13]);
    let phases = [CellList::of(&picture).unwrap()];
    let unturned = &Lattice::Square.orientations()[..1];
    let code = apgcode::canonical(&phases, unturned, &CancelToken::default());
    assert_eq!(code.unwrap().unwrap(), "1_0_02_w4_w4");
    assert!(picture_of("xp9_0_1_1_1_1_1_1_1_1").is_none());
    assert!(picture_of("xp9_1_0_0_0_0_0_0_0_0_1").is_none());
}

#[test]
fn ships_of_brians_brain_count_separately_in_single_file_and_over_the_seam() {
    let mut field = Field::empty(torus(30, 20));
    field.paste(
        &piece("x = 2, y = 5, rule = /2/3\n2A$2B2$2A$2B!"),
        Point::new(29, 19),
        Blend::Or,
    );
    let census = Analyst::new(&BRAIN.parse().unwrap())
        .census(&CellList::of(&field).unwrap(), Some(field.size()));
    assert_eq!(census.counts(), [("xq1_03_3".into(), 2)]);
    assert_eq!(census.restless, 0);
}

#[test]
fn under_generations_rules_the_naive_stepper_confirms_populations_and_objects() {
    for rule in [BRAIN, STAR_WARS, "12/34/3", "23/3/8"] {
        let rule: Rule = rule.parse().unwrap();
        let mut analyst = Analyst::new(&rule);
        let mut apgcodes = BTreeSet::new();
        let limits = Limits {
            generations: 500,
            ..Limits::SOUP
        };
        for seed in 0..60 {
            let soup = Field::soup(torus(5, 5), Chance::whole_percent(50), seed);
            let cells = CellList::of(&soup).unwrap();
            let evolution = analyst
                .run(&cells, limits, &CancelToken::default())
                .unwrap();
            // The naive stepper is slow.
            let compared = if seed < 10 { 30 } else { 0 };
            let mut field = Field::empty(torus(66, 66));
            field.paste(&soup, Point::new(30, 30), Blend::Or);
            for &population in &evolution.populations[..compared] {
                assert_eq!(
                    u64::from(population),
                    field.population(),
                    "{rule}, seed {seed}"
                );
                field = naive_after(1, &field, &rule);
            }
            if let Ending::Settled(census) = evolution.ending {
                apgcodes.extend(census.objects.into_keys());
            }
        }
        assert!(!apgcodes.is_empty(), "{rule}");
        for apgcode in apgcodes {
            let (prefix, _) = apgcode.split_once('_').unwrap();
            let picture = picture_of(&apgcode).unwrap();
            let period = if prefix.starts_with("xs") {
                1
            } else {
                prefix[2..].parse().unwrap()
            };
            let mut field = Field::empty(torus(61, 61));
            field.paste(&picture, Point::new(20, 20), Blend::Or);
            let later = naive_after(period, &field, &rule);
            assert!(
                later.part(later.wrapped_bounds()) == field.part(field.bounds()),
                "{rule}: {apgcode}"
            );
            assert_eq!(
                later != field,
                prefix.starts_with("xq"),
                "{rule}: {apgcode}"
            );
        }
    }
}

#[test]
fn a_census_counts_the_gliders_of_a_stream_beside_its_gun() {
    let mut field = Field::new(size(200, 200), crate::field::Edges::Dead);
    field.paste(&piece(GOSPER_GUN), Point::new(2, 2), Blend::Or);
    for generation in 1..=480 {
        field = step(&field);
        if generation >= 450 {
            let census = analyst().census(&CellList::of(&field).unwrap(), None);
            // It has fired 15 or 16, and the last two may still be within its reach.
            assert!(
                matches!(named(&census)[0], ("glider", 13..=16)),
                "{census:?}"
            );
        }
    }
}
