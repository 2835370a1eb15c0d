//! Finding a cycle, and what follows from knowing it.

use super::*;
use crate::engine::UNINTERRUPTED;
use crate::field::Blend;
use crate::simulation::proof::Prover;

fn check_cycles(gpu: Option<Gpu>, cases: usize) {
    let table = [
        (FAVOURITE, (800, 600), 172, 2, 55),
        ("6bo$2o$bo3b3o!", (800, 600), 130, 1, 0),
        (GLIDER, (35, 40), 0, 1_120, 5),
        (R_PENTOMINO, (30, 30), 143, 2, 36),
        (GLIDER, (800, 600), 0, 9_600, 5),
        (R_PENTOMINO, (800, 600), 19_847, 9_600, 155),
    ];
    for &(rle, (width, height), start, period, population) in &table[..cases] {
        let mut simulation = simulate(centred(rle, torus(width, height)), gpu.clone(), |_| {});
        simulation.set_stop_when_settled(true);
        assert_eq!(simulation.run(100_000, None), Ok(RunOutcome::Settled));
        assert_eq!(
            simulation.cycle(),
            Some(Cycle {
                start,
                period,
                is_empty: population == 0
            }),
            "{rle}"
        );
        assert_eq!(
            (
                simulation.generation(),
                simulation.field().unwrap().population()
            ),
            (start, population)
        );
    }
}

#[test]
fn known_patterns_settle_where_they_should() {
    check_cycles(None, 6);
}

#[test]
fn known_patterns_settle_where_they_should_on_the_gpu() {
    if let Some(gpu) = gpu() {
        check_cycles(Some(gpu), 4);
    }
}

#[test]
fn a_proven_cycle_reaches_any_generation_at_once() {
    const FAR: u64 = 1_000_000_000_000;
    for (rle, start, period) in [(GLIDER, 0, 1_120), (FAVOURITE, 172, 2), ("2o$o!", 1, 1)] {
        let surface = if period == 2 {
            Surface::default()
        } else {
            torus(35, 40)
        };
        // What a far generation must be, from one that was stepped to without any record.
        let expected = |generation: u64| {
            let start_again = Start::new(centred(rle, surface), Rule::default());
            let mut bare = bare_simulation(start_again);
            bare.advance(generation.min(start + 1 + generation.saturating_sub(start + 1) % period))
                .unwrap();
            (bare.field().unwrap(), bare.counts())
        };
        let mut simulation = on_cpu(rle, surface);
        for generation in [FAR, FAR - 1, FAR / 3, 100, FAR + 7, LAST_GENERATION] {
            simulation.seek(generation).unwrap();
            assert_eq!(
                (simulation.field().unwrap(), simulation.counts()),
                expected(generation),
                "{generation}"
            );
        }
        let rows: Vec<_> = (FAR..=FAR + 2)
            .map(|generation| (generation, expected(generation).1))
            .collect();
        assert_eq!(traced(&simulation, FAR..=FAR + 2), rows);
        let curves = simulation.curves(0..=FAR, 1_024);
        let population = expected(FAR).1.population as u32;
        assert_eq!(curves.span(), Some(0..=FAR));
        assert_eq!(
            curves
                .column_at(FAR / 2)
                .unwrap()
                .values(Measure::Population),
            population..=population
        );

        // An edit out there is repeated on the way, and not leapt over.
        simulation.seek(FAR).unwrap();
        paint(&mut simulation, 0, 0, 3, Ink::Alive, None);
        simulation.advance(9).unwrap();
        let edited = simulation.field().unwrap();
        simulation.seek(5).unwrap();
        simulation.advance(FAR + 4).unwrap();
        assert_eq!(simulation.field().unwrap(), edited);
    }
}

#[test]
fn checkpoints_left_by_going_back_in_a_cycle_hold_their_own_generations() {
    for (rle, period) in [("3o!", 2), (GLIDER, 32)] {
        let phases: Vec<_> = (0..period)
            .map(|generation| {
                let mut simulation = on_cpu(rle, torus(8, 8));
                simulation.advance(generation).unwrap();
                simulation.field().unwrap()
            })
            .collect();
        // Each first step back is whole laps from the start, and lands on a generation worth a checkpoint.
        for round in [1 << 8, 1 << 12, 1 << 16, 1 << 20] {
            let mut simulation = on_cpu(rle, torus(8, 8));
            for generation in [round + 45, round + 1, round + 14, round + 4, round] {
                simulation.seek(generation).unwrap();
                assert_eq!(
                    simulation.field().unwrap(),
                    phases[(generation % period) as usize],
                    "{rle} {generation}"
                );
            }
        }
    }
}

