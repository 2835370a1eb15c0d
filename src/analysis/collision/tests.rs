use std::collections::{BTreeMap, BTreeSet};

use super::search::CollisionError;
use super::*;
use crate::analysis::{Analyst, CellList, Ending, Fit, Forecast, Limits, Repetition};
use crate::cancel::CancelToken;
use crate::field::{Blend, Field, Point, Turn};
use crate::rule::Rule;
use crate::testing::*;

type Objects = BTreeMap<String, u64>;

const BLOCK: &str = "2o$2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";

fn collider(target: &str, shot: &str, rule: &str) -> Result<Collider, CollisionError> {
    Collider::new(
        &cell_list(target),
        &cell_list(shot),
        &rule.parse().unwrap(),
        &CancelToken::default(),
    )
}

fn outcomes(collider: &Collider) -> Vec<Outcome> {
    collider
        .search(&|_, _| {}, &CancelToken::default())
        .unwrap()
}

fn objects_of(outcome: &Outcome) -> Objects {
    outcome
        .objects
        .counts()
        .map(|(apgcode, count)| (apgcode.to_owned(), count))
        .collect()
}

fn census(cells: &CellList, analyst: &mut Analyst) -> Objects {
    let Ending::Settled(census) = analyst
        .run(cells, Limits::SOUP, &CancelToken::default())
        .unwrap()
        .ending
    else {
        panic!("it did not settle");
    };
    census
        .counts()
        .into_iter()
        .map(|(apgcode, count)| (apgcode.to_string(), count))
        .collect()
}

#[test]
fn a_glider_and_a_block_end_in_four_ways() {
    let found = outcomes(&collider(BLOCK, GLIDER, "Life").unwrap());
    let words = Vec::from_iter(
        found
            .iter()
            .map(|outcome| outcome.in_words(&Rule::default())),
    );
    assert_eq!(
        words,
        [
            "nothing",
            "1 block",
            "4 beehives",
            "6 blocks, 5 blinkers, 2 ponds"
        ]
    );
    // Six collisions, each with its mirror image, from four directions.
    assert_eq!(
        Vec::from_iter(found.iter().map(|outcome| outcome.collisions.len())),
        [24, 8, 8, 8]
    );
    assert!(
        found[1]
            .collisions
            .iter()
            .all(|collision| collision.fate == Fate::Moved)
    );
}

/// Tries a glider in every place of a band, phase and direction. Each pair is stepped naively until
/// its two parts differ from their lone futures, and is known by its cells just before.
fn by_brute_force(target: &str) -> BTreeMap<Objects, usize> {
    const SIDE: u64 = 44;
    let lone_future = |part: &Field, corner: Point| {
        let mut field = Field::empty(torus(SIDE, SIDE));
        field.paste(part, corner, Blend::Or);
        Vec::from_iter(std::iter::successors(Some(field), |field| Some(step(field))).take(64))
    };
    let target = lone_future(&piece(target), Point::new(20, 20));
    let mut impacts = BTreeSet::new();
    let mut glider = piece(GLIDER);
    for _ in 0..4 {
        let shot = lone_future(&glider, Point::new(20, 20));
        for (phase, x, y) in (0..4).flat_map(|phase| {
            (-13..=13i64).flat_map(move |x| (-13..=13i64).map(move |y| (phase, x, y)))
        }) {
            if x.abs().max(y.abs()) < 11 {
                continue;
            }
            let both = |time: usize| {
                let mut cells = live_cells(&target[time]);
                cells.extend(
                    live_cells(&shot[time + phase])
                        .iter()
                        .map(|cell| (cell.0 + x, cell.1 + y)),
                );
                cells
            };
            let is_near = |cells: &[(i64, i64)]| {
                let (own, shot) = cells.split_at(cells.len() - 5);
                own.iter().any(|one| {
                    shot.iter()
                        .any(|other| (one.0 - other.0).abs().max((one.1 - other.1).abs()) <= 2)
                })
            };
            let field = |cells: &[(i64, i64)]| {
                let mut field = Field::empty(torus(SIDE, SIDE));
                for &(x, y) in cells {
                    field.set(x, y, true);
                }
                field
            };
            let hits = |&time: &usize| {
                is_near(&both(time)) && step(&field(&both(time))) != field(&both(time + 1))
            };
            if let Some(time) = (0..59).find(hits) {
                let cells = both(time);
                let first = cells[0];
                impacts.insert(Vec::from_iter(
                    cells
                        .iter()
                        .map(|cell| (cell.0 - first.0, cell.1 - first.1)),
                ));
            }
        }
        glider = glider.turned(Turn::Clockwise).unwrap();
    }

    let mut analyst = Analyst::new(&Rule::default());
    let mut counts = BTreeMap::new();
    for impact in impacts {
        let mut field = Field::piece(size(SIDE, SIDE));
        for (x, y) in impact {
            field.set(x + 20, y + 20, true);
        }
        *counts
            .entry(census(&CellList::of(&field).unwrap(), &mut analyst))
            .or_default() += 1;
    }
    counts
}

