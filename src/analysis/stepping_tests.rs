//! The open plane and the list of cells step as a field does.

use proptest::prelude::*;

use super::cell::Cell;
use super::plane::OpenPlane;
use super::{CellList, Obstacle};
use crate::Start;
use crate::cancel::CancelToken;
use crate::engine::Vectors;
use crate::field::{Blend, Chance, Field, Point, Region};
use crate::rule::Rule;
use crate::testing::*;

#[test]
fn gliders_that_fly_apart_from_the_tiles_collide_just_as_on_a_field() {
    let rule = Rule::default();
    let pieces = [
        (GLIDER, 250, 250),
        ("bo$o$3o!", 450, 250),
        ("3o$2bo$bo!", 220, 480),
        ("2o$2o!", 390, 390),
    ];
    for case in 0..60 {
        let mut field = Field::empty(torus(700, 700));
        for (index, (rle, x, y)) in (0..).zip(pieces) {
            let draw = crate::field::mix(4 * case + index) as i64;
            field.paste(
                &piece(rle),
                Point::new(x + (draw & 7), y + (draw >> 8 & 7)),
                Blend::Or,
            );
        }
        let mut plane = OpenPlane::new(rule.block().unwrap(), Vectors::widest());
        plane.load(&CellList::of(&field).unwrap());
        let mut simulation = bare_simulation(Start::new(field, rule.clone()));
        for _ in 0..351 {
            simulation.advance(1).unwrap();
            assert_eq!(
                u64::from(plane.step()[1]),
                simulation.counts().population,
                "case {case}"
            );
            simulation.advance(1).unwrap();
        }
        assert_eq!(
            plane.cells(),
            CellList::of(&simulation.field().unwrap()).unwrap(),
            "case {case}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_plane_and_the_list_of_cells_agree_with_the_naive_stepper(
        (soup, rule) in any_run(any_surface(40, 40)),
    ) {
        let rule = rule.decided(Chance::ALWAYS);
        prop_assume!(Obstacle::of(&rule).is_none());
        let mut field = Field::empty(torus(70, 70));
        let place = Region::around(field.region().middle(), soup.size());
        field.paste(&soup, place.corner, Blend::Or);
        let offset = Cell::new(-33, -40);
        let mut list = CellList::of(&field)?.moved(offset);
        let block = rule.block().unwrap();
        let mut planes = Vec::from_iter(Vectors::available().map(|vectors| OpenPlane::new(block, vectors)));
        for plane in &mut planes {
            plane.load(&list);
        }
        let cancel = CancelToken::default();
        for _ in 0..6 {
            let between = naive_after(1, &field, &rule);
            field = naive_after(1, &between, &rule);
            list = list.step(block, &cancel)?.step(block, &cancel)?;
            prop_assert_eq!(&list, &CellList::of(&field)?.moved(offset));
            for plane in &mut planes {
                prop_assert_eq!(u64::from(plane.step()[1]), between.population());
                prop_assert_eq!(&plane.cells(), &list);
            }
        }
    }
}
