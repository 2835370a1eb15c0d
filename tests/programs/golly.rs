//! Agreement with Golly, the field's reference program.

use super::*;

impl Folder {
    /// The cells of a file, without their position, which bgolly does not write.
    fn shape(&self, name: &str) -> String {
        self.life(&format!("convert {name} -")).split_once("\nx = ").unwrap().1.lines().skip(1).collect()
    }

    /// bgolly counts to an absolute generation.
    fn assert_same_future(&self, name: &str, from: u64, generations: u64) {
        fs::remove_file(self.path("golly.rle")).ok();
        let algorithm = if name.ends_with(".mc") { "HashLife" } else { "QuickLife" };
        let output = self
            .command("bgolly", &format!("-a {algorithm} -q -q -m {} -o golly.rle {name}", from + generations))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        self.life(&format!("run {name} -g {generations} -o ours.rle"));
        assert_eq!(self.shape("ours.rle"), self.shape("golly.rle"), "{}", self.read(name));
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
            String::from_iter((first..9).filter(|n| bits >> (n + shift) & 1 == 1).map(|n| n.to_string()))
        };
        let rule = if seed < 8 { "B3/S23".to_owned() } else { format!("B{}/S{}", counts(1, 0), counts(0, 9)) };
        let surface = ["T35,40", "P35,40", "T31,33", "P64,7", "T2,3", "T130,21", "P65,66"][seed as usize % 7];
        folder.life(&format!("run --seed {seed} --rule {rule}:{surface} -g 3 -o soup.rle"));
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
        folder.write("a.rle", &format!("#CXRLE Pos=16,11\n{notes}x = 3, y = 3, rule = B3/S23:{surface}\nb2o$2o$bo!"));
        folder.life("run a.rle -g 9 -o saved.rle");
        folder.assert_same_future("saved.rle", 9, 60);
    }
}

#[test]
fn files_that_leave_the_position_to_the_reader_are_placed_as_golly_places_them() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    for declared in ["x = 3, y = 3", "x = 0, y = 0", "x = 12, y = 9", "x = 14, y = 3"] {
        folder.write("a.rle", &format!("{declared}, rule = B3/S23:P13,10\nb2o$2o$bo!"));
        folder.assert_same_future("a.rle", 0, 20);
    }
    folder.write("a.mc", "[M2]\n#R B3/S23:P13,10\n.**$**$.*$\n4 0 0 0 1\n");
    folder.assert_same_future("a.mc", 0, 20);
}
