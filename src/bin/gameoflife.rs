//! Life in a terminal.

fn main() -> std::process::ExitCode {
    torus_life::gameoflife_main()
}
