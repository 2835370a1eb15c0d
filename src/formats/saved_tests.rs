//! A saved file stays small, and keeps its notes and its chart.

use super::*;
use crate::engine::Counts;
use crate::field::Field;
use crate::geometry::Generation;
use crate::rule::Rule;
use crate::simulation::{Curves, Measure, Sample, Samples, Start};
use crate::testing::*;

fn saved(field: &Field, about: &About) -> String {
    let start = Start::new(field.clone(), Rule::default());
    let mut bytes = Vec::new();
    let pattern = Pattern::from(&start).with_about(about.clone());
    pattern.write_rle(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn reopened(file: &str) -> About {
    let pattern = Pattern::from_text(file).unwrap();
    assert_eq!(pattern.notices, [""; 0]);
    pattern.about
}

/// Counts that no packing can shorten, of a pattern of a few hundred cells.
fn noisy(generation: u64) -> Counts {
    let noise = crate::field::mix(generation);
    Counts {
        population: 63 + noise % 300,
        births: (noise >> 16) % 100,
        deaths: (noise >> 32) % 100,
    }
}

fn with_chart(last: u64, counts: impl Fn(u64) -> Counts) -> About {
    let mut chart = Curves::new(&(0..=last), Curves::SAVED_COLUMNS);
    for generation in 0..=last {
        chart.push(generation, counts(generation));
    }
    About {
        chart,
        ..About::default()
    }
}

#[test]
fn a_run_of_any_length_saves_in_a_kilobyte_with_the_true_extremes_of_each_column() {
    let cells = centred(R_PENTOMINO, torus(64, 64));
    for last in [1, 40, 300, 2_047, 100_000] {
        let file = saved(&cells, &with_chart(last, noisy));
        assert!(file.len() < 850, "{file}");
        let chart = reopened(&file).chart;
        assert_eq!(chart.span(), Some(0..=last));
        assert!(chart.columns().len() as u64 >= last.min(32), "{last}");
        for column in chart.columns() {
            let births = (column.first..=column.last).map(|at| noisy(at).births as u32);
            let extremes = births.clone().min().unwrap()..=births.max().unwrap();
            assert_eq!(column.values(Measure::Births), extremes);
        }
        assert_eq!(saved(&cells, &reopened(&file)), file);
    }
}

#[test]
fn a_periodic_chart_keeps_every_generation() {
    let about = with_chart(2_000, |generation| noisy(generation % 15));
    let file = saved(&centred(R_PENTOMINO, torus(64, 64)), &about);
    assert!(file.len() < 850, "{file}");
    assert_eq!(reopened(&file).chart.columns(), about.chart.columns());
}

#[test]
fn samples_of_the_plane_are_thinned_to_fit_and_keep_both_ends() {
    let far = Sample {
        generation: Generation::power_of_two(200),
        population: 116.into(),
        ..Sample::default()
    };
    let mut all = Vec::from_iter((0..1_000).map(|at| Sample::of_counts(at, noisy(at))));
    for last in [None, Some(far)] {
        all.extend(last);
        let about = About {
            samples: Samples::from(all.clone()),
            ..About::default()
        };
        let file = saved(&centred(R_PENTOMINO, torus(64, 64)), &about);
        assert!(file.len() < 850, "{file}");
        let kept = Vec::from_iter(reopened(&file).samples.iter().cloned());
        assert_eq!([kept.first(), kept.last()], [all.first(), all.last()]);
        assert!(kept.len() > 8 && kept.iter().all(|sample| all.contains(sample)));
    }
}

#[test]
fn long_paragraphs_of_notes_are_in_the_file_once() {
    let mut about = About::default();
    let paragraph = "It settles after many generations, and throws six gliders. ".repeat(4);
    about.notes.text = format!("{}\n\nFound by hand. {paragraph}\n", paragraph.trim());
    let file = saved(&centred(GLIDER, torus(9, 9)), &about);
    assert_eq!(file.matches("Found").count(), 1, "{file}");
    assert_eq!(reopened(&file).notes, about.notes);
}

#[test]
fn files_with_their_charts_written_out_in_full_open_whole() {
    let file = include_str!("../../tests/fixtures/saved-v1-plane.rle");
    let about = reopened(file);
    assert_eq!(about.notes.name, "R-pentomino");
    assert_eq!(about.notes.text, "A methuselah.");
    assert_eq!(about.samples.len(), 95);
    let mut field = centred(R_PENTOMINO, torus(24, 24));
    for generation in 0..10 {
        let sample = about.samples.at(&generation.into()).unwrap();
        assert_eq!(sample.population, field.population().into());
        field = step(&field);
    }

    let chart = with_chart(2_047, noisy).chart;
    let json = serde_json::to_string(&chart).unwrap();
    let file = format!("#C [torus-life 1] {{\"chart\":{json}}}\nx = 3, y = 3\n{GLIDER}");
    assert_eq!(reopened(&file).chart.columns(), chart.columns());
}

#[test]
fn a_packed_chart_that_no_run_could_have_costs_only_the_record() {
    let word = |rows: &[[u64; 8]]| {
        packed::pack(&Vec::from_iter(rows.iter().map(|row| row.map(Into::into))))
    };
    for word in [
        "not-base64".to_owned(),
        word(&[[5, 4, 0, 0, 0, 0, 0, 0]]),
        word(&[[0, 4, 0, 0, 0, 0, 0, 0], [4, 9, 0, 0, 0, 0, 0, 0]]),
        word(&[[0, u64::MAX, 0, 0, 0, 0, 0, 0]]),
        word(&[[0, 0, 1 << 31, 0, 0, 1 << 31, 0, 0]]),
    ] {
        let file =
            format!("#C [torus-life 1] {{\"packed_chart\":\"{word}\"}}\nx = 3, y = 3\n{GLIDER}");
        let pattern = Pattern::from_text(&file).unwrap();
        assert_eq!(pattern.cells().population(), 5);
        assert!(pattern.notices[0].contains("damaged"), "{word}");
    }
}