#[test]
fn the_list_is_that_of_a_plain_enumeration_and_each_example_leaves_its_objects() {
    for target in ["2o$obo$bo!", "3o!", GLIDER] {
        let collider = collider(target, GLIDER, "Life").unwrap();
        let found = outcomes(&collider);
        let ways = BTreeMap::from_iter(
            found
                .iter()
                .map(|outcome| (objects_of(outcome), outcome.collisions.len())),
        );
        assert_eq!(ways, by_brute_force(target), "{target}");

        let mut analyst = Analyst::new(&Rule::default());
        for outcome in &found {
            for collision in &outcome.collisions {
                assert_eq!(
                    census(&collider.start_of(collision), &mut analyst),
                    objects_of(outcome)
                );
            }
        }
    }
}

#[test]
fn what_cannot_collide_is_refused_with_the_reason() {
    for (target, shot, rule, reason) in [
        (BLOCK, "3o!", "Life", "the shot does not move"),
        (BLOCK, R_PENTOMINO, "Life", "the shot does not repeat"),
        (GOSPER_GUN, GLIDER, "Life", "the target does not repeat"),
        (
            "x = 0, y = 0\n!",
            GLIDER,
            "Life",
            "the target has no live cells",
        ),
        (BLOCK, GLIDER, "B3/S2,3@99", "probabilities"),
    ] {
        let refusal = collider(target, shot, rule).err().unwrap().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

fn forecast(surroundings: &str, part: &str, x: i64, y: i64) -> String {
    let mut field = Field::piece(size(100, 100));
    field.paste(&piece(surroundings), Point::new(20, 20), Blend::Or);
    let rule = Rule::default();
    let corner = Point::new(20 + x, 20 + y);
    let forecast = Forecast::of(
        &field,
        &piece(part),
        corner,
        Blend::Or,
        &rule,
        &CancelToken::default(),
    );
    forecast.unwrap().in_words(&rule)
}

#[test]
fn a_forecast_names_what_is_new_and_where_it_goes() {
    assert_eq!(forecast(BLOCK, GLIDER, 20, -10), "misses");
    assert_eq!(
        forecast("50b2o$50b2o!", "3o$bo$3o!", 0, 20)
            .matches("block")
            .count(),
        0
    );
    let herschel = forecast("60b2o$60b2o!", "o$3o$obo$2bo!", 0, 40);
    assert!(
        herschel.starts_with("settles after 128 generations: 2 blocks, 1 ship, 1 glider going "),
        "{herschel}"
    );

    let tries = Vec::from_iter((28..42).map(|x| forecast(GOSPER_GUN, EATER, x, 20)));
    let count = |start: &str| {
        tries
            .iter()
            .filter(|words| words.starts_with(start))
            .count()
    };
    assert_eq!(count("eats the gliders, and harms nothing"), 1, "{tries:?}");
    assert!(count("the part is destroyed") > 5, "{tries:?}");
    assert!(forecast(GOSPER_GUN, EATER, 12, 3).starts_with("the part is destroyed"));
    assert_eq!(forecast(GOSPER_GUN, EATER, 60, 20), "misses");
}

#[test]
fn an_eater_held_in_a_stream_takes_the_place_of_one_glider_and_stops_the_rest() {
    let rule = Rule::default();
    let cancel = CancelToken::default();
    let mut gun = Field::new(size(170, 170), crate::field::Edges::Dead);
    gun.paste(&piece(GOSPER_GUN), Point::new(2, 2), Blend::Or);
    for (generation, x, y) in [(240, 33, 24), (253, 42, 23), (267, 48, 36)] {
        let mut field = naive_after(generation, &gun, &rule);
        let before = field.population();
        let fit = Fit::nearest(&field, &piece(EATER), Point::new(x, y), &rule, &cancel);
        let fit = fit.unwrap().unwrap();
        assert!((fit.corner.x - x).abs().max((fit.corner.y - y).abs()) <= 10);
        let (changes, corner) = fit.exchange.unwrap();
        field.paste(&changes, corner, Blend::Xor);
        assert_eq!(field.population(), before - 5 + 7);
        let later = naive_after(150, &field, &rule);
        assert_eq!(
            later.population(),
            naive_after(30, &later, &rule).population()
        );
    }
}

#[test]
fn an_eater_held_anywhere_near_a_gun_is_fitted_so_that_the_two_have_period_30() {
    let rule = Rule::default();
    let cancel = CancelToken::default();
    let mut gun = Field::new(size(128, 128), crate::field::Edges::Dead);
    gun.paste(&piece(GOSPER_GUN), Point::new(20, 20), Blend::Or);
    for (x, y, turn) in [
        (70, 60, Turn::Clockwise),
        (85, 45, Turn::LeftRight),
        (38, 22, Turn::TopBottom),
    ] {
        let eater = piece(EATER).turned(turn).unwrap();
        let fit = Fit::nearest(&gun, &eater, Point::new(x, y), &rule, &cancel);
        let fit = fit.unwrap().unwrap();
        assert_eq!(fit.effect.in_words(&rule), "eats the gliders");
        let mut field = gun.clone();
        field.paste(&fit.cells, fit.corner, Blend::Or);
        let settled = naive_after(270, &field, &rule);
        assert!(
            settled == naive_after(30, &settled, &rule)
                && settled != naive_after(15, &settled, &rule)
        );
        assert!(settled.bounds().unwrap().end().y < 100);
    }
    for part in [GLIDER, BLOCK] {
        let fit = Fit::nearest(&gun, &piece(part), Point::new(110, 75), &rule, &cancel);
        assert!(fit.unwrap().is_none());
    }
}

#[test]
fn a_gun_whose_stream_is_eaten_far_away_is_foreseen_to_repeat() {
    let rule = Rule::default();
    let cancel = CancelToken::default();
    let mut field = Field::new(size(200, 200), crate::field::Edges::Dead);
    field.paste(classic_cells("New gun"), Point::new(60, 60), Blend::Or);
    let later = naive_after(230, &field, &rule);
    let corner = later.bounds().unwrap().end();
    let fit = Fit::nearest(&field, &piece(EATER), corner, &rule, &cancel);
    let fit = fit.unwrap().unwrap();
    field.paste(&fit.cells, fit.corner, Blend::Or);

    let nothing = Field::piece(field.size());
    let forecast = Forecast::of(&nothing, &field, Point::ZERO, Blend::Or, &rule, &cancel);
    assert_eq!(
        forecast.unwrap().in_words(&rule),
        "ends up repeating, with period 46"
    );
}

#[test]
fn a_ship_keeps_its_lane_in_every_phase() {
    for (ship, words) in [
        (GLIDER, "c/4 diagonal"),
        ("bo2bo$o$o3bo$4o!", "c/2 orthogonal"),
    ] {
        let mut field = centred(ship, torus(40, 40));
        let mut lanes = BTreeSet::new();
        for _ in 0..9 {
            let bounds = field.bounds().unwrap();
            let repetition = Repetition::of(&field.copy(bounds), &Rule::default()).unwrap();
            assert_eq!(
                repetition.in_words(),
                format!("spaceship, period 4, {words}")
            );
            let weights = repetition.lane_weights();
            lanes.insert(
                repetition.lane() + weights.x * bounds.corner.x + weights.y * bounds.corner.y,
            );
            field = step(&field);
        }
        assert_eq!(lanes.len(), 1);
    }
}
