//! What you playtest is what the board plays: the same line, hash and all, on every tick.

use std::{collections::HashSet, fs, path::Path};

use roomsmith_tests::{Workbench, open, preview};

const PROJECTS: [&str; 6] = [
    "tests/projects/everything",
    "sample-projects/platformer",
    "sample-projects/adventure",
    "sample-projects/shooter",
    "sample-projects/puzzle",
    "sample-projects/crates",
];

fn compare_with_the_preview(replay: fn(&Workbench, &Path) -> Vec<String>) {
    for folder in PROJECTS {
        let opened = open(folder);
        let bench = Workbench::with(&opened, None);
        let (mut ticks, mut pictures) = (0, HashSet::new());
        for input in fs::read_dir(opened.store.folder().join("recordings")).unwrap() {
            let input = input.unwrap().path();
            let (expected, found) = (preview(&opened, &input), replay(&bench, &input));
            for (expected, found) in expected.iter().zip(&found) {
                assert_eq!(found, expected, "{}", input.display());
            }
            assert_eq!(found.len(), expected.len(), "{}", input.display());
            ticks += found.len();
            pictures.extend(
                found
                    .iter()
                    .map(|line| line.split("\"hash\":").nth(1).unwrap()[..10].to_owned()),
            );
        }
        // A game that showed nothing would be the same everywhere, too.
        assert!(
            ticks >= 600 && pictures.len() >= 100,
            "{folder}: {} pictures in {ticks} ticks",
            pictures.len()
        );
    }
}

#[test]
fn the_desktop_export_plays_every_recording_as_the_preview_does() {
    compare_with_the_preview(Workbench::replay_on_desktop);
}

#[test]
#[ignore = "needs qemu-system-riscv32 and a RISC-V target"]
fn the_game_on_rv32_plays_every_recording_as_the_preview_does() {
    compare_with_the_preview(Workbench::replay_on_rv32);
}
