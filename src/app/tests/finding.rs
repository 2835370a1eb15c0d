//! The soup finder and its gallery.

use super::*;
use crate::finder::{Ranking, Results};

fn saved_search() -> Results {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/search-v1.json");
    Results::open(&path).unwrap()
}

fn wait_for_soups(rig: &mut Rig, count: u64) {
    rig.wait_until(|app| {
        let results = app.model.finder.results.as_ref();
        results.is_some_and(|results| results.soups() >= count)
    });
}

#[test]
fn the_gallery_is_filtered_and_searched() {
    let mut rig = Rig::with(EMPTY);
    let results = saved_search();
    rig.act(FinderAction::Resume(Box::new(results)));
    rig.reveal(Panel::Finder);
    assert!(rig.shows("the longest of"));
    rig.click("Show");
    rig.click("Spaceships");
    assert!(rig.shows("glider, a spaceship of period 4") && !rig.shows("the longest of"));
    rig.click("Search the finds");
    rig.type_text("block");
    assert!(rig.shows("Nothing like that"));
    rig.click("Show all finds");
    assert!(rig.shows("the longest of"));
}

#[test]
fn the_finder_advises_when_a_rule_explodes() {
    let mut rig = Rig::with("x = 0, y = 0, rule = B2/S:T40,30\n!");
    rig.reveal(Panel::Finder);
    rig.click("Start");
    wait_for_soups(&mut rig, 4);
    rig.click("Pause");
    assert!(rig.shows("This rule seems to explode"));
}

#[test]
fn the_finder_fills_its_gallery_pauses_is_saved_and_puts_a_soup_on_the_field() {
    let mut rig = Rig::with(EMPTY);
    rig.reveal(Panel::Finder);
    rig.click("Start");
    wait_for_soups(&mut rig, 1);
    rig.click("Pause");
    let results = rig.app().model.finder.results.clone().unwrap();
    let best = results.gallery(Ranking::Longest).remove(0);
    assert!(rig.shows("× block"));

    rig.harness
        .get_all_by_label(&best.reason)
        .next()
        .unwrap()
        .click();
    rig.settle();
    assert_eq!(rig.field().population(), u64::from(best.find.cells));
    let notes = rig.document().about().notes.text.clone();
    assert!(notes.starts_with(&best.reason) && notes.contains("come round again"));

    rig.reveal(Panel::Finder);
    rig.click("New search");
    rig.click("Save search…");
    rig.choose_file("search");
    rig.click("New search");
    rig.command(Command::OpenSearch);
    rig.choose_file("search.json");
    assert_eq!(rig.app().model.finder.results, Some(results));
}

#[test]
fn a_soup_from_the_gallery_stays_on_the_plane() {
    let mut rig = Rig::opened(GLIDER, None);
    let results = saved_search();
    let entries = results.entries(&Default::default());
    rig.act(FinderAction::Resume(Box::new(results)));
    rig.reveal(Panel::Finder);
    rig.click(&entries[0].exhibit.reason);
    assert!(rig.document().is_on_plane());
    assert_eq!(rig.population(), u64::from(entries[0].exhibit.find.cells));
}
