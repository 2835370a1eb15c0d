//! The measurements that `life bench` leaves out. `docs/performance.md` has the method.
//!
//! `cargo bench` runs every part, and `cargo bench -- history` those whose names hold the word.

mod collisions;
mod cpu;
mod families;
mod finder;
mod gpu;
mod history;
mod large;
mod loading;
mod plain_shader;
mod plane;
mod rules;
mod window;

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use torus_life::{EngineChoice, Options, Pattern, Simulation, Start};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;
type Part = fn(&Bench) -> Fallible;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const GENERATIONS: u64 = 10_000;
/// History comes first, since it reads the memory of this process.
const PARTS: &[(&str, Part)] = &[
    ("history", history::run),
    ("cpu", cpu::run),
    ("sparse", large::sparse),
    ("plane", plane::run),
    ("gpu", gpu::run),
    ("window", window::run),
    ("rules", rules::run),
    ("families", families::run),
    ("finder", finder::run),
    ("loading", loading::run),
    ("collisions", collisions::run),
];

fn main() -> Fallible {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let bench = Bench {
        folder: tempfile::tempdir()?,
    };
    bench.make_soup("soup", "800x600")?;
    let mut unfinished = Vec::new();
    for (name, part) in PARTS {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("\n{name}");
            if let Err(error) = part(&bench) {
                println!("  not finished: {error}");
                unfinished.push(*name);
            }
        }
    }
    if !unfinished.is_empty() {
        return Err(format!("not finished: {}", unfinished.join(", ")).into());
    }
    Ok(())
}

/// A scratch folder of soups.
struct Bench {
    folder: tempfile::TempDir,
}

impl Bench {
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a 37% soup as `NAME.rle`, and the same cells with no torus as `NAME-open.rle`.
    fn make_soup(&self, name: &str, size: &str) -> Fallible {
        self.run_life(&format!(
            "run --random 37 --seed 1 --size {size} -g 0 -o {name}.rle"
        ))?;
        let rle = std::fs::read_to_string(self.path(format!("{name}.rle")))?;
        let open = rle.replacen(&format!(":T{}", size.replace('x', ",")), "", 1);
        Ok(std::fs::write(self.path(format!("{name}-open.rle")), open)?)
    }

    fn read(&self, name: &str) -> Fallible<Start> {
        Ok(Pattern::read(File::open(self.path(name))?)?.to_start()?)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    /// Runs `life` for the file that it writes.
    fn run_life(&self, arguments: &str) -> Fallible {
        run_to_success(&mut self.command(LIFE, arguments))
    }

    /// The seconds of a whole run of a program, from its start to its exit.
    fn time(&self, tries: u32, program: &str, arguments: &str) -> Fallible<f64> {
        best_of(tries, || {
            run_to_success(&mut self.command(program, arguments))
        })
    }

    /// One of the numbers that a run of `life` reports.
    fn figure(&self, arguments: &str, key: &str) -> Fallible<f64> {
        let output = self
            .command(LIFE, arguments)
            .arg("--json")
            .stdout(Stdio::piped())
            .output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        Ok(report[key]
            .as_f64()
            .ok_or(format!("life {arguments} gave no {key}"))?)
    }

    /// Golly at its best: the benchmark soup with no torus.
    fn open_bgolly(&self) -> Fallible<f64> {
        self.time(
            2,
            "bgolly",
            &format!("-q -q -m {GENERATIONS} -i {GENERATIONS} soup-open.rle"),
        )
    }

    /// The seconds of a whole run through the library, from reading the file on.
    fn time_library(&self, name: &str, options: &Options, generations: u64) -> Fallible<f64> {
        best_of(2, || {
            Ok(Simulation::new(self.read(name)?, options)?.advance(generations)?)
        })
    }
}

fn run_to_success(command: &mut Command) -> Fallible {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?}: {status}").into()),
        Err(error) => Err(format!("{}: {error}", command.get_program().display()).into()),
    }
}

/// The least time is the one least disturbed by the rest of the machine.
fn best_of(tries: u32, mut work: impl FnMut() -> Fallible) -> Fallible<f64> {
    least_of(tries, || {
        let started = Instant::now();
        work()?;
        Ok(started.elapsed().as_secs_f64())
    })
}

/// The same for a job that times itself.
fn least_of(tries: u32, mut time: impl FnMut() -> Fallible<f64>) -> Fallible<f64> {
    let mut least = f64::INFINITY;
    for _ in 0..tries {
        least = least.min(time()?);
    }
    Ok(least)
}

/// The least times of two jobs that take turns, so that both meet the same machine.
fn side_by_side(
    rounds: u32,
    mut one: impl FnMut() -> Fallible<f64>,
    mut other: impl FnMut() -> Fallible<f64>,
) -> Fallible<(f64, f64)> {
    let mut least_one = f64::INFINITY;
    let mut least_other = f64::INFINITY;
    for _ in 0..rounds {
        least_one = least_one.min(one()?);
        least_other = least_other.min(other()?);
    }
    Ok((least_one, least_other))
}

/// How many times as fast two threads are as one, over all the rounds. The least times would mislead, since two
/// cores are undisturbed at once far more rarely than one is.
fn report_two_threads(rounds: u32, time: impl Fn(u32) -> Fallible<f64>) -> Fallible {
    let mut one = 0.0;
    let mut two = 0.0;
    for _ in 0..rounds {
        one += time(1)?;
        two += time(2)?;
    }
    report(
        "two threads, on average",
        two / f64::from(rounds),
        &format!("{:.2} × one", one / two),
    );
    Ok(())
}

/// One thread, no history and no search for cycles.
fn bare(engine: EngineChoice) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.history_bytes = 0;
    options.lookback = 0;
    options.threads = std::num::NonZeroUsize::new(1);
    options
}

fn report(case: &str, seconds: f64, remark: &str) {
    println!("  {case:<46}{:>11.2} ms   {remark}", seconds * 1e3);
}

/// A figure of a process's memory in MiB, such as `VmRSS`. Only Linux has it.
fn memory_mib(process: &str, key: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: f64 = status
        .lines()
        .find(|line| line.starts_with(key))?
        .split_whitespace()
        .nth(1)?
        .parse()
        .ok()?;
    Some(kib / 1024.0)
}
