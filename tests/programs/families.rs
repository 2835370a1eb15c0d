//! Tables, marks, long ranges and twisted edges: against bgolly, and as files that users bring.

use super::*;

/// Each cell takes the next state if a neighbour has it.
const CYCLE: &str = "@RULE Cycle\nA cyclic automaton.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n\
    symmetries:rotate4\nvar a={0,1,2}\nvar b={a}\nvar c={a}\n0,1,a,b,c,1\n1,2,a,b,c,2\n2,0,a,b,c,0\n\
    @NAMES\n1 paper\n";
const SEED: &str = "x = 3, y = 2, rule = Cycle\nAB$.BA!\n";

const SURFACES: [&str; 12] = [
    "T35,40",
    "P31,33",
    "T33+7,20",
    "T21,34-5",
    "K37*,20",
    "K20,33*",
    "K36*+1,21",
    "K21,36*+1",
    "K35*+1,20",
    "C33,21",
    "S33",
    "T65-70,9",
];

impl Folder {
    /// A soup runs for 30 generations in bgolly, and in each engine.
    fn assert_bgolly_agrees(&self, algorithm: &str, rule: &str, seed: usize) {
        self.life(&format!(
            "run --seed {seed} --rule {rule} --rules . -g 2 -o soup.rle"
        ));
        fs::remove_file(self.path("golly.rle")).ok();
        let mut golly = self.command("bgolly", "-q -q -s ./ -m 32 -o golly.rle -a");
        let output = golly.args([algorithm, "soup.rle"]).output().unwrap();
        assert!(output.status.success(), "{rule}: {}", text(&output.stderr));
        let cells = |name: &str| self.shape(name).split('!').next().unwrap().to_owned();
        let engines = if seed.is_multiple_of(4) {
            self.engines()
        } else {
            &["cpu"]
        };
        for engine in engines {
            self.life(&format!("run soup.rle --engine {engine} -g 30 -o ours.rle"));
            assert_eq!(
                cells("ours.rle"),
                cells("golly.rle"),
                "{rule} on the {engine}"
            );
        }
    }

    fn refusal(&self, arguments: &str) -> String {
        let output = self.try_life(arguments);
        assert!(!output.status.success(), "life {arguments}");
        text(&output.stderr)
    }
}

#[test]
fn bgolly_agrees_on_every_surface() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::with("Cycle.rule", CYCLE);
    let rules = [
        ("QuickLife", "B36/S125"),
        ("Generations", "345/2/4"),
        ("RuleLoader", "Cycle"),
        ("JvN", "Hutton32"),
    ];
    for (seed, surface) in SURFACES
        .into_iter()
        .chain(["T0,21", "T20,0", "P0,20", "P21,0"])
        .enumerate()
    {
        for (number, (algorithm, rule)) in rules.into_iter().enumerate() {
            folder.assert_bgolly_agrees(algorithm, &format!("{rule}:{surface}"), seed + number);
        }
    }
}

#[test]
fn bgolly_agrees_on_long_ranges_and_on_the_rules_that_are_built_in() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    for (seed, rule) in [
        "R5,C0,M1,S34..58,B34..45,NM:T150,131",
        "R5,C0,M1,S34..58,B34..45,NM:P67,41",
        "R3,C6,M0,S6..12,B8..10,NN:T67,41",
        "R7,C0,M1,S50..90,B52..70,NC:P140,70",
        "R12,C0,M1,S200..400,B200..260,NM:T10,30",
    ]
    .into_iter()
    .enumerate()
    {
        folder.assert_bgolly_agrees("Larger than Life", rule, 4 * seed);
    }
    for rule in ["JvN29", "Nobili32", "Hutton32"] {
        folder.assert_bgolly_agrees("JvN", &format!("{rule}:T200,150"), 1);
    }
}

