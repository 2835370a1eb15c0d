//! What it costs to be able to go back.

use torus_life::{EngineChoice, Options, Simulation};

use super::{Bench, GENERATIONS, Outcome, bare, best_of, memory_mib, report};

pub fn run(bench: &Bench) -> Outcome {
    let mut recording = Options::default();
    recording.engine = EngineChoice::Cpu;
    let bare = bench.time_library("soup.rle", &bare(EngineChoice::Cpu), GENERATIONS)?;
    let seconds = bench.time_library("soup.rle", &recording, GENERATIONS)?;
    report("bare", bare, "");
    report(
        "with counts, history and cycle detection",
        seconds,
        &format!("{:.0}% of bare speed", 100.0 * bare / seconds),
    );

    // Chaotic for ever, so that no cycle shortens the work.
    let mut start = bench.read("soup.rle")?;
    start.rule = "B34/S34".parse()?;
    let mut simulation = Simulation::new(start, &recording)?;
    simulation.advance(1_000_000)?;
    let mut slowest: f64 = 0.0;
    for _ in 0..3_000 {
        slowest = slowest.max(best_of(1, || Ok(simulation.seek(simulation.generation() - 1)?))?);
    }
    report(
        "slowest of 3,000 steps back from 1,000,000",
        slowest,
        &format!("{:.0}% of a 60 Hz frame", slowest * 6_000.0),
    );

    let mut start = bench.read("soup.rle")?;
    start.rule = "B34/S34".parse()?;
    drop(simulation);
    recording.history_bytes = 16 << 20;
    let mut simulation = Simulation::new(start, &recording)?;
    for generation in [400_000, 800_000, 1_600_000] {
        simulation.seek(generation)?;
        memory_mib("self", "VmRSS").inspect(|memory| {
            println!("  memory at generation {generation}, with 16 MiB for history: {memory:.1} MiB")
        });
    }
    Ok(())
}
