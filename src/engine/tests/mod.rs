mod activity;
mod other_drivers;
mod shader;
mod states;

use std::collections::HashSet;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::cpu::Costs;
use super::gpu::GpuEngine;
use super::*;
use crate::field::{Chance, Edges, Field, Surface};
use crate::testing::*;

type Starter = Box<dyn Fn(Surface) -> Box<dyn Engine>>;

/// With each type of vector: one that compiles nothing, one that compiles at once, and one that takes
/// sparse tiles wherever they can serve.
fn cpu_engines() -> Vec<Starter> {
    let plain = Costs {
        compiling: u64::MAX,
        ..Costs::MEASURED
    };
    let compiling = Costs {
        compiling: 0,
        ..Costs::MEASURED
    };
    let sparse = Costs {
        sparse_step: 1,
        sparse_copy: 0,
        ..Costs::MEASURED
    };
    let mut starters: Vec<Starter> = Vec::new();
    for vectors in Vectors::available() {
        for costs in [compiling, sparse, plain] {
            starters.push(Box::new(move |surface| {
                cpu::start_with_costs(surface, vectors, costs).unwrap()
            }));
        }
    }
    starters.push(Box::new(|surface| {
        cpu::start_with_eight_lanes(surface).unwrap()
    }));
    starters
}

fn gpu_engine() -> Option<Starter> {
    gpu().map(engine_on)
}

fn engine_on(gpu: Gpu) -> Starter {
    Box::new(move |surface| Box::new(GpuEngine::new(&gpu, surface).unwrap()))
}

fn all_engines_with(field: &Field) -> impl Iterator<Item = Box<dyn Engine>> {
    cpu_engines().into_iter().chain(gpu_engine()).map(|start| {
        let mut engine = start(field.surface());
        engine.load(&field.into()).unwrap();
        engine
    })
}

const DICE: Dice = Dice {
    seed: 77,
    generation: 1 << 33,
};

fn tallies(engine: &mut dyn Engine, rule: &Rule, steps: u64) -> Vec<Tally> {
    tallies_after(0, engine, rule, steps)
}

fn tallies_after(done: u64, engine: &mut dyn Engine, rule: &Rule, steps: u64) -> Vec<Tally> {
    let mut tallies = Vec::new();
    engine
        .advance(rule, DICE.after(done), steps, Some(&mut tallies))
        .unwrap();
    tallies
}

/// Three generations with counts, two without, and one with, since each way has its own kernel.
fn check_against_naive(engines: &[Starter], surfaces: impl Strategy<Value = Surface>, cases: u32) {
    check_runs(engines, any_run(surfaces), cases);
}

fn check_runs(engines: &[Starter], runs: impl Strategy<Value = (Field, Rule)>, cases: u32) {
    let result = TestRunner::new(seeded(cases)).run(&runs, |(field, rule)| {
        let mut expected = vec![naive::step(&field, &rule, DICE)];
        for done in 1..6 {
            let (last, _) = &expected[done - 1];
            expected.push(naive::step(last, &rule, DICE.after(done as u64)));
        }
        for start in engines {
            let mut engine = start(field.surface());
            engine.load(&(&field).into())?;
            let mut counted = tallies(engine.as_mut(), &rule, 3);
            prop_assert_eq!(
                &Field::from(&engine.read()?),
                &expected[2].0,
                "{}",
                engine.name()
            );
            engine.advance(&rule, DICE.after(3), 2, None)?;
            counted.extend(tallies_after(5, engine.as_mut(), &rule, 1));
            prop_assert_eq!(
                &Field::from(&engine.read()?),
                &expected[5].0,
                "{}",
                engine.name()
            );
            prop_assert_eq!(
                counted.iter().map(|tally| tally.counts).collect::<Vec<_>>(),
                [0, 1, 2, 5].map(|index| expected[index].1)
            );
        }
        Ok(())
    });
    result.unwrap();
}

fn check_awkward_sizes(engines: &[Starter], cases: u32) {
    for (width, height) in [
        (1, 1),
        (2, 3),
        (31, 33),
        (35, 40),
        (64, 8),
        (65, 9),
        (1, 70),
        (200, 1),
        (800, 600),
    ] {
        for edges in [Edges::Wrap, Edges::Dead] {
            let cases = if width == 800 { 2 } else { cases };
            check_against_naive(
                engines,
                Just(Surface::new(size(width, height), edges)),
                cases,
            );
        }
    }
}

#[test]
fn every_vector_path_agrees_with_the_naive_stepper() {
    check_against_naive(&cpu_engines(), any_surface(200, 40), 300);
    check_awkward_sizes(&cpu_engines(), 20);
}

#[test]
fn the_shader_agrees_with_the_naive_stepper() {
    let Some(engine) = gpu_engine() else { return };
    let engines = [engine];
    check_against_naive(&engines, any_surface(200, 40), 60);
    check_awkward_sizes(&engines, 2);
}

