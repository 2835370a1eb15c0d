//! Reading a file onto a field, however untidy it is, and refusing what cannot be read.

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::field::{Edges, Field, Point, Surface};
use crate::rule::Rule;
use crate::testing::*;

pub(super) const SAMPLES: [&str; 5] = [
    "#N Glider\n#C Café!\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!Name: Glider\n!Café!\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#D Café!\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n#D Café!\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n#C Café!\n.*$..*$***$\n4 0 0 0 1\n",
];

pub(super) fn read(text: &str) -> Pattern {
    Pattern::from_text(text).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

fn refusal(text: &str) -> String {
    Pattern::read(text.as_bytes())
        .and_then(|pattern| pattern.to_start())
        .unwrap_err()
        .in_file("gun.rle")
        .to_string()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_gives_the_same_glider_however_it_was_saved() {
    for text in SAMPLES {
        let saved: [Vec<u8>; 9] = [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{}", text.trim_end()).into(),
            format!("\n  {}\n\n", text.replace('\n', " \n  ")).into(),
            format!("From my box of patterns, by Bob\n\n{text}").into(),
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect(),
            gzipped(text.as_bytes()),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            let pattern = Pattern::read(bytes.as_slice())
                .unwrap_or_else(|error| panic!("{error}: {index} of {text:?}"));
            assert_eq!(
                live_cells(pattern.cells()),
                GLIDER_CELLS,
                "{index} of {text:?}"
            );
            assert!(
                pattern.about.notes.text.ends_with("Café!"),
                "{index} of {text:?}"
            );
        }
    }
}

#[test]
fn notes_in_latin_1_cost_only_their_accents_and_say_so() {
    for text in SAMPLES {
        let bytes = Vec::from_iter(text.chars().map(|character| character as u8));
        let pattern = Pattern::read(bytes.as_slice()).unwrap();
        assert_eq!(live_cells(pattern.cells()), GLIDER_CELLS);
        assert_eq!(pattern.about.notes.text, "Caf?!");
        assert!(pattern.is_partial && pattern.notices[0].contains("UTF-8"));
    }
}

#[test]
fn ordinary_mess_gives_the_same_cells_as_a_clean_file() {
    for text in [
        "X = 3, Y = 3, Rule = b3/s23\nbo$2bo$3o!",
        "x=3,y=3,rule=23/3\n\nb o $ 2 b o $ 3 o",
        "x = 0, y = 0, rule = B3 / S23\nbo$2bo$3o!and then 3o$3o!\nmore prose, boy",
        "x = 17000000, y = 19000000\n12$12bo$1\n3bo$11b3o!",
        "bob\n1998\nx = 1, y = 1\n#C Wow! 3o\nbx$2by$3x!",
        "x = 3, y = 3, rule = Life bo$2bo$3o!",
        "x = 3, y = 3\nrule = B3/S23\nBO$2BO$3O!",
        "#Life 1.05\nx = 3, y = 3\n.A$2.A$3A!",
        "A glider for you, Bob!\nbo$2bo$3o",
        "bo$2b\no$3o!\nx = 1, y = 1",
        ".*\n..*\n***\n\nFound by Guy.",
        " X\n  X\nXXX",
        ". O .\n. . O\nO O O",
        "boo!\n.O.\n..O\nOOO",
        "x = 3, y = 3\nbo$2bo$3o\n\nFound by Guy",
        "x = 3, y = 3\nbo$2bo$3o\nThanks, Bob",
        "x = 3, y = 3\nbo$2bo$3o\n\nby bob",
        "My pattern\n**********\n\n.O.\n..O\nOOO",
        "#P 0 0\n.*\n\n..*\n***",
        "1 0\n2, 1\n0 2\n1\t2\n2 2",
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
    ] {
        let pattern = read(text);
        assert_eq!(live_cells(pattern.cells()), GLIDER_CELLS, "{text:?}");
        assert_eq!(
            pattern.to_start().unwrap().rule,
            Rule::default(),
            "{text:?}"
        );
    }
    for text in [
        "[code]x = 3, y = 1, rule = B36/S23\n3o![/code]",
        "y = 1, x = 3, rule = B36/S23\n3o!\n#CXRLE Gen=9",
    ] {
        let start = read(text).to_start().unwrap();
        assert_eq!(start.rule.to_string(), "B36/S23");
        assert_eq!(start.generation, 0);
        assert_eq!(start.field.population(), 3);
    }
    assert_eq!(live_cells(read("!gap\nO\n\n.O").cells()), [(0, 0), (1, 2)]);
}

#[test]
fn marked_cells_are_alive_to_a_program_that_knows_only_of_life() {
    let mut start = read("x = 3, y = 3, rule = LifeHistory\nBA$2DC$AEAF!")
        .to_start()
        .unwrap();
    let glider = live_cells(&piece(GLIDER));
    let cells = |field: &Field| {
        live_cells(
            &field
                .copy(field.bounds().unwrap())
                .living_cells(crate::field::Living::Odd),
        )
    };
    assert_eq!(cells(&start.field), glider);
    assert_eq!(start.field.population(), 5);
    assert_eq!(live_cells(&start.field).len(), 5);

    let mut marked = bare_simulation(start.clone());
    assert_eq!(marked.field().unwrap().population(), 5);
    start.rule = Rule::default();
    let mut plain = bare_simulation(start);
    assert_eq!(cells(&plain.field().unwrap()), glider);
}

#[test]
fn a_refusal_says_where_and_why() {
    for (text, expected) in [
        (
            "#N Gun\n\nx = 3, y = 3\n2oq!",
            "gun.rle, line 4: 'q' is not a cell; RLE uses b, o and $",
        ),
        (
            "#CXRLE Gen=99999999999999999999\no!",
            "from 0 to 1,000,000,000,000,000,000",
        ),
        (
            "[M2]\n#G 99999999999999999999\n*$",
            "from 0 to 1,000,000,000,000,000,000",
        ),
        ("#Life 1.06\n0 9999999999999999999", "within ±2⁶⁰"),
        ("x = 1, y = 1\no\x1b!", r"'\u{1b}' is not a cell"),
        ("x = 1, y = 1\n2o2:o!", "':' is not a cell"),
        ("x = 1, y = 1\n2o2cob3o!", "'c' is not a cell"),
        (
            "Title\n*****\n\n.*",
            "line 1: the stars below 'Title' could be cells",
        ),
        ("#Life 1.06\n0 0\nl 1\n2 2", "line 3: 'l 1' is not a cell"),
        (
            "x = 1, y = 1, rule = /2/3\nC!",
            "line 2: a cell has state 3, and the rule's last is 2",
        ),
        (
            "1998\nbo$2bo$3o!",
            "line 1: '1998' could be a title or cells",
        ),
        (".O.\n..0\nOOO", "line 2: '0' is not a cell"),
        ("#Life 1.06\n1 2\n3\n", "line 3: '3' is not a cell"),
        ("#Life 1.05\n#P 1\n*", "line 2: #P needs two whole numbers"),
        (
            "[M2]\n4 1 0 0 0",
            "line 2: node 1 is used before it is defined",
        ),
        ("Dear Bob,\nno pattern today.", "no pattern was found"),
        ("", "no pattern was found"),
        (
            "x = 1, y = 1, rule = Wires\nABC!",
            "no Wires.rule came with it",
        ),
        ("[M2]\n#R Codd\n1 0 7 0 0", "'Codd'"),
        (
            "x = 1, y = 1, rule = B3/S23:S40,20\no!",
            "as wide as it is high",
        ),
        (
            "x = 1, y = 1\no17000000$19000000bo!",
            "19,000,001 × 17,000,001 cells is too large",
        ),
        (
            "x = 1, y = 1\n99999999999999999999999o!",
            "line 2: a run is too long",
        ),
        (
            "#CXRLE Pos=-9223372036854775808,0\nx = 1, y = 1\no!",
            "line 1: '-9223372036854775808,0' is not a position",
        ),
    ] {
        assert!(refusal(text).contains(expected), "{}", refusal(text));
    }
}

#[test]
fn small_files_that_stand_for_huge_ones_are_refused() {
    let tree = (4..50).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    assert!(refusal(&format!("[M2]\n*$\n{}", String::from_iter(tree))).contains("too large"));
    let bomb = gzipped(&vec![b'o'; 1 << 20]).repeat(257);
    assert!(matches!(
        Pattern::read(bomb.as_slice()),
        Err(ReadError::TooLong(256))
    ));
    assert!(matches!(
        Pattern::read(std::io::repeat(0)),
        Err(ReadError::NoPattern)
    ));
}

#[test]
fn a_bounded_pattern_lies_where_golly_puts_it() {
    for (header, first_cell) in [
        (
            "#CXRLE Pos=-400,-300\nx = 3, y = 3, rule = B3/S23:T800,600",
            (0, 0),
        ),
        (
            "#CXRLE Pos=399,299 Gen=5\nx = 3, y = 3, rule = B3/S23:P800,600",
            (799, 599),
        ),
        ("x = 5, y = 4, rule = B3/S23:T35,40", (15, 18)),
        ("x = 0, y = 0, rule = B3/S23:T35,40", (0, 0)),
        ("x = 36, y = 4, rule = B3/S23:T35,40", (0, 0)),
        (
            "#CXRLE Pos=50,50\nx = 90, y = 90, rule = B3/S23",
            (400, 300),
        ),
    ] {
        assert_eq!(
            live_cells(&read(&format!("{header}\no!")).to_start().unwrap().field),
            [first_cell],
            "{header}"
        );
    }
}

#[test]
fn a_pattern_that_does_not_fit_enlarges_the_field_unless_the_size_was_given() {
    let wide = read("1000o!");
    let (start, notices) = wide.place(&Placement::default()).unwrap();
    assert_eq!(start.field.size(), size(1_500, 600));
    assert_eq!(start.field.population(), 1_000);
    assert!(notices[0].contains("enlarged"));
    assert!(matches!(
        wide.place(&Placement {
            size: Some(size(999, 9)),
            ..Placement::default()
        }),
        Err(ReadError::DoesNotFit(..))
    ));

    let (start, notices) = read("#CXRLE Pos=4,0\nx = 3, y = 1, rule = B3/S23:P10,10\n3o!")
        .place(&Placement::default())
        .unwrap();
    assert_eq!(live_cells(&start.field), [(7, 5), (8, 5), (9, 5)]);
    assert_eq!(notices.len(), 1);
}

#[test]
fn a_chosen_rule_overrides_the_file_and_keeps_its_field() {
    let placement = Placement {
        rule: Some("B36/S23".parse().unwrap()),
        ..Placement::default()
    };
    let (start, _) = read("x = 3, y = 1, rule = WireWorld:P9,7\nABC!")
        .place(&placement)
        .unwrap();
    assert_eq!(start.field.surface(), Surface::new(size(9, 7), Edges::Dead));
    assert_eq!(start.rule.to_string(), "B36/S23");
    assert_eq!(start.field.population(), 3);
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let pattern = read(include_str!("../../tests/fixtures/saved-v1.rle"));
    let start = pattern.to_start().unwrap();
    assert_eq!(start.generation, 3);
    assert_eq!(start.field.surface(), torus(35, 40));
    assert_eq!(start.rule.to_string(), "B36/S23");
    assert_eq!(
        live_cells(&start.field),
        GLIDER_CELLS.map(|(x, y)| (x + 7, y + 25))
    );
    let notes = Notes {
        name: "Glider".into(),
        author: "Richard Guy".into(),
        text: "Tab\there, 滑翔机 ".into(),
    };
    assert_eq!(pattern.about.notes, notes);
    assert_eq!(start.seed, 7);
    let columns = pattern.about.chart.columns().iter();
    let births = columns.map(|column| {
        (
            column.first,
            column.last,
            column.values(crate::simulation::Measure::Births),
        )
    });
    assert_eq!(Vec::from_iter(births), [(0, 0, 0..=0), (1, 3, 1..=2)]);
}

#[test]
fn a_newer_or_damaged_record_costs_only_itself() {
    for (record, fault) in [
        ("#C [torus-life 2] {}", "newer"),
        ("#C [torus-life 1] {\"seed\":", "damaged"),
    ] {
        let pattern = read(&format!("#N Glider\n{record}\nx = 3, y = 3\n{GLIDER}"));
        assert_eq!(pattern.cells().population(), 5);
        assert_eq!(pattern.about.notes.name, "Glider");
        assert!(pattern.notices[0].contains(fault));
    }
}

#[test]
fn a_cell_that_comes_twice_has_its_later_state() {
    let cells = piece("x = 3, y = 1, rule = /2/4\nABC0$BCA!");
    assert_eq!([0, 1, 2].map(|x| cells.state(x, 0)), [2, 3, 1]);
    assert_eq!(cells.population(), 1);
}

#[test]
fn a_macrocell_tree_repeats_its_nodes_wherever_they_lie() {
    // A glider in every square of 8×8, up to 256×256.
    let tree = (4..=8).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let pattern = read(&format!(
        "[M2]\n$..*$...*$.***$\n{}",
        String::from_iter(tree)
    ));
    assert_eq!(pattern.cells().size(), size(251, 251));
    assert_eq!(pattern.cells().population(), 5 * 32 * 32);
    for (x, y) in live_cells(pattern.cells()) {
        assert!(GLIDER_CELLS.contains(&(x % 8, y % 8)), "{x}, {y}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_runs_give_their_cells_whatever_size_is_declared(
        runs in prop::collection::vec((prop_oneof![0..4i64, 0..130i64], "b|o|o|[$]"), 1..60),
        width in 0..400,
        height in 0..20,
    ) {
        let mut text = format!("x = {width}, y = {height}\n#C {}\n", "-".repeat(1_000));
        let mut expected = Vec::new();
        let mut at = Point::ZERO;
        for (count, tag) in runs {
            if count != 1 {
                text += &count.to_string();
            }
            text += &tag;
            if tag == "o" {
                expected.extend((at.x..at.x + count).map(|x| (x, at.y)));
            }
            if tag == "$" {
                at = Point::new(0, at.y + count);
            } else {
                at.x += count;
            }
        }
        // An empty run of rows goes back to the start of its own, and may repeat cells.
        expected.sort_by_key(|&(x, y)| (y, x));
        expected.dedup();
        let pattern = read(&format!("#CXRLE Pos=0,0\n{text}!"));
        let mut found = live_cells(pattern.cells());
        for (x, y) in &mut found {
            *x += pattern.corner.x;
            *y += pattern.corner.y;
        }
        prop_assert_eq!(found, expected);
    }
}

/// A regular expression for what is spliced into a file.
const DEBRIS: &str = "[0-9bo$!#.*=,x\n é-]{0,3}|9{18}|#P |#R |rule|:T9,9";

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn a_mangled_file_is_refused_or_survives_being_saved(
        sample in prop::sample::select(&SAMPLES[..]),
        splices in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, DEBRIS), 1..5),
    ) {
        if let Ok(pattern) = Pattern::read(mangled(sample, &splices).as_bytes())
            && pattern.cells.size().cells() < 1 << 20
            && let Ok(start) = pattern.to_start()
        {
            prop_assert_eq!(start.field.population(), pattern.cells.population());
            prop_assert_eq!(&read(&file_text(&pattern, Format::Rle)).cells, &pattern.cells);
        }
    }
}
