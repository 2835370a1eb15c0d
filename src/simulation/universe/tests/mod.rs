//! Runs on the plane, and their moves to a field and back.

mod model;

use super::*;
use crate::cancel::CancelToken;
use crate::field::{Chance, Field, Point, Size};
use crate::geometry::{Generation, Position, Rect, Space};
use crate::plane::{CellEdit, Tree};
use crate::rule::Rule;
use crate::simulation::{Gesture, Moment, PlaneStart, Start};
use crate::testing::*;

const AMPLE: usize = 64 << 20;

fn universe_of(start: AnyStart, budget: usize) -> Universe {
    Universe::new(start, "Start", &cpu_options(), budget, None).unwrap()
}

fn plane_start(cells: &Field, corner: &Position, rule: Rule) -> AnyStart {
    let mut tree = Tree::empty(AMPLE);
    tree.root = tree.store.root_of_field(cells, corner).unwrap();
    let generation = Generation::default();
    PlaneStart {
        tree,
        rule,
        tube: None,
        generation,
        seed: 1,
    }
    .into()
}

fn life_on_plane(rle: &str, budget: usize) -> Universe {
    universe_of(
        plane_start(&piece(rle), &Position::default(), Rule::default()),
        budget,
    )
}

fn catch_up(universe: &mut Universe) {
    while universe.seek_progress().is_some() {
        universe.catch_up().unwrap();
    }
}

fn run_to(universe: &mut Universe, goal: &Generation) {
    universe.begin_run();
    while universe.generation() < *goal {
        universe.run_towards(goal, false).unwrap();
    }
    catch_up(universe);
}

fn visit(universe: &mut Universe, moment: Option<Moment>) {
    if let Some(moment) = moment {
        universe.go_to(&moment).unwrap();
        catch_up(universe);
    }
}

fn undo(universe: &mut Universe) {
    visit(universe, universe.undo_target());
}

fn start_at(universe: &Universe, moment: &Moment) -> AnyStart {
    universe
        .recollect(moment)
        .unwrap()
        .start(&CancelToken::default())
        .unwrap()
}

fn bounds(universe: &Universe) -> Option<Rect> {
    start_at(universe, &universe.moment()).bounds()
}

fn population(universe: &Universe) -> u64 {
    universe.counts().population.0.try_into().unwrap()
}

fn move_to(universe: &mut Universe, space: Space) {
    let start = universe.moved_to(space).unwrap();
    universe.replace(start, "Moved").unwrap();
}

#[test]
fn a_gun_steps_back_from_generation_a_trillion() {
    // It has 36 cells, and makes a glider of 5 every 30 generations.
    let periods = 33_333_333_334_u64;
    let mut gun = life_on_plane(GOSPER_GUN, AMPLE);
    run_to(&mut gun, &(30 * periods).into());
    assert_eq!(population(&gun), 36 + 5 * periods);
    assert_eq!(gun.counts().births, None);
    let mut net_births = 0_i64;
    for _ in 0..30 {
        gun.step_back(&1.into()).unwrap();
        catch_up(&mut gun);
    }
    assert_eq!(population(&gun), 36 + 5 * (periods - 1));
    for _ in 0..30 {
        let next = gun.generation().plus(&1.into());
        run_to(&mut gun, &next);
        let counts = gun.counts();
        net_births += i64::try_from(counts.births.unwrap().0).unwrap();
        net_births -= i64::try_from(counts.deaths.unwrap().0).unwrap();
    }
    assert_eq!(net_births, 5);
}

#[test]
fn undo_leads_from_a_field_to_the_plane_and_back() {
    let field = Space::Field(torus(20, 20));
    let mut universe = universe_of(
        Start::new(centred(GLIDER, torus(20, 20)), Rule::default()).into(),
        AMPLE,
    );
    let on_torus = bounds(&universe).unwrap();
    move_to(&mut universe, Space::PLANE);
    let first = bounds(&universe).unwrap();
    assert_eq!(first.corner, &on_torus.corner + Point::new(-10, -10));
    run_to(&mut universe, &4_000.into());
    let far = Rect::new(&first.corner + Point::new(1_000, 1_000), size(3, 3));
    assert_eq!(bounds(&universe), Some(far.clone()));

    move_to(&mut universe, field);
    assert_eq!((universe.space(), population(&universe)), (field, 5));
    undo(&mut universe);
    assert_eq!(
        (universe.space(), bounds(&universe)),
        (Space::PLANE, Some(far.clone()))
    );
    undo(&mut universe);
    assert_eq!(bounds(&universe), Some(first));
    undo(&mut universe);
    assert_eq!(
        (universe.space(), bounds(&universe)),
        (field, Some(on_torus))
    );
    let ran = universe.entries()[2].moment.clone();
    visit(&mut universe, Some(ran.at(2_000.into())));
    assert_eq!(
        bounds(&universe).unwrap().corner,
        &far.corner + Point::new(-500, -500)
    );
}

