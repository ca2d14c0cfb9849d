//! Building an exported firmware and writing it to a board.

use std::{env, path::Path, process::Command};

use roomsmith_project::board::Chip;

use super::{System, Tool};

#[derive(Clone, Debug, Default)]
pub struct FlashOptions {
    /// Left out, espflash looks for the board.
    pub port: Option<String>,
    /// The test card in place of the game.
    pub test_card: bool,
    /// Whether to stay and show what the board prints.
    pub serial_log: bool,
    /// Whether somebody is at a terminal to answer espflash's questions.
    pub interactive: bool,
}

/// Each with the line that installs it.
#[derive(Debug, thiserror::Error)]
#[error("these tools are missing:{}", .0.concat())]
pub struct MissingTools(Vec<String>);

impl System {
    /// The tools that `chip` needs and this system lacks, if there are any.
    pub fn missing_tools(&self, chip: Chip) -> Option<MissingTools> {
        let line = |tool| Some(format!("\n  {tool}: {}", self.examine(tool).remedy?.0));
        let lines: Vec<_> = Tool::needed_by(chip).into_iter().filter_map(line).collect();
        (!lines.is_empty()).then_some(MissingTools(lines))
    }

    /// The serial ports that may be boards; none if espflash is missing.
    pub fn ports(&self) -> Vec<String> {
        let arguments = ["--skip-update-check", "list-ports", "--name-only"];
        let listed = self.output("espflash", &arguments).unwrap_or_default();
        listed.lines().map(str::to_owned).collect()
    }

    /// The two commands that build the firmware of the export at `folder`, and flash it.
    pub fn flash_commands(
        &self,
        folder: &Path,
        chip: Chip,
        options: &FlashOptions,
    ) -> Result<Vec<Command>, MissingTools> {
        // Better said now than after a build of minutes. The rest cargo finds out soon enough, and
        // rustup fetches a missing target by itself.
        if ["cargo", "espflash"]
            .iter()
            .any(|program| self.find(program).is_none())
            && let Some(missing) = self.missing_tools(chip)
        {
            return Err(missing);
        }
        let (facts, firmware) = (chip.facts(), folder.join(crate::firmware::FOLDER));
        let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());

        let mut build = self.command("cargo");
        build
            .current_dir(&firmware)
            .args(["build", "--release", "--target-dir"])
            .arg(&target);
        if options.test_card {
            build.args(["--features", "test-card"]);
        }
        if facts.xtensa {
            self.use_xtensa_toolchain(&mut build);
        }

        let mut flash = self.command("espflash");
        flash
            .current_dir(&firmware)
            .args(["flash", "--chip", facts.id]);
        if let Some(port) = &options.port {
            flash.args(["--port", port]);
        }
        flash.args(options.serial_log.then_some("--monitor"));
        flash.args((!options.interactive).then_some("--non-interactive"));
        flash.arg(
            Path::new(&target)
                .join(facts.triple)
                .join("release/firmware"),
        );
        Ok(vec![build, flash])
    }
}
