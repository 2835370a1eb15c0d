use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::cancel::Cancelled;
use crate::field::{Chance, Field, Living, Point, Run};
use crate::geometry::Position;
use crate::testing::*;

const AMPLE: usize = 64 << 20;
const METHODS: [Method; 2] = [Method::Tiles, Method::HashLife];

fn start(field: &Field, rule: &Rule, budget: usize) -> Runner {
    let mut store = Store::new(budget);
    let root = store.root_of_field(field, &Position::default()).unwrap();
    Runner::new(store, root, rule, None, Generation::default()).unwrap()
}

fn advance(runner: &mut Runner, generations: impl Into<BigUint>) {
    let generations = Generation(generations.into());
    runner
        .advance(&generations, &CancelToken::default(), |_| {})
        .unwrap();
}

/// Every cell that is not dead, as y, x and state.
fn cells_of(runner: &Runner) -> Vec<(i64, i64, u8)> {
    let mut cells = Vec::new();
    let Some(bounds) = runner.store().bounds(runner.root()) else {
        return cells;
    };
    let corner = Point::new(
        bounds.corner.x.try_into().unwrap(),
        bounds.corner.y.try_into().unwrap(),
    );
    let visit = |run: Run, state| {
        let start = run.start + corner;
        cells.extend((0..run.length).map(|x| (start.y, start.x + i64::from(x), state)));
        Ok::<(), PlaneError>(())
    };
    runner.store().for_each_run(runner.root(), visit).unwrap();
    cells
}

/// The same for the naive stepper, on a torus too large to matter. `B0` is taken literally, and
/// the cells that differ from the far background are listed.
struct Naive {
    field: Field,
    margin: i64,
    rule: Rule,
}

impl Naive {
    fn new(start: &Field, rule: &Rule, generations: u64) -> Self {
        let margin = (generations * u64::from(rule.reach()) + 2).next_multiple_of(2);
        let side = |side: u32| u64::from(side) + 2 * margin;
        let mut field = Field::empty(torus(
            side(start.size().width()),
            side(start.size().height()),
        ));
        let margin = margin as i64;
        // Where empty space would come alive and stay so, a pattern is drawn on that background.
        let is_inverted = rule.has_b0() && !rule.flashes();
        let end = field.region().end();
        for y in 0..end.y {
            for x in 0..end.x {
                let cell = Point::new(x - margin, y - margin);
                let is_inside = (0..start.region().end().x).contains(&cell.x)
                    && (0..start.region().end().y).contains(&cell.y);
                let state = if is_inside {
                    start.state(cell.x, cell.y)
                } else {
                    0
                };
                field.paint_state(Run::cell(Point::new(x, y)), state ^ u8::from(is_inverted));
            }
        }
        Self {
            field,
            margin,
            rule: rule.clone(),
        }
    }

    fn advance(&mut self, generations: u64) {
        self.field = naive_after(generations, &self.field, &self.rule);
    }

    fn cells(&self) -> Vec<(i64, i64, u8)> {
        let background = self.field.state(0, 0);
        let end = self.field.region().end();
        let mut cells = Vec::new();
        for y in 0..end.y {
            for x in 0..end.x {
                let state = self.field.state(x, y) ^ background;
                if state != 0 {
                    cells.push((y - self.margin, x - self.margin, state));
                }
            }
        }
        cells
    }
}

fn any_plane_run() -> impl Strategy<Value = (Field, Rule)> {
    any_run(any_surface(40, 40))
        .prop_map(|(field, rule)| (field, rule.decided(Chance::NEVER)))
        .prop_filter("Generations with B0", |(_, rule)| {
            !rule.has_b0() || rule.states() == 2
        })
}

