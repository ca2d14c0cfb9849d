//! Runs the other programs that take figures. Each prints lines of a name, a tab and a number.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::Result;

/// Named numbers, in the order in which they were taken.
pub struct Figures(pub Vec<(String, u64)>);

impl Figures {
    pub fn parse(text: &str) -> Result<Self> {
        let figure = |line: &str| {
            let (name, number) = line
                .split_once('\t')
                .ok_or_else(|| format!("not a figure: {line}"))?;
            Ok((name.to_owned(), number.parse()?))
        };
        text.lines().map(figure).collect::<Result<_>>().map(Self)
    }

    pub fn printed_by(command: &mut Command) -> Result<Self> {
        Self::parse(&output(command)?[0])
    }

    pub fn get(&self, name: &str) -> Result<u64> {
        let found = self.0.iter().find(|(own, _)| own == name);
        Ok(found.ok_or_else(|| format!("no figure for \"{name}\""))?.1)
    }
}

/// A path from the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// What `command` prints as its results and as its messages, if it succeeds.
pub fn output(command: &mut Command) -> Result<[String; 2]> {
    let name = command.get_program().display().to_string();
    let output = command
        .output()
        .map_err(|error| format!("cannot run {name}: {error}"))?;
    let printed =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    if output.status.success() {
        Ok(printed)
    } else {
        Err(format!("{command:?} failed:\n{}", printed.concat()).into())
    }
}

/// A command in one of the workspaces under `tests`, which builds in that workspace's own folder.
pub fn in_workspace(workspace: &str, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(repository("tests").join(workspace))
        .env("CARGO_TARGET_DIR", "target");
    command
}

/// Builds a package for RV32 and runs it under QEMU.
pub fn on_rv32(workspace: &str, package: &str) -> Result<Figures> {
    Figures::printed_by(in_workspace(workspace, repository("tests/scripts/run-rv32")).arg(package))
}

/// The least of several runs, which is the one that the machine disturbed least.
pub fn least<T: Ord>(runs: usize, mut run: impl FnMut() -> Result<T>) -> Result<T> {
    (1..runs).try_fold(run()?, |least, _| Ok(least.min(run()?)))
}
