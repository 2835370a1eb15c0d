//! What becomes of a run, and of replays beside it, when an engine fails.

use super::*;
use crate::engine::{Interrupt, Tally};

/// A GPU engine that can still be read, and do nothing else.
struct BrokenGpu(Mosaic);

fn broken<T>() -> Result<T, EngineError> {
    Err(EngineError::Gpu("broken".to_owned()))
}

impl Engine for BrokenGpu {
    fn name(&self) -> EngineName {
        EngineName::Gpu {
            adapter: "Broken".to_owned(),
        }
    }

    fn load(&mut self, _: &Mosaic) -> Result<(), EngineError> {
        broken()
    }

    fn read(&mut self) -> Result<Mosaic, EngineError> {
        Ok(self.0.clone())
    }

    fn held_cells(&self) -> Option<Mosaic> {
        None
    }

    fn try_advance(
        &mut self,
        _: &Rule,
        _: Dice,
        _: u64,
        _: Option<&mut Vec<Tally>>,
        _: Interrupt<'_>,
    ) -> Result<u64, EngineError> {
        broken()
    }

    fn try_advance_and_count(
        &mut self,
        _: &Rule,
        _: Dice,
        _: u64,
        _: &mut Counts,
        _: Interrupt<'_>,
    ) -> Result<u64, EngineError> {
        broken()
    }

    fn frame(&mut self) -> Result<Frame, EngineError> {
        broken()
    }
}

/// A device that may be destroyed, since no other test has it.
fn own_gpu() -> Option<Gpu> {
    gpu()?;
    Gpu::open()
}

/// Makes every CPU engine fail to start from now on, as it does without memory.
fn refuse_cpu_engines(simulation: &mut Simulation) {
    simulation.engines.refuses_cpu = true;
}

/// All that a user can see of a simulation.
fn state(simulation: &mut Simulation) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        simulation.snapshot(),
        simulation.moment(),
        simulation.counts(),
        simulation.entries(),
        simulation.engines.choice,
        simulation.engine_name(),
        simulation.take_notices(),
    )
}

#[test]
fn a_run_goes_on_with_the_cpu_when_the_gpu_is_lost() {
    let Some(gpu) = own_gpu() else {
        return;
    };
    let mut simulation = simulate(
        centred(FAVOURITE, Surface::default()),
        Some(gpu.clone()),
        |_| {},
    );
    simulation.advance(27).unwrap();
    gpu.device.destroy();
    simulation.advance(53).unwrap();
    assert_eq!(simulation.counts().population, 140);
    assert!(!simulation.engine_name().is_gpu());
    assert!(simulation.take_notices()[0].starts_with("Carrying on with the CPU"));
}

#[test]
fn a_change_for_which_no_engine_starts_leaves_all_as_it_was() {
    let mut simulation = on_cpu(GLIDER, torus(40, 40));
    simulation.advance(7).unwrap();
    let before = state(&mut simulation);
    refuse_cpu_engines(&mut simulation);
    assert!(
        simulation
            .replace(Start::new(soup(50, 50), Rule::default()), "Soup")
            .is_err()
    );
    assert!(simulation.choose_engine(EngineChoice::Auto).is_err());
    assert_eq!(state(&mut simulation), before);
}

#[test]
fn a_change_that_neither_engine_can_take_leaves_all_as_it_was() {
    // Each says whether it failed.
    let changes: [fn(&mut Simulation) -> bool; 3] = [
        |simulation| {
            simulation
                .replace(Start::new(soup(40, 40), Rule::default()), "Soup")
                .is_err()
        },
        |simulation| {
            simulation
                .set_rule(Rule::default(), Gesture::default())
                .is_err()
        },
        |simulation| {
            simulation
                .operate(
                    &Operation::Invert(soup(9, 9).region()),
                    "Inverted",
                    Gesture::default(),
                )
                .is_err()
        },
    ];
    for change in changes {
        let mut simulation = simulate(soup(40, 40), None, |_| {});
        simulation
            .set_rule("345/2/4".parse().unwrap(), Gesture::default())
            .unwrap();
        simulation.advance(3).unwrap();
        let start = simulation.snapshot();
        let entries = simulation.entries();

        simulation.engine = Box::new(BrokenGpu(simulation.cells().unwrap()));
        refuse_cpu_engines(&mut simulation);
        assert!(change(&mut simulation));
        assert_eq!(simulation.entries(), entries);
        simulation.engines.refuses_cpu = false;
        assert_eq!(simulation.snapshot(), start);

        // With a CPU engine to be had, the change is made there.
        simulation.engine = Box::new(BrokenGpu(simulation.cells().unwrap()));
        assert!(!change(&mut simulation));
        assert_eq!(simulation.entries().len(), entries.len() + 1);
    }
}

#[test]
fn a_change_stands_even_if_the_history_cannot_be_tidied() {
    let mut simulation = simulate(Field::empty(torus(40, 40)), None, |options| {
        options.history_bytes = 1
    });
    refuse_cpu_engines(&mut simulation);
    for row in 0..4 {
        simulation.advance(1).unwrap();
        paint(&mut simulation, 5, 10 * row, 3, Ink::Alive, None);
    }
    assert_eq!(simulation.field().unwrap().population(), 12);
    assert!(simulation.take_notices()[0].starts_with("The history is over its budget"));
}

