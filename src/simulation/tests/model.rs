//! Any history against a model that stores every generation.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;

#[derive(Clone, Debug)]
enum Action {
    Invert { x: i64, y: i64, length: u32 },
    Run(u64),
    SetRule(Rule),
    Replace(Field),
    Undo,
    Redo,
    Seek(u64),
    StepBack(u64),
}

fn any_action() -> impl Strategy<Value = Action> {
    let rules = prop::sample::select(
        &[
            "B3/S23",
            "B36/S23",
            "B0123/S01",
            "B2/S",
            "345/2/4",
            "/2/7V",
            "B3,6@30/S2,3@90",
        ][..],
    );
    let surfaces = prop::sample::select(vec![
        torus(35, 20),
        Surface::new(size(12, 9), crate::Edges::Dead),
    ]);
    prop_oneof![
        4 => (0..12i64, 0..9i64, 1..9u32).prop_map(|(x, y, length)| Action::Invert { x, y, length }),
        4 => (1..40u64).prop_map(Action::Run),
        1 => rules.prop_map(|rule| Action::SetRule(rule.parse().unwrap())),
        1 => any_soup(surfaces).prop_map(Action::Replace),
        3 => Just(Action::Undo),
        2 => Just(Action::Redo),
        2 => (0..100u64).prop_map(Action::Seek),
        2 => (1..20u64).prop_map(Action::StepBack),
    ]
}

/// One state in the model, which stores them all.
#[derive(Clone)]
struct State {
    start: Start,
    counts: Counts,
    /// Counts the replacements of the whole field.
    chapter: usize,
    by_step: bool,
}

/// A plain list of every state on the line, one for each step and each edit.
struct Model {
    states: Vec<State>,
    at: usize,
    /// Running repeats the edits up to this state.
    horizon: usize,
}

impl Model {
    fn fresh(field: Field, rule: Rule, chapter: usize) -> State {
        let counts = Counts {
            population: field.population(),
            ..Counts::default()
        };
        State {
            start: Start::new(field, rule),
            counts,
            chapter,
            by_step: false,
        }
    }

    fn push(&mut self, by_step: bool, change: impl FnOnce(&mut State)) {
        self.states.truncate(self.at + 1);
        let mut state = State {
            by_step,
            ..self.states[self.at].clone()
        };
        change(&mut state);
        self.states.push(state);
        self.at += 1;
        self.horizon = if by_step {
            self.horizon.min(self.at)
        } else {
            self.at
        };
    }

    fn is_stop(&self, index: usize) -> bool {
        let state = &self.states[index];
        !state.by_step || self.states.get(index + 1).is_none_or(|next| !next.by_step)
    }

    fn chapter(&self) -> Vec<usize> {
        (0..self.states.len())
            .filter(|&index| self.states[index].chapter == self.states[self.at].chapter)
            .collect()
    }

    fn last_of(&self, generation: u64) -> usize {
        self.chapter()
            .into_iter()
            .rfind(|&index| self.states[index].start.generation <= generation)
            .unwrap()
    }

    fn repeat_edits(&mut self) {
        while self.at < self.horizon
            && self.chapter().contains(&(self.at + 1))
            && !self.states[self.at + 1].by_step
        {
            self.at += 1;
        }
    }

    fn step(&mut self) {
        if self
            .states
            .get(self.at + 1)
            .is_some_and(|next| next.by_step)
        {
            self.at += 1;
        } else {
            self.push(true, |state| {
                let dice = Dice {
                    seed: 1,
                    generation: state.start.generation,
                };
                let (field, counts) = naive::step(&state.start.field, &state.start.rule, dice);
                state.start.field = field;
                state.counts = counts;
                state.start.generation += 1;
            });
        }
    }
}

