//! `life run`, `life convert` and `life doctor`, and the errors that all commands share.

use std::io::Read;

use serde_json::json;

use super::*;

#[test]
fn run_reports_the_favourite_where_it_settles() {
    let mut report = Folder::with("a.rle", FAVOURITE).json("run a.rle");
    let seconds = report.as_object_mut().unwrap().remove("seconds");
    assert!(seconds.unwrap().is_f64());
    let expected = json!({
        "generation": 172,
        "population": 55,
        "births": 12,
        "deaths": 14,
        "rule": "B3/S23",
        "width": 800,
        "height": 600,
        "seed": 1,
        "engine": "cpu",
        "cycle": {"start": 172, "period": 2},
    });
    assert_eq!(report, expected);
}

#[test]
fn a_cycle_counts_only_if_it_closes_within_the_generations_and_the_lookback() {
    let folder = Folder::with("a.rle", "bo$2bo$3o!");
    for (limits, generation, cycle) in [
        ("-g 1120", 0, json!({"start": 0, "period": 1120})),
        ("-g 1119", 1119, json!(null)),
        ("-g 5000 --lookback 1119", 5000, json!(null)),
    ] {
        let report = folder.json(&format!("run a.rle --size 35x40 --until-settled {limits}"));
        assert_eq!(report["generation"], generation, "{limits}");
        assert_eq!(report["cycle"], cycle, "{limits}");
    }
}

#[test]
fn stats_have_a_row_for_every_generation_on_either_engine() {
    let folder = Folder::with("a.rle", FAVOURITE);
    folder.life("run a.rle --stats settled.csv");
    let rows = folder.read("settled.csv");
    let lines = Vec::from_iter(rows.lines());
    assert_eq!(
        [lines[0], lines[1], lines[28], lines[173]],
        [
            "generation,population,births,deaths",
            "0,7,0,0",
            "27,72,25,20",
            "172,55,12,14"
        ]
    );
    for engine in folder.engines() {
        let call = format!("run a.rle -g 172 --stats counted.csv --engine {engine}");
        assert_eq!(folder.json(&call)["engine"], *engine);
        assert_eq!(folder.read("counted.csv"), rows);
    }
}

#[test]
fn a_saved_run_goes_on_as_if_it_had_not_stopped() {
    let folder = Folder::new();
    let soup = "run --random 30 --seed 9 --rule 23/3,6@40/4:P70,50";
    folder.life(&format!("{soup} -g 100 -o whole.rle"));
    folder.life(&format!("{soup} -g 60 -o part.rle"));
    assert_eq!(
        folder.life("run part.rle -g 40 -o -"),
        folder.read("whole.rle")
    );
    assert!(folder.read("whole.rle").contains("Gen=100"));
    assert_eq!(folder.json("run part.rle -g 0")["seed"], 9);
}

