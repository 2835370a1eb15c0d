//! `gameoflife`, which runs in the terminal.

use std::io::{BufRead, BufReader};

use super::*;

const CLEAR_AND_HOME: &str = "\x1b[2J\x1b[1;1H";

/// The first two frames, after which Ctrl-C must end the program well.
fn frames(arguments: &str, height: usize) -> [Vec<String>; 2] {
    let folder = Folder::new();
    let mut running = Running(
        folder
            .command(GAMEOFLIFE, arguments)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(running.0.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let frames = [0, 1].map(|generation| {
        let mut rows = Vec::from_iter(lines.by_ref().take(height));
        rows[0] = rows[0].strip_prefix(CLEAR_AND_HOME).unwrap().to_owned();
        assert!(
            lines
                .next()
                .unwrap()
                .starts_with(&format!("Generation {generation},"))
        );
        rows
    });
    assert!(running.end_by("INT").success());
    frames
}

#[test]
fn the_arguments_set_the_density_and_the_size_of_a_torus_that_follows_conways_rule() {
    for (arguments, percent, height, width) in [
        ("", 10, 30, 30),
        ("20", 20, 30, 30),
        ("24 40", 10, 24, 40),
        ("15 40 35", 15, 40, 35),
    ] {
        let [first, second] = frames(arguments, height);
        assert!(
            first
                .iter()
                .all(|row| row.len() == width && row.chars().all(|cell| "X ".contains(cell)))
        );
        let alive = first.concat().matches('X').count();
        assert!(
            (100 * alive / (height * width)).abs_diff(percent) <= 8,
            "{arguments}: {alive} alive"
        );

        let is_alive = |x: usize, y: usize| first[y % height].as_bytes()[x % width] == b'X';
        for (y, row) in second.iter().enumerate() {
            assert_eq!(row.len(), width);
            for (x, cell) in row.chars().enumerate() {
                let block = (0..9)
                    .filter(|n| is_alive(x + width + n % 3 - 1, y + height + n / 3 - 1))
                    .count();
                assert_eq!(cell == 'X', block == 3 || block == 4 && is_alive(x, y));
            }
        }
    }
}

#[test]
fn a_bad_argument_gets_the_usage_and_status_2() {
    for arguments in [
        "101",
        "-5",
        "many",
        "0 30",
        "30 -1",
        "1.5 2.5",
        "1 2 3 4",
        "99999999 99999999",
        "--fast",
    ] {
        let output = Folder::new()
            .command(GAMEOFLIFE, arguments)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(
            text(&output.stderr).contains("gameoflife [PROBABILITY] [HEIGHT WIDTH]"),
            "{arguments}"
        );
    }
}