/// Does an action to both. Where undo and redo stop is the simulation's affair once branches
/// meet, so the model only insists that they reach one of its states, and pass none of its stops.
fn act(
    action: Action,
    simulation: &mut Simulation,
    model: &mut Model,
) -> Result<(), TestCaseError> {
    match action {
        Action::Invert { x, y, length } => {
            paint(simulation, x, y, length, Ink::Invert, None);
            model.push(false, |state| {
                let field = &mut state.start.field;
                let width = i64::from(length);
                for x in x..x + width {
                    field.set(x, y, !field.get(x, y));
                }
                state.counts.population = field.population();
            });
        }
        Action::Run(steps) => {
            simulation.advance(steps)?;
            model.repeat_edits();
            for _ in 0..steps {
                model.step();
                model.repeat_edits();
            }
        }
        Action::SetRule(rule) if rule == *simulation.rule() => {}
        Action::SetRule(rule) => {
            simulation
                .set_rule(rule.clone(), Gesture::default())
                .unwrap();
            model.push(false, |state| {
                state.start.field.limit_states(rule.states());
                state.start.rule = rule;
            });
        }
        Action::Replace(field) => {
            simulation.replace(Start::new(field.clone(), Rule::default()), "New")?;
            model.push(false, |state| {
                *state = Model::fresh(field, Rule::default(), state.chapter + 1)
            });
        }
        Action::Undo | Action::Redo => {
            let back = matches!(action, Action::Undo);
            let target = if back {
                simulation.undo_target()
            } else {
                simulation.redo_target()
            };
            let Some(target) = target else {
                let at_end = if back {
                    model.at == 0 || simulation.memory().has_forgotten
                } else {
                    model.at + 1 == model.states.len()
                };
                prop_assert!(at_end);
                return Ok(());
            };
            simulation.go_to(target)?;
            loop {
                model.at = if back { model.at - 1 } else { model.at + 1 };
                if model.is_stop(model.at)
                    || model.states[model.at].start.generation == target.generation
                {
                    break;
                }
            }
            model.horizon = model.at;
        }
        Action::Seek(generation) => {
            simulation.begin_seek(generation)?;
            model.at = model.last_of(generation.max(*simulation.span().start()));
            model.horizon = model.states.len() - 1;
        }
        Action::StepBack(steps) => {
            let generation = simulation
                .generation()
                .saturating_sub(steps)
                .max(*simulation.span().start());
            simulation.step_back(steps)?;
            model.at = model.last_of(generation).min(model.at);
        }
    }
    Ok(())
}

fn check_against_model(gpu: Option<Gpu>, cases: u32) {
    let budgets = prop::sample::select(&[3_000, 12_000, 60_000][..]);
    let result = TestRunner::new(seeded(cases)).run(
        &(prop::collection::vec(any_action(), 1..50), budgets),
        |(actions, budget)| {
            let soup = Field::soup(torus(35, 20), Chance::whole_percent(37), 1);
            let mut simulation = simulate(soup.clone(), gpu.clone(), |options| {
                options.history_bytes = budget
            });
            let mut model = Model {
                states: vec![Model::fresh(soup, Rule::default(), 0)],
                at: 0,
                horizon: 0,
            };
            let mut visited = Vec::new();
            for action in actions {
                act(action, &mut simulation, &mut model)?;

                let state = model.states[model.at].clone();
                // A seek may still be under way.
                let moment = simulation.moment();
                prop_assert_eq!(recollected(&simulation, moment), Some(state.start.clone()));
                visited.push((moment, state.start.clone()));
                prop_assert_eq!(
                    (simulation.snapshot()?, simulation.counts()),
                    (state.start, state.counts)
                );
                // Running past an undone edit takes up a future that was stepped before it.
                while model.states.last().is_some_and(|last| {
                    last.start.generation < simulation.timeline.tip().generation.narrow()
                }) {
                    let at = model.at;
                    let horizon = model.horizon;
                    model.at = model.states.len() - 1;
                    model.step();
                    model.at = at;
                    model.horizon = horizon;
                }
            }
            for (moment, start) in visited {
                match recollected(&simulation, moment) {
                    Some(recollected) => prop_assert_eq!(recollected, start),
                    None => prop_assert!(
                        simulation.memory().has_forgotten && !simulation.contains(moment)
                    ),
                }
            }
            let expected = simulation
                .span()
                .map(|generation| (generation, model.states[model.last_of(generation)].counts));
            prop_assert_eq!(
                traced(&simulation, simulation.span()),
                expected.collect::<Vec<_>>()
            );
            prop_assert_eq!(simulation.engine_name().is_gpu(), gpu.is_some());
            Ok(())
        },
    );
    result.unwrap();
}

#[test]
fn any_history_matches_a_model_that_stores_every_generation() {
    check_against_model(None, 400);
}

#[test]
fn any_history_matches_a_model_that_stores_every_generation_on_the_gpu() {
    if let Some(gpu) = gpu() {
        check_against_model(Some(gpu), 15);
    }
}
