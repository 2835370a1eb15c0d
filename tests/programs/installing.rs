//! What a package needs of the programs.

use super::*;

const SUBCOMMANDS: [&str; 8] = [
    "run", "convert", "identify", "census", "collide", "find", "doctor", "bench",
];

#[test]
fn every_flag_in_the_help_is_in_a_man_page_and_in_the_completions() {
    let folder = Folder::new();
    folder.life("--write-manuals .");
    let completions = [
        folder.read("bash-completion/completions/life"),
        folder.read("zsh/vendor-completions/_life"),
        folder
            .read("fish/vendor_completions.d/life.fish")
            .replace("-l ", "--"),
    ];
    for subcommand in [""].into_iter().chain(SUBCOMMANDS) {
        let name = format!("life {subcommand}").trim().replace(' ', "-");
        let page = folder
            .read(&format!("man/man1/{name}.1"))
            .replace("\\-", "-");
        let help = folder.life(&format!("{subcommand} --help"));
        let words = help.split(|letter: char| letter != '-' && !letter.is_alphabetic());
        let flags = Vec::from_iter(words.filter(|word| word.starts_with("--")));
        assert!(flags.contains(&"--help"));
        for flag in flags {
            assert!(
                completions
                    .iter()
                    .chain([&page])
                    .all(|file| file.contains(flag)),
                "{name} {flag}"
            );
        }
    }
    assert!(
        completions
            .iter()
            .all(|file| !file.contains("write-manuals") && !file.contains("from-desktop"))
    );
    assert!(folder.read("man/man1/gameoflife.1").contains("PROBABILITY"));
}

#[test]
fn bash_completes_subcommands_flags_and_values() {
    let folder = Folder::new();
    folder.life("--write-manuals .");
    let script = r#"source bash-completion/completions/life
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _life life "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[@]}""#;
    folder.write("complete", script);
    for (typed, offered) in [
        ("cen", "census"),
        ("run --until", "--until-settled"),
        ("--engine g", "gpu"),
    ] {
        let output = folder
            .command("bash", &format!("complete life {typed}"))
            .output()
            .unwrap();
        assert_eq!(text(&output.stdout).trim(), offered);
    }
}

#[test]
fn manuals_that_cannot_be_written_are_an_error_that_names_the_folder() {
    let errors = Folder::with("taken", "").errors("--write-manuals taken", 1);
    assert!(errors.starts_with("life: taken: "), "{errors}");
}

#[cfg(feature = "gui")]
#[test]
fn a_broken_file_is_reported_in_a_dialog_from_the_desktop_but_not_from_a_script() {
    let folder = Folder::with("broken.rle", "x = 3, y = 1\n3o?!");
    // `rfd` shows messages with zenity. Another process writes the stand-in, since a child forked by
    // a parallel test could keep it open for writing, and then it could not be run.
    folder.write("zenity.sh", "#!/bin/sh\necho \"$@\" >dialog\n");
    assert!(
        folder
            .command("install", "zenity.sh zenity")
            .status()
            .unwrap()
            .success()
    );
    let complaint = |arguments: &str| {
        let output = folder
            .command(LIFE, arguments)
            .env("PATH", folder.0.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        text(&output.stderr)
            .strip_prefix("life: ")
            .unwrap()
            .to_owned()
    };

    assert!(complaint("broken.rle").starts_with("broken.rle, line 2"));
    assert!(!folder.path("dialog").exists());

    let entry = include_str!("../../packaging/linux/torus-life.desktop");
    let arguments = entry
        .lines()
        .find_map(|line| line.strip_prefix("Exec=life "))
        .unwrap();
    let complaint = complaint(&arguments.replace("%f", "broken.rle"));
    assert!(folder.read("dialog").ends_with(&complaint));
}

#[test]
fn the_crate_holds_everything_that_the_programs_are_built_from() {
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        let output = command
            .args(arguments.split(' '))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        text(&output.stdout)
    };
    let packed = run(env!("CARGO"), "package --list --allow-dirty --locked");
    let sources = run(
        "find",
        "Cargo.lock LICENSE README.md assets packaging shaders src -type f ! -name .*",
    );
    for file in sources.lines() {
        assert!(
            packed.lines().any(|line| line == file),
            "{file} is left out"
        );
    }
}
