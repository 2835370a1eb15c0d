use std::ops::ControlFlow;

use super::*;
use crate::field::{Point, Region};
use crate::formats::{About, Notes};
use crate::rule::Rule;
use crate::simulation::{Simulation, Start};
use crate::testing::*;

fn glider_run(generations: u64) -> Simulation {
    let mut simulation = Simulation::new(
        Start::new(centred(GLIDER, torus(40, 20)), Rule::default()),
        &cpu_options(),
    )
    .unwrap();
    simulation.advance(generations).unwrap();
    simulation
}

#[test]
fn cancelled_counts_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let trace = glider_run(10).trace(0..=10);
    assert!(
        csv::save(trace, &folder.path().join("out"), &mut |_| {
            ControlFlow::Break(())
        })
        .is_err()
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_lone_glider_shows_in_a_picture_of_a_huge_field() {
    let picture = Picture::new(&centred(GLIDER, torus(10_000, 5_000)), 100);
    assert_eq!((picture.width, picture.height), (100, 50));
    assert_eq!(picture.shades.iter().max(), Some(&1));
}

#[test]
fn a_printout_stays_on_its_pages_and_loses_no_notes() {
    let mut simulation = glider_run(50);
    let text = (0..2_000)
        .map(|number| format!("word{number} "))
        .collect::<String>()
        + &"x".repeat(500);
    let about = About {
        samples: Default::default(),
        rule_name: None,
        notes: Notes {
            text: text.clone(),
            ..Notes::default()
        },
        chart: simulation.chart(),
    };
    let selection = Region {
        corner: Point::new(-5, -5),
        size: size(30, 20),
    };
    let printout = Printout::new(
        &simulation.snapshot().unwrap(),
        Crop::Selection(selection),
        &about,
        Paper::Letter,
    );

    let mut printed = String::new();
    for item in printout.pages.iter().flatten() {
        if let Item::Text {
            at: [x, y],
            size,
            text,
            ..
        } = item
        {
            let right = x + size * fonts::Fonts::new().width(text);
            assert!(right < 612.0 - 40.0, "{text}");
            assert!(*y < 792.0 - 40.0, "{text}");
            printed.push_str(text);
        }
    }
    assert!(printout.pages.len() > 1);
    assert!(printed.contains("Generation 50"));
    assert!(printed.ends_with(&text));
}
