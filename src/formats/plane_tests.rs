//! Files on the endless plane.

use proptest::prelude::*;

use super::*;
use crate::geometry::Position;
use crate::plane::Store;
use crate::simulation::Start;
use crate::testing::{any_run, any_surface, file_text, seeded};

fn read(text: &str, store: &mut Store, rule: Option<&str>) -> Result<PlanePattern, ReadError> {
    let rule = rule.map(|rule| rule.parse().unwrap());
    Contents::read(text.as_bytes())?
        .into_patterns()?
        .pattern(0)?
        .to_plane(store, rule.as_ref())
}

fn refusal(text: &str) -> String {
    match read(text, &mut Store::new(64 << 20), None) {
        Ok(_) => panic!("{text:?} was read"),
        Err(error) => error.to_string(),
    }
}

/// The x, y and state of each cell that is not dead.
fn cells(store: &Store, pattern: &PlanePattern) -> Vec<(i64, i64, u8)> {
    let corner = store.bounds(&pattern.root).unwrap().corner;
    let left = i64::try_from(corner.x).unwrap();
    let top = i64::try_from(corner.y).unwrap();
    let mut cells = Vec::new();
    let visited = store.for_each_run(&pattern.root, |run, state| {
        for x in run.start.x..run.start.x + i64::from(run.length) {
            cells.push((left + x, top + run.start.y, state));
        }
        Ok::<(), ReadError>(())
    });
    visited.unwrap();
    cells
}

#[test]
fn every_format_puts_its_cells_where_it_says() {
    for text in [
        "#CXRLE Pos=0,0\nx = 3, y = 2\n2o$2bo!",
        "OO.\n..O",
        "#Life 1.05\n#P 2 1\n*\n#P 0 0\n**",
        "#Life 1.06\n2 1\n0 0\n1 0",
        // As bgolly writes it.
        "[M2]\n$$$$$$$**$\n..*$\n4 0 1 0 2\n",
    ] {
        let mut store = Store::new(1 << 20);
        let pattern = read(text, &mut store, None).unwrap();
        let expected = [(0, 0, 1), (1, 0, 1), (2, 1, 1)];
        assert_eq!(cells(&store, &pattern), expected, "{text:?}");
    }
}

#[test]
fn a_position_and_a_generation_have_no_fixed_width() {
    let wide = "123456789012345678901234567890";
    let text = format!("#CXRLE Pos=-{wide},{wide} Gen={wide}\nx = 1, y = 1\no!");
    let mut store = Store::new(1 << 20);
    let pattern = read(&text, &mut store, None).unwrap();
    assert_eq!(pattern.generation.to_string(), wide);
    let wide: i128 = wide.parse().unwrap();
    let bounds = store.bounds(&pattern.root).unwrap();
    assert_eq!(bounds.corner, Position::new(-wide, wide));
}

#[test]
fn macrocell_states_mean_what_they_do_in_rle() {
    for (own_rule, chosen_rule, states, notice) in [
        ("23/3/4", None, &[1, 2, 3][..], None),
        ("23/3/4", Some("23/3/3"), &[1, 2], Some("were left out")),
        ("LifeHistory", None, &[1, 2, 3], None),
        ("LifeHistory", Some("life"), &[1, 1], Some("were dropped")),
        (
            "WireWorld",
            Some("life"),
            &[1, 1, 1],
            Some("taken as alive"),
        ),
    ] {
        for text in [
            format!("[M2]\n#R {own_rule}\n1 1 2 3 0\n"),
            format!("x = 2, y = 2, rule = {own_rule}\nAB$C!"),
        ] {
            let mut store = Store::new(1 << 20);
            let pattern = read(&text, &mut store, chosen_rule).unwrap();
            let found = Vec::from_iter(cells(&store, &pattern).iter().map(|cell| cell.2));
            assert_eq!(found, states, "{text:?}");
            assert_eq!(pattern.notices.len(), usize::from(notice.is_some()));
            assert!(pattern.notices.concat().contains(notice.unwrap_or("")));
        }
    }
}

#[test]
fn a_damaged_macrocell_file_is_refused_by_line() {
    for (nodes, expected) in [
        ("*$\n4 1 0 0 2\n", "line 3: node 2 is used before"),
        ("*$\n5 1 0 0 0\n", "line 3: node 1 is of level 3"),
        ("*$\n4 1 0 0", "line 3: '4 1 0 0' is not a node"),
        ("*$\n.*$\n", "line 3: the file is cut off"),
        ("*$\n4 1 0 0 0\n.*$\n", "line 4: the file is cut off"),
        ("*$\n.*$\n4 1 0 0 1", "line 4: the file is cut off"),
        (
            "1025 0 0 0 0\n",
            "line 2: a node made of others has a level",
        ),
        ("0 0 0 0 0\n", "line 2: a node made of others has a level"),
        ("99999999999 0 0 0 0\n", "line 2: '99999999999 0 0 0 0' is"),
        ("1 0 256 0 0\n", "line 2: '1 0 256 0 0' is not a node"),
        ("1 0 2 0 0\n", "line 2: a cell has state 2"),
        ("........*$\n", "line 2: '........*$' is not a square"),
        ("*\x1b$\n", r"line 2: '*\u{1b}$' is not a square"),
        ("#G -1\n*$\n", "line 2: '-1' is not a generation"),
    ] {
        let refusal = refusal(&format!("[M2]\n{nodes}"));
        assert!(refusal.contains(expected), "{nodes:?}: {refusal}");
    }
}

#[test]
fn a_few_characters_that_stand_for_too_much_are_refused() {
    let digits = "9".repeat(400);
    assert!(refusal("x = 0, y = 0\n4000000000o!").contains("does not fit in 64 MiB"));
    assert!(refusal(&format!("#CXRLE Pos={digits},0\nx = 0, y = 0\no!")).contains("plane ends"));
    assert!(refusal(&format!("[M2]\n#G {}\n", digits.repeat(3))).contains("1000 digits"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_field_comes_back_from_macrocell_and_from_the_plane(
        (field, rule) in any_run(any_surface(90, 40)),
        generation in 0..crate::engine::LAST_GENERATION,
        seed: u64,
    ) {
        let start = Start { field, rule, generation, seed };
        let macrocell = file_text(&Pattern::from(&start), Format::Macrocell);
        prop_assert_eq!(&Pattern::read(macrocell.as_bytes()).unwrap().to_start().unwrap(), &start);

        let mut store = Store::new(16 << 20);
        let pattern = read(&macrocell, &mut store, None).unwrap();
        let mut rle = Vec::new();
        PlaneExport::new(Format::Rle, &store, &pattern).unwrap().write(&mut rle).unwrap();
        prop_assert_eq!(&Pattern::read(&rle[..]).unwrap().to_start().unwrap(), &start);
        let again = read(str::from_utf8(&rle).unwrap(), &mut store, None).unwrap();
        prop_assert_eq!(again.root, pattern.root);
    }
}
