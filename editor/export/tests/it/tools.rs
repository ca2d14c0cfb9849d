//! Flashing and the doctor, with stand-ins for the tools.

use std::{fs, os::unix::fs::symlink, path::PathBuf};

use roomsmith_export::{
    firmware::{FlashOptions, Os, System, Tool},
    job::{Job, JobEvent},
};
use roomsmith_project::board::Chip;
use tempfile::TempDir;

const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/scripts/stand-in");

/// A home folder that is also the only folder on the path, and an export.
struct Computer(TempDir);

impl Computer {
    fn with(programs: &[&str]) -> Self {
        let computer = Self(TempDir::new().unwrap());
        fs::create_dir(computer.path("firmware")).unwrap();
        for program in programs {
            symlink(STAND_IN, computer.path(program)).unwrap();
        }
        computer
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn system(&self, os: Os) -> System {
        let home = self.0.path().to_owned();
        System {
            os,
            path: vec![home.clone()],
            home,
        }
    }

    fn start_flashing(&self, chip: Chip, options: &FlashOptions) -> Job {
        let commands = self
            .system(Os::Linux)
            .flash_commands(self.0.path(), chip, options);
        Job::start(commands.unwrap(), || {})
    }

    fn flash(&self, chip: Chip, options: &FlashOptions) -> Vec<String> {
        let job = self.start_flashing(chip, options);
        let describe = |event| match event {
            JobEvent::Started(index) => format!("step {index}"),
            JobEvent::Line(line) => line,
            JobEvent::Progress { done, total } => format!("{done} of {total}"),
            JobEvent::Finished(result) => {
                result.map_or_else(|error| error.to_string(), |()| "done".into())
            }
        };
        std::iter::from_fn(|| job.next_event())
            .map(describe)
            .collect()
    }

    fn calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap();
        calls.lines().map(str::to_owned).collect()
    }

    fn remedies(&self, os: Os, chip: Chip) -> Vec<String> {
        let remedy = |tool| Some(self.system(os).examine(tool).remedy?.0);
        Tool::needed_by(chip)
            .into_iter()
            .filter_map(remedy)
            .collect()
    }
}

#[test]
fn flashing_builds_then_writes_and_shows_progress_and_the_serial_log() {
    let computer = Computer::with(&["cargo", "espflash"]);
    computer.write(
        "cargo.build",
        r"printf '  Building [=>  ] 3/12: esp-hal\r\033[KFinished\n' >&2",
    );
    computer.write("espflash.flash", r"printf '\033[32m60 fps\033[0m\r\n'");
    let options = FlashOptions {
        port: Some("COM 7".into()),
        test_card: true,
        serial_log: true,
        interactive: false,
    };
    let events = computer.flash(Chip::Esp32C3, &options);
    assert_eq!(
        events,
        ["step 0", "3 of 12", "Finished", "step 1", "60 fps", "done"]
    );
    let [build, flash] = &computer.calls()[..] else {
        panic!("{:?}", computer.calls())
    };
    assert!(build.starts_with("cargo build --release") && build.ends_with("--features test-card"));
    assert!(
        flash.starts_with("espflash flash --chip esp32c3 --port COM 7 --monitor --non-interactive")
    );
    assert!(flash.ends_with("/riscv32imc-unknown-none-elf/release/firmware"));
}

#[test]
fn a_failed_build_flashes_nothing() {
    let computer = Computer::with(&["cargo", "espflash"]);
    computer.write("cargo.build", "echo 'error: in a hook'; exit 101");
    let events = computer.flash(Chip::Esp32C6, &FlashOptions::default());
    assert_eq!(
        events,
        [
            "step 0",
            "error: in a hook",
            "cargo failed (exit status: 101)"
        ]
    );
    assert_eq!(computer.calls().len(), 1);
}

