//! What is done by words and tiles, against the same done cell by cell.

use super::*;

/// Several tiles each way, with cells in every state of some rule.
fn any_field() -> impl Strategy<Value = Field> {
    let side = || prop_oneof![1 => Just(64), 1 => Just(128), 6 => 1..200u64];
    let surface = (side(), side(), any_edges())
        .prop_map(|(width, height, edges)| Surface::new(size(width, height), edges));
    any_run(surface).prop_map(|(field, _)| field)
}

fn any_region() -> impl Strategy<Value = Region> {
    (any_point(), 1..200u64, 1..200u64).prop_map(|(corner, width, height)| Region {
        corner,
        size: size(width, height),
    })
}

fn any_blend() -> impl Strategy<Value = Blend> {
    prop::sample::select(&[Blend::Or, Blend::Copy, Blend::Xor][..])
}

fn any_turn() -> impl Strategy<Value = Turn> {
    prop::sample::select(
        &[
            Turn::LeftRight,
            Turn::TopBottom,
            Turn::Clockwise,
            Turn::Anticlockwise,
        ][..],
    )
}

fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height())
        .flat_map(move |y| (0..size.width()).map(move |x| Point::new(x.into(), y.into())))
}

fn state(field: &Field, cell: Point) -> u8 {
    field.state(cell.x, cell.y)
}

fn drawn(surface: Surface, state_at: impl Fn(Point) -> u8) -> Field {
    let mut field = Field::empty(surface);
    for cell in points(surface.size) {
        field.paint_state(Run::cell(cell), state_at(cell));
    }
    field
}

fn copied(field: &Field, region: Region) -> Field {
    drawn(Field::piece(region.size).surface(), |cell| {
        state(field, region.corner + cell)
    })
}

fn turned(field: &Field, turn: Turn) -> Field {
    let last = field.region().end() - Point::new(1, 1);
    let surface = Surface::new(turn.size(field.size()).unwrap(), field.edges());
    drawn(surface, |Point { x, y }| match turn {
        Turn::LeftRight => field.state(last.x - x, y),
        Turn::TopBottom => field.state(x, last.y - y),
        Turn::Clockwise => field.state(y, last.y - x),
        Turn::Anticlockwise => field.state(last.x - y, x),
    })
}

fn pasted(field: &Field, piece: &Field, corner: Point, blend: Blend) -> Field {
    let mut pasted = field.clone();
    for cell in points(piece.size()) {
        let state = match (blend, state(field, corner + cell), state(piece, cell)) {
            (Blend::Copy, _, new) => new,
            (Blend::Xor, 1, 1) => 0,
            (_, old, 0) => old,
            (_, _, new) => new,
        };
        pasted.paint_state(Run::cell(corner + cell), state);
    }
    pasted
}

/// Gives each cell the state that `new` makes of whether it is selected, and of its old state.
fn changed(field: &Field, region: Region, new: impl Fn(bool, u8) -> u8) -> Field {
    let is_selected = |cell: Point| match field.edges() {
        Edges::Dead => {
            (region.corner.x..region.end().x).contains(&cell.x)
                && (region.corner.y..region.end().y).contains(&cell.y)
        }
        _ => region.covers(cell, field.surface()),
    };
    drawn(field.surface(), |cell| {
        new(is_selected(cell), state(field, cell))
    })
}

fn cleared(field: &Field, region: Region) -> Field {
    changed(
        field,
        region,
        |is_selected, old| if is_selected { 0 } else { old },
    )
}

