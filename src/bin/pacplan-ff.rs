//! The `pacplan-ff` command.

fn main() -> std::process::ExitCode {
    pacplan::cli::ff::main(std::env::args_os().collect()).into()
}