#[test]
fn an_xtensa_build_gets_the_environment_that_espup_wrote() {
    let computer = Computer::with(&["cargo", "espflash"]);
    computer.write(
        "export-esp.sh",
        "export LIBCLANG_PATH=\"/esp/my clang\"\nexport PATH=\"/esp/gcc/bin:$PATH\"\n",
    );
    computer.write(
        "cargo.build",
        r#"echo "$RUSTUP_TOOLCHAIN|$LIBCLANG_PATH|$PATH""#,
    );
    let events = computer.flash(Chip::Esp32S3, &FlashOptions::default());
    let home = computer.0.path().display();
    assert_eq!(events[1], format!("esp|/esp/my clang|/esp/gcc/bin:{home}"));
}

#[test]
fn dropping_a_job_stops_the_serial_log() {
    let computer = Computer::with(&["cargo", "espflash"]);
    computer.write("espflash.flash", "echo $$; exec /bin/sleep 600");
    let job = computer.start_flashing(Chip::Esp32C3, &FlashOptions::default());
    let line = |event| {
        if let JobEvent::Line(line) = event {
            Some(line)
        } else {
            None
        }
    };
    let process = std::iter::from_fn(|| job.next_event())
        .find_map(line)
        .unwrap();
    let lives = || {
        let mut probe = std::process::Command::new("sh");
        probe
            .args(["-c", &format!("kill -0 {process}")])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(lives());
    drop(job);
    assert!((0..100_000).any(|_| !lives()));
}

#[test]
fn without_espflash_nothing_is_built_and_the_remedy_is_given() {
    let computer = Computer::with(&["cargo"]);
    let system = computer.system(Os::Linux);
    let refusal = system.flash_commands(computer.0.path(), Chip::Esp32C3, &FlashOptions::default());
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("cargo install espflash --locked")
    );
    assert_eq!(system.ports(), [""; 0]);
}

#[test]
fn ports_come_from_espflash() {
    let computer = Computer::with(&["espflash"]);
    computer.write(
        "espflash.--skip-update-check",
        "echo /dev/ttyACM0; echo /dev/ttyUSB1",
    );
    assert_eq!(
        computer.system(Os::Linux).ports(),
        ["/dev/ttyACM0", "/dev/ttyUSB1"]
    );
}

#[test]
fn a_bare_computer_gets_its_own_systems_commands() {
    let computer = Computer::with(&["dnf"]);
    let linux = computer.remedies(Os::Linux, Chip::Esp32C3);
    assert_eq!(linux[0], "sudo dnf install gcc");
    assert!(linux[1].contains("https://sh.rustup.rs"));
    assert_eq!(
        linux[2..],
        [
            "rustup target add riscv32imc-unknown-none-elf",
            "cargo install espflash --locked"
        ]
    );
    assert_eq!(
        computer.remedies(Os::MacOs, Chip::Esp32)[0],
        "xcode-select --install"
    );
    let windows = computer.remedies(Os::Windows, Chip::Esp32);
    assert_eq!(windows[1], "winget install --exact --id Rustlang.Rustup");
    assert_eq!(
        windows[2..4],
        ["cargo install espup --locked", "espup install"]
    );
}

#[test]
fn tools_that_are_too_old_count_as_missing() {
    let computer = Computer::with(&["cc", "cargo", "rustc", "rustup", "espflash"]);
    computer.write("rustc.--print", "echo /");
    computer.write("cargo.--version", "echo cargo 1.94.1");
    computer.write("espflash.--version", "echo espflash 3.3.0");
    let remedies = computer.remedies(Os::Linux, Chip::Esp32C6);
    assert_eq!(
        remedies,
        ["rustup update stable", "cargo install espflash --locked"]
    );

    computer.write("cargo.--version", "echo 'cargo 1.100.0 (abc 2027-01-01)'");
    computer.write("espflash.--version", "echo espflash 4.7.0");
    assert_eq!(computer.remedies(Os::Linux, Chip::Esp32C6), [""; 0]);

    computer.write("rustc.+esp", "echo rustc 1.95.0-nightly");
    assert_eq!(computer.remedies(Os::Linux, Chip::Esp32).len(), 2);
    computer.write("export-esp.sh", "export PATH=\"/esp/bin:$PATH\"");
    assert_eq!(computer.remedies(Os::Linux, Chip::Esp32), [""; 0]);
}