#[test]
fn every_way_of_stepping_on_the_cpu_gives_the_same_fingerprints() {
    for (width, height, edges) in [
        (57, 29, Edges::Wrap),
        (131, 86, Edges::Dead),
        (300, 170, Edges::Wrap),
    ] {
        let soup = Field::soup(Surface::new(size(width, height), edges), Chance::SOUP, 3);
        let runs = Vec::from_iter(cpu_engines().into_iter().map(|start| {
            let mut engine = start(soup.surface());
            engine.load(&(&soup).into()).unwrap();
            tallies(engine.as_mut(), &Rule::default(), 601)
        }));
        assert!(
            runs.iter().all(|run| *run == runs[0]),
            "{width} by {height}"
        );
    }
}

#[test]
fn a_rule_with_a_chance_for_every_class_of_block_agrees_with_the_naive_stepper() {
    let mut text = String::from("B");
    for (number, letter) in "cekainyqjr".chars().enumerate() {
        text += &format!(
            "3{letter}@{}.5,4{letter}@{},",
            9 * number + 1,
            3 * number + 2
        );
    }
    let rule: Rule = format!("{text}6/S2@50,3@75,4@99.99").parse().unwrap();
    // Tall enough for its columns to be rolled in several parts.
    let soup = Field::soup(torus(160, 1_100), Chance::SOUP, 5);
    check_runs(&cpu_engines(), Just((soup, rule)), 1);
}

#[test]
fn threads_do_not_change_the_cells_or_the_counts() {
    let soup = Field::soup(torus(6_001, 4_201), Chance::whole_percent(37), 7);
    let rules = [Rule::default(), "2-i3/3,6@20/5".parse().unwrap()];
    let [one, three] = [1, 3].map(|threads| {
        let mut engine = cpu::start(
            soup.surface(),
            Vectors::widest(),
            NonZeroUsize::new(threads),
        )
        .unwrap();
        assert_eq!(
            engine.name(),
            EngineName::Cpu {
                vectors: Vectors::widest(),
                threads
            }
        );
        engine.load(&(&soup).into()).unwrap();
        let counts: Vec<_> = rules
            .iter()
            .flat_map(|rule| tallies(engine.as_mut(), rule, 5))
            .map(|tally| tally.counts)
            .collect();
        (counts, Field::from(&engine.read().unwrap()))
    });
    assert_eq!(one, three);
}

#[test]
fn the_favourite_has_its_published_populations() {
    for mut engine in all_engines_with(&centred(FAVOURITE, Surface::default())) {
        let tallies = tallies(engine.as_mut(), &Rule::default(), 172);
        let populations =
            [1, 2, 3, 4, 80, 172].map(|generation| tallies[generation - 1].counts.population);
        assert_eq!(populations, [8, 9, 10, 12, 140, 55], "{}", engine.name());
        assert_eq!(
            tallies[26].counts,
            Counts {
                population: 72,
                births: 25,
                deaths: 20
            }
        );
    }
}

#[test]
fn glider_circles_the_torus_in_9600_generations() {
    let glider = centred(GLIDER, Surface::default());
    for mut engine in all_engines_with(&glider) {
        let fingerprints: HashSet<Option<u64>> = tallies(engine.as_mut(), &Rule::default(), 9_600)
            .iter()
            .map(|tally| tally.fingerprint)
            .collect();
        assert_eq!(
            Field::from(&engine.read().unwrap()),
            glider,
            "{}",
            engine.name()
        );
        assert_eq!(fingerprints.len(), 9_600, "{}", engine.name());
    }
}

#[test]
fn a_field_that_the_gpu_cannot_hold_goes_to_the_cpu_with_the_reason() {
    let Some(gpu) = gpu() else { return };
    let surface = torus(
        1,
        u64::from(gpu.device.limits().max_texture_dimension_2d) + 1,
    );
    let engines = Engines::new(EngineChoice::Gpu, Some(gpu), Vectors::widest(), None);
    let Started { engine, refusal } = engines.start(&Mosaic::empty(surface)).unwrap();
    assert!(!engine.name().is_gpu());
    assert_eq!(refusal, Some(EngineError::TooLargeForGpu(surface.size)));
}

#[test]
fn a_chance_of_25_percent_gives_a_quarter_with_no_correlation() {
    let empty = Field::empty(Surface::default());
    let rule = "B0@25/S".parse().unwrap();
    for mut engine in all_engines_with(&empty) {
        let [first, second] = [0, 1].map(|done| {
            engine.load(&(&empty).into()).unwrap();
            engine.advance(&rule, DICE.after(done), 1, None).unwrap();
            Field::from(&engine.read().unwrap())
        });
        // Four standard deviations of 480,000 cells at 1/4 are 1,200, and of pairs at 1/16 about 800.
        let cells = live_cells(&first);
        assert!(cells.len().abs_diff(120_000) < 1_200, "{}", cells.len());
        for (other, dx, dy) in [
            (&first, 1, 0),
            (&first, 32, 0),
            (&first, 0, 1),
            (&first, 1, 1),
            (&first, -32, 1),
            (&second, 0, 0),
            (&second, 32, 0),
        ] {
            let pairs = cells
                .iter()
                .filter(|(x, y)| other.get(x + dx, y + dy))
                .count();
            assert!(pairs.abs_diff(30_000) < 800, "{pairs} pairs at {dx}, {dy}");
        }
    }
}
