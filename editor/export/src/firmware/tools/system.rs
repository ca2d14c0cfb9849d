//! The computer that Roomsmith runs on.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use crate::job::hide_console;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    Linux,
    MacOs,
    Windows,
}

#[derive(Clone, Debug)]
pub struct System {
    pub os: Os,
    pub home: PathBuf,
    /// The folders in which programs are looked for.
    pub path: Vec<PathBuf>,
}

impl System {
    /// This one. Cargo's folder counts even if it is not on the `PATH` yet, as after an install.
    pub fn this() -> Self {
        let home = env::home_dir().unwrap_or_default();
        let cargo = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
        let path = env::var_os("PATH").unwrap_or_default();
        Self {
            os: match env::consts::OS {
                "windows" => Os::Windows,
                "macos" => Os::MacOs,
                _ => Os::Linux,
            },
            path: env::split_paths(&path).chain([cargo.join("bin")]).collect(),
            home,
        }
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let file = format!("{program}{}", env::consts::EXE_SUFFIX);
        // A relative folder would be looked up in whatever project the command runs in.
        let folders = self.path.iter().filter(|folder| folder.is_absolute());
        folders
            .map(|folder| folder.join(&file))
            .find(|path| path.is_file())
    }

    /// A command that runs `program` with this system's path.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.find(program).unwrap_or(program.into()));
        command.env("PATH", joined(&self.path));
        command
    }

    /// What a program prints, if it is there and succeeds.
    pub(super) fn output(&self, program: &str, arguments: &[&str]) -> Option<String> {
        self.find(program)?;
        let mut command = self.command(program);
        // Asking must not start a download.
        command.env("RUSTUP_AUTO_INSTALL", "0");
        let output = hide_console(&mut command)
            .args(arguments)
            .stdin(Stdio::null())
            .output();
        let output = output.ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Gives `command` Espressif's toolchain, as sourcing the file that espup writes would.
    pub(super) fn use_xtensa_toolchain(&self, command: &mut Command) {
        command.env("RUSTUP_TOOLCHAIN", "esp");
        let mut path = Vec::new();
        for (name, value) in self.xtensa_variables() {
            if name == "PATH" {
                let added = env::split_paths(&value).filter(|folder| folder.is_absolute());
                path.splice(..0, added);
            } else {
                command.env(name, value);
            }
        }
        command.env("PATH", joined(&[path, self.path.clone()].concat()));
    }

    /// From lines such as `export NAME="value"` and `$Env:NAME = "value"`; none without the file.
    pub(super) fn xtensa_variables(&self) -> Vec<(String, String)> {
        let (file, prefix) = match self.os {
            Os::Windows => ("export-esp.ps1", "$Env:"),
            Os::Linux | Os::MacOs => ("export-esp.sh", "export "),
        };
        let text = fs::read_to_string(self.home.join(file)).unwrap_or_default();
        let variable = |line: &str| {
            let (name, value) = line.trim().strip_prefix(prefix)?.split_once('=')?;
            Some((name.trim().to_owned(), value.split('"').nth(1)?.to_owned()))
        };
        text.lines().filter_map(variable).collect()
    }
}

/// A folder whose name holds the separator cannot be on a path, so it is left out.
fn joined(folders: &[PathBuf]) -> OsString {
    let fits = |folder: &&PathBuf| env::join_paths([OsStr::new(folder)]).is_ok();
    env::join_paths(folders.iter().filter(fits)).unwrap_or_default()
}
