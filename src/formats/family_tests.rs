//! Files of tables, marks and long ranges, on every surface.

use proptest::prelude::*;

use super::*;
use crate::simulation::Start;
use crate::testing::*;

const SAMPLES: [&str; 5] = [
    "x = 3, y = 2, rule = LifeSuper:K10*+1,8\nABC$pAD!",
    "x = 3, y = 2, rule = R2,C3,S1-3,B2,NW0101010101010101010101010,012:T9+2,8\nAB$3A!",
    "x = 3, y = 1, rule = B2o/S2m34H:S7\n3o!",
    "x = 2, y = 1, rule = Own:C6,5\nAB!\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\nvar a={1,2}\n0,a,0,a\n",
    "@RULE Own\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n[M2]\n#R Own:T9,9\n1 1 0 0 1\n",
];

/// A regular expression for what is spliced into a file.
const DEBRIS: &str = "[0-9ABpy$!#*+=,:@\n é-]{0,3}|9{19}|\n@RULE Own\n|History|:[KTCSP]";

#[test]
fn every_sample_opens() {
    for sample in SAMPLES {
        let start = Pattern::from_text(sample).unwrap().to_start().unwrap();
        assert!(start.field.population() > 0, "{sample}");
    }
}

#[test]
fn a_format_of_two_states_gets_the_live_cells() {
    let pattern = Pattern::from_text("x = 5, y = 1, rule = LifeHistory\nABCDE!").unwrap();
    for format in [Format::Plaintext, Format::Life106] {
        let read = Pattern::read(file_text(&pattern, format).as_bytes()).unwrap();
        assert_eq!(live_cells(read.cells()), [(0, 0), (2, 0), (4, 0)]);
        assert!(format.warning(&pattern).unwrap().contains("states"));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_saved_file_reopens_with_its_rule_and_surface(
        (field, rule) in any_run_by(any_joined_surface(40), prop_oneof![any_table_rule(), any_range_rule()]),
    ) {
        let size = field.size();
        prop_assume!(rule.table().is_some() || size.width().min(size.height()) >= 2 * rule.reach());
        let start = Start::new(field, rule);
        for format in [Format::Rle, Format::Macrocell] {
            let text = file_text(&Pattern::from(&start), format);
            prop_assert_eq!(&Pattern::read(text.as_bytes())?.to_start()?, &start);
        }
    }
}

proptest! {
    #![proptest_config(seeded(scaled(2_000)))]

    #[test]
    fn no_mangled_file_panics_when_it_is_read_or_run(
        sample in prop::sample::select(&SAMPLES[..]),
        splices in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, DEBRIS), 1..3),
    ) {
        if let Ok(pattern) = Pattern::from_text(&mangled(sample, &splices))
            && pattern.cells.size().cells() < 1 << 16
            && let Ok(start) = pattern.to_start()
            && start.field.size().cells() < 1 << 16
        {
            let mut simulation = bare_simulation(start);
            simulation.advance(2)?;
            prop_assert_eq!(simulation.counts().population, simulation.field()?.population());
        }
    }
}
