//! Writing to streams, to a full disk, and being interrupted.

use super::*;

const BLINKER: &str = "x = 3, y = 1, rule = B3/S23\n3o!\n";

#[test]
fn a_file_that_a_descriptor_leads_to_is_added_to() {
    let folder = Folder::with("a.rle", BLINKER);
    for redirection in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        folder.write("log", "earlier\n");
        let output = folder.shell(&format!("\"$0\" convert a.rle {redirection} log"));
        assert!(output.status.success(), "{}", text(&output.stderr));
        let log = folder.read("log");
        assert!(log.starts_with("earlier\n#CXRLE"), "{redirection}: {log}");
        assert!(log.ends_with(BLINKER), "{redirection}: {log}");
    }
}

#[test]
fn outputs_that_share_standard_output_follow_each_other() {
    let folder = Folder::with("a.rle", BLINKER);
    for name in ["/dev/stdout", "all"] {
        folder.shell(&format!(
            "\"$0\" run a.rle -g 1 --stats {name} --output {name} --json > all"
        ));
        let all = folder.read("all");
        let rows = "generation,population,births,deaths\n0,3,0,0\n1,3,2,2\n#CXRLE";
        assert!(all.starts_with(rows), "{name}: {all}");
        assert!(all.contains("o$o$o!\n{\"generation\":1,"), "{name}: {all}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let folder = Folder::with("a.rle", BLINKER);
    for (program, arguments) in [
        (LIFE, "--help"),
        (LIFE, "--version"),
        (LIFE, "help run"),
        (LIFE, "run a.rle"),
        (LIFE, "run a.rle --json"),
        (LIFE, "convert a.rle -"),
        (LIFE, "identify a.rle"),
        (LIFE, "census a.rle"),
        (LIFE, "find --soups 1"),
        (GAMEOFLIFE, "--help"),
        (GAMEOFLIFE, ""),
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        let mut command = folder.command(program, arguments);
        let output = command.stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        let errors = text(&output.stderr);
        assert!(errors.contains("cannot write to standard output: No space"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_run_ends_when_its_rows_cannot_be_written() {
    let folder = Folder::with("a.rle", BLINKER);
    let errors = folder.errors(
        "run a.rle -g 1000000000000000 --engine cpu --stats /dev/full",
        1,
    );
    assert!(errors.contains("cannot write /dev/full"), "{errors}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_in_the_middle_of_a_save_leaves_the_old_file_and_nothing_else() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = Folder::with("a.csv", "old");
        let endless = "run -g 1000000000000000 --engine cpu --size 64x64 --stats a.csv";
        // A job that a shell runs in the background inherits the order to ignore Ctrl-C.
        let mut command = folder.command("env", "--default-signal=INT");
        let mut saving = Running(command.arg(LIFE).args(endless.split(' ')).spawn().unwrap());
        // The draft has no name, so it can only be seen among the process's open files.
        let descriptors = format!("/proc/{}/fd", saving.0.id());
        let scratch = fs::canonicalize(&folder.0).unwrap();
        let is_draft = |open: &fs::DirEntry| {
            fs::read_link(open.path()).is_ok_and(|path| path.starts_with(&scratch))
                && fs::metadata(open.path()).is_ok_and(|file| file.len() > 100)
        };
        eventually("a part being written", || {
            fs::read_dir(&descriptors).unwrap().flatten().find(is_draft)
        });
        assert!(!saving.end_by(signal).success());
        assert_eq!(folder.read("a.csv"), "old");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1, "{signal}");
    }
}
