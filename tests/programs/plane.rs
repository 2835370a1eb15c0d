//! The endless plane on the command line.

use super::*;

const GLIDER: &str = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!";
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";
/// A block and a blinker that no field holds together.
const FAR_APART: &str = "#CXRLE Pos=0,0\nx = 0, y = 0\n2o$2o999999$1000000b3o!";

/// A macrocell file with a block in every square of 8×8 cells, up to a side of 2^`level`.
fn blocks(level: u32) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n$.**$.**$\n{}", String::from_iter(nodes))
}

#[test]
fn a_glider_moves_1e30_cells_in_4e30_generations_and_goes_on_from_its_file() {
    let folder = Folder::with("a.rle", GLIDER);
    let zeros = "0".repeat(30);
    for name in ["b.rle", "b.mc", "b.rle.gz", "b.mc.gz"] {
        let report = folder.life(&format!(
            "run a.rle --size unbounded -g 4e30 --json -o {name}"
        ));
        let expected = format!(
            r#"{{"generation":4{zeros},"population":5,"births":null,"deaths":null,"rule":"B3/S23","width":null,"height":null,"bounds":[1{zeros},1{zeros},3,3],"#
        );
        assert!(report.starts_with(&expected), "{report}");
        let report = folder.life(&format!("run {name} --size unbounded -g 4e30 --json"));
        assert!(report.contains(&format!(r#""generation":8{zeros},"#)));
        assert!(report.contains(&format!("[2{zeros},2{zeros},3,3]")));
    }
}

#[test]
fn the_r_pentomino_has_116_cells_for_ever_however_the_plane_is_asked_for() {
    let folder = Folder::with("a.rle", R_PENTOMINO);
    folder.write("b.rle", "x = 3, y = 3, rule = B3/S23:T0,0\nb2o$2o$bo!");
    folder.write("c.rle", "x = 3, y = 3, rule = B3/S23:T9,9\nb2o$2o$bo!");
    for start in [
        "a.rle --size unbounded --threads 2 --engine cpu --memory 64",
        "a.rle --rule B3/S23:T0,0",
        "b.rle",
        "b.rle --rule life",
        "c.rle --size unbounded",
    ] {
        let report = folder.json(&format!("run {start} -g 2^40"));
        assert_eq!(report["population"], 116, "{start}");
        assert_eq!(report["generation"], 1u64 << 40, "{start}");
    }
    assert_eq!(folder.json("run b.rle --size 20x30 -g 1")["width"], 20);
    assert!(folder.life("run b.rle -g 1 -o -").contains("B3/S23:T0,0\n"));
}

#[test]
fn a_soup_on_the_plane_is_that_of_the_torus() {
    let report = Folder::new().json("run --size unbounded --seed 1 -g 0");
    assert_eq!(report["population"], 177_130);
    assert_eq!(report["bounds"], serde_json::json!([-400, -300, 800, 600]));
}

#[test]
fn what_the_plane_cannot_do_is_refused_by_name() {
    let folder = Folder::with("a.rle", GLIDER);
    for (flags, status, cause) in [
        ("", 2, "--generations is needed"),
        ("-g 9 --until-settled", 2, "--until-settled needs"),
        ("-g 9 --lookback 5", 2, "--lookback needs"),
        ("-g 9 --stats a.csv", 2, "--stats needs"),
        ("-g 9 --engine gpu", 2, "--engine gpu needs"),
        ("-g 9 --memory 0", 2, "number of MiB"),
        ("-g 1e99999999", 2, "whole number"),
        ("-g 9 -o a.gif", 1, "bounded field"),
        ("-g 9 -o a.pdf", 1, "bounded field"),
        ("-g 9 --rule B3@50/S23", 1, "chance needs a bounded field"),
        ("-g 1e400", 1, "stopped at generation"),
    ] {
        let errors = folder.errors(&format!("run a.rle --size unbounded {flags}"), status);
        assert!(errors.contains(cause), "{flags}: {errors}");
    }
    assert!(
        folder
            .errors("run a.rle -g 1e30", 2)
            .contains("--size unbounded")
    );
}

#[test]
fn a_run_that_outgrows_its_memory_keeps_the_last_generation_that_it_reached() {
    let folder = Folder::new();
    let run = "run --size unbounded --seed 1 --rule B2/S:T1200,1000";
    let errors = folder.errors(&format!("{run} -g 1e9 --memory 1 -o last.rle"), 1);
    assert!(errors.contains("does not fit in 1 MiB"), "{errors}");
    assert!(errors.contains("--memory"), "{errors}");
    let reached = &folder.json("run last.rle --size unbounded -g 0")["generation"];
    folder.life(&format!("{run} -g {reached} -o roomy.rle"));
    assert!(folder.read("last.rle") == folder.read("roomy.rle"));
}

#[test]
fn a_pattern_that_no_field_holds_is_converted_and_analysed() {
    let folder = Folder::with("a.rle", &format!("#N Two\n{FAR_APART}"));
    assert!(
        folder
            .errors("run a.rle -g 1", 1)
            .contains("--size unbounded")
    );
    folder.life("convert a.rle b.mc.gz");
    let rle = folder.life("convert b.mc.gz -");
    assert!(rle.starts_with("#CXRLE Pos=0,0\n#N Two\n"), "{rle}");
    assert!(rle.ends_with("y = 1000001, rule = B3/S23\n2o$2o999999$1000000b3o!\n"));
    folder.life("convert b.mc.gz c.lif");
    assert!(folder.read("c.lif").ends_with("\n1000002 1000000\n"));
    assert_eq!(
        folder.json("census c.lif")["objects"],
        serde_json::json!({"xp2_7": 1, "xs4_33": 1})
    );
    assert_eq!(folder.json("identify c.lif")["period"], 2);
    assert!(folder.errors("convert a.rle d.cells", 1).contains(".mc"));
}

#[test]
fn a_vast_macrocell_file_is_never_expanded() {
    let folder = Folder::with("a.mc", &blocks(53));
    let report = folder.life("run a.mc --size unbounded -g 2^64 -o b.mc --json");
    assert!(report.contains(&format!(r#""population":{},"#, 1u128 << 102)));
    assert!(folder.read("b.mc").len() < 2_000);
    for name in ["c.rle", "c.rle.gz", "c.lif", "c.cells", "-"] {
        let errors = folder.errors(&format!("convert b.mc {name}"), 1);
        assert!(errors.contains("macrocell (.mc) holds it"), "{errors}");
        assert!(!folder.path(name).exists());
    }
    assert!(folder.errors("census a.mc", 1).contains("5,000,000 cells"));
}

#[test]
fn a_picture_of_the_plane_shows_a_lone_cell_at_any_scale() {
    let folder = Folder::with("near.rle", "x = 0, y = 0\no5000$3000bo!");
    folder.write(
        "far.rle",
        "x = 0, y = 0\no50000000000000000$30000000000000000bo!",
    );
    for name in ["near.rle", "far.rle"] {
        folder.life(&format!("run {name} --size unbounded -g 0 -o a.png"));
        let file = std::io::Cursor::new(fs::read(folder.path("a.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        let width = frame.width as usize;
        let height = frame.height as usize;
        let lit = Vec::from_iter((0..pixels.len()).filter(|&index| pixels[index] > 0));
        assert_eq!(lit, [2 * width + 2, (height - 2) * width - 3], "{name}");
        assert!((1_024..2_056).contains(&height), "{name}");
        assert!(width.abs_diff(height * 3 / 5) < 5, "{name}");
    }
}

#[test]
fn a_file_that_names_no_field_is_told_of_the_seam_when_it_reaches_it() {
    let folder = Folder::with("a.rle", GLIDER);
    // The glider's lowest row is 301 of 0 to 599, and is one lower at generations 1, 5, 9 and so on.
    let reached = 1 + 4 * (599 - 302);
    assert_eq!(
        folder.errors(&format!("run a.rle -g {}", reached - 1), 0),
        ""
    );
    for flags in [&format!("-g {reached}"), "-g 1e12", "--until-settled"] {
        let errors = folder.errors(&format!("run a.rle {flags}"), 0);
        assert!(errors.contains("At generation 1,189 "), "{errors}");
        assert_eq!(errors.matches("--size unbounded").count(), 1, "{errors}");
    }
    assert_eq!(folder.json("run a.rle -g 2000")["reached_seam"], reached);
    folder.write(
        "torus.rle",
        "x = 3, y = 3, rule = B3/S23:T800,600\nbo$2bo$3o!",
    );
    folder.write("snug.rle", "x = 0, y = 0\n2o794b2o$2o794b2o!");
    for start in ["a.rle --size 800x600", "torus.rle", "snug.rle", "--seed 1"] {
        assert_eq!(folder.errors(&format!("run {start} -g 2000"), 0), "");
    }
}

#[test]
fn a_rule_with_an_underscore_keeps_its_name_until_it_is_changed() {
    let folder = Folder::with("a.rle", "x = 3, y = 1, rule = B36_S23-a\n3o!");
    folder.life("run a.rle --size unbounded -g 2 -o same.rle");
    folder.life("run a.rle --size 9x9 --rule B3/S23 -g 2 -o other.rle");
    assert!(folder.read("same.rle").contains("rule = B36_S23-a\n"));
    assert!(folder.read("other.rle").contains("rule = B3/S23:T9,9\n"));
}
