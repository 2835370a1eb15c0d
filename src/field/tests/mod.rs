mod edges;
mod model;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::testing::*;

fn cells_of(runs: &[Run]) -> BTreeSet<(i64, i64)> {
    runs.iter()
        .flat_map(|run| (0..run.length).map(|x| (run.start.x + i64::from(x), run.start.y)))
        .collect()
}

fn picture(runs: &[Run]) -> Vec<String> {
    let cells = cells_of(runs);
    let (right, bottom) = cells.iter().fold((0, 0), |(right, bottom), &(x, y)| {
        (x.max(right), y.max(bottom))
    });
    (0..=bottom)
        .map(|y| {
            (0..=right)
                .map(|x| if cells.contains(&(x, y)) { 'O' } else { '.' })
                .collect()
        })
        .collect()
}

fn any_point() -> impl Strategy<Value = Point> {
    (-150..150i64, -50..50i64).prop_map(|(x, y)| Point::new(x, y))
}

fn applied(field: &Field, operation: Operation) -> Field {
    let mut field = field.clone();
    operation.apply(&mut field).unwrap();
    field
}

/// The values come from a separate implementation of the formula in `docs/formats.md`.
#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    let soup = Field::soup(Surface::default(), Chance::whole_percent(37), 1);
    assert_eq!(
        (soup.population(), soup.row(0)[0], soup.row(599)[24]),
        (177_130, 0x2931_6190, 0x72d1_2a95)
    );
}

#[test]
fn soups_of_0_and_100_percent_are_empty_and_full() {
    assert_eq!(
        Field::soup(torus(35, 40), Chance::whole_percent(0), 1).population(),
        0
    );
    assert_eq!(
        Field::soup(torus(35, 40), Chance::whole_percent(100), 1).population(),
        35 * 40
    );
}

#[test]
fn shapes_look_as_a_pixel_artist_would_draw_them() {
    let to = Point::new(6, 4);
    let ellipse = [".OOOOO.", "O.....O", "O.....O", "O.....O", ".OOOOO."];
    assert_eq!(
        picture(&Shape::Ellipse { filled: false }.runs(to, Point::ZERO)),
        ellipse
    );
    assert_eq!(
        picture(&Shape::Rectangle { filled: false }.runs(Point::ZERO, Point::new(3, 2))),
        ["OOOO", "O..O", "OOOO"]
    );
    assert_eq!(
        picture(&Shape::Line { brush: 1 }.runs(Point::ZERO, Point::new(5, 1))),
        ["OOO...", "...OOO"]
    );
    let dab = Shape::Line { brush: 5 }.runs(Point::new(2, 2), Point::new(2, 2));
    assert_eq!(picture(&dab), [".OOO.", "OOOOO", "OOOOO", "OOOOO", ".OOO."]);
}

#[test]
fn a_glider_turns_clockwise() {
    assert_eq!(
        piece(GLIDER).turned(Turn::Clockwise),
        Ok(piece("o$obo$2o!"))
    );
    assert_eq!(piece(GLIDER).turned(Turn::LeftRight), Ok(piece("bo$o$3o!")));
}

#[test]
fn mirrors_reflect_in_the_middle_of_the_field() {
    let runs = vec![Run::between(0, 1, 0)];
    assert_eq!(
        picture(&Mirror::TwoWay.reflect(runs.clone(), Point::new(6, 3))),
        ["OO..OO"]
    );
    assert_eq!(
        picture(&Mirror::FourWay.reflect(runs, Point::new(6, 3))),
        ["OO..OO", "......", "OO..OO"]
    );
}

#[test]
fn a_paste_is_pushed_in_from_a_dead_edge_and_refused_if_too_large() {
    let mut field = Field::piece(size(4, 4));
    let paste = |rle| Operation::Paste {
        piece: Arc::new(piece(rle)),
        corner: Point::new(3, -1),
        blend: Blend::Or,
    };
    assert!(paste("5o!").apply(&mut field).is_err());
    paste("3o!").apply(&mut field).unwrap();
    assert_eq!(live_cells(&field), [(1, 0), (2, 0), (3, 0)]);
}

