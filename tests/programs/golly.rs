//! Agreement with Golly, the field's reference program.

use super::*;

impl Folder {
    /// The cells of a file, without their position, which bgolly does not write.
    pub(super) fn shape(&self, name: &str) -> String {
        self.life(&format!("convert {name} -"))
            .split_once("\nx = ")
            .unwrap()
            .1
            .lines()
            .skip(1)
            .collect()
    }

    /// bgolly counts to an absolute generation.
    fn assert_same_future(&self, name: &str, from: u64, generations: u64) {
        let algorithm = if name.ends_with(".mc") {
            "HashLife"
        } else {
            "QuickLife"
        };
        self.assert_same_future_by(algorithm, name, from, generations);
    }

    fn assert_same_future_by(&self, algorithm: &str, name: &str, from: u64, generations: u64) {
        fs::remove_file(self.path("golly.rle")).ok();
        let output = self
            .command(
                "bgolly",
                &format!(
                    "-a {algorithm} -q -q -m {} -o golly.rle {name}",
                    from + generations
                ),
            )
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        self.life(&format!("run {name} -g {generations} -o ours.rle"));
        assert_eq!(
            self.shape("ours.rle"),
            self.shape("golly.rle"),
            "{}",
            self.read(name)
        );
    }
}

#[test]
fn bgolly_agrees_on_soups_under_random_rules_and_either_edge() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    for seed in 0..40u64 {
        let bits = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let counts = |first: u64, shift: u64| {
            String::from_iter(
                (first..9)
                    .filter(|n| bits >> (n + shift) & 1 == 1)
                    .map(|n| n.to_string()),
            )
        };
        let rule = if seed < 8 {
            "B3/S23".to_owned()
        } else {
            format!("B{}/S{}", counts(1, 0), counts(0, 9))
        };
        let surface = [
            "T35,40", "P35,40", "T31,33", "P64,7", "T2,3", "T130,21", "P65,66",
        ][seed as usize % 7];
        folder.life(&format!(
            "run --seed {seed} --rule {rule}:{surface} -g 3 -o soup.rle"
        ));
        folder.assert_same_future("soup.rle", 3, 25);
    }
}

#[test]
fn bgolly_goes_on_from_a_saved_file_over_the_seam_and_against_a_dead_edge() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    for surface in ["T41,30", "P41,30"] {
        let notes = format!("#C {}!\n#C x = 3, y = 3\n", "3o$".repeat(10_000));
        folder.write(
            "a.rle",
            &format!("#CXRLE Pos=16,11\n{notes}x = 3, y = 3, rule = B3/S23:{surface}\nb2o$2o$bo!"),
        );
        folder.life("run a.rle -g 9 -o saved.rle");
        folder.assert_same_future("saved.rle", 9, 60);
    }
}

#[test]
fn bgolly_goes_on_from_a_file_with_a_packed_chart() {
    if !is_installed("bgolly") {
        return;
    }
    let chart = r#"#C [torus-life 1] {"chart":{"first":0,"columns":[[1,5,0,0]]}}"#;
    let folder = Folder::with(
        "a.rle",
        &format!("{chart}\nx = 3, y = 3, rule = B3/S23:T64,64\nb2o$2o$bo!"),
    );
    for name in ["saved.rle", "saved.mc"] {
        folder.life(&format!("run a.rle -g 500 -o {name}"));
        assert!(folder.read(name).contains("packed_chart"));
        folder.assert_same_future(name, 500, 40);
    }
}

#[test]
fn files_that_leave_the_position_to_the_reader_are_placed_as_golly_places_them() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    for declared in [
        "x = 3, y = 3",
        "x = 0, y = 0",
        "x = 12, y = 9",
        "x = 14, y = 3",
    ] {
        folder.write(
            "a.rle",
            &format!("{declared}, rule = B3/S23:P13,10\nb2o$2o$bo!"),
        );
        folder.assert_same_future("a.rle", 0, 20);
    }
    folder.write("a.mc", "[M2]\n#R B3/S23:P13,10\n.**$**$.*$\n4 0 0 0 1\n");
    folder.assert_same_future("a.mc", 0, 20);
}

