//! Expected values are from Golly's manual and from running bgolly 5.0.

use proptest::prelude::*;

use super::{RangeRule, Shape};
use crate::testing::seeded;

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// Rules of every kind, as Golly prints them.
const CANONICAL: [&str; 12] = [
    BOSCO,
    "R10,C255,M1,S2..3,B3..3,NM",
    "R3,C0,M0,S24..31,B24..28,NG",
    "R3,C0,S0,7-12,27,B8,12,20-27,N2",
    "R500,C0,S256693-390373,B231893-306545",
    "R250,C0,S2,B3,NL",
    "R1,C0,S,B,NN",
    "R1,C0,S2-8,B0-2",
    "R1,C0,M1,S2..3,B3..3,N@AB",
    "R1,C0,M1,S2..3,B3..3,NW111111111",
    "R1,C0,S2,B3,NW0810080A850A081008",
    "R1,C3,S2,B3,NW111111111,01AL",
];

fn rule(text: &str) -> RangeRule {
    RangeRule::read(text).unwrap()
}

fn offsets(rule: &RangeRule) -> impl Iterator<Item = (i32, i32)> + use<> {
    let reach = rule.reach() as i32;
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
}

/// The rows that have a weight, with a dot for none.
fn picture(text: &str) -> String {
    let rule = rule(text);
    let reach = rule.reach() as i32;
    let cell = |x, y| match rule.weight(x, y) {
        0 => ".".to_owned(),
        weight => weight.to_string(),
    };
    let rows = (-reach..=reach).map(|y| (-reach..=reach).map(|x| cell(x, y)).collect::<String>());
    let rows: Vec<_> = rows.filter(|row| row.contains(char::is_numeric)).collect();
    rows.join(" ")
}

const SIDE: i32 = 12;

/// A generation on a torus of `SIDE` by `SIDE` cells.
fn step(rule: &RangeRule, cells: &[u8]) -> Vec<u8> {
    let cell = |x: i32, y: i32| cells[(y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize];
    let mut next = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let is_flipped = rule.is_triangular() && RangeRule::is_flipped(x.into(), y.into());
            let mut count = 0;
            for (dx, dy) in offsets(rule) {
                let weight = rule.weight(dx, if is_flipped { -dy } else { dy });
                count += weight * i32::from(rule.state_weight(cell(x + dx, y + dy)));
            }
            next.push(rule.next(cell(x, y), count));
        }
    }
    next
}

