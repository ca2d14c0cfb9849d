//! The engine on this machine, beside rapier2d and SDL2.

use std::{process::Command, sync::LazyLock, time::Instant};

use roomsmith_workloads::{Meter, drawing, physics, plays::SCROLLER};

use crate::{
    Result,
    programs::{Figures, in_workspace, least, output, repository},
    table::{Table, Target, duration, grouped},
};

const RUNS: usize = 3;

/// The mean nanoseconds of a round.
fn time(workload: impl Fn(&mut Meter)) -> Result<u64> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    least(RUNS, || {
        Ok(Meter::mean(|| START.elapsed().as_nanos() as u64, &workload))
    })
}

fn rapier(boxes: u32) -> Result<u64> {
    let mut cargo = in_workspace("peers", "cargo");
    cargo.args([
        "run",
        "--release",
        "--package",
        "rapier",
        "--",
        &boxes.to_string(),
    ]);
    least(RUNS, || Figures::printed_by(&mut cargo)?.get("crates"))
}

fn sdl2() -> Result<u64> {
    let environment = repository("tests/peers/target/python");
    output(
        Command::new("python3")
            .args(["-m", "venv"])
            .arg(&environment),
    )?;
    output(Command::new(environment.join("bin/pip")).args([
        "install",
        "--quiet",
        "pygame-ce~=2.5",
    ]))?;
    let mut python = Command::new(environment.join("bin/python"));
    Figures::printed_by(python.arg(repository("tests/peers/sdl2.py")))?.get("scroller")
}

pub fn table() -> Result<Table> {
    let mut table = Table::new("The engine on the desktop", "Time");
    let mut per_thousand = Vec::new();
    for boxes in [100, 1000, 10_000] {
        let (theirs, ours) = (rapier(boxes)?, time(|meter| physics::crates(meter, boxes))?);
        let work = format!("a step of {} crates", grouped(boxes.into()));
        table.row(
            &work,
            duration(ours),
            &format!("rapier2d {}", duration(theirs)),
            Some(Target::faster(ours, theirs, 4)),
        );
        per_thousand.push(ours * 1000 / u64::from(boxes));
    }
    let (few, many) = (per_thousand[0], per_thousand[2]);
    let beside = format!("{} among 100", duration(few / 1000));
    table.row(
        "one crate among 10,000",
        duration(many / 1000),
        &beside,
        Some(Target::within(many, few, 2)),
    );
    let (theirs, ours) = (sdl2()?, time(|meter| drawing::play(meter, SCROLLER))?);
    table.row(
        "a frame of scroller",
        duration(ours),
        &format!("SDL2 {}", duration(theirs)),
        Some(Target::faster(ours, theirs, 2)),
    );
    Ok(table)
}
