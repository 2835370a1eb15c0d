//! The engines step only what changes. None of that may show.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;
use crate::engine::gpu::Plan;
use crate::field::{Blend, Point};

#[derive(Clone, Debug)]
enum Action {
    Step {
        steps: u64,
        is_tallied: bool,
    },
    Paste(Field, Point),
    Change(Rule),
    /// Loads the cells of the generation before the last step.
    Back,
    Clear,
}

/// Most let a soup come to rest, since there is nothing to skip in one that fills the field.
fn calm_rule() -> impl Strategy<Value = Rule> {
    let known = [
        "B3/S23",
        "B36/S23",
        "B2-a3/S12",
        "B3/S23/4",
        "B3,6@5/S23",
        "B3/S2,3@99",
        "B017/S01",
        "B/S012345678",
    ];
    prop_oneof![
        3 => Just(Rule::default()),
        5 => prop::sample::select(known.to_vec()).prop_map(|text| text.parse().unwrap()),
        1 => any_rule(),
    ]
}

fn any_action() -> impl Strategy<Value = Action> {
    // Across the corners of tiles, and of the field.
    let place = || (-1..6i64, -12..4i64).prop_map(|(tile, offset)| 64 * tile + offset);
    let steps = prop_oneof![1..4u64, 1..70u64];
    prop_oneof![
        6 => (steps, any::<bool>()).prop_map(|(steps, is_tallied)| Action::Step { steps, is_tallied }),
        4 => (any_soup(any_surface(14, 14)), place(), place())
            .prop_map(|(piece, x, y)| Action::Paste(piece, Point::new(x, y))),
        1 => calm_rule().prop_map(Action::Change),
        1 => Just(Action::Back),
    ]
}

/// `gpu` is the one that the engines are on, if any is.
fn follow(
    starters: &[Starter],
    gpu: Option<&Gpu>,
    surface: Surface,
    mut rule: Rule,
    actions: Vec<Action>,
) -> Result<(), TestCaseError> {
    let mut engines: Vec<_> = starters.iter().map(|start| start(surface)).collect();
    let mut field = Field::empty(surface);
    let mut before = Field::empty(surface);
    let mut dice = DICE;
    for action in actions {
        match action {
            Action::Paste(piece, corner) => field.paste(&piece, corner, Blend::Xor),
            Action::Change(other) => rule = other,
            Action::Back => field = before.clone(),
            Action::Clear => field = Field::empty(surface),
            Action::Step { steps, is_tallied } => {
                let mut counts = Vec::new();
                let mut last = Counts::default();
                for done in 0..steps {
                    let (next, step) = naive::step(&field, &rule, dice.after(done));
                    before = std::mem::replace(&mut field, next);
                    if is_tallied {
                        counts.push(step);
                    }
                    last = step;
                }
                for engine in &mut engines {
                    let mut tallies = Vec::new();
                    if is_tallied || steps % 3 == 0 {
                        engine.advance(&rule, dice, steps, is_tallied.then_some(&mut tallies))?;
                    } else {
                        let mut counted = Counts::default();
                        engine.try_advance_and_count(
                            &rule,
                            dice,
                            steps,
                            &mut counted,
                            UNINTERRUPTED,
                        )?;
                        prop_assert_eq!(counted, last);
                    }
                    match engine.frame()? {
                        Frame::Host {
                            now,
                            before: earlier,
                        } => {
                            prop_assert!(Field::from(&now) == field, "{}", engine.name());
                            prop_assert!(Field::from(&earlier) == before, "{}", engine.name());
                        }
                        Frame::Device {
                            now,
                            before: earlier,
                            ..
                        } => {
                            let words = [now, earlier]
                                .map(|texture| shader::words_in(gpu.unwrap(), &texture));
                            prop_assert!(words == [field.words(), before.words()]);
                        }
                    }
                    // Not always, so that changes also pile up unread.
                    prop_assert!(
                        steps % 2 == 0 || Field::from(&engine.read()?) == field,
                        "{}",
                        engine.name()
                    );
                    prop_assert_eq!(
                        &tallies.iter().map(|tally| tally.counts).collect::<Vec<_>>(),
                        &counts
                    );
                }
                dice = dice.after(steps);
                continue;
            }
        }
        field.limit_states(rule.states());
        for engine in &mut engines {
            let shared = if dice.generation.is_multiple_of(3) {
                Mosaic::empty(surface)
            } else {
                engine.read()?
            };
            engine.load(&shared.with_cells_of(&field))?;
        }
    }
    Ok(())
}