#[test]
fn a_rule_is_looked_for_in_the_text_then_beside_the_file_then_in_each_folder() {
    // Each has a state more than the last, and turns state 1 into its highest.
    let rule = |states: u8| {
        format!(
            "@RULE Which\n@TABLE\nn_states:{states}\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{}\n",
            states - 1
        )
    };
    let pattern = "x = 1, y = 1, rule = Which\nA!\n";
    let folder = Folder::new();
    for name in ["own", "first", "second"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    folder.write("own/a.rle", pattern);
    let run = "run own/a.rle --rules first --rules second -g 1 -o -";
    let missing = folder.refusal(run);
    assert!(
        missing.contains("Which.rule") && missing.contains("own or first or second"),
        "{missing}"
    );
    for (name, text, expected) in [
        ("second/Which.rule", rule(3), "\nB!"),
        ("first/Which.rule", rule(4), "\nC!"),
        ("own/Which.rule", rule(5), "\nD!"),
        ("own/a.rle", format!("{pattern}{}", rule(6)), "\nE!"),
        (
            "own/a.rle",
            format!("{}\n#C Below its rule.\n{pattern}", rule(7)),
            "\nF!",
        ),
    ] {
        folder.write(name, &text);
        assert!(folder.life(run).contains(expected), "{name}");
    }
}

#[test]
fn a_saved_pattern_outlives_its_rule_file() {
    let folder = Folder::with("Cycle.rule", CYCLE);
    folder.write("a.rle", SEED);
    let expected = folder.population("run a.rle -g 9");
    let saves = [
        ("b.rle", "800x600"),
        ("b.mc", "800x600"),
        ("c.rle", "unbounded"),
        ("c.mc.gz", "unbounded"),
    ];
    for (name, size) in saves {
        folder.life(&format!("run a.rle --size {size} -g 4 -o {name}"));
    }
    fs::remove_file(folder.path("Cycle.rule")).unwrap();
    for (name, _) in saves {
        folder.life(&format!("convert {name} again.rle"));
        assert_eq!(folder.population("run again.rle -g 5"), expected, "{name}");
    }
}

#[test]
fn the_older_table_files_are_read_and_faults_are_named_by_their_own_line() {
    let table = CYCLE
        .split_once("@TABLE\n")
        .unwrap()
        .1
        .split_once("@NAMES")
        .unwrap()
        .0;
    let folder = Folder::with("Cycle.table", table);
    folder.write("a.rle", SEED);
    assert_eq!(folder.population("run a.rle -g 0"), 4);
    folder.write("Cycle.table", &table.replace("1,2,a", "1,7,a"));
    assert!(
        folder
            .refusal("run a.rle -g 1")
            .contains("Cycle.table, line 8: ")
    );
    folder.write(
        "a.rle",
        &format!("{SEED}{}", CYCLE.replace("1,2,a", "1,7,a")),
    );
    assert!(
        folder
            .refusal("run a.rle -g 1")
            .contains("own text, line 13: ")
    );
}

#[test]
fn a_name_does_not_lead_out_of_the_folders() {
    let folder = Folder::with("Cycle.rule", CYCLE);
    fs::create_dir(folder.path("inner")).unwrap();
    let absolute = folder.path("Cycle").display().to_string();
    for name in ["../Cycle", "..\\Cycle", &absolute] {
        folder.write("inner/a.rle", &SEED.replace("Cycle", name));
        assert!(
            folder
                .refusal("run inner/a.rle -g 1")
                .contains("cannot use the rule")
        );
    }
}

#[test]
fn a_state_that_a_table_lacks_is_an_error() {
    let folder = Folder::with("a.rle", "x = 2, y = 1, rule = WireWorld\nAE!");
    folder.write("b.rle", "x = 2, y = 1, rule = JvN29\nAE!");
    folder.write("c.rle", "x = 2, y = 1, rule = LifeHistory\nAH!");
    for size in ["800x600", "unbounded"] {
        for start in ["a.rle", "b.rle --rule WireWorld"] {
            let refusal = folder.refusal(&format!("run {start} --size {size} -g 1"));
            assert!(
                refusal.contains("state 5") && refusal.contains("last is 3"),
                "{refusal}"
            );
        }
        assert!(
            folder
                .refusal(&format!("run c.rle --size {size} -g 1"))
                .contains("line 2: a cell has state 8")
        );
    }
}

#[test]
fn history_keeps_its_marks_and_counts_only_live_cells() {
    let folder = Folder::with("a.rle", "x = 9, y = 1, rule = LifeHistory\nACE4.DF!");
    for size in ["800x600", "unbounded"] {
        let run = format!("run a.rle --size {size} -g 1");
        assert_eq!(folder.population(&run), 3);
        assert!(
            folder
                .life(&format!("{run} -o -"))
                .contains("\n.A$BCD4.DF$.A!")
        );
        assert!(
            folder
                .life(&format!("{run} --rule B3/S23 -o -"))
                .contains("\no$o$o!")
        );
    }
}

#[test]
fn a_sphere_of_another_size_stays_square_or_is_refused() {
    let folder = Folder::new();
    assert!(
        folder
            .refusal("run --rule B3/S23:S30 --size 40x30 -g 1")
            .contains("as wide as it is high")
    );
    assert!(
        folder
            .life("run --rule B3/S23:S30 --size 40x40 -g 1")
            .contains("40 × 40 sphere")
    );
}
