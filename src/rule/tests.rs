use proptest::prelude::*;

use super::*;
use crate::field::{Point, Size};
use crate::testing::*;

/// Conway's rule, as Golly's help writes it.
const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_spelling_gives_the_canonical_rule() {
    for text in [
        "B3/S23",
        "b3s23",
        "23/3",
        "S23/B3",
        "s32b3",
        "Life",
        " B3 / S23 ",
        "B3/23",
        "23/3/2",
        "B3@100,4@0/S2,3",
        "B3aceijknqry/S23",
        LIFE_MAP,
    ] {
        assert_eq!(rule(text), Rule::default(), "{text}");
    }
    for (text, canonical) in [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("8/0", "B0/S8"),
        ("B36@50/S23", "B3,6@50/S23"),
        ("b3,6@2.50/s2,3@99%", "B3,6@2.5/S2,3@99"),
        ("B2nkiec/S21", "B2-a/S12"),
        ("B3ai@0.01,3c/S", "B3c,3ai@0.01/S"),
        ("b2/s23v", "B2/S23V"),
        ("B2@5/S34@7H", "B2@5/S3,4@7H"),
        ("B2/S345/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S3V/256", "3/2/256V"),
        ("MAPAAD//w==/3", "MAPAAD//w/3"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
    }
}

#[test]
fn a_suffix_reads_back_as_written() {
    for text in [
        "B3/S23",
        "B36/S23:T800,600",
        "B/S:P1,7",
        "B3,6@2.5/S2,3@99:T5,6",
    ] {
        assert_eq!(text.parse::<RuleAndSurface>().unwrap().to_string(), text);
    }
    assert_eq!(
        "life:t40".parse::<RuleAndSurface>().unwrap().to_string(),
        "B3/S23:T40,40"
    );
}

#[test]
fn a_mistake_is_pointed_at_and_explained() {
    for (text, cause) in [
        (
            "B39/S23",
            "at character 3: 9 neighbours: a cell has at most 8",
        ),
        (
            "B3 / S5V",
            "at character 7: 5 neighbours: a cell has at most 4",
        ),
        (
            "B2z/S",
            "at character 3: 'z' is no arrangement of 2, which has the letters aceikn",
        ),
        ("B2a/S3H", "which has the letters mop"),
        ("B2a/S3V", "V takes none"),
        ("B2-/S3", "letters must follow"),
        ("B3@50,3a/S", "at character 7: this 3 overlaps"),
        ("B3@101/S", "'101' is not a percentage"),
        ("B3@0.001/S", "steps of 0.01"),
        ("B3@1e1/S", "not a percentage"),
        ("B3@/S", "not a percentage"),
        ("B@5/S", "'@' is not a neighbour count"),
        ("3/2/257", "from 2 to 256"),
        ("3/2/", "from 2 to 256"),
        ("MAPAAD//w@50", "takes no probabilities"),
        ("MAPAAD", "86 characters"),
        ("MAPAA====", "86 characters"),
        ("", "like B3/S23"),
        ("23", "like B3/S23"),
        ("Wires", "like B3/S23"),
        ("B0/S2History", "with B0"),
        ("23/3/4Super", "two states"),
        ("B3/B3", "like B3/S23"),
        ("Bé/S", "like B3/S23"),
        ("B3/S23:K40*,20*", "cross-surface"),
        ("B3/S23:T30+5,20+1", "only one can be"),
        ("B3/S23:K0*,20", "endless one way"),
        ("B3/S23:P30+1,20", "has a shift"),
        ("B3/S23:T0,2000000001", "from edge to edge"),
        ("B3/S23:", "not a known surface"),
        ("B3/S23:T999999,999999", "too large"),
    ] {
        let message = text.parse::<RuleAndSurface>().unwrap_err().to_string();
        assert!(
            message.contains(text) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn hensels_classes_share_out_all_256_arrangements() {
    assert_eq!(
        (0..=8)
            .map(|count| Class::with_count(count).len())
            .collect::<Vec<_>>(),
        [1, 2, 6, 10, 13, 10, 6, 2, 1]
    );
    assert!(Block::all().all(|block| Class::of(block).count == Neighbourhood::Moore.count(block)));
    assert!(
        (0..=8)
            .flat_map(Class::with_count)
            .all(|class| Class::of(class.example()) == class)
    );
}

#[test]
fn a_rule_reads_as_sentences() {
    for (text, words) in [
        (
            "B3,6@2.5/S23",
            "Born with 3 neighbours, or with 6 (2.5% of the time). Survives with 2 or 3.",
        ),
        ("B368/S", "Born with 3, 6 or 8 neighbours. Never survives."),
        (
            "2/1/5V",
            "Born with 1 neighbour. Survives with 2. Only the four neighbours that share a side count. A cell that dies takes 3 generations to make room.",
        ),
    ] {
        assert_eq!(rule(text).in_words(), words);
    }
}

#[test]
fn a_fate_gives_the_reason_under_the_rule_in_force() {
    let field = piece("x = 3, y = 5, rule = /2/5\n.2A$2A$.A2$A.C!");
    for (text, x, y, fate) in [
        ("B3/S23", 1, 1, "4 neighbours: dies of overcrowding"),
        ("B3/S23", 0, 4, "0 neighbours: dies of loneliness"),
        ("B3/S23", 0, 0, "3 neighbours: is born"),
        ("B3/S23", 2, 3, "1 neighbour: stays dead"),
        ("B3/S35", 1, 1, "4 neighbours: dies"),
        (
            "B3a@2.5/S",
            0,
            0,
            "3 neighbours (3a): is born 2.5% of the time",
        ),
        ("B/S3V", 1, 1, "3 neighbours: survives"),
        (
            "/0/5",
            2,
            4,
            "Dying: dead in 2 generations, and cannot be born until then",
        ),
    ] {
        assert_eq!(rule(text).explain(&field, Point::new(x, y), false), fate);
    }
}

#[test]
fn every_preset_is_read_and_knows_its_name() {
    assert_eq!(
        PRESETS.len(),
        include_str!("../../assets/rules.tsv").lines().count()
    );
    assert!(PRESETS.len() >= 20);
    for preset in PRESETS.iter() {
        assert_eq!(preset.rule.name(), Some(preset.name));
        assert!(!preset.rule.flashes(), "{}", preset.name);
    }
}

#[test]
fn only_a_background_that_alternates_flashes() {
    assert_eq!(
        ["B0/S", "B0/S8", "B0@25/S", "B03/S23"].map(|text| rule(text).flashes()),
        [true, false, false, true]
    );
}

#[test]
fn life_has_18_rules_nearby() {
    let nearby: Vec<_> = BlockRule::default()
        .nearby()
        .into_iter()
        .map(|(.., rule)| rule.to_string())
        .collect();
    assert_eq!(nearby.len(), 18);
    for text in ["B36/S23", "B3/S3", "B/S23"] {
        assert!(nearby.contains(&text.to_owned()), "{text}");
    }
}

/// The values come from a separate implementation of the formula in `docs/formats.md`.
#[test]
fn a_seed_gives_the_same_draws_in_every_release() {
    let draws = [(1, 0, 0, 0), (1, 1, 799, 599), (u64::MAX, 1 << 40, 33, 2)];
    assert_eq!(
        draws.map(|(seed, generation, x, y)| Dice { seed, generation }.draw(Size::default(), x, y)),
        [0x4dd91b, 0xa2ef77, 0xefb8eb]
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_rule_reads_back_from_its_canonical_form(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse::<Rule>()?, rule);
    }

    #[test]
    fn any_text_is_refused_or_gives_a_rule_that_reads_back(text in "(MAP)?[BSVHbsc0-9aekz/@,.:=é -]{0,12}") {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>()?, rule);
        }
    }
}

#[test]
fn a_preset_can_be_asked_for_by_its_name() {
    for preset in PRESETS.iter() {
        assert_eq!(rule(preset.name), preset.rule);
    }
    assert_eq!(
        ["briansbrain", "2x2"].map(|name| name.parse::<Rule>().unwrap().to_string()),
        ["/2/3", "B36/S125"]
    );
}

#[test]
fn wolframs_rule_30_draws_its_triangle() {
    let rule: Rule = "w30".parse().unwrap();
    assert_eq!(rule.to_string(), "W30");
    let field = naive_after(3, &centred("o!", torus(11, 11)), &rule);
    assert_eq!(field.part(field.bounds()), piece("3bo$2b3o$b2o2bo$2ob4o!"));
    assert!("W31".parse::<Rule>().is_err() && "W256".parse::<Rule>().is_err());
}

#[test]
fn an_underscore_stands_for_the_slash() {
    assert_eq!("B2cek3i_S12cei".parse::<Rule>(), "B2cek3i/S12cei".parse());
}
