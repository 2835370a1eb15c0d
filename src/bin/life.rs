//! The window, and the subcommands that need none.

fn main() -> std::process::ExitCode {
    torus_life::life_main()
}