#[test]
fn a_pattern_over_the_seam_stays_in_one_piece_when_the_field_is_resized() {
    let mut field = Field::empty(torus(20, 20));
    field.paste(&piece(GLIDER), Point::new(19, 18), Blend::Or);
    assert_eq!(
        field.wrapped_bounds(),
        Some(Region {
            corner: Point::new(19, 18),
            size: size(3, 3)
        })
    );
    for side in [3, 50] {
        let resized = Mosaic::from(&field).resized(torus(side, side)).unwrap();
        assert_eq!(resized.copy(resized.bounds().unwrap()), piece(GLIDER));
    }
    assert!(Mosaic::from(&field).resized(torus(2, 9)).is_err());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn four_rotations_and_two_flips_are_the_identity(field in any_soup(any_surface(70, 40))) {
        for (turn, times) in [(Turn::Clockwise, 4), (Turn::Anticlockwise, 4), (Turn::LeftRight, 2), (Turn::TopBottom, 2)] {
            prop_assert_eq!(&(0..times).fold(field.clone(), |field, _| field.turned(turn).unwrap()), &field);
        }
        prop_assert_eq!(field.turned(Turn::Clockwise).unwrap().turned(Turn::Anticlockwise).unwrap(), field);
    }

    #[test]
    fn dying_cells_go_along_with_copies_turns_and_pastes((field, _) in any_run(Just(torus(50, 20))), corner in any_point(), to in any_point()) {
        let piece = field.copy(Region { corner, size: size(9, 7) }).turned(Turn::Clockwise).unwrap();
        let paste = |blend| Operation::Paste { piece: Arc::new(piece.clone()), corner: to, blend };
        let [copied, added] = [Blend::Copy, Blend::Or].map(|blend| applied(&field, paste(blend)));
        for (x, y) in cells_of(&piece.region().rows().collect::<Vec<_>>()) {
            let state = field.state(corner.x + y, corner.y + 6 - x);
            let beneath = field.state(to.x + x, to.y + y);
            prop_assert_eq!(copied.state(to.x + x, to.y + y), state);
            prop_assert_eq!(added.state(to.x + x, to.y + y), if state == 0 { beneath } else { state });
        }
        let mut edited = Mosaic::from(&field);
        Edit::between(&edited, &(&copied).into()).apply(&mut edited);
        prop_assert_eq!(Field::from(&edited), copied);
    }

    #[test]
    fn a_mosaic_has_the_cells_of_its_field((field, _) in any_run(any_surface(200, 150)), corner in any_point(), width in 1..300u64) {
        let mosaic = Mosaic::from(&field);
        let region = Region { corner, size: size(width, 70) };
        prop_assert_eq!(&Field::from(&mosaic), &field);
        prop_assert_eq!(mosaic.population(), field.population());
        prop_assert_eq!(mosaic.get(corner), field.get(corner.x, corner.y));
        let piece = mosaic.copy(region);
        for (x, y) in cells_of(&piece.region().rows().collect::<Vec<_>>()) {
            prop_assert_eq!(piece.state(x, y), field.state(corner.x + x, corner.y + y));
        }
    }

    #[test]
    fn an_operation_keeps_to_its_footprint(
        field in any_soup(any_surface(400, 300)), cells in any_soup(any_surface(150, 90)), corner in any_point(), to in any_point()
    ) {
        let mosaic = Mosaic::from(&field);
        let region = Region { corner, size: cells.size() };
        for operation in [
            Operation::Paint { runs: region.rows().collect(), ink: Ink::Invert },
            Operation::Flood { seeds: vec![corner], alive: true },
            Operation::Paste { piece: Arc::new(cells), corner, blend: Blend::Xor },
            Operation::Move { region, to, blend: Blend::Or },
            Operation::Turn(region, Turn::Clockwise),
            Operation::ClearInside(region),
            Operation::ClearOutside(region),
            Operation::Invert(region),
            Operation::RandomFill { region, density: Chance::whole_percent(40), seed: 3, states: 2 },
        ] {
            let mut expected = field.clone();
            let outcome = operation.apply(&mut expected);
            let tiles = mosaic.grid().tiles_under(&operation.footprint(field.surface()));
            let edited = mosaic.edited(&tiles, |field| operation.apply(field));
            prop_assert_eq!(edited.as_ref().err(), outcome.as_ref().err());
            let edited = edited.unwrap_or_else(|_| mosaic.clone());
            prop_assert!(Field::from(&edited) == expected, "{operation:?}");
        }
    }

    #[test]
    fn a_selection_rotated_four_times_is_back_in_place(cells in any_soup(any_surface(9, 9)), corner in any_point()) {
        let mut start = Field::empty(torus(40, 30));
        start.paste(&cells, corner, Blend::Or);
        let mut field = start.clone();
        let mut region = Region { corner, size: cells.size() };
        for _ in 0..4 {
            field = applied(&field, Operation::Turn(region, Turn::Clockwise));
            region = Operation::turned_region(region, Turn::Clockwise, field.surface()).unwrap();
        }
        prop_assert_eq!(field, start);
    }

    #[test]
    fn a_paste_across_the_seam_is_a_paste_in_the_middle_shifted(
        field in any_soup(Just(torus(100, 30))),
        cells in any_soup(any_surface(70, 20)),
        corner in any_point(),
        blend in prop_oneof![Just(Blend::Or), Just(Blend::Copy), Just(Blend::Xor)],
    ) {
        let middle = Point::new(15, 5);
        let shifted = |field: &Field| {
            let mut shifted = Field::empty(field.surface());
            for (x, y) in live_cells(field) {
                shifted.set(x + middle.x - corner.x, y + middle.y - corner.y, true);
            }
            shifted
        };
        let paste = |corner| Operation::Paste { piece: Arc::new(cells.clone()), corner, blend };
        prop_assert_eq!(shifted(&applied(&field, paste(corner))), applied(&shifted(&field), paste(middle)));
    }

    #[test]
    fn every_shape_is_in_one_piece_and_spans_its_corners(from in any_point(), to in any_point()) {
        for shape in [Shape::Line { brush: 1 }, Shape::Rectangle { filled: false }, Shape::Ellipse { filled: false }] {
            let runs = shape.runs(from, to);
            let mut extent = Extent::default();
            for &run in &runs { extent.add(run); }
            prop_assert_eq!(extent.region(), Ok(Some(Region::spanning(from, to, torus(1000, 1000)))));

            let mut left: HashSet<_> = cells_of(&runs).into_iter().collect();
            let mut open = vec![(runs[0].start.x, runs[0].start.y)];
            while let Some((x, y)) = open.pop() {
                open.extend((0..9).map(|n| (x + n % 3 - 1, y + n / 3 - 1)).filter(|cell| left.remove(cell)));
            }
            prop_assert!(left.is_empty(), "{shape:?} has a gap");
        }
    }

    #[test]
    fn bounds_hold_every_live_cell_and_touch_one_on_each_side(surface in any_surface(70, 40), cells in prop::collection::vec(any_point(), 1..5)) {
        let mut field = Field::empty(surface);
        for cell in &cells { field.set(cell.x, cell.y, true); }
        for bounds in [field.bounds(), field.wrapped_bounds()] {
            let inside = bounds.map(|bounds| field.copy(bounds));
            prop_assert_eq!(inside.as_ref().map_or(0, Field::population), field.population());
            prop_assert_eq!(inside.as_ref().and_then(Field::bounds), inside.as_ref().map(Field::region));
        }
    }
}