#[test]
fn rules_print_as_golly_prints_them() {
    for text in CANONICAL {
        assert_eq!(rule(text).to_string(), text);
        assert_eq!(rule(&text.to_lowercase()), rule(text));
    }
    for (text, canonical) in [
        ("5,34,45,34,58", BOSCO),
        ("R1,C2,M0,S2..3,B3..3,NM", "R1,C0,M0,S2..3,B3..3,NM"),
        ("R1,C1,S2,3,B3,NM", "R1,C0,S2-3,B3"),
        ("R1,C2,S3,2,4,B3,5,6", "R1,C0,S2-4,B3,5-6"),
        ("R1,C2,S2-4,3-6,B3-3", "R1,C0,S2-6,B3"),
        ("R01,C02,S02,B03,", "R1,C0,S2,B3"),
        ("R1,C2,S2,B3,N@abh", "R1,C0,S2,B3,N@ABH"),
        ("R1,C3,S2,B3,NW111111111,", "R1,C3,S2,B3,NW111111111"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
    }
}

#[test]
fn other_notations_are_not_taken_for_range_rules() {
    for text in [BOSCO, "r5,", "5,34,45,34,58", "1,3,3,3,4:P300,200"] {
        assert!(RangeRule::is_like_notation(text), "{text}");
    }
    for text in ["", "B3,6@2.5/S2,3", "2,3/3", "R2D2", "R2D2:T8,8", "23/3"] {
        assert!(!RangeRule::is_like_notation(text), "{text}");
    }
}

#[test]
fn neighbourhoods_of_range_2_have_gollys_limits() {
    let limits = [24, 12, 20, 12, 12, 12, 8, 8, 16, 16, 18, 12, 6, 36, 81];
    for (shape, limit) in Shape::ALL.into_iter().zip(limits) {
        let letter = shape.letter();
        assert_eq!(rule(&format!("R2,C0,S,B,N{letter}")).most_count(), limit);
        let with_middle = rule(&format!("R2,C0,M1,S1..1,B1..1,N{letter}"));
        assert_eq!(with_middle.most_count(), limit + 1);
    }
    assert_eq!(rule("R1,C2,S,B,NW999121111,03").most_count(), 21);
    assert_eq!(rule("R1,C2,M1,S1..1,B1..1,NW111151111").most_count(), 14);
}

#[test]
fn the_weights_of_every_shape_add_up_to_its_limit() {
    for shape in Shape::ALL {
        for range in (1..=12).chain([shape.most_range()]) {
            let rule = rule(&format!("R{range},C0,S,B,N{}", shape.letter()));
            let sum: i32 = offsets(&rule).map(|(x, y)| rule.weight(x, y)).sum();
            assert_eq!(sum, rule.most_count(), "{rule}");
            assert_eq!(rule.weight(i32::MIN, i32::MAX), 0);
        }
    }
}

#[test]
fn neighbourhoods_lie_as_in_golly() {
    for (text, rows) in [
        ("R1,C0,S,B,NH", "11. 1.1 .11"),
        ("R1,C0,S,B,N3", ".1. 1.. ..1"),
        ("R1,C0,S,B,NB", ".1. 1.1 .1."),
        ("R1,C0,S,B,NL", "11111 11.11 .111."),
        ("R2,C0,S,B,N#", ".1.1. 11111 .1.1. 11111 .1.1."),
        ("R2,C0,S,B,N@891891", "1...1 ..1.. .1.1. ..1.. 1...1"),
        ("R1,C0,S,B,N@E1", "111 ..1"),
        ("R1,C0,S,B,NW123401323", "123 4.1 323"),
        ("R1,C0,S,B,NW0810080a850a081008", "8168 10-510 8168"),
    ] {
        assert_eq!(picture(text), rows, "{text}");
    }
}

#[test]
fn m1_adds_one_to_the_middle_unless_the_rule_gives_weights() {
    for (letters, without, with) in [
        ("M", 0, 1),
        ("B", 0, 1),
        ("@F1", 0, 1),
        ("G", 4, 5),
        ("W111151111", 5, 5),
    ] {
        let middle = |m| rule(&format!("R1,C0,M{m},S1..1,B1..1,N{letters}")).weight(0, 0);
        assert_eq!([middle(0), middle(1)], [without, with], "{letters}");
    }
}

#[test]
fn cells_that_do_not_survive_decay() {
    let rule = rule("R1,C256,S2-3,B3");
    let next = |count| [0, 1, 2, 255].map(|state| rule.next(state, count));
    assert_eq!(next(3), [1, 1, 3, 0]);
    assert_eq!(next(4), [0, 2, 3, 0]);
}

#[test]
fn a_negative_sum_is_not_zero() {
    assert_eq!(rule("R1,C2,S0,B,NW999909999").next(1, -1), 0);
}

#[test]
fn dead_cells_with_a_weight_move_the_count_of_empty_space() {
    assert!(rule("R1,C2,S,B8,NW111101111,10").has_b0());
    assert!(!rule("R1,C2,S,B0,NW111101111,10").has_b0());
}

#[test]
fn the_heaviest_rule_does_not_overflow() {
    let weights = "7F".repeat(1001 * 1001);
    let rule = rule(&format!("R500,C2,S5,B1908811905,NW{weights},FF"));
    assert_eq!(rule.most_count(), 1001 * 1001 * 127 * 15);
    assert!(rule.without_b0().unwrap().iter().all(|rule| !rule.has_b0()));
}

#[test]
fn antilife_without_b0_is_life() {
    let life = rule("R1,C0,S2-3,B3");
    let antilife = rule("R1,C0,S0-4,6-8,B0-4,7-8");
    assert_eq!(antilife.without_b0(), Some([life.clone(), life]));
    assert_eq!(rule("R1,C3,S2,B0").without_b0(), None);
}

#[test]
fn rules_without_b0_give_the_true_cells_or_their_inverse() {
    for text in [
        "R1,C0,S2-3,B0,3",
        "R2,C0,M1,S7..13,B0..9,NM",
        "R2,C0,M1,S11..25,B0..8,NM",
        "R1,C0,M1,S7..12,B0..5,NG",
        "R1,C0,S4-7,B0-4,NL",
        "R1,C0,S3-9,B0-5,NW3254A73A9",
        "R1,C0,S30-50,B20-45,NW170037600,13",
    ] {
        let rule = rule(text);
        assert!(rule.has_b0(), "{text}");
        let stand_ins = rule.without_b0().unwrap();
        let mut cells: Vec<u8> = (0..SIDE * SIDE).map(|n| (n * n % 37 % 2) as u8).collect();
        let is_always_inverted = u8::from(rule.survives_when_full());
        let mut shown: Vec<u8> = cells.iter().map(|cell| cell ^ is_always_inverted).collect();
        for generation in 0..6 {
            let stand_in = &stand_ins[generation % 2];
            assert!(!stand_in.has_b0(), "{text}");
            cells = step(&rule, &cells);
            shown = step(stand_in, &shown);
            let is_inverted = generation % 2 == 0 || rule.survives_when_full();
            let restored: Vec<u8> = shown
                .iter()
                .map(|cell| cell ^ u8::from(is_inverted))
                .collect();
            assert_eq!(restored, cells, "{text}");
        }
    }
}

#[test]
fn mistakes_name_their_cause_and_place() {
    for (text, at, reason) in [
        ("R501,C0,S,B", Some(1), "the range is from 1 to 500"),
        ("R99999999999,C0,S,B", Some(1), "the range is from 1 to 500"),
        (
            "R51,C0,S,B,NG",
            Some(1),
            "Gaussian neighbourhood is at most 50",
        ),
        ("R251,C0,S,B,NL", Some(1), "at most 250"),
        ("R1,C257,S,B", Some(4), "states is at most 256"),
        ("R1,C0,S2-9,B3", Some(9), "counts at most 8"),
        (
            "R1,C0,S3-2,B3",
            Some(7),
            "survival from 3 to 2 runs backwards",
        ),
        ("R1,C0,B3,S2", Some(6), "'B' stands where 'S' should"),
        ("R1,C0,Sé", Some(7), "'é' stands where ',B' should"),
        ("R1,C0,M2,S2..3,B3..3,NM", Some(7), "M is 1 if"),
        ("R1,C0,M0,S2..3,B3..3", None, "the rule ends before ',N'"),
        ("1,3,3,0,4", Some(6), "survival begins at 1"),
        ("1,3,3,3", None, "like 5,34,45,34,58"),
        ("R1,C0,S,B,NQ", Some(11), "'Q' is no neighbourhood"),
        ("R1,C0,S,B,NMH", Some(12), "'H' follows the end"),
        (
            "R2,C0,S,B,N@FF",
            Some(12),
            "has 6 hexadecimal digits, not 2",
        ),
        (
            "R1,C0,S,B,NW11",
            Some(12),
            "9 or 18 hexadecimal digits, not 2",
        ),
        ("R1,C3,S,B,NW111111111,01", Some(22), "3 state weights"),
    ] {
        let mistake = RangeRule::read(text).unwrap_err();
        assert!(mistake.reason.contains(reason), "{text}: {mistake:?}");
        assert_eq!(mistake.at, at, "{text}");
    }
}

#[test]
fn life_at_range_5_is_nearly_boscos_rule() {
    let life = rule("1,3,3,3,4");
    assert_eq!(life.with_range(5), Some(rule("5,34,47,34,60")));
    assert_eq!(rule(BOSCO).with_range(1), Some(life));
    assert_eq!(rule(BOSCO).with_range(501), None);
    assert_eq!(rule("R1,C0,S2,B3,N@AB").with_range(2), None);
}

#[test]
fn a_second_interval_turns_a_rule_into_hrot_with_the_same_survivals() {
    let bosco = rule(BOSCO);
    let changed = bosco.with_births(&[60..=999, 34..=40, 41..=45]);
    assert_eq!(changed, rule("R5,C0,S33-57,B34-45,60-120"));
    assert_eq!(bosco.with_survivals(&[]), rule("R5,C0,S,B34-45"));
}

#[test]
fn boscos_rule_has_ten_rules_nearby() {
    let nearby = rule(BOSCO).nearby();
    assert_eq!(nearby.len(), 10);
    assert_eq!(
        nearby[0],
        ("Birth from 33".to_owned(), rule("5,33,45,34,58"))
    );
}

#[test]
fn rules_are_told_in_words() {
    assert_eq!(
        rule(BOSCO).in_words(),
        "Born with 34 to 45 neighbours. Survives with 34 to 58. Neighbourhood: Moore, range 5, \
         counts up to 121. A cell counts itself."
    );
    assert_eq!(
        rule("R2,C4,S,B2-3,7-9,NN").in_words(),
        "Born with 2, 3 or 7 to 9 neighbours. Never survives. Neighbourhood: von Neumann, range \
         2, counts up to 12. A cell that dies takes 2 generations to make room."
    );
}

fn reads_back(rule: &RangeRule) -> bool {
    RangeRule::read(&rule.to_string()).as_ref() == Ok(rule)
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_mutated_rule_is_a_mistake_or_reads_back(
        text in prop::sample::select(&CANONICAL[..]),
        edits in prop::collection::vec((0..60usize, 0..2usize, "[0-9]{0,2}|9{12}|[-,.@RCMSBNWHLé]"), 1..3),
    ) {
        let mut characters: Vec<char> = text.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at % characters.len();
            characters.splice(at..at + removed, inserted.chars());
        }
        let text: String = characters.iter().collect();
        match RangeRule::read(&text) {
            Ok(rule) => prop_assert!(RangeRule::is_like_notation(&text) && reads_back(&rule)),
            Err(mistake) => prop_assert!(mistake.at.is_none_or(|at| at <= characters.len())),
        }
    }

    #[test]
    fn an_edited_rule_reads_back(
        text in prop::sample::select(&CANONICAL[..]),
        shape in prop::sample::select(&Shape::ALL[..]),
        number in 0..600u16,
        limits in prop::collection::vec((-2..20, prop_oneof![-2..40, Just(i32::MAX)]), 0..3),
    ) {
        let rule = rule(text);
        let intervals: Vec<_> = limits.into_iter().map(|(start, end)| start..=end).collect();
        let mut edited = vec![
            rule.with_shape(shape),
            rule.with_states(number),
            rule.with_births(&intervals),
            rule.with_survivals(&intervals),
        ];
        edited.extend(rule.with_range(number));
        edited.extend(rule.nearby().into_iter().map(|(_, rule)| rule));
        for rule in edited {
            prop_assert!(reads_back(&rule), "{rule}");
        }
        prop_assert_eq!(rule.with_shape(shape).has_b0(), rule.has_b0());
    }
}
