//! The `mazewave` command.

fn main() -> std::process::ExitCode {
    mazewave_cli::run(std::env::args_os()).into()
}