#[test]
fn bgolly_agrees_on_random_rules_of_every_other_family() {
    if !is_installed("bgolly") {
        return;
    }
    const LETTERS: [&str; 8] = [
        "ce",
        "aceikn",
        "aceijknqry",
        "aceijknqrtwyz",
        "aceijknqry",
        "aceikn",
        "ce",
        "",
    ];
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let folder = Folder::new();
    let mut state = 1998u64;
    let mut below = |limit: u64| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) % limit
    };
    for seed in 0..84usize {
        let family = seed % 7;
        let (most, suffix) = match family {
            1 => (4, "V"),
            2 => (6, "H"),
            _ => (8, ""),
        };
        let has_letters = family == 0;
        let map_length = match family {
            4 => Some(6),
            5 => Some(22),
            6 => Some(86),
            _ => None,
        };
        let mut term = |count: usize| {
            let mut letters = String::new();
            for letter in LETTERS[count - 1].chars() {
                if has_letters && below(2) == 0 {
                    letters.push(letter);
                }
            }
            if below(3) == 0 {
                String::new()
            } else {
                format!("{count}{letters}")
            }
        };
        let birth: String = (1..=most).map(&mut term).collect();
        let survival: String = (1..=most).map(&mut term).collect();
        // With two states, Golly 3.3 swaps the top and bottom rows of a hexagonal MAP. It is written
        // out in full for that reason, so this compares the rule and not the spelling.
        let has_states = seed % 2 == 1;
        let states = if has_states {
            format!("/{}", 3 + below(30))
        } else {
            String::new()
        };
        let rule = match map_length {
            // The first character keeps B0 out.
            Some(length) => format!(
                "MAPR{}A{states}",
                String::from_iter((2..length).map(|_| char::from(BASE64[below(64) as usize])))
            ),
            None if has_states => format!("{survival}/{birth}{states}{suffix}"),
            None => format!("B{birth}/S{survival}{suffix}"),
        };
        folder.life(&format!(
            "run --seed {seed} --rule {rule}:T67,41 -g 3 -o soup.rle"
        ));
        let algorithm = if has_states {
            "Generations"
        } else {
            "QuickLife"
        };
        folder.assert_same_future_by(algorithm, "soup.rle", 3, 30);
    }
}

#[test]
fn bgolly_goes_on_from_every_kind_of_file_that_is_written_on_the_plane_or_on_a_field() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    for (algorithm, rule, size) in [
        ("HashLife", "B3/S23", "unbounded"),
        ("HashLife", "B2-a/S12", "unbounded"),
        ("Generations", "345/2/4", "unbounded"),
        ("Generations", "3458/37/200", "unbounded"),
        ("HashLife", "B3/S23", "41x30"),
        ("Generations", "345/2/4", "41x30"),
    ] {
        for name in ["a.mc", "a.mc.gz", "a.rle.gz"] {
            // Against a dead edge, a wrong position gives a wrong future.
            let start = format!("--seed 5 --rule {rule}:P41,30 --size {size}");
            folder.life(&format!("run {start} -g 7 -o {name}"));
            folder.life(&format!("run {start} -g 60 -o ours.rle"));
            fs::remove_file(folder.path("golly.mc")).ok();
            let arguments = format!("-a {algorithm} -q -q -m 60 -o golly.mc {name}");
            let output = folder.command("bgolly", &arguments).output().unwrap();
            assert!(output.status.success(), "{}", text(&output.stderr));

            let case = format!("{name} of {start}");
            assert_eq!(folder.shape("golly.mc"), folder.shape("ours.rle"), "{case}");
            let [ours, theirs] = ["ours.rle", "golly.mc"]
                .map(|name| folder.json(&format!("run {name} --size unbounded -g 0")));
            assert_eq!(theirs["bounds"], ours["bounds"], "{case}");
            assert_eq!(theirs["generation"], 60, "{case}");
        }
    }
}
