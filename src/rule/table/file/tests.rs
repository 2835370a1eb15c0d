//! What rule files mean, and how faulty ones are refused.

use proptest::prelude::*;
use proptest::sample::Index;

use super::super::tree::{Input, Tree};
use super::budget::Budget;
use super::compile::compile;
use super::sections::Section;
use super::table_text::TableText;
use super::{RuleFile, TableError};
use crate::testing::{mangled, seeded};

const WIREWORLD: &str = include_str!("../../../../assets/rules/WireWorld.rule");
const LANGTONS_ANT: &str = include_str!("../../../../assets/rules/Langtons-Ant.rule");
/// Each cell takes the state of the one to its north. As a `.rule` file, its nodes begin on line 6.
const FALLING: &str = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 \
                       2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

const LINE: &[Input] = &[Input::MIDDLE, Input::W, Input::E];
const VON_NEUMANN: &[Input] = &[Input::MIDDLE, Input::N, Input::E, Input::S, Input::W];
const HEXAGONAL: &[Input] = &[
    Input::MIDDLE,
    Input::N,
    Input::E,
    Input::SE,
    Input::S,
    Input::W,
    Input::NW,
];
const MOORE: &[Input] = &[
    Input::MIDDLE,
    Input::N,
    Input::NE,
    Input::E,
    Input::SE,
    Input::S,
    Input::SW,
    Input::W,
    Input::NW,
];

/// A rule file whose `body` begins on line 6.
fn table(states: u16, neighbourhood: &str, symmetry: &str, body: &str) -> String {
    let text =
        format!("n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n{body}");
    RuleFile::from_table("Test", &text)
}

fn tree(text: &str) -> Tree {
    RuleFile::read(text).unwrap().tree.unwrap()
}

fn next(tree: &Tree, order: &[Input], cells: &[u8]) -> u8 {
    tree.next(|input| cells[order.iter().position(|&other| other == input).unwrap()])
}

#[track_caller]
fn assert_refused(text: &str, line: Option<usize>, cause: &str) {
    let error = RuleFile::read(text).unwrap_err();
    assert_eq!(error.line, line, "{error}");
    assert!(error.reason.contains(cause), "{error}");
}

fn all_states(names: &str) -> String {
    let states: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variable = |name| format!("var {name}={{{}}}\n", states.join(","));
    names.chars().map(variable).collect()
}

#[test]
fn wire_carries_a_signal_from_one_head_or_two() {
    let wireworld = tree(WIREWORLD);
    for digits in (0..1_u32 << 18).step_by(7) {
        let cells: Vec<_> = (0..9).map(|i| (digits >> (2 * i) & 3) as u8).collect();
        let heads = cells[1..].iter().filter(|&&state| state == 1).count();
        let expected = match (cells[0], heads) {
            (0, _) => 0,
            (1, _) => 2,
            (3, 1 | 2) => 1,
            _ => 3,
        };
        assert_eq!(next(&wireworld, MOORE, &cells), expected, "{cells:?}");
    }
}

