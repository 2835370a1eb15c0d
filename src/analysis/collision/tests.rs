use std::collections::{BTreeMap, BTreeSet};

use super::search::CollisionError;
use super::*;
use crate::analysis::{Analyst, CellList, Ending, Limits};
use crate::cancel::CancelToken;
use crate::field::{Blend, Field, Point, Turn};
use crate::rule::Rule;
use crate::testing::*;

type Objects = BTreeMap<String, u64>;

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

/// No lane has both, so each is hit in all the 48 ways that a block alone is.
#[test]
fn a_shot_that_crosses_open_space_between_two_blocks_misses_no_collision() {
    let found = outcomes(&collider("2o$2o249$600b2o$600b2o!", GLIDER, "Life").unwrap());
    let ways: usize = found.iter().map(|outcome| outcome.collisions.len()).sum();
    assert_eq!(ways, 2 * 48);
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