#[test]
fn a_b0_pattern_has_the_same_future_after_a_visit_to_a_torus() {
    for rule in ["B013/S0", "B0123478/S01234678"] {
        for generation in [4, 5] {
            let start = || {
                plane_start(
                    &Field::soup(torus(12, 12), Chance::SOUP, 1),
                    &Position::default(),
                    rule.parse().unwrap(),
                )
            };
            let mut stays = universe_of(start(), AMPLE);
            run_to(&mut stays, &(generation + 3).into());
            let mut visits = universe_of(start(), AMPLE);
            run_to(&mut visits, &generation.into());
            move_to(&mut visits, Space::Field(torus(80, 80)));
            run_to(&mut visits, &(generation + 3).into());
            move_to(&mut visits, Space::PLANE);
            assert!(population(&stays) > 0);
            assert_eq!(
                (bounds(&visits), population(&visits)),
                (bounds(&stays), population(&stays))
            );
        }
    }
}

#[test]
fn a_pattern_is_not_clipped_to_get_it_on_a_field() {
    let mut gun = life_on_plane(GOSPER_GUN, AMPLE);
    run_to(&mut gun, &3_000.into());
    let refusal = gun
        .moved_to(Space::Field(torus(800, 600)))
        .err()
        .unwrap()
        .to_string();
    assert!(
        refusal.contains("does not fit on a field of 800 × 600"),
        "{refusal}"
    );
    move_to(&mut gun, Space::Field(torus(800, 800)));
    assert_eq!(population(&gun), 36 + 500);
}

#[test]
fn a_run_that_outgrows_its_memory_stops_at_a_good_generation() {
    let rule: Rule = "B2/S".parse().unwrap();
    let soup = Field::soup(torus(30, 30), Chance::SOUP, 1);
    let seeds = |budget| {
        universe_of(
            plane_start(&soup, &Position::default(), rule.clone()),
            budget,
        )
    };
    let mut cramped = seeds(200 << 10);
    let failure = loop {
        if let Err(failure) = cramped.run_towards(&1_000_000.into(), false) {
            break failure.to_string();
        }
    };
    assert!(failure.contains("does not fit in 1 MiB"), "{failure}");
    let mut roomy = seeds(AMPLE);
    run_to(&mut roomy, &cramped.generation());
    assert!(cramped.generation().narrow() > 100);
    assert_eq!(population(&cramped), population(&roomy));
    undo(&mut cramped);
    assert_eq!(population(&cramped), soup.population());
}

#[test]
fn edits_that_fill_the_memory_cost_the_oldest_history_and_not_the_next_edit() {
    let mut universe = life_on_plane(GLIDER, 512 << 10);
    let rect = Rect::new(Position::default(), size(300, 300));
    for seed in 0..80 {
        let fill = CellEdit::RandomFill {
            rect: rect.clone(),
            density: Chance::SOUP,
            seed,
            states: 2,
        };
        universe.edit(&fill, Gesture::default()).unwrap();
    }
    assert!(universe.memory().has_forgotten);
    undo(&mut universe);
    assert_eq!(
        population(&universe),
        Field::soup(torus(300, 300), Chance::SOUP, 78).population()
    );
}

#[test]
fn a_cancelled_replay_returns_to_where_it_began() {
    let mut gun = life_on_plane(GOSPER_GUN, AMPLE);
    run_to(&mut gun, &30_000.into());
    gun.begin_seek(&12_345.into()).unwrap();
    gun.cancel_seek().unwrap();
    assert_eq!(
        (gun.generation().narrow(), population(&gun)),
        (30_000, 5_036)
    );
}

#[test]
fn a_flood_fills_what_is_enclosed_and_refuses_the_open_plane() {
    let mut ring = life_on_plane("5o$o3bo$o3bo$5o!", AMPLE);
    let flood = |x, y| CellEdit::Flood {
        seeds: vec![Position::new(x, y)],
        alive: true,
    };
    assert!(ring.edit(&flood(9, 9), Gesture::default()).is_err());
    ring.edit(&flood(2, 2), Gesture::default()).unwrap();
    assert_eq!(population(&ring), 20);
    assert_eq!(ring.entries()[1].label.to_string(), "Filled 6 cells");
    assert_eq!(bounds(&ring).unwrap().size(), Size::new(5, 4).ok());
}