#[test]
fn langtons_ant_ends_in_a_highway_of_period_104() {
    let ant = tree(LANGTONS_ANT);
    let mut cells = vec![[0_u8; 200]; 200];
    let mut x = 100_i32;
    let mut y = 100_i32;
    cells[100][100] = 2;
    let mut path = Vec::new();
    for _ in 0..11_000 {
        let mut changes = Vec::new();
        for near in VON_NEUMANN {
            let (x, y) = (x + i32::from(near.x), y + i32::from(near.y));
            let state =
                ant.next(|i| cells[(y + i32::from(i.y)) as usize][(x + i32::from(i.x)) as usize]);
            changes.push((x, y, state));
        }
        for (at_x, at_y, state) in changes {
            cells[at_y as usize][at_x as usize] = state;
            if state >= 2 {
                x = at_x;
                y = at_y;
            }
        }
        path.push((x, y));
    }
    assert_eq!(path[0], (101, 100), "it turns right on an empty square");
    for (from, to) in path[10_500..].iter().zip(&path[10_604..]) {
        assert_eq!(((to.0 - from.0).abs(), (to.1 - from.1).abs()), (2, 2));
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_pasted() {
    let expected = RuleFile::read(WIREWORLD).unwrap();
    for ending in ["\r\n", "\r", " \t\n", "\n    ", "\n\n"] {
        let text = format!("\u{feff}\n{WIREWORLD}").replace('\n', ending);
        assert_eq!(RuleFile::name_in(&text), Some("WireWorld"));
        assert_eq!(RuleFile::read(&text).unwrap(), expected);
    }
}

#[test]
fn a_transition_can_be_written_in_all_the_ways_that_golly_takes() {
    let expected = tree(&table(4, "oneDimensional", "none", "1,0,3,2"));
    for body in [
        "1032",
        "1032 text",
        "1, 0,\t3,,2 # text",
        "1,0,3,2;",
        "1,0,3,2,1",
        "var a={2}\n1,0,3,a",
        "VAR a = 3\n1,0,a,2",
        "var a={1}\nvar a={3}\nvar b={a}\n1,0,b,2",
    ] {
        assert_eq!(
            tree(&table(4, "oneDimensional", "none", body)),
            expected,
            "{body}"
        );
    }
}

/// The expected states are bgolly's.
#[test]
fn of_several_ways_to_match_a_line_the_earliest_binding_wins() {
    for (states, expected) in [("1,2", 1), ("2,1", 2)] {
        let body = format!("var a={{{states}}}\nvar b={{1,2}}\n3,a,b,a");
        let rule = tree(&table(4, "oneDimensional", "reflect", &body));
        assert_eq!(next(&rule, LINE, &[3, 1, 2]), expected);
        assert_eq!(next(&rule, LINE, &[3, 2, 1]), expected);
    }
    let body = "var b={1,2}\nvar a={1,2}\n3,b,b,a,a,a";
    let rule = tree(&table(4, "vonNeumann", "rotate4", body));
    assert_eq!(next(&rule, VON_NEUMANN, &[3, 2, 2, 1, 1]), 2);
}

#[test]
fn the_last_symmetry_holds_for_the_whole_table() {
    let rule = tree(&table(
        2,
        "oneDimensional",
        "none",
        "0101\nsymmetries:reflect",
    ));
    assert_eq!(next(&rule, LINE, &[0, 0, 1]), 1);
}

#[test]
fn a_rule_can_have_256_states() {
    let body = all_states("abc") + "a,b,c,b";
    let rule = tree(&table(256, "oneDimensional", "none", &body));
    for state in 0..=255 {
        assert_eq!(next(&rule, LINE, &[255, state, 64]), state);
    }
}

#[test]
fn a_tree_asks_for_north_first_or_with_eight_neighbours_for_north_west() {
    let four = tree(&RuleFile::from_tree("Falling", FALLING));
    let eight = FALLING.replace("=4", "=8").replace("=9", "=17").replace(
        "5 6 7",
        "5 6 6\n5 7 7\n6 8 8\n6 9 9\n7 10 10\n7 11 11\n8 12 12\n8 13 13\n9 14 15",
    );
    let eight = tree(&RuleFile::from_tree("Sliding", &eight));
    for &live in MOORE {
        assert_eq!(
            four.next(|input| (input == live).into()) == 1,
            live == Input::N
        );
        assert_eq!(
            eight.next(|input| (input == live).into()) == 1,
            live == Input::NW
        );
    }
}

#[test]
fn whichever_of_table_and_tree_comes_first_is_the_rule() {
    let falling = RuleFile::from_tree("Falling", FALLING);
    assert_eq!(tree(&format!("{falling}@TABLE\nnonsense")), tree(&falling));
    assert_eq!(
        tree(&format!("{WIREWORLD}@ICONS\nXPM\n@TREE\nnonsense")),
        tree(WIREWORLD)
    );
}

#[test]
fn colours_and_names_are_given_only_to_states_that_the_rule_has() {
    let body = "@COLORS\n0 0 200  100 0 0 blue to red\n3 1 2 3 text\n4 9 9 9\nnonsense\n@NAMES\n# \
                text\n1 electron head\n4 none\n@COLORS\n0 7 7 7";
    let styles = RuleFile::read(&table(4, "Moore", "none", body))
        .unwrap()
        .styles;
    assert_eq!(styles.len(), 256);
    let colours: Vec<_> = styles[..5].iter().map(|style| style.colour).collect();
    assert_eq!(
        colours,
        [
            None,
            Some([0, 0, 200]),
            Some([50, 0, 100]),
            Some([1, 2, 3]),
            None
        ]
    );
    assert_eq!(styles[1].name.as_deref(), Some("electron head"));
    assert_eq!(styles[4].name, None);
}

#[test]
fn a_file_of_colours_alone_has_no_tree() {
    let file = RuleFile::read("@RULE B3_S23\n@COLORS\n255 1 2 3").unwrap();
    assert_eq!(file.tree, None);
    assert_eq!(file.styles[255].colour, Some([1, 2, 3]));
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

/// Each symmetry, by the rearrangements that generate it, with the neighbours counted from 1.
/// `permute` has none here: it is checked by a search.
const SYMMETRIES: &[(&str, &[Input], &str, &[&str])] = &[
    ("oneDimensional", LINE, "none", &[]),
    ("oneDimensional", LINE, "reflect", &["21"]),
    ("oneDimensional", LINE, "permute", &[]),
    ("vonNeumann", VON_NEUMANN, "none", &[]),
    ("vonNeumann", VON_NEUMANN, "rotate4", &["2341"]),
    (
        "vonNeumann",
        VON_NEUMANN,
        "rotate4reflect",
        &["2341", "1432"],
    ),
    ("vonNeumann", VON_NEUMANN, "reflect_horizontal", &["1432"]),
    ("vonNeumann", VON_NEUMANN, "permute", &[]),
    ("hexagonal", HEXAGONAL, "none", &[]),
    ("hexagonal", HEXAGONAL, "rotate2", &["456123"]),
    ("hexagonal", HEXAGONAL, "rotate3", &["345612"]),
    ("hexagonal", HEXAGONAL, "rotate6", &["234561"]),
    (
        "hexagonal",
        HEXAGONAL,
        "rotate6reflect",
        &["234561", "654321"],
    ),
    ("hexagonal", HEXAGONAL, "permute", &[]),
    ("Moore", MOORE, "none", &[]),
    ("Moore", MOORE, "rotate4", &["34567812"]),
    ("Moore", MOORE, "rotate8", &["23456781"]),
    ("Moore", MOORE, "rotate4reflect", &["34567812", "18765432"]),
    ("Moore", MOORE, "rotate8reflect", &["23456781", "18765432"]),
    ("Moore", MOORE, "reflect_horizontal", &["18765432"]),
    ("Moore", MOORE, "permute", &[]),
];

/// A table of three states and four variables, run by trying everything in order.
struct NaiveTable {
    variables: Vec<Vec<u8>>,
    /// The inputs and then the output, as indices into [`Self::WORDS`].
    lines: Vec<Vec<usize>>,
    generators: &'static [&'static str],
    permute: bool,
}

impl NaiveTable {
    const WORDS: [&str; 7] = ["0", "1", "2", "a", "b", "c", "d"];

    fn text(&self) -> String {
        let mut text = String::new();
        for (name, states) in Self::WORDS[3..].iter().zip(&self.variables) {
            let states: Vec<_> = states.iter().map(u8::to_string).collect();
            text += &format!("var {name}={{{}}}\n", states.join(","));
        }
        for line in &self.lines {
            let words: Vec<_> = line.iter().map(|&word| Self::WORDS[word]).collect();
            text += &(words.join(",") + "\n");
        }
        text
    }

    fn next(&self, cells: &[u8]) -> u8 {
        let images = self.images(&cells[1..]);
        for line in &self.lines {
            for sets in self.bindings(line) {
                let neighbours = &sets[1..cells.len()];
                if sets[0].contains(&cells[0])
                    && images.iter().any(|image| self.fit(neighbours, image))
                {
                    return sets[cells.len()][0];
                }
            }
        }
        cells[0]
    }

    fn images(&self, neighbours: &[u8]) -> Vec<Vec<u8>> {
        let mut images = vec![neighbours.to_vec()];
        let mut done = 0;
        while done < images.len() {
            for generator in self.generators {
                let places = generator.bytes().map(|digit| usize::from(digit - b'1'));
                let image = places.map(|place| images[done][place]).collect();
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }

    /// The states that each entry of the line allows, for each binding in turn.
    fn bindings(&self, line: &[usize]) -> Vec<Vec<&[u8]>> {
        let mut meanings: Vec<&[u8]> = vec![&[0], &[1], &[2]];
        meanings.extend(self.variables.iter().map(Vec::as_slice));
        let mut bindings = vec![meanings];
        for word in (3..Self::WORDS.len()).rev() {
            if line.iter().filter(|&&other| other == word).count() > 1 {
                for meanings in std::mem::take(&mut bindings) {
                    for state in meanings[word].chunks(1) {
                        let mut bound = meanings.clone();
                        bound[word] = state;
                        bindings.push(bound);
                    }
                }
            }
        }
        bindings
            .iter()
            .map(|meanings| line.iter().map(|&word| meanings[word]).collect())
            .collect()
    }

    fn fit(&self, sets: &[&[u8]], cells: &[u8]) -> bool {
        let Some((set, other_sets)) = sets.split_first() else {
            return true;
        };
        let choices = if self.permute { cells.len() } else { 1 };
        (0..choices).any(|i| {
            set.contains(&cells[i])
                && !cells[..i].contains(&cells[i])
                && self.fit(other_sets, &[&cells[..i], &cells[i + 1..]].concat())
        })
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_table_gives_the_state_of_its_first_line_that_matches(
        variables in prop::collection::vec(prop::collection::vec(0..3_u8, 2..5), 4),
        lines in prop::collection::vec(any::<([Index; 9], Index)>(), 1..7),
        soups in prop::collection::vec(prop::array::uniform9(0..3_u8), 20),
    ) {
        for &(neighbourhood, order, symmetry, generators) in SYMMETRIES {
            let mut naive = NaiveTable {
                variables: variables.clone(),
                lines: Vec::new(),
                generators,
                permute: symmetry == "permute",
            };
            for (inputs, output) in &lines {
                let mut line: Vec<_> = inputs[..order.len()].iter().map(|i| i.index(7)).collect();
                line.push(*output.get(&[&[0, 1, 2], &line[..]].concat()));
                naive.lines.push(line);
            }
            let text = table(3, neighbourhood, symmetry, &naive.text());
            let rule = tree(&text);
            for (i, soup) in soups.iter().enumerate() {
                // Random cells seldom match a long line, so also take cells that one describes.
                let bindings = naive.bindings(&naive.lines[i % lines.len()]);
                let sets = bindings[i % bindings.len()].iter().zip(&soup[..order.len()]);
                let mut described: Vec<_> = sets.map(|(set, &n)| set[usize::from(n) % set.len()]).collect();
                described[1..].rotate_left(i % (order.len() - 1));
                if i % 3 == 0 {
                    described[1..].reverse();
                }
                for cells in [&soup[..order.len()], &described] {
                    let expected = naive.next(cells);
                    prop_assert_eq!(next(&rule, order, cells), expected, "{:?}\n{}", cells, text);
                }
            }
        }
    }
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
