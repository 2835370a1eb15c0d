//! How faulty files, and those too large to compile, are refused.

use proptest::prelude::*;
use proptest::sample::Index;

use super::super::TableError;
use super::super::budget::Budget;
use super::super::compile::compile;
use super::super::sections::Section;
use super::super::table_text::TableText;
use super::*;
use crate::testing::{mangled, seeded};

#[track_caller]
fn assert_refused(text: &str, line: Option<usize>, cause: &str) {
    let error = RuleFile::read(text).unwrap_err();
    assert_eq!(error.line, line, "{error}");
    assert!(error.reason.contains(cause), "{error}");
}

#[test]
fn a_file_must_begin_with_its_name() {
    assert_refused(" \n", None, "empty");
    assert_refused("\n@RULE\n", Some(2), "no name");
    assert_refused(
        "\r\n\r\nx = 3\n@RULE Late",
        Some(3),
        "'x = 3' is not a @RULE line",
    );
    assert_eq!(RuleFile::name_in("@RULES Test"), None);
}

#[test]
fn a_faulty_table_is_refused_by_line() {
    for (body, line, cause) in [
        ("0,0,0,4", 6, "no state '4'; use 0 to 3"),
        ("\n# text\n0701", 8, "no state '7'"),
        ("var a={0,300}", 6, "no state '300'"),
        ("var a={}", 6, "needs a name and some states"),
        ("var a={b}", 6, "'b' is neither"),
        ("0,q,0,1", 6, "'q' is neither"),
        ("0,{0,1},0,1", 6, "in braces"),
        ("0,0,1", 6, "has 4 entries and this has 3"),
        ("var a={0,1}\n0,0,0,a", 7, "'a' could be any of several"),
        ("n_states:257", 6, "from 2 to 256"),
        ("0003\nn_states:2", 7, "takes away states"),
        ("neighborhood:Margolus", 6, "use one of vonNeumann, Moore"),
        ("neighborhood:Moore", 6, "another neighborhood"),
        ("symmetries:rotate4", 6, "use one of none, reflect, permute"),
    ] {
        assert_refused(&table(4, "oneDimensional", "none", body), Some(line), cause);
    }
    for (text, line, cause) in [
        ("", 2, "not given its n_states"),
        ("var a={0}", 3, "not given its n_states"),
        ("n_states:2\n0001", 4, "not given its neighborhood"),
        (
            "n_states:2\nneighborhood:Moore\n0001",
            5,
            "not given its symmetries",
        ),
        ("symmetries:none", 3, "depend on the neighborhood"),
    ] {
        assert_refused(&RuleFile::from_table("Test", text), Some(line), cause);
    }
}

#[test]
fn a_faulty_tree_is_refused_by_line() {
    for (sound, faulty, line, cause) in [
        ("states=2", "states=1", 3, "from 2 to 256"),
        ("num_states", "states", 3, "not a parameter"),
        ("=4", "=6", 4, "give 4 or 8"),
        ("=9", "=0", 5, "cannot have '0' nodes"),
        ("num_nodes=9", "", 6, "not given its num_nodes"),
        ("=9", "=8", 14, "goes on"),
        ("=9", "=10", 14, "ends after 9 of its 10"),
        ("1 1 1", "1 1 2", 7, "no state '2'"),
        ("1 1 1", "1 1", 7, "has 1 branches"),
        ("1 1 1", "1 1 1 1", 7, "has 3 branches"),
        ("1 1 1", "0 1 1", 7, "not a depth"),
        ("2 1 1", "2 1 8", 9, "'8' is not a node of depth 1"),
        ("3 3 3", "3 3 0", 11, "'0' is not a node of depth 2"),
        ("5 6 7", "4 4 5", 14, "not the root"),
    ] {
        let text = RuleFile::from_tree("Test", &FALLING.replace(sound, faulty));
        assert_refused(&text, Some(line), cause);
    }
}

#[test]
fn a_line_with_billions_of_bindings_is_refused() {
    let body = all_states("abcd") + "0,a,a,b,b,c,c,d,d,1";
    assert_refused(&table(256, "Moore", "none", &body), Some(10), "too large");
}

#[test]
fn a_tree_with_too_many_branches_is_refused() {
    // After north and east it must remember both, in 65,536 nodes of 256 branches.
    let body = all_states("ab") + "0,a,b,a,b,1";
    assert_refused(&table(256, "vonNeumann", "none", &body), None, "branches");
}

#[test]
fn compiling_stops_when_its_work_or_its_memory_runs_out() {
    let compile_within = |steps, bytes| -> Result<Tree, TableError> {
        let section = Section::first(LANGTONS_ANT, &["@TABLE"]).unwrap();
        let table = TableText::read(&section, &mut Budget::default())?;
        compile(&table, &mut Budget::new(steps, bytes))
    };
    assert!(
        compile_within(1000, 1 << 20)
            .unwrap_err()
            .reason
            .contains("work")
    );
    assert!(
        compile_within(1 << 20, 1000)
            .unwrap_err()
            .reason
            .contains("memory")
    );
    assert!(compile_within(1 << 20, 1 << 20).is_ok());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_damaged_file_is_read_or_refused_but_never_panics(
        original in 0..3_usize,
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, "[0-9a,{}=:#@é \r\n-]{0,3}"), 1..4),
    ) {
        let falling = RuleFile::from_tree("Falling", FALLING);
        let text = mangled([WIREWORLD, LANGTONS_ANT, &falling][original], &edits);
        if let Ok(RuleFile { tree: Some(tree), .. }) = RuleFile::read(&text) {
            for state in 0..tree.states() {
                prop_assert!(u16::from(tree.next(|_| state as u8)) < tree.states());
            }
        }
    }
}
