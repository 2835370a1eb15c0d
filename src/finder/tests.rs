use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::field::Turn;
use crate::testing::*;

fn wait_until(is_so: impl Fn() -> bool) {
    while !is_so() {
        std::thread::yield_now();
    }
}

fn finish(results: Results, threads: usize) -> Results {
    let search = Search::start(results, NonZeroUsize::new(threads).unwrap()).unwrap();
    wait_until(|| search.is_finished());
    search.results()
}

fn find(recipe: &Recipe, soups: Range<u64>, threads: usize) -> Results {
    let mut results = Results::new(recipe.clone()).unwrap();
    results.want(soups.start, soups.end - soups.start);
    finish(results, threads)
}

fn open_json(json: &Value) -> Result<Results, FinderError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, json).unwrap();
    Results::open(file.path())
}

/// The counts are apgsearch's, of 100,000 soups. Objects come in clusters, so the error of a count
/// n is up to about 2.5 √n.
#[test]
fn the_census_of_5000_soups_agrees_with_apgsearch() {
    let results = find(&Recipe::default(), 0..5_000, 2);
    let published = [
        ("xs4_33", 670_454),
        ("xp2_7", 621_004),
        ("xs6_696", 355_644),
        ("xq4_153", 190_903),
        ("xs7_2596", 105_105),
        ("xs5_253", 96_806),
        ("xs6_356", 67_021),
        ("xs4_252", 20_992),
        ("xs8_6996", 20_570),
        ("xs7_25ac", 6_848),
        ("xp2_7e", 4_726),
        ("xs12_g8o653z11", 3_410),
        ("xp2_318c", 1_459),
    ];
    for (apgcode, count) in published {
        let expected = f64::from(count) / 20.0;
        let found = results.objects[apgcode].count as f64;
        assert!(
            (found - expected).abs() < (0.05 * expected).max(4.0 * expected.sqrt()),
            "{apgcode}: {found}"
        );
    }
    assert_eq!((results.soups(), results.unsettled), (5_000, 0));
}

#[test]
fn threads_merging_and_resuming_all_give_the_result_of_one_run() {
    let recipe = Recipe {
        seed: 7,
        ..Recipe::default()
    };
    let whole = find(&recipe, 0..700, 1);
    assert_eq!(find(&recipe, 0..700, 3), whole);

    let mut merged = find(&recipe, 450..700, 2);
    merged.merge(find(&recipe, 0..100, 1)).unwrap();
    assert!(matches!(
        merged.merge(find(&recipe, 99..101, 1)),
        Err(FinderError::Overlap(99))
    ));
    assert!(matches!(
        merged.merge(find(&Recipe::default(), 200..201, 1)),
        Err(FinderError::OtherRecipe("seed"))
    ));
    let folder = tempfile::tempdir().unwrap();
    merged.want(0, 350);
    let path = folder.path().join("search.json");
    merged.save(&path).unwrap();
    assert_eq!(finish(Results::open(&path).unwrap(), 2), whole);
}

#[test]
fn a_search_of_version_1_opens_and_has_the_same_soups() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/search-v1.json");
    let saved = Results::open(&path).unwrap();
    assert_eq!(saved.soups(), 3);
    assert_eq!(find(&saved.recipe, 5..8, 1), saved);
}

#[test]
fn a_hexagonal_search_that_counted_one_object_under_two_codes_opens_whole() {
    let recipe = Recipe {
        rule: "B2/S34H".parse().unwrap(),
        ..Recipe::default()
    };
    let results = find(&recipe, 0..300, 1);
    let mut json = serde_json::to_value(&results).unwrap();
    assert_eq!(open_json(&json).unwrap(), results);

    // Five of its dominoes lay along the diagonal, as `o$bo!`.
    let objects = &mut json["objects"];
    objects["xp2_12"] = objects["xp2_3"].clone();
    objects["xp2_12"]["count"] = json!(5);
    objects["xp2_3"]["count"] = json!(results.objects["xp2_3"].count - 5);
    assert_eq!(open_json(&json).unwrap(), results);
}

#[test]
fn a_saved_search_with_impossible_totals_is_refused() {
    let sound: Value =
        serde_json::from_str(include_str!("../../tests/fixtures/search-v1.json")).unwrap();
    let first = &sound["best"][0];
    for (pointer, value) in [
        ("/unsettled", json!(4)),
        ("/unsettled", json!(1)),
        ("/growing", json!(1)),
        ("/growing", json!(u64::MAX)),
        ("/wanted", json!([])),
        ("/done", json!([[6, 8]])),
        ("/best", json!([])),
        ("/best", json!([first, first, first])),
        ("/best/0/cells", json!(109)),
        ("/best/0/lifespan", json!(100_001)),
        ("/best/0/population", json!(u32::MAX)),
        ("/objects/xs4_33/count", json!(0)),
        ("/objects/xs4_33/count", json!(1_000)),
        ("/objects/xs4_33/count", json!(u64::MAX)),
    ] {
        let mut json = sound.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = open_json(&json).expect_err(pointer);
        assert!(error.to_string().contains("damaged"), "{pointer}: {error}");
    }
}

#[test]
fn searches_whose_counts_would_overflow_are_not_merged() {
    let [mut one, other] = [0..1, 1..2].map(|soups| find(&Recipe::default(), soups, 1));
    one.objects.retain(|apgcode, _| apgcode == "xs4_33");
    one.objects.get_mut("xs4_33").unwrap().count = u64::MAX;
    assert!(matches!(one.merge(other), Err(FinderError::TooManyObjects)));
    assert_eq!(one.soups(), 1);
}