#[test]
fn a_period_is_found_only_within_the_lookback() {
    for (lookback, found) in [
        (1_119, None),
        (
            1_120,
            Some(Cycle {
                start: 0,
                period: 1_120,
                is_empty: false,
            }),
        ),
    ] {
        let mut simulation = simulate(centred(GLIDER, torus(35, 40)), None, |options| {
            options.lookback = lookback
        });
        simulation.advance(5_000).unwrap();
        assert_eq!(simulation.cycle(), found);
    }
}

#[test]
fn the_r_pentomino_is_only_ash_and_spaceships_long_before_its_cycle() {
    let mut simulation = on_cpu(R_PENTOMINO, torus(3_100, 2_900));
    simulation.advance(1_200).unwrap();
    assert_eq!(simulation.calm_since(), None);
    simulation.advance(400).unwrap();
    assert_eq!(
        (simulation.calm_since(), simulation.cycle()),
        (Some(1_103), None)
    );
}

#[test]
fn matching_fingerprints_alone_are_no_cycle() {
    let mut simulation = on_cpu(GLIDER, torus(35, 40));
    simulation.advance(100).unwrap();
    let mut prover = Prover::new(&simulation.timeline, &simulation.engines, UNINTERRUPTED);
    assert_eq!(prover.confirm(simulation.moment().at(10), 4), Ok(None));
}

#[test]
fn an_edit_or_a_rule_change_starts_the_search_again() {
    let mut simulation = on_cpu("3o!", torus(20, 20));
    simulation.advance(10).unwrap();
    assert_eq!(
        simulation.cycle(),
        Some(Cycle {
            start: 0,
            period: 2,
            is_empty: false
        })
    );
    paint(&mut simulation, 0, 0, 1, Ink::Alive, None);
    assert_eq!(simulation.cycle(), None);
    simulation.advance(10).unwrap();
    assert_eq!(
        simulation.cycle(),
        Some(Cycle {
            start: 11,
            period: 2,
            is_empty: false
        })
    );
    simulation
        .set_rule("B/S".parse().unwrap(), Gesture::default())
        .unwrap();
    simulation.advance(10).unwrap();
    assert_eq!(
        simulation.cycle(),
        Some(Cycle {
            start: 21,
            period: 1,
            is_empty: true
        })
    );
}

#[test]
fn under_chance_only_a_field_that_can_never_change_has_settled() {
    let settled = |rule: &str| {
        let mut simulation = on_cpu("2o$2o3$5bo!", torus(12, 12));
        simulation
            .set_rule(rule.parse().unwrap(), Gesture::default())
            .unwrap();
        simulation.advance(300).unwrap();
        let last_change = traced(&simulation, 0..=300)
            .into_iter()
            .rfind(|(_, counts)| counts.births + counts.deaths > 0);
        (
            simulation.cycle().map(|cycle| (cycle.start, cycle.period)),
            last_change.map(|(generation, _)| generation),
        )
    };
    // The block waits for a rare birth all the time, while the lone cell's death is the last event.
    assert_eq!(settled("B2@0.01/S0,3").0, None);
    let (cycle, last_change) = settled("B3/S0@95,2,3");
    assert_eq!(cycle, Some((last_change.unwrap(), 1)));
}

#[test]
fn running_a_settled_field_takes_no_more_memory() {
    let mut simulation = on_cpu(FAVOURITE, Surface::default());
    let [early, late] = [100_000, 1_000_000].map(|generations| {
        simulation.run(generations, None).unwrap();
        simulation.memory().used
    });
    assert_eq!(early, late);
    simulation.seek(777_777).unwrap();
    assert_eq!(simulation.counts().population, 55);
}

#[test]
fn a_field_that_is_busy_all_over_gets_its_least_period_and_its_true_start() {
    // A pentadecathlon grows from each row of ten, after two generations.
    let mut field = Field::empty(torus(800, 600));
    for (x, y) in (0..32).flat_map(|x| (0..40).map(move |y| (x, y))) {
        field.paste(&piece("10o!"), Point::new(25 * x, 15 * y), Blend::Or);
    }
    for generations in [20, 1_000] {
        let mut simulation =
            Simulation::new(Start::new(field.clone(), Rule::default()), &cpu_options()).unwrap();
        simulation.advance(generations).unwrap();
        let cycle = simulation.cycle().unwrap();
        assert_eq!((cycle.start, cycle.period), (2, 15));
    }
}
