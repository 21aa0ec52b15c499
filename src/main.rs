//! The `pacplan` command.

fn main() -> std::process::ExitCode {
    pacplan::cli::main(std::env::args_os().collect(), None).into()
}