#[test]
fn convert_reads_standard_input_and_leaves_an_unbounded_pattern_unbounded() {
    let folder = Folder::with("a.cells", "!Name: Glider\n.O\n..O\nOOO");
    let output = folder
        .command(LIFE, "convert - -")
        .stdin(fs::File::open(folder.path("a.cells")).unwrap())
        .output()
        .unwrap();
    assert!(text(&output.stdout).ends_with("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
    for (name, start) in [
        ("b.lif", "#Life 1.06"),
        ("b.png", "\u{fffd}PNG"),
        ("b.gif", "GIF89a"),
        ("b.pdf", "%PDF"),
    ] {
        folder.life(&format!("convert a.cells {name}"));
        assert!(
            text(&fs::read(folder.path(name)).unwrap()).starts_with(start),
            "{name}"
        );
    }
}

#[test]
fn a_pdf_holds_the_name_rule_generation_and_notes() {
    if !is_installed("pdftotext") {
        return;
    }
    let folder = Folder::with(
        "a.rle",
        &format!("#N Seven cells\n#C Привет, café!\n{FAVOURITE}"),
    );
    folder.life("run a.rle -o a.pdf");
    let page = text(
        &folder
            .command("pdftotext", "a.pdf -")
            .output()
            .unwrap()
            .stdout,
    );
    for expected in [
        "Seven cells",
        "Rule B3/S23",
        "Generation 172",
        "Births",
        "Привет, café!",
    ] {
        assert!(page.contains(expected), "{expected} is not in {page}");
    }
}

#[test]
fn a_bad_input_is_status_1_and_a_wrong_call_status_2() {
    const LAST_GENERATION: &str = "1,000,000,000,000,000,000";
    let folder = Folder::with("a.rle", "#CXRLE Gen=5\n9o!");
    folder.write("late.rle", "#CXRLE Gen=1152921504606846977\n9o!");
    folder.write("later.rle", "#CXRLE Gen=99999999999999999999999\n9o!");
    let tree = (4..=12).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let leaf = "********$".repeat(8);
    folder.write(
        "full.mc",
        &format!("[M2]\n{leaf}\n{}", String::from_iter(tree)),
    );
    for (arguments, status, cause) in [
        ("run missing.rle", 1, "missing.rle"),
        ("run a.rle --size 8x8", 1, "does not fit"),
        ("run a.rle -o nowhere/b.rle", 1, "nowhere"),
        ("run a.rle -g 1000000000000000000", 1, LAST_GENERATION),
        ("run -g 1152921504606846977", 2, LAST_GENERATION),
        ("run late.rle", 1, LAST_GENERATION),
        ("convert late.rle b.gif", 1, LAST_GENERATION),
        ("run later.rle", 1, LAST_GENERATION),
        ("identify full.mc", 1, "5,000,000 cells"),
        ("run a.rle --stats ./a.rle", 1, "would overwrite"),
        (
            "run a.rle --stats new.rle -o ./new.rle",
            1,
            "would overwrite",
        ),
        ("find --soups 1 --save a.rle", 1, "not replaced"),
        ("run --threads 0", 2, "number of threads"),
        ("run --size -1x5", 2, "--size"),
        ("run a.rle -o b.doc", 2, "extension"),
        ("run a.rle --random 5", 2, "--random"),
        ("run --random 101", 2, "percentage"),
        ("run --random NaN", 2, "percentage"),
        ("run -g -1", 2, "whole number"),
        ("run --size 0x5", 2, "at least 1"),
        ("run --size 99999x99999", 2, "too large"),
        ("run --rule B9/S", 2, "at most 8"),
        ("run --threads 0", 2, "--threads"),
        ("run --lookback 0", 2, "--lookback"),
    ] {
        let output = folder.try_life(arguments);
        let errors = text(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {errors}");
        assert!(output.stdout.is_empty(), "{arguments}");
        assert!(errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn without_an_adapter_the_gpu_engine_says_what_to_install() {
    let output = Folder::new()
        .command(LIFE, "run -g 1 --engine gpu")
        .env("WGPU_BACKEND", "noop")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("no usable graphics adapter"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command(LIFE, "run -g 0 -o -")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 6])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(text(&output.stderr), "");
}

/// The values are bgolly's. The file is not part of the project, so the test is left out without it.
#[test]
fn the_shared_soup_has_its_known_populations() {
    let soup = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/soup-800x600.rle");
    let Ok(soup) = fs::read_to_string(soup) else {
        writeln!(
            std::io::stderr(),
            "skipped: ../shared/soup-800x600.rle is not there"
        )
        .unwrap();
        return;
    };
    let folder = Folder::with("soup.rle", &soup);
    for engine in folder.engines() {
        for (generations, population) in [(1_000, 20_383), (10_000, 13_464)] {
            assert_eq!(
                folder.population(&format!("run soup.rle -g {generations} --engine {engine}")),
                population
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_field_that_could_outgrow_the_memory_is_refused() {
    let folder = Folder::with("a.rle", FAVOURITE);
    folder.write("far.rle", "x = 1, y = 1, rule = /2/256\nyO46000$46000.yO!");
    for (arguments, fits) in [
        ("run a.rle --size 46336x46336 -g 300", true),
        ("run a.rle --size 46336x46336 --rule 345/2/4 -g 3", false),
        ("run a.rle --size 600000000x3 --rule B0/S -g 2", false),
        ("run a.rle --size 5x53000000 --rule 345/2/256 -g 2", false),
        ("run --size 46336x46336 --rule 345/2/4 -g 3", false),
        ("run far.rle -g 0", false),
        ("convert far.rle b.rle", true),
    ] {
        let output = folder.shell(&format!("ulimit -v 2097152; exec \"$0\" {arguments}"));
        let errors = text(&output.stderr);
        assert_eq!(
            output.status.code(),
            Some(if fits { 0 } else { 1 }),
            "{arguments}: {errors}"
        );
        assert_eq!(errors.contains("not enough memory"), !fits, "{arguments}");
    }
}

#[test]
fn a_chart_has_no_gap_where_its_run_was_saved_and_taken_up_again() {
    let folder = Folder::with(
        "a.rle",
        "#C [torus-life 1] {\"chart\":{\"first\":0,\"columns\":[[1,3,0,0]]}}\nx = 3, y = 1\n3o!",
    );
    folder.life("run a.rle -g 1 -o b.rle");
    folder.life("run b.rle -g 1 -o c.rle");
    assert!(
        folder
            .read("c.rle")
            .contains("[[1,3,0,0],[1,3,2,2],[1,3,2,2]]"),
        "{}",
        folder.read("c.rle")
    );
}

#[test]
fn the_doctor_checks_each_adapter() {
    let folder = Folder::new();
    if !folder.has_adapter() {
        return;
    }
    let report = folder.json("doctor");
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    let adapters = report["adapters"].as_array().unwrap();
    assert!(!adapters.is_empty());
    for adapter in adapters {
        assert!(adapter["name"].is_string() && adapter["backend"].is_string());
        assert_eq!(adapter["agrees"], true, "{adapter}");
    }
}

#[test]
fn a_pattern_that_was_cut_short_opens_with_a_note() {
    for (cells, is_cut) in [("bo$2b", true), ("bo$2bo$3o", false), ("bo$2bo!", false)] {
        let folder = Folder::with("a.rle", &format!("x = 3, y = 3\n{cells}"));
        let errors = text(&folder.try_life("run a.rle -g 0").stderr);
        assert_eq!(errors.contains("ends in row 2 of 3"), is_cut, "{errors}");
    }
}

#[test]
fn a_dash_never_becomes_the_name_of_a_file() {
    let folder = Folder::new();
    for call in ["run -g 1 --stats -", "find --soups 1 --save -"] {
        folder.errors(call, 2);
        assert!(!folder.path("-").exists());
    }
}

#[test]
fn a_census_names_its_field_and_a_search_its_remaining_soups() {
    let folder = Folder::with("a.rle", "x = 3, y = 1, rule = B36/S23:T30,20\n3o!");
    let census = folder.json("census a.rle");
    assert_eq!(census["rule"], "B36/S23");
    assert_eq!([&census["width"], &census["height"]], [30, 20]);
    let search = folder.json("find --soups 1e2");
    assert_eq!([&search["soups"], &search["remaining"]], [100, 0]);
}

#[test]
fn a_saved_search_is_not_taken_for_patterns() {
    let saved = include_str!("../fixtures/search-v1.json");
    let search: serde_json::Value = serde_json::from_str(saved).unwrap();
    let reformatted = format!("{search:#}");
    let cut_short = &saved[..saved.len() - 20];
    for content in [saved, &reformatted, cut_short] {
        let errors = Folder::with("a.json", content).errors("run a.json", 1);
        assert!(errors.contains("this is a saved search"), "{errors}");
    }
}

#[test]
fn a_collection_finds_the_rules_beside_its_patterns() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("Patterns/Loops")).unwrap();
    fs::create_dir(folder.path("Rules")).unwrap();
    let table =
        "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
    folder.write("Rules/Fade.rule", table);
    folder.write("Patterns/Loops/a.rle", "x = 4, y = 1, rule = Fade\nob2o!");
    assert_eq!(folder.population("run Patterns/Loops/a.rle -g 1"), 2);
}
