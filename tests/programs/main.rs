//! The two programs and the library, as their users run them.
#![allow(clippy::unwrap_used)]

mod bringing;
mod colliding;
mod families;
mod finder;
mod golly;
#[cfg(target_os = "linux")]
mod installing;
mod life;
mod plane;
#[cfg(unix)]
mod printable;
mod released;
#[cfg(unix)]
mod terminal;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
#[cfg(unix)]
mod writing;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

const LIFE: &str = env!("CARGO_BIN_EXE_life");
#[cfg(unix)]
const GAMEOFLIFE: &str = env!("CARGO_BIN_EXE_gameoflife");
const FAVOURITE: &str = "3o$o2bo$o3bo!";

/// A scratch folder that programs are run in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, content: &str) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            // All the tests share what is known of the adapter, and leave the user's own alone.
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .stdin(Stdio::null());
        command
    }

    fn try_life(&self, arguments: &str) -> Output {
        self.command(LIFE, arguments).output().unwrap()
    }

    /// Runs a line of `sh`, in which `$0` is `life`.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Output {
        let mut shell = self.command("sh", "-c");
        shell.args([line, LIFE]).output().unwrap()
    }

    /// Standard output, of a call that must succeed.
    fn life(&self, arguments: &str) -> String {
        let output = self.try_life(arguments);
        assert!(
            output.status.success(),
            "life {arguments}: {}",
            text(&output.stderr)
        );
        text(&output.stdout)
    }

    /// Standard error, of a call that must end with this status.
    fn errors(&self, arguments: &str, status: i32) -> String {
        let output = self.try_life(arguments);
        let errors = text(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {errors}");
        errors
    }

    fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.life(&format!("{arguments} --json"))).unwrap()
    }

    fn population(&self, arguments: &str) -> u64 {
        self.json(arguments)["population"].as_u64().unwrap()
    }

    /// The engines that can run here.
    fn engines(&self) -> &[&str] {
        if self.has_adapter() {
            &["cpu", "gpu"]
        } else {
            &["cpu"]
        }
    }

    /// Whether the GPU engine can run here.
    fn has_adapter(&self) -> bool {
        let output = self.try_life("run -g 0 --size 1x1 --engine gpu");
        is_there(output.status.success(), "a graphics adapter")
    }
}

/// A child that does not outlive a failed test.
#[cfg(unix)]
struct Running(std::process::Child);

#[cfg(unix)]
impl Running {
    /// Sends a signal, such as `INT`, and waits for the end.
    fn end_by(&mut self, signal: &str) -> std::process::ExitStatus {
        let line = format!("kill -{signal} {}", self.0.id());
        Command::new("sh").args(["-c", &line]).status().unwrap();
        self.0.wait().unwrap()
    }
}

#[cfg(unix)]
impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Says so if a test must be left out. Under CI none may be.
fn is_there(found: bool, what: &str) -> bool {
    if !found {
        assert!(std::env::var_os("CI").is_none(), "this test needs {what}");
        writeln!(std::io::stderr(), "skipped: a test needs {what}").ok();
    }
    found
}

fn is_installed(program: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    is_there(
        std::env::split_paths(&folders).any(|folder| folder.join(program).exists()),
        program,
    )
}

/// Polls for something that another process brings about.
#[cfg(unix)]
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..120_000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("{what} never happened")
}
