mod cycles;
mod editing;
mod failures;
mod history;
mod interrupts;
mod model;
mod running;

use std::ops::ControlFlow;

use super::*;
use crate::cancel::CancelToken;
use crate::engine::LAST_GENERATION;
use crate::engine::naive;
use crate::field::{Chance, Ink, Operation, Point, Run};
use crate::rule::Dice;
use crate::testing::*;

/// What a universe reads from the timeline, with the narrow moments of a field.
impl Simulation {
    fn moment(&self) -> FieldMoment {
        self.cursor
    }

    fn contains(&self, moment: FieldMoment) -> bool {
        self.timeline.contains(&moment.wide())
    }

    fn entries(&self) -> Vec<Entry> {
        self.timeline.entries(&self.cursor.wide())
    }

    fn memory(&self) -> HistoryMemory {
        self.timeline.memory()
    }

    fn undo_target(&self) -> Option<FieldMoment> {
        Some(self.timeline.undo_target(&self.cursor.wide())?.narrow())
    }

    fn redo_target(&self) -> Option<FieldMoment> {
        Some(self.timeline.redo_target(&self.cursor.wide())?.narrow())
    }
}

fn simulate(field: Field, gpu: Option<Gpu>, change: impl FnOnce(&mut Options)) -> Simulation {
    let mut options = Options {
        engine: if gpu.is_some() {
            EngineChoice::Gpu
        } else {
            EngineChoice::Cpu
        },
        ..Options::default()
    };
    change(&mut options);
    Simulation::on_device(Start::new(field, Rule::default()), "Start", &options, gpu).unwrap()
}

fn on_cpu(rle: &str, surface: Surface) -> Simulation {
    simulate(centred(rle, surface), None, |_| {})
}

fn paint(simulation: &mut Simulation, x: i64, y: i64, length: u32, ink: Ink, stroke: Option<u64>) {
    let operation = Operation::Paint {
        runs: vec![Run {
            start: Point::new(x, y),
            length,
        }],
        ink,
    };
    let gesture = Gesture {
        stroke: stroke.map(StrokeId),
        paused: true,
    };
    let verb = match ink {
        Ink::Alive | Ink::State(_) => "Drew",
        Ink::Dead => "Erased",
        Ink::Invert => "Inverted",
    };
    simulation.operate(&operation, verb, gesture).unwrap();
}

fn undo(simulation: &mut Simulation) {
    simulation.go_to(simulation.undo_target().unwrap()).unwrap();
}

fn history(simulation: &Simulation) -> Vec<(String, Standing)> {
    simulation
        .entries()
        .iter()
        .map(|entry| (entry.label.to_string(), entry.standing))
        .collect()
}

fn traced(simulation: &Simulation, range: RangeInclusive<u64>) -> Vec<(u64, Counts)> {
    let mut rows = Vec::new();
    let end = simulation.trace(range).run(
        |generation, counts| rows.push((generation, counts)),
        |_| ControlFlow::Continue(()),
    );
    assert_eq!(end, Ok(ControlFlow::Continue(())));
    rows
}

fn recollected(simulation: &Simulation, moment: FieldMoment) -> Option<Start> {
    if !simulation.contains(moment) {
        return None;
    }
    simulation
        .recollect(moment)
        .start(&CancelToken::default())
        .unwrap()
}

fn soup(width: u64, height: u64) -> Field {
    Field::soup(torus(width, height), Chance::SOUP, 1)
}