#[test]
fn a_stopped_search_keeps_only_whole_soups_and_goes_on_to_the_same_result() {
    let mut results = Results::new(Recipe::default()).unwrap();
    results.want(0, 500);
    let search = Search::start(results, NonZeroUsize::MIN).unwrap();
    wait_until(|| search.soups() > 0);
    search.stop();
    wait_until(|| search.is_finished());
    let whole = find(&Recipe::default(), 0..500, 1);
    assert_eq!(finish(search.results(), 1), whole);
}

#[test]
fn a_soup_has_its_symmetry_and_no_more() {
    use Symmetry::*;
    let turns: [&[Turn]; 4] = [
        &[Turn::LeftRight],
        &[Turn::TopBottom],
        &[Turn::Clockwise; 2],
        &[Turn::Clockwise],
    ];
    for (symmetry, expected) in [
        (None, "----"),
        (Mirror, "x---"),
        (TwoAxis, "xxx-"),
        (HalfTurn, "--x-"),
        (QuarterTurn, "--xx"),
        (AllEight, "xxxx"),
    ] {
        for side in [15, 16] {
            let soup = Recipe {
                symmetry,
                size: size(side, side),
                ..Recipe::default()
            }
            .soup(3);
            let mut found = String::new();
            for turns in turns {
                let mut turned = soup.clone();
                for &turn in turns {
                    turned = turned.turned(turn).unwrap();
                }
                found.push(if turned == soup { 'x' } else { '-' });
            }
            assert_eq!(found, expected);
        }
    }
    assert!(matches!(
        Results::new(Recipe {
            symmetry: AllEight,
            size: size(8, 9),
            ..Recipe::default()
        }),
        Err(FinderError::NotSquare)
    ));
}

#[test]
fn soups_that_explode_use_chance_or_fill_empty_space_are_unsettled() {
    for (rule, has_reason) in [
        ("B2/S", false),
        ("12345/2/8", false),
        ("B3,6@1/S23", true),
        ("B03/S23", true),
    ] {
        let recipe = Recipe {
            rule: rule.parse().unwrap(),
            ..Recipe::default()
        };
        let results = find(&recipe, 0..4, 1);
        assert_eq!(results.unsettled, 4, "{rule}");
        assert_eq!(results.why_unsettled().is_some(), has_reason, "{rule}");
    }
}

#[test]
fn the_gallery_has_each_soup_once_in_order_and_only_what_the_query_asks_for() {
    let results = find(&Recipe::default(), 0..100, 1);
    let entries = |filter, search: &str, order| {
        results.entries(&Query {
            filter,
            search: search.to_owned(),
            order,
        })
    };
    let longest = entries(Filter::All, "", Ranking::Longest);
    let soups =
        std::collections::BTreeSet::from_iter(longest.iter().map(|entry| entry.exhibit.find.soup));
    assert!(soups.len() == longest.len() && soups.len() > Results::KEPT);
    assert!(longest.is_sorted_by(|a, b| a.exhibit.find.lifespan >= b.exhibit.find.lifespan));
    assert!(
        longest[0]
            .exhibit
            .reason
            .ends_with("the longest of 100 settled soups.")
    );
    assert!(longest[2].exhibit.reason.contains("the 3rd longest"));
    let largest = entries(Filter::Records, "", Ranking::Largest);
    assert!(largest.is_sorted_by(|a, b| a.exhibit.find.population >= b.exhibit.find.population));
    assert!(largest.iter().all(|entry| entry.exhibit.object.is_none()));
    let rarest = entries(Filter::All, "", Ranking::Rarest);
    assert_eq!(rarest[0].exhibit, results.gallery(Ranking::Rarest)[0]);

    for (filter, search, prefix) in [
        (Filter::Oscillators, "", "xp"),
        (Filter::Spaceships, "p4", "xq4_"),
        (Filter::All, "Blinker", "xp2_7"),
        (Filter::StillLifes, "xs4_3", "xs4_33"),
    ] {
        let found = entries(filter, search, Ranking::Longest);
        assert!(!found.is_empty(), "{prefix}");
        for entry in found {
            assert!(entry.exhibit.object.unwrap().starts_with(prefix));
        }
    }
    assert_eq!(entries(Filter::StillLifes, "glider", Ranking::Longest), []);
    assert_eq!(entries(Filter::EndlessGrowth, "", Ranking::Longest), []);
}

#[test]
fn advice_says_why_a_search_finds_nothing_and_what_to_try() {
    for (rule, percent, soups, words) in [
        ("B2/S", 50, 4, ["explode: 4 of 4 soups", "5×5"]),
        ("B03/S23", 50, 1, ["No soup can settle", "without B0"]),
        ("B/S", 50, 100, ["No soup has left anything", "more births"]),
        ("B3/S23", 0, 100, ["No soup has left anything", "density"]),
        (
            "B/S012345678",
            50,
            100,
            ["over within 1 generation", "more births"],
        ),
    ] {
        let recipe = Recipe {
            rule: rule.parse().unwrap(),
            density: crate::field::Chance::whole_percent(percent),
            ..Recipe::default()
        };
        let advice = find(&recipe, 0..soups, 1).advice().unwrap();
        assert!(words.iter().all(|words| advice.contains(words)), "{advice}");
    }
    assert_eq!(find(&Recipe::default(), 0..100, 1).advice(), None);
}
