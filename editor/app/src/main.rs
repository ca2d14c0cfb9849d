use std::process::ExitCode;

fn main() -> ExitCode {
    roomsmith::cli::main()
}
