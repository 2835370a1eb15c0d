use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;

use super::node::DEEPEST_LEVEL;
use super::*;
use crate::field::{Field, Ink, Living, Point, Run};
use crate::geometry::{Position, Rect};
use crate::rule::RuleAndSurface;
use crate::testing::{GLIDER, any_run, any_surface, piece, seeded};

const AMPLE: usize = 64 << 20;

fn pieces_of(store: &Store, root: &Root, smallest: Smallest) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let visit = |piece| {
        pieces.push(piece);
        Ok::<(), PlaneError>(())
    };
    store.for_each_piece(root, smallest, visit).unwrap();
    pieces
}

fn build(store: &mut Store, pieces: &[Piece]) -> Result<Root, PieceError> {
    let mut builder = PieceBuilder::new(store);
    for &piece in pieces {
        builder.add(piece)?;
    }
    Ok(builder.finish()?)
}

/// Every cell that is not dead, as x, y and state.
fn cells_of(field: &Field) -> Vec<(i64, i64, u8)> {
    let end = field.region().end();
    let all = (0..end.y).flat_map(|y| (0..end.x).map(move |x| (x, y, field.state(x, y))));
    all.filter(|&(_, _, state)| state != 0).collect()
}

fn any_position() -> impl Strategy<Value = Position> {
    let number = || {
        let parts = (-3..=3, 0..200u32, -40..40);
        parts.prop_map(|(high, shift, low)| (BigInt::from(high) << shift) + low)
    };
    (number(), number()).prop_map(|(x, y)| Position { x, y })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_field_has_the_same_cells_anywhere_on_the_plane(
        (field, _) in any_run(any_surface(70, 70)),
        corner in any_position(),
    ) {
        let mut store = Store::new(AMPLE);
        let root = store.root_of_field(&field, &corner).unwrap();
        let cells = cells_of(&field);
        prop_assert_eq!(store.population(&root, Living::One), field.population().into());
        prop_assert_eq!(store.occupied(&root), (cells.len() as u64).into());
        let highest = cells.iter().map(|cell| cell.2).max();
        prop_assert_eq!(store.highest_state(&root), highest.unwrap_or(0));
        let Some(region) = field.occupied().bounds() else {
            prop_assert_eq!(store.bounds(&root), None);
            return Ok(());
        };
        let Point { x, y } = region.corner;
        let bounds = Rect {
            corner: Position::new(corner.x + x, corner.y + y),
            width: region.size.width().into(),
            height: region.size.height().into(),
        };
        prop_assert_eq!(store.bounds(&root), Some(bounds));
        let cropped: Vec<_> = cells.iter().map(|cell| (cell.0 - x, cell.1 - y, cell.2)).collect();
        prop_assert_eq!(cells_of(&store.to_field(&root).unwrap()), cropped);
    }

    #[test]
    fn equal_patterns_are_one_root_however_they_were_made(
        (field, _) in any_run(any_surface(70, 70)),
        corner in any_position(),
    ) {
        let mut store = Store::new(AMPLE);
        let at_origin = store.root_of_field(&field, &Position::default()).unwrap();
        let root = store.root_of_field(&field, &corner).unwrap();
        store.collect(&mut [], Keep::CellsOnly).unwrap();
        prop_assert_eq!(&store.translated(&at_origin, &corner).unwrap(), &root);

        let mut builder = RunBuilder::new(&mut store, &corner);
        for (x, y, state) in cells_of(&field).into_iter().rev() {
            builder.add(Run::cell(Point::new(x, y)), state).unwrap();
        }
        prop_assert_eq!(&builder.finish().unwrap(), &root);

        let pieces = pieces_of(&store, &root, Smallest::States);
        prop_assert_eq!(&build(&mut store, &pieces).unwrap(), &root);
        if store.highest_state(&root) < 2 {
            let pieces = pieces_of(&store, &root, Smallest::Rows);
            prop_assert_eq!(&build(&mut store, &pieces).unwrap(), &root);
        }
    }
}

