//! Whatever takes long can be stopped, and loses nothing by it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;
use crate::simulation::proof::{ProofError, Prover};

#[test]
fn an_interrupted_run_stays_where_it_was_and_can_go_on() {
    let mut plain = simulate(soup(300, 200), None, |_| {});
    let mut interrupted = simulate(soup(300, 200), None, |_| {});
    interrupted.interrupt.store(true, Relaxed);
    assert_eq!(interrupted.run(50, None), Ok(RunOutcome::Interrupted));
    assert_eq!(interrupted.snapshot(), plain.snapshot());

    interrupted.interrupt.store(false, Relaxed);
    assert_eq!(interrupted.run(50, None), Ok(RunOutcome::Done));
    plain.advance(50).unwrap();
    assert_eq!(interrupted.snapshot(), plain.snapshot());
    assert_eq!(interrupted.counts(), plain.counts());
}

#[test]
fn nothing_but_a_call_for_the_cells_waits_for_an_interrupted_seek() {
    let mut simulation = simulate(soup(300, 200), None, |_| {});
    simulation.advance(100).unwrap();
    let expected = simulation.snapshot().unwrap();
    simulation.advance(100).unwrap();
    simulation.begin_seek(100).unwrap();

    simulation.interrupt.store(true, Relaxed);
    simulation.catch_up().unwrap();
    simulation.skip_laps(1_000_000).unwrap();
    assert_eq!(simulation.run(1, None), Ok(RunOutcome::Interrupted));
    assert_eq!(simulation.seek_progress(), Some(0.0));
    assert_eq!(simulation.snapshot(), Ok(expected));
}

#[test]
fn interrupted_tidying_is_taken_up_again() {
    let mut simulation = simulate(Field::empty(Surface::default()), None, |options| {
        options.history_bytes = 1_000
    });
    simulation.interrupt.store(true, Relaxed);
    for y in 0..5 {
        paint(&mut simulation, 0, y, 800, Ink::Alive, None);
    }
    assert!(simulation.is_tidying() && !simulation.memory().has_forgotten);
    simulation.interrupt.store(false, Relaxed);
    simulation.tidy().unwrap();
    assert!(simulation.memory().has_forgotten);
}

#[test]
fn a_proof_stops_in_the_middle_of_its_replay() {
    let mut simulation = on_cpu(GLIDER, Surface::default());
    simulation.advance(9_000).unwrap();
    let asked = AtomicU32::new(0);
    let interrupt = || asked.fetch_add(1, Relaxed) >= 100;
    let mut prover = Prover::new(&simulation.timeline, &simulation.engines, &interrupt);
    assert_eq!(
        prover.confirm(simulation.moment().at(1), 9_600),
        Err(ProofError::Interrupted)
    );
    assert!(asked.load(Relaxed) < 110);
}

#[test]
fn a_cycle_whose_proof_was_interrupted_is_found_later_with_its_true_start() {
    let mut simulation = on_cpu(FAVOURITE, Surface::default());
    simulation.advance(170).unwrap();
    // The interrupt comes between stepping some generations and searching them.
    let tallies = simulation.step_and_tally(30).unwrap();
    simulation.interrupt.store(true, Relaxed);
    assert_eq!(simulation.record_steps(tallies, &mut None), Ok(None));
    assert_eq!((simulation.generation(), simulation.cycle()), (200, None));

    simulation.interrupt.store(false, Relaxed);
    simulation.advance(1).unwrap();
    let cycle = simulation.cycle().unwrap();
    assert_eq!((cycle.start, cycle.period), (172, 2));
}

#[test]
fn a_cancelled_recollection_gives_nothing() {
    let mut simulation = on_cpu(GLIDER, torus(40, 40));
    simulation.advance(10).unwrap();
    let cancel = CancelToken::default();
    cancel.cancel();
    let recollection = simulation.recollect(simulation.moment().at(5));
    let outcome = std::thread::spawn(move || recollection.start(&cancel)).join();
    assert_eq!(outcome.unwrap(), Ok(None));
}
