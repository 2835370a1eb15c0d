//! What rule files mean.

mod model;
mod refusals;

use super::super::tree::{Input, Tree};
use super::RuleFile;

const WIREWORLD: &str = include_str!("../../../../../assets/rules/WireWorld.rule");
const LANGTONS_ANT: &str = include_str!("../../../../../assets/rules/Langtons-Ant.rule");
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
