//! Any history on the plane, against a model that has its cells from the naive stepper.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::field::{Blend, Ink, Region, Run, Turn};
use crate::simulation::StrokeId;

/// The model's field. Edits stay so near its middle that nothing reaches its edges in time.
const SIDE: u64 = 100;
const LAST: u64 = 20;

#[derive(Clone, Debug)]
enum Act {
    Run(u64),
    Back(u64),
    Seek(u64),
    Undo,
    Redo,
    Visit(usize),
    SetRule(Rule),
    /// The kind of edit, two places and a stroke.
    Edit(u8, Region, Point, Option<u64>),
}

fn any_plane_rule() -> impl Strategy<Value = Rule> {
    any_rule()
        .prop_map(|rule| rule.decided(Chance::NEVER))
        .prop_filter("B0", |rule| !rule.has_b0())
}

fn any_act() -> impl Strategy<Value = Act> {
    let point = || (36..50_i64, 36..50_i64).prop_map(|(x, y)| Point::new(x, y));
    let region = (point(), 1..15_u64, 1..15_u64).prop_map(|(corner, width, height)| Region {
        corner,
        size: size(width, height),
    });
    let edit = (0..10_u8, region, point(), prop::option::of(0..2_u64));
    prop_oneof![
        4 => (1..12_u64).prop_map(Act::Run),
        2 => (1..6_u64).prop_map(Act::Back),
        2 => (0..LAST).prop_map(Act::Seek),
        1 => Just(Act::Undo),
        1 => Just(Act::Redo),
        1 => any::<usize>().prop_map(Act::Visit),
        1 => any_plane_rule().prop_map(Act::SetRule),
        5 => edit.prop_map(|(kind, region, to, stroke)| Act::Edit(kind, region, to, stroke)),
    ]
}

/// An edit of the field whose top left is at `corner`.
fn edit_of(kind: u8, region: Region, to: Point, corner: &Position) -> CellEdit {
    let rect = Rect::new(corner + region.corner, region.size);
    let blend = [Blend::Or, Blend::Copy, Blend::Xor][to.x as usize % 3];
    let turn = [
        Turn::LeftRight,
        Turn::TopBottom,
        Turn::Clockwise,
        Turn::Anticlockwise,
    ][to.x as usize % 4];
    let ink = [Ink::Alive, Ink::Dead, Ink::Invert][to.x as usize % 3];
    match kind {
        0 => CellEdit::ClearInside(rect),
        1 => CellEdit::ClearOutside(rect),
        2 => CellEdit::Invert(rect),
        3 | 4 => CellEdit::Turn(rect, turn),
        5 => CellEdit::Move {
            rect,
            to: corner + to,
            blend,
        },
        6 => CellEdit::Paste {
            clip: piece(GLIDER).into(),
            corner: corner + to,
            blend,
        },
        _ => {
            let runs = vec![Run {
                start: to,
                length: region.size.width(),
            }];
            CellEdit::Paint {
                origin: corner.clone(),
                runs,
                ink,
            }
        }
    }
}

/// Knows the first cells of each segment, and has the rest from the naive stepper.
struct Model {
    beginnings: Vec<(Moment, Rule)>,
    known: HashMap<Moment, Field>,
}

impl Model {
    fn begin(&mut self, moment: Moment, rule: Rule, cells: Field) {
        self.beginnings.push((moment.clone(), rule));
        self.known.insert(moment, cells);
    }

    fn rule_at(&self, moment: &Moment) -> Rule {
        let mut beginnings = self.beginnings.iter();
        beginnings
            .find(|(first, _)| first.has_same_edits_as(moment))
            .unwrap()
            .1
            .clone()
    }

    fn cells_at(&mut self, moment: &Moment) -> Field {
        if !self.known.contains_key(moment) {
            let before = self.cells_at(&moment.at((moment.generation.narrow() - 1).into()));
            let cells = naive_after(1, &before, &self.rule_at(moment));
            self.known.insert(moment.clone(), cells);
        }
        self.known[moment].clone()
    }
}

fn states(field: &Field) -> Vec<u8> {
    let side = SIDE as i64;
    Vec::from_iter((0..side * side).map(|index| field.state(index % side, index / side)))
}

fn shown_states(start: AnyStart, corner: &Position) -> Vec<u8> {
    let AnyStart::Plane(start) = start else {
        panic!("not on the plane")
    };
    states(
        &start
            .tree
            .store
            .field_at(&start.tree.root, corner, size(SIDE, SIDE)),
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_edits_and_seeks_give_the_cells_of_the_naive_stepper(
        rule in any_plane_rule(),
        far in prop_oneof![Just(0), 0..200_u32],
        is_cramped in any::<bool>(),
        acts in prop::collection::vec(any_act(), 30),
    ) {
        // A root has a few nodes for each level.
        let budget = if is_cramped { (96 + 2 * far as usize) << 10 } else { AMPLE };
        let corner = &(Position::new(1, -1) << far) + Point::new(-50, -47);
        let mut first = Field::empty(torus(SIDE, SIDE));
        first.paste(&Field::soup(torus(24, 24), Chance::SOUP, far.into()), Point::new(38, 38), Blend::Or);
        let mut universe = universe_of(plane_start(&first, &corner, rule.clone()), budget);
        let mut model = Model { beginnings: Vec::new(), known: HashMap::new() };
        model.begin(universe.moment(), rule, first);

        for act in acts {
            let before = universe.moment();
            let mut cells = model.cells_at(&before);
            let mut rule = model.rule_at(&before);
            let is_change = matches!(act, Act::Edit(..) | Act::SetRule(_));
            match act {
                Act::Run(by) => run_to(&mut universe, &(before.generation.narrow() + by).min(LAST).into()),
                Act::Back(by) => universe.step_back(&by.into()).unwrap(),
                Act::Seek(generation) => universe.begin_seek(&generation.into()).unwrap(),
                Act::Undo => undo(&mut universe),
                Act::Redo => {
                    let target = universe.redo_target();
                    visit(&mut universe, target);
                }
                Act::Visit(index) => {
                    let entries = universe.entries();
                    visit(&mut universe, Some(entries[index % entries.len()].moment.clone()));
                }
                Act::SetRule(new) => {
                    cells.limit_states(new.states());
                    rule = new.clone();
                    universe.set_rule(new, Gesture::default()).unwrap();
                }
                Act::Edit(kind, region, to, stroke) => {
                    let on_field = edit_of(kind, region, to, &Position::default());
                    on_field.to_operation().unwrap().apply(&mut cells).unwrap();
                    let gesture = Gesture { stroke: stroke.map(StrokeId), paused: true };
                    universe.edit(&edit_of(kind, region, to, &corner), gesture).unwrap();
                }
            }
            catch_up(&mut universe);
            let now = universe.moment();
            if is_change && now == before {
                prop_assert_eq!(states(&cells), states(&model.cells_at(&now)));
            } else if is_change {
                model.begin(now.clone(), rule, cells);
            }
            let expected = model.cells_at(&now);
            prop_assert_eq!(universe.rule(), &model.rule_at(&now));
            prop_assert_eq!(population(&universe), expected.population());
            prop_assert!(shown_states(start_at(&universe, &now), &corner) == states(&expected));
            let latest = universe.latest_work();
            prop_assert!(shown_states(start_at(&universe, &latest), &corner) == states(&model.cells_at(&latest)));
        }
    }
}