pub(super) fn follow_scripts(starters: &[Starter], gpu: Option<&Gpu>, cases: u32) {
    // The last tile of a row or column may be thinner than a halo.
    let side = || prop_oneof![Just(256), Just(257), Just(291), 130..330u64];
    let surface =
        (side(), side(), any_edges()).prop_map(|(x, y, edges)| Surface::new(size(x, y), edges));
    let scripts = (
        surface,
        calm_rule(),
        prop::collection::vec(any_action(), 8..24),
    );
    let mut runner = TestRunner::new(ProptestConfig {
        max_shrink_iters: 100,
        ..seeded(cases)
    });
    runner
        .run(&scripts, |(surface, rule, actions)| {
            follow(starters, gpu, surface, rule, actions)
        })
        .unwrap();
}

#[test]
fn scattered_activity_agrees_with_the_naive_stepper_through_edits_and_changes_of_rule() {
    follow_scripts(&cpu_engines(), None, 40);
}

pub(super) fn sleepers(gpu: &Gpu, depth: u32) -> Starter {
    let gpu = gpu.clone();
    Box::new(move |surface| {
        Box::new(GpuEngine::with_plan(&gpu, surface, Plan::of_small_sleepers(depth)).unwrap())
    })
}

#[test]
fn the_shader_agrees_with_the_naive_stepper_when_its_tiles_sleep() {
    let Some(gpu) = gpu() else { return };
    follow_scripts(&[sleepers(&gpu, 12)], Some(&gpu), 16);
}

#[test]
fn spaceships_wake_the_shaders_tiles_from_every_side_and_over_a_thin_one() {
    let Some(gpu) = gpu() else { return };
    // Under Seeds these fly at the speed of light.
    let mut actions = Vec::new();
    let surface = torus(4 * 96 + 3, 4 * 32 + 3);
    let ships = [
        ("bo$o$o$bo!", 60, 10),
        ("o$bo$bo$o!", 300, 70),
        ("b2o$o2bo!", 150, 40),
        ("o2bo$b2o!", 210, 100),
    ];
    for (ship, x, y) in ships {
        actions.push(Action::Paste(piece(ship), Point::new(x, y)));
        actions.extend([200, 1, 1, 37, 161].map(|steps| Action::Step {
            steps,
            is_tallied: true,
        }));
        actions.push(Action::Clear);
    }
    follow(
        &[6, 16, 32].map(|depth| sleepers(&gpu, depth)),
        Some(&gpu),
        surface,
        "B2/S".parse().unwrap(),
        actions,
    )
    .unwrap();
}

#[test]
fn a_soup_of_many_patches_agrees_with_the_naive_stepper() {
    // More planes make smaller patches.
    for (edges, rule) in [(Edges::Wrap, "345/2/6"), (Edges::Dead, "B3,6@20/S23/6")] {
        let surface = Surface::new(size(2_070, 1_030), edges);
        let soup = Field::soup(surface, Chance::whole_percent(37), 7);
        let actions = vec![
            Action::Paste(soup, Point::ZERO),
            Action::Step {
                steps: 34,
                is_tallied: true,
            },
        ];
        follow(
            &cpu_engines(),
            None,
            surface,
            rule.parse().unwrap(),
            actions,
        )
        .unwrap();
    }
}

/// A busy field may lack some fingerprints, but never a landmark's.
fn assert_agree(one: &[Tally], other: &[Tally]) {
    assert_eq!(one.len(), other.len());
    let mut compared = 0;
    for (one, other) in one.iter().zip(other) {
        assert_eq!(one.counts, other.counts);
        if one.fingerprint.is_some() && other.fingerprint.is_some() {
            assert_eq!(one.fingerprint, other.fingerprint);
            compared += 1;
        }
    }
    assert!(compared >= one.len() / LANDMARK_LAP as usize * 8);
}