/// The way of a simulation: only the tiles under the footprint, kept as a difference.
fn operated(field: &Field, operation: Operation) -> Field {
    let mut cells = Mosaic::from(field);
    let tiles = cells
        .grid()
        .tiles_under(&operation.footprint(field.surface()));
    let after = cells
        .edited(&tiles, |field| operation.apply(field))
        .unwrap();
    let edit = Edit::between(&cells, &after);
    edit.apply(&mut cells);
    let result = Field::from(&cells);
    let changes = points(field.size()).filter(|&cell| state(field, cell) != state(&result, cell));
    assert_eq!(edit.cells, changes.count() as u64);
    result
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn copies_and_turns_move_each_cell(field in any_field(), region in any_region(), turn in any_turn()) {
        let region = region.limited_to(field.size());
        prop_assert_eq!(field.copy(region), copied(&field, region));
        prop_assert_eq!(Mosaic::from(&field).copy(region), copied(&field, region));
        prop_assert_eq!(field.turned(turn)?, turned(&field, turn));
    }

    #[test]
    fn pastes_and_moves_blend_each_cell(
        field in any_field(),
        other in any_field(),
        region in any_region(),
        to in any_point(),
        blend in any_blend(),
    ) {
        let piece = other.copy(other.region().limited_to(field.size()));
        let landing = Operation::landing(Region { corner: to, size: piece.size() }, field.surface())?;
        let expected = pasted(&field, &piece, landing.corner, blend);
        let paste = Operation::Paste { piece: Arc::new(piece), corner: to, blend };
        prop_assert_eq!(operated(&field, paste), expected);

        let region = region.limited_to(field.size());
        let landing = Operation::landing(Region { corner: to, ..region }, field.surface())?;
        let expected = pasted(&cleared(&field, region), &copied(&field, region), landing.corner, blend);
        prop_assert_eq!(operated(&field, Operation::Move { region, to, blend }), expected);
    }

    #[test]
    fn a_selection_turns_about_its_middle(field in any_field(), region in any_region(), turn in any_turn()) {
        let side = u64::from(field.size().width().min(field.size().height()));
        let region = region.limited_to(size(side, side));
        let landing = Operation::turned_region(region, turn, field.surface())?;
        let piece = turned(&copied(&field, region), turn);
        let expected = pasted(&cleared(&field, region), &piece, landing.corner, Blend::Or);
        prop_assert_eq!(operated(&field, Operation::Turn(region, turn)), expected);
    }

    #[test]
    fn clearing_inverting_and_filling_keep_to_their_side_of_a_selection(field in any_field(), region in any_region()) {
        let region = region.limited_to(field.size());
        prop_assert_eq!(operated(&field, Operation::ClearInside(region)), cleared(&field, region));

        let expected = changed(&field, region, |is_selected, old| if is_selected { old } else { 0 });
        prop_assert_eq!(operated(&field, Operation::ClearOutside(region)), expected);

        let expected = changed(&field, region, |is_selected, old| if is_selected { (old != 1).into() } else { old });
        prop_assert_eq!(operated(&field, Operation::Invert(region)), expected);

        let soup = Field::soup(torus(256, 256), Chance::SOUP, 3);
        let piece = copied(&soup, Region { corner: Point::ZERO, ..region });
        let fill = Operation::RandomFill { region, density: Chance::SOUP, seed: 3, states: 2 };
        prop_assert_eq!(operated(&field, fill), pasted(&field, &piece, region.corner, Blend::Copy));
    }

    #[test]
    fn a_flood_reaches_what_a_walk_reaches(
        field in any_field(),
        seeds in prop::collection::vec(any_point(), 1..6),
        alive: bool,
    ) {
        let mut expected = field.clone();
        let mut open = seeds.clone();
        while let Some(cell) = open.pop() {
            if field.surface().locate(cell).is_some() && expected.get(cell.x, cell.y) != alive {
                expected.set(cell.x, cell.y, alive);
                open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell + Point::new(x, y)));
            }
        }
        prop_assert_eq!(operated(&field, Operation::Flood { seeds, alive }), expected);
    }

    #[test]
    fn states_that_a_rule_lacks_become_dead(field in any_field(), states in prop_oneof![2..8u16, 2..=256u16]) {
        let expected = changed(&field, field.region(), |_, old| if u16::from(old) < states { old } else { 0 });
        let mut cells = Mosaic::from(&field);
        let tiles = cells.grid().tiles_under(&[field.region()]);
        cells.limit_states(&tiles, states);
        prop_assert_eq!(&Field::from(&cells), &expected);

        let mut limited = field.clone();
        prop_assert_eq!(limited.limit_states(states), field != expected);
        prop_assert_eq!(limited, expected);
    }

    #[test]
    fn a_resize_keeps_every_cell_or_is_refused(field in any_field(), surface in any_surface(300, 300)) {
        let cells = field.wrapped_bounds().map_or(Size::ONE_CELL, |bounds| bounds.size);
        match Mosaic::from(&field).resized(surface) {
            Ok(resized) => prop_assert_eq!(resized.population(), field.population()),
            Err(_) => prop_assert!(!surface.size.holds(cells)),
        }
    }
}

fn any_twisted_field() -> impl Strategy<Value = Field> {
    any_run(any_joined_surface(150)).prop_map(|(field, _)| field)
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn copying_and_clearing_follow_a_twisted_edge(field in any_twisted_field(), region in any_region()) {
        let region = region.limited_to(field.size());
        prop_assert_eq!(field.copy(region), copied(&field, region));
        prop_assert_eq!(Mosaic::from(&field).copy(region), copied(&field, region));
        let mut expected = field.clone();
        for cell in points(region.size) {
            expected.set(region.corner.x + cell.x, region.corner.y + cell.y, false);
        }
        prop_assert_eq!(&operated(&field, Operation::ClearInside(region)), &expected);
        prop_assert_eq!(cleared(&field, region), expected);
    }

    #[test]
    fn inverting_changes_each_cell_once_round_any_corner(field in any_twisted_field(), region in any_region()) {
        let region = region.limited_to(field.size());
        let expected = changed(&field, region, |is_selected, old| if is_selected { (old != 1).into() } else { old });
        prop_assert_eq!(operated(&field, Operation::Invert(region)), expected);
    }

    #[test]
    fn pasting_follows_a_twisted_edge(field in any_twisted_field(), region in any_region(), seed: u64) {
        prop_assume!(!field.surface().has_dead_edges());
        let piece = Field::soup(Surface::new(region.size.min(field.size()), Edges::Dead), Chance::SOUP, seed);
        let mut expected = field.clone();
        for (x, y) in live_cells(&piece) {
            expected.set(region.corner.x + x, region.corner.y + y, true);
        }
        let paste = Operation::Paste { piece: Arc::new(piece), corner: region.corner, blend: Blend::Or };
        prop_assert_eq!(operated(&field, paste), expected);
    }

    #[test]
    fn a_flood_with_a_state_reaches_what_a_walk_reaches(field in any_twisted_field(), seed in any_point(), new in 0..5u8) {
        let old = state(&field, seed);
        let mut expected = field.clone();
        let mut open = vec![seed];
        while let Some(cell) = open.pop() {
            if let Some(cell) = field.surface().locate(cell) && old != new && state(&expected, cell) == old {
                expected.paint_state(Run::cell(cell), new);
                open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell + Point::new(x, y)));
            }
        }
        prop_assert_eq!(operated(&field, Operation::FloodWithState { seeds: vec![seed], state: new }), expected);
    }
}
