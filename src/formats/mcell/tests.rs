use crate::field::{Chance, Field};
use crate::formats::Pattern;
use crate::rule::Rule;
use crate::simulation::Start;
use crate::testing::*;

fn start(lines: &str) -> Start {
    Pattern::from_text(&format!("#MCell 4.00\n{lines}"))
        .unwrap()
        .to_start()
        .unwrap()
}

fn rule(family: &str, rule: &str) -> Rule {
    start(&format!("#GAME {family}\n#RULE {rule}\n#L A")).rule
}

/// A soup of every state, and its next generation.
fn soup_and_next(rule: &Rule, states: u16) -> [Field; 2] {
    let soup = Field::soup_of_states(torus(24, 24), Chance::try_from(70.0).unwrap(), 7, states);
    let mut simulation = bare_simulation(Start::new(soup.clone(), rule.clone()));
    simulation.advance(1).unwrap();
    [soup, simulation.field().unwrap().clone()]
}

#[test]
fn a_board_is_a_field_with_the_pattern_where_golly_puts_it() {
    let wrapped = start("#RULE 23/\n#RULE 36\n#BOARD 20x10\n#WRAP 1\n#D Aged\n#L .A$..B$1\n#L 0C");
    assert_eq!(wrapped.field.surface(), torus(20, 10));
    assert_eq!(wrapped.rule.to_string(), "B36/S23");
    assert_eq!(wrapped.field.population(), 12);
    assert_eq!(
        live_cells(&start("#BOARD 20x10\n#L 2A$A").field),
        [(9, 4), (10, 4), (9, 5)]
    );
    assert_eq!(
        live_cells(&start("#BOARD 21x11\n#L 2A$A").field),
        [(10, 5), (11, 5), (10, 6)]
    );
    assert_eq!(
        start("#GAME Generations\n#RULE 345/2/60\n#L 2bB")
            .field
            .highest_state(),
        50
    );
}

#[test]
fn families_of_two_states_give_the_rules_that_they_are_known_as() {
    for (family, text, known) in [
        ("Vote for Life", "46789", "B4678/S35678"),
        (
            "Weighted Life",
            "NW1,NN1,NE0,WW1,ME0,EE1,SW0,SS1,SE1,HI3,RS3,RS4,RB2",
            "34/2/3H",
        ),
        (
            "Larger than Life",
            "R5,C0,M1,S34..58,B34..45,NM",
            "Bosco's rule",
        ),
        ("General binary", "C0,NN,S16a,Babbab3ab7a", "B1/SV"),
    ] {
        assert_eq!(rule(family, text), known.parse().unwrap(), "{family}");
    }
    // Born with a neighbour to the north-east alone.
    let drifting = rule("General binary", "C0,NM,S256a,Baab253a");
    let is_born = |bits| {
        drifting
            .block()
            .unwrap()
            .chance(crate::rule::Block::from_bits(bits))
            == Chance::ALWAYS
    };
    assert_eq!(
        Vec::from_iter((0..512).filter(|&bits| is_born(bits))),
        [0o100]
    );
}

#[test]
fn a_table_of_counts_runs_as_wireworld_does() {
    let table =
        "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";
    assert_eq!(
        soup_and_next(&rule("Rules table", table), 4),
        soup_and_next(&"WireWorld".parse().unwrap(), 4)
    );
}

#[test]
fn cyclic_and_neumann_rules_do_what_they_say() {
    let from_the_north = format!(
        "3{}",
        ["0", "1", "2"]
            .map(|state| state.repeat(27))
            .concat()
            .repeat(3)
    );
    let [before, after] = soup_and_next(&rule("Neumann binary", &from_the_north), 3);
    let [soup, cycled] = soup_and_next(&rule("Cyclic CA", "R1/T2/C3/NN"), 3);
    for (x, y) in (0..24).flat_map(|x| (0..24).map(move |y| (x, y))) {
        assert_eq!(after.state(x, y), before.state(x, y - 1));
        let next = (soup.state(x, y) + 1) % 3;
        let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        let eaters = sides
            .iter()
            .filter(|(dx, dy)| soup.state(x + dx, y + dy) == next)
            .count();
        assert_eq!(
            cycled.state(x, y),
            if eaters >= 2 { next } else { soup.state(x, y) }
        );
    }
}

#[test]
fn what_cannot_be_run_is_refused_by_name() {
    for (lines, expected) in [
        (
            "#GAME Margolus\n#RULE MS,D0;8;4\n#L A",
            "line 2: MCell's family 'Margolus'",
        ),
        ("#GAME Cyclic CA\n#RULE R2/T5/C3/NM\n#L A", "beyond range 1"),
        ("#GAME Weighted Life\n#RULE Q\n#L A", "'Q' is no rule"),
        ("#BOARD wide\n#L A", "'wide' is not a board"),
        ("#L A?", "'?' is not a cell"),
    ] {
        let refusal = Pattern::from_text(&format!("#MCell 4.00\n{lines}"))
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}