/// Goes on by one method, as far as it can take the generations.
fn advance_by(runner: &mut Runner, method: Method, mut generations: u64) {
    let stepper = &mut runner.stepper;
    let never = CancelToken::default();
    while generations > 0 {
        let is_single = stepper.is_at_odd_rule() || generations == 1;
        if method == Method::HashLife || is_single {
            let length = if is_single { 1 } else { generations };
            assert!(stepper.jump(&length.into(), &mut || false).unwrap());
            generations -= length;
            continue;
        }
        assert!(stepper.has_tiles() || stepper.load_tiles(1, &never));
        for _ in 0..generations / 2 {
            stepper.step_tiles().unwrap();
        }
        stepper.read_tiles(&never).unwrap();
        generations %= 2;
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tiles_and_hashlife_give_the_cells_of_the_naive_stepper(
        (field, rule) in any_plane_run(),
        steps in prop::collection::vec((0..24u64, prop::sample::select(&METHODS[..])), 1..5),
    ) {
        let mut naive = Naive::new(&field, &rule, steps.iter().map(|step| step.0).sum());
        let mut runners = [(); 4].map(|()| start(&field, &rule, AMPLE));
        for (generations, either) in steps {
            naive.advance(generations);
            advance_by(&mut runners[0], Method::Tiles, generations);
            advance_by(&mut runners[1], Method::HashLife, generations);
            advance_by(&mut runners[2], either, generations);
            advance(&mut runners[3], generations);
            let expected = naive.cells();
            for runner in &runners {
                prop_assert_eq!(&cells_of(runner), &expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn collecting_often_changes_no_cell(
        (field, rule) in any_plane_run(),
        steps in prop::collection::vec(30..90u64, 1..4),
    ) {
        let mut tiles = start(&field, &rule, AMPLE);
        let mut most_leaves = 0;
        let mut expected = Vec::new();
        for &generations in &steps {
            advance_by(&mut tiles, Method::Tiles, generations);
            most_leaves = most_leaves.max(tiles.store().leaf_places(tiles.root()));
            expected.push(cells_of(&tiles));
        }
        // Room for a few generations of the pattern.
        let budget = (16 << 10) + (100 + 5 * most_leaves) * (60 + 32 * tiles.store().plane_count());
        let mut hashlife = start(&field, &rule, budget);
        let mut either = start(&field, &rule, budget);
        let checkpoint = hashlife.root().clone();
        let first_cells = hashlife.store().to_field(&checkpoint).unwrap();
        for (generations, expected) in steps.into_iter().zip(expected) {
            advance_by(&mut hashlife, Method::HashLife, generations);
            advance(&mut either, generations);
            prop_assert_eq!(&cells_of(&hashlife), &expected);
            prop_assert_eq!(&cells_of(&either), &expected);
            prop_assert!(hashlife.store().bytes_in_use() <= budget);
        }
        prop_assert_eq!(hashlife.store().to_field(&checkpoint).unwrap(), first_cells);
    }
}

#[test]
fn the_r_pentomino_settles_with_116_cells_in_a_tenth_of_the_memory_that_it_would_fill() {
    let mut ample = start(&piece(R_PENTOMINO), &Rule::default(), AMPLE);
    advance_by(&mut ample, Method::HashLife, 1103);
    let budget = ample.store().bytes_in_use() / 10;
    let mut tight = start(&piece(R_PENTOMINO), &Rule::default(), budget);
    advance_by(&mut tight, Method::HashLife, 1103);
    assert_eq!(
        tight.store().population(tight.root(), Living::One),
        116.into()
    );
    assert_eq!(cells_of(&tight), cells_of(&ample));
}

#[test]
fn a_gosper_gun_has_made_1e20_gliders_after_3e21_generations() {
    let gliders = BigUint::from(10u8).pow(20);
    let mut runner = start(&piece(GOSPER_GUN), &Rule::default(), AMPLE);
    advance(&mut runner, &gliders * 30u8);
    assert_eq!(
        runner.store().population(runner.root(), Living::One).0,
        gliders * 5u8 + 36u8
    );
    assert_eq!(runner.method(), Method::HashLife);
}

#[test]
fn a_pattern_that_outgrows_its_memory_stops_at_a_true_generation() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let soup = Field::soup(torus(20, 20), Chance::whole_percent(20), 1);
    let budget = 128 << 10;
    let mut runner = start(&soup, &seeds, budget);
    let outcome = runner.advance(&100_000.into(), &CancelToken::default(), |_| {});
    assert_eq!(outcome, Err(PlaneError::OutOfMemory { budget }));
    let reached = u64::try_from(&runner.generation().0).unwrap();
    assert!(reached > 100);
    let mut ample = start(&soup, &seeds, AMPLE);
    advance(&mut ample, reached);
    assert_eq!(cells_of(&runner), cells_of(&ample));
}

#[test]
fn a_long_range_with_no_room_for_a_step_is_refused_even_without_cells() {
    let rule: Rule = "R500,C0,S360000-371000,B370700-400000".parse().unwrap();
    let budget = 1 << 20;
    let mut runner = start(&Field::empty(torus(8, 8)), &rule, budget);
    let outcome = runner.advance(&1.into(), &CancelToken::default(), |_| {});
    assert_eq!(outcome, Err(PlaneError::OutOfMemory { budget }));
}

#[test]
fn a_cancelled_run_goes_on_to_the_same_cells() {
    let soup = Field::soup(torus(200, 200), Chance::whole_percent(37), 1);
    let mut runner = start(&soup, &Rule::default(), AMPLE);
    let cancel = CancelToken::default();
    let outcome = runner.advance(&2000.into(), &cancel, |_| cancel.cancel());
    assert_eq!(outcome, Err(Cancelled.into()));
    let remaining = 2000u32 - &runner.generation().0;
    advance(&mut runner, remaining);
    let mut unbroken = start(&soup, &Rule::default(), AMPLE);
    advance_by(&mut unbroken, Method::Tiles, 2000);
    assert_eq!(cells_of(&runner), cells_of(&unbroken));
}

#[test]
fn a_jump_stops_when_it_is_told_to_and_changes_nothing() {
    let mut runner = start(&piece(R_PENTOMINO), &Rule::default(), AMPLE);
    let before = runner.root().clone();
    assert_eq!(
        runner.stepper.jump(&1103u32.into(), &mut || true),
        Ok(false)
    );
    assert_eq!((runner.root(), runner.generation()), (&before, &0.into()));
}

#[test]
fn rules_that_need_a_bounded_field_are_refused() {
    let refusal = |rle: &str, rule: &str| {
        let mut store = Store::new(AMPLE);
        let root = store
            .root_of_field(&piece(rle), &Position::default())
            .unwrap();
        Runner::new(store, root, &rule.parse().unwrap(), None, 0.into()).err()
    };
    assert_eq!(
        refusal(GLIDER, "B3,6@2.5/S23"),
        Some(PlaneError::RuleHasChance)
    );
    assert_eq!(
        refusal(GLIDER, "B03/S23/3"),
        Some(PlaneError::GenerationsWithB0)
    );
    let dying = "x = 1, y = 1, rule = B2/S/4\nC!";
    assert_eq!(
        refusal(dying, "B2/S/3"),
        Some(PlaneError::StateNotInRule {
            state: 3,
            states: 3
        })
    );
}

#[test]
fn a_glider_flies_to_the_end_of_the_plane_and_no_further() {
    let mut runner = start(&piece(GLIDER), &Rule::default(), AMPLE);
    let longest = Generation((BigUint::from(1u8) << LONGEST_RUN) - 4u8);
    let never = CancelToken::default();
    let too_long = Generation(&longest.0 + 4u8);
    assert_eq!(
        runner.advance(&too_long, &never, |_| {}),
        Err(PlaneError::TooLong)
    );
    let error = (0..40).find_map(|_| runner.advance(&longest, &never, |_| {}).err());
    assert_eq!(error, Some(PlaneError::TooFar));
    assert_eq!(
        runner.store().population(runner.root(), Living::One),
        5.into()
    );
}

#[test]
fn a_glider_moves_1e30_cells_each_way_in_4e30_generations() {
    let far = BigUint::from(10u8).pow(30);
    let mut runner = start(&piece(GLIDER), &Rule::default(), AMPLE);
    advance(&mut runner, &far * 4u8);
    let bounds = runner.store().bounds(runner.root()).unwrap();
    let far = BigInt::from(far);
    assert_eq!(bounds.corner, Position::new(far.clone(), far));
    assert_eq!(
        runner.store().to_field(runner.root()).unwrap(),
        piece(GLIDER)
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_table_has_the_same_cells_on_tiles_and_by_hashlife(
        (field, rule) in any_run_by(any_surface(30, 30), any_table_rule()),
        steps in prop::collection::vec(0..14u64, 1..3),
    ) {
        prop_assume!(!rule.has_b0());
        let mut naive = Naive::new(&field, &rule, steps.iter().sum());
        let mut runners = METHODS.map(|_| start(&field, &rule, AMPLE));
        for generations in steps {
            naive.advance(generations);
            for (runner, method) in runners.iter_mut().zip(METHODS) {
                advance_by(runner, method, generations);
                prop_assert_eq!(cells_of(runner), naive.cells(), "{}", method);
            }
        }
    }

    #[test]
    fn a_long_range_has_the_cells_of_the_naive_stepper(
        (field, rule) in any_run_by(any_surface(20, 20), any_range_rule()),
        steps in prop::collection::vec(0..4u64, 1..3),
    ) {
        prop_assume!(check_rule(&rule).is_ok());
        let mut naive = Naive::new(&field, &rule, steps.iter().sum());
        let mut runner = start(&field, &rule, AMPLE);
        for generations in steps {
            naive.advance(generations);
            advance(&mut runner, generations);
            prop_assert_eq!(cells_of(&runner), naive.cells());
        }
    }
}

fn in_tube(rle: &str, rule: &str) -> Runner {
    let named: crate::rule::RuleAndSurface = rule.parse().unwrap();
    let mut store = Store::new(AMPLE);
    let root = store
        .root_of_field(&piece(rle), &Position::default())
        .unwrap();
    Runner::new(
        store,
        root,
        &named.rule,
        named.tube(),
        Generation::default(),
    )
    .unwrap()
}

#[test]
fn a_glider_winds_along_a_tube_for_ever() {
    let mut runner = in_tube(GLIDER, "B3/S23:T0,10");
    let start = cells_of(&runner);
    advance(&mut runner, 4_000_000_000_000u64);
    let moved = Vec::from_iter(
        start
            .iter()
            .map(|&(y, x, state)| (y, x + 1_000_000_000_000, state)),
    );
    assert_eq!(cells_of(&runner), moved);
}

#[test]
fn a_glider_becomes_a_block_at_the_edge_of_a_strip() {
    let mut runner = in_tube(GLIDER, "B3/S23:P20,0");
    advance(&mut runner, 1_000_000u32);
    assert_eq!(cells_of(&runner).len(), 4);
}

#[test]
fn skipping_laps_under_a_long_range_gives_the_cells_that_hashlife_finds() {
    let generations = 10u64.pow(15) + 3;
    let mut runners = ["R1,C0,S2-3,B3", "B3/S23"].map(|rule| in_tube("bo2bo$o$o3bo$4o!", rule));
    for runner in &mut runners {
        advance(runner, generations);
        advance(runner, 7u8);
    }
    assert_eq!(cells_of(&runners[0]), cells_of(&runners[1]));
}
