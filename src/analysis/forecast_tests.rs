//! A part among other cells: what comes of it, where it fits, and which lane it is in.

use std::collections::BTreeSet;

use super::{Fit, Forecast, Repetition};
use crate::cancel::CancelToken;
use crate::field::{Blend, Edges, Field, Point, Turn};
use crate::rule::Rule;
use crate::testing::*;

const EATER: &str = "2o$obo$2bo$2b2o!";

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
    let mut gun = Field::new(size(170, 170), Edges::Dead);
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
    let mut gun = Field::new(size(128, 128), Edges::Dead);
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
        assert!(settled == naive_after(30, &settled, &rule));
        assert!(settled != naive_after(15, &settled, &rule));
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
    let mut field = Field::new(size(200, 200), Edges::Dead);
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
