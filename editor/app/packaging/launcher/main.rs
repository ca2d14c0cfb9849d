//! `roomsmith.com`, which Windows' shells prefer to the `roomsmith.exe` beside it.
//!
//! A shell neither waits for a program that opens no console nor takes its exit status. It does
//! both for this one, which passes them on.

use std::{env, io, process};

fn main() {
    process::exit(run().unwrap_or_else(|error| {
        eprintln!("error: cannot run roomsmith.exe: {error}");
        1
    }))
}

fn run() -> io::Result<i32> {
    let program = env::current_exe()?.with_file_name("roomsmith.exe");
    let mut roomsmith = process::Command::new(program);
    let status = roomsmith.args(env::args_os().skip(1)).status()?;
    Ok(status.code().unwrap_or(1))
}
