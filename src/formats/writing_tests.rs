//! What is written to a file or the clipboard, and that it reads back the same.

use proptest::prelude::*;

use super::tests::{SAMPLES, read};
use super::*;
use crate::engine::Counts;
use crate::field::Field;
use crate::rule::Rule;
use crate::simulation::{Curves, Start};
use crate::testing::*;

#[test]
fn formats_that_cannot_hold_the_rule_say_so() {
    assert_eq!(Format::Plaintext.warning(&read(SAMPLES[0])), None);
    assert!(
        Format::Life106
            .warning(&read("x = 1, y = 1, rule = B36/S23\no!"))
            .unwrap()
            .contains("B36/S23")
    );
    assert!(
        Format::Rle
            .warning(&read("x = 1, y = 1, rule = B03/S23\no!"))
            .unwrap()
            .contains("Golly")
    );
}

#[test]
fn rle_is_written_as_golly_writes_it() {
    let text = to_clipboard_text(&piece("o8bo10b100o3$12345bo!"), &Rule::default());
    assert_eq!(
        text,
        "x = 12346, y = 4, rule = B3/S23\no8bo10b100o3$12345bo!\n"
    );

    let text = to_clipboard_text(
        &piece(&format!("{}12b64o!", "ob".repeat(34) + "o")),
        &Rule::default(),
    );
    let lines = Vec::from_iter(text.lines().skip(1));
    assert_eq!(lines, [&("ob".repeat(34) + "o"), "12b64o!"]);

    let states = "x = 7, y = 2, rule = /2/256\n2A.XpA2yO$.B!\n";
    let rule = "/2/256".parse().unwrap();
    assert!(to_clipboard_text(&piece(states), &rule).ends_with("\n2A.XpA2yO$.B!\n"));
}

fn awkward_text() -> impl Strategy<Value = String> {
    let traps = [
        "!",
        "#",
        "\n",
        "\r",
        " ",
        "x = 3, y = 3",
        "3o$3o!",
        "#CXRLE Gen=9",
        "[torus-life 1] {}",
        "[M2]",
        "Name: x",
        "\u{feff}",
    ];
    let trap = prop::sample::select(traps.to_vec()).prop_map(str::to_owned);
    let parts = prop_oneof![3 => trap, 2 => "(?s).{0,8}", 1 => "[bo$]{150}"];
    prop::collection::vec(parts, 0..6).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_saved_file_reopens_exactly(
        (field, rule) in any_run(any_surface(90, 20)),
        generation in 0..crate::engine::LAST_GENERATION,
        [name, author, text] in [awkward_text(), awkward_text(), awkward_text()],
        seed: u64,
        populations in prop::collection::vec(0..1000u64, 0..50),
    ) {
        let mut chart = Curves::new(&(5..=60), 20);
        for (generation, population) in (5..).zip(populations) {
            chart.push(generation, Counts { population, births: 1, deaths: 2 });
        }
        let start = Start { field, rule, generation, seed };
        let mut pattern = Pattern::from(&start);
        pattern.about = About { notes: Notes { name, author, text }, chart, ..About::default() };

        let file = file_text(&pattern, Format::Rle);
        prop_assert!(file.starts_with("#CXRLE "));
        for line in file.lines().filter(|line| line.starts_with('#')) {
            prop_assert!(line.chars().count() < 130);
        }
        let reopened = read(&file);
        prop_assert_eq!(reopened.place(&Placement::default())?, (start, vec![]));
        prop_assert_eq!(&reopened.about.notes, &pattern.about.notes);
        prop_assert_eq!(reopened.about.chart.columns(), pattern.about.chart.columns());
        if pattern.cells.decay().is_empty() {
            for format in [Format::Plaintext, Format::Life106] {
                prop_assert_eq!(&read(&file_text(&pattern, format)).cells, &pattern.cells);
            }
        }
    }

    #[test]
    fn a_whole_field_comes_back_from_the_clipboard_with_every_cell_in_its_place(
        (field, rule) in any_run(any_surface(200, 20)),
    ) {
        let pattern = read(&field_to_clipboard_text(&field, &rule));
        let (start, notices) = pattern.place(&Placement::default())?;
        prop_assert_eq!(start.field, field);
        prop_assert_eq!(start.rule, rule);
        prop_assert!(notices.is_empty());
    }

    #[test]
    fn clipboard_text_reads_back_without_a_field((field, rule) in any_run(any_surface(90, 20))) {
        let pattern = read(&to_clipboard_text(&field, &rule));
        let expected = match field.bounds() {
            Some(bounds) => field.copy(bounds),
            None => Field::piece(size(1, 1)),
        };
        prop_assert_eq!(&pattern.cells, &expected);
        prop_assert_eq!(pattern.rule_and_surface()?, Some(rule.into()));
    }
}