#[test]
fn the_south_east_quarter_of_a_macrocell_root_begins_at_0_1() {
    let mut store = Store::new(AMPLE);
    let root = build(&mut store, &[Piece::States([0, 0, 0, 1])]).unwrap();
    assert_eq!(store.bounds(&root).unwrap().corner, Position::new(0, 1));
}

#[test]
fn the_deepest_square_is_measured_without_being_expanded() {
    let mut pieces = vec![Piece::Rows([u8::MAX; 8])];
    for level in 4..=DEEPEST_LEVEL {
        let quarters = [pieces.len(); 4];
        pieces.push(Piece::Join { level, quarters });
    }
    let mut store = Store::new(AMPLE);
    let root = build(&mut store, &pieces).unwrap();
    let side = BigUint::from(1u8) << DEEPEST_LEVEL;
    assert_eq!(store.population(&root, Living::One).0, &side * &side);
    assert_eq!(store.bounds(&root).unwrap().width, side);
    assert_eq!(pieces_of(&store, &root, Smallest::Rows), pieces);
    assert_eq!(store.to_field(&root), Err(PlaneError::TooLargeToExpand));
    assert_eq!(
        store.translated(&root, &Position::new(1, 0)),
        Err(PlaneError::TooFar)
    );
}

#[test]
fn a_piece_must_be_made_of_earlier_ones_of_the_level_below() {
    let refusal = |level, quarters| {
        let pieces = [Piece::Rows([1; 8]), Piece::Join { level, quarters }];
        build(&mut Store::new(AMPLE), &pieces).unwrap_err()
    };
    assert_eq!(refusal(4, [1, 2, 0, 0]), PieceError::ForwardReference(2));
    assert!(matches!(
        refusal(5, [1, 0, 0, 0]),
        PieceError::WrongLevel { found: 3, .. }
    ));
    assert_eq!(refusal(1025, [0; 4]), PieceError::NoSuchLevel(1025));
}

#[test]
fn a_map_of_states_changes_the_live_cells_of_a_two_state_pattern() {
    let mut store = Store::new(AMPLE);
    let glider = store.root_of_field(&piece(GLIDER), &Position::default());
    let tree = store.extract(&glider.unwrap()).unwrap();
    let mut map = [0; 256];
    map[1] = 3;
    let mapped = store.import_mapped(&tree, &map).unwrap();
    assert_eq!(store.state_counts(&mapped)[3], 5.into());
}

#[test]
fn a_stroke_over_the_edge_of_a_tube_comes_back_by_the_other() {
    let named: RuleAndSurface = "B3/S23:T10,0".parse().unwrap();
    let tube = named.tube().unwrap();
    let left = tube.area().start.x;
    let stroke = CellEdit::Paint {
        origin: Position::new(left + 7, 100),
        runs: vec![Run {
            start: Point::new(1, 0),
            length: 5,
        }],
        ink: Ink::Alive,
    };
    let Tree { mut store, root } = Tree::empty(AMPLE);
    let root = store.edited_in_tube(&root, &stroke, 2, tube).unwrap();
    assert_eq!(
        store.bounds(&root).unwrap().corner,
        Position::new(left, 100)
    );
    assert_eq!(store.to_field(&root).unwrap(), piece("3o5b2o!"));
}

#[test]
fn a_budget_too_small_for_a_glider_is_refused_even_if_it_is_0() {
    for budget in [0, 1, 100, 1000] {
        let made = Store::new(budget).root_of_field(&piece(GLIDER), &Position::default());
        assert_eq!(made, Err(PlaneError::OutOfMemory { budget }));
    }
}

#[test]
fn an_endless_run_is_refused_when_the_budget_is_spent() {
    let budget = 1 << 20;
    let mut store = Store::new(budget);
    let run = Run {
        start: Point::ZERO,
        length: u32::MAX,
    };
    let added = RunBuilder::new(&mut store, &Position::default()).add(run, 1);
    assert_eq!(added, Err(PlaneError::OutOfMemory { budget }));
}