#[test]
fn deep_passes_give_what_single_steps_give() {
    for (edges, rule) in [(Edges::Wrap, "B3/S23"), (Edges::Dead, "B3,6@50/S23")] {
        let soup = Field::soup(
            Surface::new(size(3_100, 2_900), edges),
            Chance::whole_percent(37),
            7,
        );
        let rule = rule.parse().unwrap();
        let [deep, shallow] = [260, 1].map(|stride| {
            let mut engine =
                cpu::start(soup.surface(), Vectors::widest(), NonZeroUsize::new(1)).unwrap();
            engine.load(&(&soup).into()).unwrap();
            let calls = (0..260)
                .step_by(stride)
                .flat_map(|done| tallies_after(done, engine.as_mut(), &rule, stride as u64));
            (calls.collect::<Vec<_>>(), engine.read().unwrap())
        });
        assert_agree(&deep.0, &shallow.0);
        assert_eq!(deep.1, shallow.1);
    }
}

#[test]
fn a_fingerprint_does_not_depend_on_which_tiles_were_stepped() {
    let start = centred(FAVOURITE, torus(1_000, 700));
    let rule = Rule::default();
    for starter in cpu_engines() {
        let mut engine = starter(start.surface());
        engine.load(&(&start).into()).unwrap();
        for steps in [1, 50, 121, 300, 1] {
            let mut fresh = starter(start.surface());
            engine.advance(&rule, DICE, steps, None).unwrap();
            fresh.load(&engine.read().unwrap()).unwrap();
            assert_eq!(
                tallies(engine.as_mut(), &rule, 5),
                tallies(fresh.as_mut(), &rule, 5)
            );
        }
    }
}

#[test]
fn stepping_leaves_quiet_tiles_untouched() {
    let mut field = centred(GLIDER, torus(4_096, 4_096));
    for (x, y) in (0..16).flat_map(|x| (0..8).map(move |y| (x, y))) {
        field.paste(
            &piece(["2o$2o!", "3o!"][x as usize % 2]),
            Point::new(256 * x + 63, 200 * y),
            Blend::Or,
        );
    }
    let mut engine = cpu::start(field.surface(), Vectors::widest(), None).unwrap();
    engine.load(&(&field).into()).unwrap();
    let mut step = || {
        engine.advance(&Rule::default(), DICE, 100, None).unwrap();
        engine.read().unwrap()
    };
    let earlier = step();
    let later = step();
    assert!((1..=8).contains(&later.unshared(&earlier).count()));
}

#[test]
fn ash_of_period_2_is_the_same_after_a_trillion_generations() {
    let ash = centred("3o5b2o$8b2o!", torus(4_096, 4_096));
    let mut engine = cpu::start(ash.surface(), Vectors::widest(), None).unwrap();
    engine.load(&(&ash).into()).unwrap();
    engine
        .advance(&Rule::default(), DICE, 1_000_000_000_000, None)
        .unwrap();
    assert!(Field::from(&engine.read().unwrap()) == ash);
}

#[test]
fn an_interrupted_run_ends_on_a_whole_generation_wherever_it_is_interrupted() {
    // Many patches, one patch, and thin activity.
    let cases = [
        (Field::soup(torus(3_100, 2_900), Chance::SOUP, 1), "B3/S23"),
        (Field::soup(torus(300, 200), Chance::SOUP, 1), "B3,6@20/S23"),
        (centred(GLIDER, torus(1_000, 700)), "B3/S23"),
    ];
    for (field, rule) in cases {
        let rule: Rule = rule.parse().unwrap();
        let cells = Mosaic::from(&field);
        for start in cpu_engines().into_iter().take(1).chain(gpu_engine()) {
            let mut plain = start(field.surface());
            let mut interrupted = start(field.surface());
            plain.load(&cells).unwrap();
            interrupted.load(&cells).unwrap();
            let mut done = 0;
            for patience in [0, 1, 2, 5, 24] {
                let asked = AtomicU32::new(0);
                let interrupt = || asked.fetch_add(1, Relaxed) >= patience;
                let mut counted = Vec::new();
                let stepped = interrupted
                    .try_advance(
                        &rule,
                        DICE.after(done),
                        1 << 40,
                        Some(&mut counted),
                        &interrupt,
                    )
                    .unwrap();
                assert!(stepped < 1 << 40);
                assert_agree(
                    &counted,
                    &tallies_after(done, plain.as_mut(), &rule, stepped),
                );
                assert_eq!(interrupted.read(), plain.read());
                if let Frame::Host { before, .. } = interrupted.frame().unwrap()
                    && let Frame::Host {
                        before: expected, ..
                    } = plain.frame().unwrap()
                {
                    assert_eq!(before, expected);
                }
                done += stepped;
            }
            assert!(done > 0);
        }
    }
}
