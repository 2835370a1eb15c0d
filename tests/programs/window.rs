//! The real window, on a virtual X server, driven with xdotool.

use std::io::{BufRead, BufReader};

use super::*;

/// Only the Field panel, so that the middle of the field is at a known place.
const SETTINGS: &str = r#"{"window_size": [600, 480], "layout": {"main": {"tabs": {"panels": ["field"], "active": 0}}, "windows": []}}"#;

struct Screen {
    folder: Folder,
    display: String,
    _server: Running,
}

impl Screen {
    fn start() -> Option<Self> {
        let folder = Folder::with("a.rle", "x = 0, y = 0, rule = B3/S23:T7,7\n!");
        if !(is_installed("Xvfb") && is_installed("xdotool") && folder.has_adapter()) {
            return None;
        }
        fs::create_dir(folder.path("torus-life")).unwrap();
        folder.write("torus-life/settings.json", SETTINGS);
        let mut server = folder.command(
            "Xvfb",
            "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset",
        );
        let mut server = Running(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Some(Self {
            folder,
            display: format!(":{number}"),
            _server: server,
        })
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.folder.command(program, arguments);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command.envs(
            ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
                .map(|name| (name, self.folder.0.path())),
        );
        command
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            self.command("xdotool", arguments)
                .status()
                .unwrap()
                .success(),
            "xdotool {arguments}"
        );
    }

    /// The id of the window whose title begins with a match for a regular expression.
    fn window(&self, title: &str) -> String {
        let search = || {
            text(
                &self
                    .command("xdotool", &format!("search --onlyvisible --name ^{title}"))
                    .output()
                    .unwrap()
                    .stdout,
            )
        };
        eventually(title, || search().lines().next().map(str::to_owned))
    }

    fn open(&self, arguments: &str) -> (Running, String) {
        let life = Running(self.command(LIFE, arguments).spawn().unwrap());
        let window = self.window("a.rle");
        self.xdotool(&format!("windowfocus --sync {window}"));
        (life, window)
    }

    /// Three cells of about 47 pixels, across the middle of the field.
    fn draw_blinker(&self, window: &str) {
        self.xdotool(&format!(
            "mousemove --window {window} 253 280 mousedown 1 mousemove --window {window} 347 280 mouseup 1"
        ));
        self.window("\\*a.rle");
    }
}

#[test]
fn a_blinker_is_drawn_stepped_and_saved_on_each_engine() {
    for engine in ["cpu", "gpu"] {
        let Some(screen) = Screen::start() else {
            return;
        };
        let (mut life, window) = screen.open(&format!("a.rle --engine {engine}"));
        screen.draw_blinker(&window);
        screen.xdotool("key space ctrl+s");
        screen.window("a.rle");
        let saved = screen.folder.read("a.rle");
        assert!(
            saved.starts_with("#CXRLE Pos=0,-1 Gen=1\n")
                && saved.ends_with("x = 1, y = 3, rule = B3/S23:T7,7\no$o$o!\n"),
            "{saved}"
        );
        screen.xdotool("key ctrl+q");
        assert!(eventually("quitting", || life.0.try_wait().unwrap()).success());
    }
}

/// The window then ends while it handles a resize, for which the worker's submissions are held.
#[test]
fn quitting_amid_resizes_at_unlimited_speed_on_the_gpu_ends_and_saves() {
    let Some(screen) = Screen::start() else {
        return;
    };
    let unlimited = SETTINGS.replacen('{', r#"{"speed": null, "#, 1);
    screen.folder.write("torus-life/settings.json", &unlimited);
    screen
        .folder
        .write("a.rle", "x = 1, y = 1, rule = B0@50/S:T200,200\no!");
    let (mut life, window) = screen.open("a.rle --engine gpu");
    screen.draw_blinker(&window);
    screen.xdotool("key Return ctrl+s ctrl+q");
    let mut side = 500;
    let status = eventually("quitting", || {
        side = 500 + (side + 7) % 90;
        // This fails once the window has gone.
        screen
            .command("xdotool", &format!("windowsize {window} {side} {side}"))
            .output()
            .unwrap();
        life.0.try_wait().unwrap()
    });
    assert!(status.success());
    assert!(screen.folder.read("a.rle").starts_with("#CXRLE"));
}

#[test]
fn work_comes_back_after_a_kill() {
    let Some(screen) = Screen::start() else {
        return;
    };
    let (life, window) = screen.open("a.rle");
    screen.draw_blinker(&window);
    let has_blinker = |file: &fs::DirEntry| {
        file.path().extension().is_some_and(|kind| kind == "rle")
            && fs::read_to_string(file.path()).is_ok_and(|rle| rle.ends_with("3o!\n"))
    };
    eventually("an autosave", || {
        fs::read_dir(screen.folder.path("torus-life/recovery"))
            .ok()?
            .flatten()
            .find(has_blinker)
    });
    drop(life);

    let (_life, _) = screen.open("a.rle");
    screen.xdotool("key Return");
    screen.window("\\*Untitled");
}

#[test]
fn memory_does_not_grow_with_the_frames_that_are_drawn() {
    let Some(screen) = Screen::start() else {
        return;
    };
    let (life, window) = screen.open("a.rle");
    let mib_after = |strokes: u32| {
        for _ in 0..strokes {
            screen.draw_blinker(&window);
            screen.xdotool("key ctrl+z");
            screen.window("a.rle");
        }
        let status = fs::read_to_string(format!("/proc/{}/status", life.0.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon"));
        let kib = line.unwrap().split_whitespace().nth(1).unwrap();
        kib.parse::<u64>().unwrap() / 1024
    };
    let early = mib_after(5);
    let late = mib_after(40);
    assert!(late < early + 20, "from {early} to {late} MiB");
}

#[test]
fn a_missing_library_is_answered_with_what_to_install() {
    for library in ["libxkbcommon-x11", "libXcursor"] {
        let Some(screen) = Screen::start() else {
            return;
        };
        for suffix in [".so", ".so.0", ".so.1"] {
            screen.folder.write(&format!("{library}{suffix}"), "");
        }
        let output = screen
            .command(LIFE, "")
            .env("LD_LIBRARY_PATH", screen.folder.0.path())
            .output()
            .unwrap();
        let errors = text(&output.stderr);
        assert!(
            output.status.code() == Some(1)
                && errors.contains("apt install")
                && !errors.contains("panic"),
            "{errors}"
        );
    }
}

#[test]
fn without_a_display_the_window_points_to_the_programs_that_need_none() {
    let folder = Folder::new();
    let output = folder
        .command(LIFE, "")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    let errors = text(&output.stderr);
    for words in ["no display", "life run", "gameoflife"] {
        assert!(errors.contains(words), "{errors}");
    }
}