/// A run on the CPU with an edit in it, whose every spare engine is on a device of its own.
fn run_with_spare_gpu() -> Option<(Simulation, Gpu)> {
    let gpu = own_gpu()?;
    let mut simulation = simulate(soup(40, 40), None, |options| options.lookback = 0);
    simulation.advance(10).unwrap();
    paint(&mut simulation, 0, 0, 9, Ink::Invert, None);
    simulation.advance(10).unwrap();
    simulation.engines.spare_gpu = Some(gpu.clone());
    simulation.engines.choice = EngineChoice::Gpu;
    Some((simulation, gpu))
}

#[test]
fn a_trace_whose_gpu_is_lost_gives_each_row_once() {
    // Lost before the edit, at it and after it.
    for slices in 1..5 {
        let Some((mut simulation, gpu)) = run_with_spare_gpu() else {
            return;
        };
        let mut rows = Vec::new();
        let mut done = 0;
        let end = simulation.trace(0..=20).run(
            |generation, counts| rows.push((generation, counts)),
            |_| {
                done += 1;
                if done == slices {
                    gpu.device.destroy();
                }
                ControlFlow::Continue(())
            },
        );
        assert_eq!(end, Ok(ControlFlow::Continue(())));
        assert!(slices == 4 || done > 4, "the replay did not begin again");
        simulation.engines.spare_gpu = None;
        assert_eq!(rows, traced(&simulation, 0..=20));
    }
}

#[test]
fn a_film_whose_gpu_is_lost_gives_each_frame_once() {
    let Some((mut simulation, gpu)) = run_with_spare_gpu() else {
        return;
    };
    let mut frames = Vec::new();
    let end = simulation.trace(0..=20).film(0, 4, |_, frame| {
        frames.extend(frame.map(Field::from));
        if frames.len() == 4 {
            gpu.device.destroy();
        }
        if frames.len() == 6 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!(end, Ok(()));
    assert_eq!(frames.len(), 6);
    for (generation, frame) in (0..).step_by(4).zip(frames) {
        simulation.seek(generation).unwrap();
        assert_eq!(simulation.field(), Ok(frame));
    }
}

#[test]
fn proofs_tidying_and_recollections_outlast_a_spare_gpu_and_leave_the_run_on_its_own() {
    let Some(gpu) = gpu() else { return };
    let mut simulation = simulate(centred("3o!", torus(20, 20)), Some(gpu), |_| {});
    let lost = own_gpu().unwrap();
    lost.device.destroy();
    simulation.engines.spare_gpu = Some(lost);
    simulation.advance(10).unwrap();
    assert_eq!(simulation.cycle().map(|cycle| cycle.period), Some(2));
    let start = recollected(&simulation, simulation.moment().at(4)).unwrap();
    assert_eq!(start.field, centred("3o!", torus(20, 20)));

    for y in 0..3 {
        paint(&mut simulation, 0, y, 2, Ink::Alive, None);
    }
    simulation.set_history_bytes(1).unwrap();
    while simulation.is_tidying() {
        simulation.tidy().unwrap();
    }
    assert!(simulation.memory().has_forgotten);
    assert!(simulation.engine_name().is_gpu());
    assert_eq!(simulation.take_notices(), [""; 0]);
}

/// The test runs itself again, in a process whose address space is limited.
#[cfg(target_os = "linux")]
#[test]
fn a_field_too_large_for_the_memory_is_refused_before_it_is_built() {
    const IS_LIMITED: &str = "TORUS_LIFE_TEST_IS_LIMITED";
    if std::env::var_os(IS_LIMITED).is_none() {
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "ulimit -v 1048576; exec \"$0\" too_large_for_the_memory",
            ])
            .arg(std::env::current_exe().unwrap())
            .env(IS_LIMITED, "yes")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{report}");
        return;
    }
    let huge = torus(40_000, 40_000);
    let refusal = EngineError::OutOfMemory(huge.size);
    assert_eq!(
        crate::engine::check_room_to_build(huge, 2),
        Err(refusal.clone())
    );

    let mut simulation = on_cpu(GLIDER, torus(40, 40));
    let before = state(&mut simulation);
    assert_eq!(
        simulation.resized(huge).unwrap_err().to_string(),
        refusal.to_string()
    );
    assert_eq!(state(&mut simulation), before);

    // The largest field that passes the check can be built and run.
    let mut surfaces = (1..40).rev().map(|side| torus(1_000 * side, 1_000 * side));
    let largest = surfaces.find(|&surface| crate::engine::check_room_to_build(surface, 2).is_ok());
    let start = simulation.resized(largest.unwrap()).unwrap();
    simulation.replace(start, "Resized").unwrap();
    simulation.advance(4).unwrap();
    assert_eq!(simulation.counts().population, 5);
}
