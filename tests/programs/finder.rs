//! `life identify`, `life census` and `life find`.

use serde_json::json;

use super::*;

#[test]
fn identify_and_census_report_as_documented() {
    let folder = Folder::with("glider.rle", "bo$2bo$3o!");
    folder.write("r.rle", "b2o$2o$bo!");
    folder.write(
        "bounded.rle",
        &format!("x = 5, y = 3, rule = B3/S23:T800,600\n{FAVOURITE}"),
    );
    let glider = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "name": "glider",
        "mod": 2, "heat": 4.0, "temperature": null, "volatility": null, "strict_volatility": null,
        "min_population": 5, "max_population": 5, "bounding_box": [3, 3],
        "cell_periods": null, "period_map": null, "growth": null, "emitter": null,
    });
    assert_eq!(folder.json("identify glider.rle"), glider);
    assert_eq!(folder.json("identify r.rle")["kind"], "none");
    let census = folder.json("census r.rle");
    let objects = json!({"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1});
    assert_eq!(census["lifespan"], 1103);
    assert_eq!(census["objects"], objects);
    assert_eq!(folder.json("census bounded.rle")["lifespan"], 172);
}

#[test]
fn identify_maps_an_oscillator_and_measures_a_gun() {
    let folder = Folder::with("blinker.rle", "3o!");
    let blinker = folder.json("identify blinker.rle");
    assert_eq!(
        blinker["period_map"],
        json!([[0, 2, 0], [2, 1, 2], [0, 2, 0]])
    );
    assert_eq!(blinker["cell_periods"], json!({"1": 1, "2": 4}));
    assert_eq!(blinker["temperature"], 0.8);
    let printed = text(&folder.try_life("identify blinker.rle").stdout);
    assert!(printed.contains("  BAB") && printed.contains("B  period 2: 4 cells"));

    folder.write("gun.rle", "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
    let gun = folder.json("identify gun.rle");
    let emitter = json!({"kind": "gun", "period": 30, "dx": 0, "dy": 0, "emits": {"xq4_153": 1}, "leaves_more": false});
    assert_eq!(gun["growth"], json!({"period": 30, "cells": 5}));
    assert_eq!(gun["emitter"], emitter);
    assert_eq!(gun["kind"], "none");
}

#[test]
fn generations_rules_are_identified_counted_and_searched() {
    let folder = Folder::with("ship.rle", "x = 2, y = 2, rule = /2/3\n2A$2B!");
    folder.write("apart.rle", "x = 9, y = 2, rule = /2/3\nAB5.BA$AB5.BA!");
    let ship = json!({"kind": "spaceship", "period": 1, "dx": 0, "dy": -1, "apgcode": "xq1_03_3", "name": null});
    let report = folder.json("identify ship.rle");
    for (key, value) in ship.as_object().unwrap() {
        assert_eq!(report.get(key), Some(value), "{key}");
    }
    assert_eq!(
        folder.json("census apart.rle")["objects"],
        json!({"xq1_03_3": 2})
    );

    let found =
        folder.json("find --rule 12/34/3 --seed 1 --soups 50 --save frogs.json --best best");
    assert!(!found["objects"].as_object().unwrap().is_empty());
    assert_eq!(
        folder.json("find --merge frogs.json")["objects"],
        found["objects"]
    );
    assert_eq!(
        folder.json("census best/longest-01.rle")["lifespan"],
        found["best"][0]["lifespan"]
    );
}

#[test]
fn under_b0_and_chance_every_command_says_why_there_are_no_objects() {
    for (rule, reason) in [
        ("B03/S23", "empty space comes alive"),
        ("B3@99/S23", "nothing is sure to repeat"),
    ] {
        let folder = Folder::with("block.rle", &format!("x = 2, y = 2, rule = {rule}\n2o$2o!"));
        let find = format!("find --rule {rule} --soups 5");
        for (call, key, value) in [
            ("identify block.rle", "kind", json!("none")),
            ("census block.rle", "lifespan", json!(null)),
            (&find, "unsettled", json!(5)),
        ] {
            let report = folder.json(call);
            let output = folder.try_life(call);
            assert_eq!(report[key], value, "{call}");
            assert!(
                report["reason"].as_str().unwrap().contains(reason),
                "{call}"
            );
            assert!(
                text(&[output.stdout, output.stderr].concat()).contains(reason),
                "{call}"
            );
        }
    }
}

#[test]
fn ranges_that_ran_apart_merge_into_the_result_of_one_run() {
    let folder = Folder::new();
    folder.life("find --seed 3 --soups 300 --save whole.json");
    folder.life("find --seed 3 --soups 100 --save a.json --threads 1");
    folder.life("find --seed 3 --first 100 --soups 200 --save b.json");
    folder.life("find --merge b.json a.json --save merged.json");
    assert_eq!(folder.read("merged.json"), folder.read("whole.json"));
    folder.errors("find --seed 4 --soups 1 --save a.json", 1);
    folder.errors("find --merge a.json whole.json", 1);
    assert_eq!(
        folder.json("find --resume a.json --soups 200")["objects"],
        folder.json("find --resume whole.json")["objects"]
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    let folder = Folder::new();
    let mut search = Running(
        folder
            .command(LIFE, "find --soups 1000000000 --threads 2 --save s.json")
            .stdout(Stdio::null())
            .spawn()
            .unwrap(),
    );
    // Its threads start only after it has begun to listen.
    let mut ps = folder.command("ps", &format!("-o time= -p {}", search.0.id()));
    eventually("a second of work", || {
        let time = text(&ps.output().unwrap().stdout);
        time.find(|digit| ('1'..='9').contains(&digit))
    });
    assert!(search.end_by("INT").success());
    assert!(
        folder.json("find --merge s.json")["objects"]["xs4_33"]
            .as_u64()
            .unwrap()
            > 0
    );
}

#[test]
fn bgolly_confirms_the_lifespans_of_the_ten_best_soups() {
    if !is_installed("bgolly") {
        return;
    }
    let folder = Folder::new();
    let report = folder.json("find --seed 1 --soups 2000 --best best");
    let longest = report["best"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|find| find["ranking"] == "longest");
    assert_eq!(longest.clone().count(), 10);
    for (place, find) in (1..).zip(longest) {
        let lifespan = find["lifespan"].as_u64().unwrap() as usize;
        let output = folder
            .command(
                "bgolly",
                &format!("-m {} -i 1 best/longest-{place:02}.rle", lifespan + 600),
            )
            .output()
            .unwrap();
        let output = text(&output.stdout);
        let populations = Vec::from_iter(
            output
                .lines()
                .filter_map(|line| line.split_once(": "))
                .map(|(_, population)| population),
        );
        let last_change = populations
            .windows(121)
            .rposition(|window| window[0] != window[120])
            .unwrap();
        assert_eq!(last_change + 1, lifespan);
    }
}

/// Under Seeds two cells on a diagonal take turns with those of the other diagonal.
#[test]
fn identify_and_census_take_another_rule_and_keep_the_files_field() {
    let folder = Folder::with("near.rle", "o$bo!");
    folder.write("far.rle", "o$bo900000000$900000000bo$900000001bo!");
    folder.write("torus.rle", "x = 2, y = 2, rule = B3/S23:T30,20\no$bo!");
    for file in ["near.rle", "far.rle", "torus.rle"] {
        assert_eq!(folder.json(&format!("identify {file}"))["kind"], "none");
        let under_seeds = folder.json(&format!("identify {file} --rule B2/S"));
        assert_eq!(under_seeds["period"], 2, "{file}");
    }
    let census = folder.json("census torus.rle --rule B2/S");
    assert_eq!(census["objects"], json!({"xp2_12": 1}));
    assert_eq!(census["width"], 30);
}
