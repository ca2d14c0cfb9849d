//! Instructions and RAM on the ESP32-C3's instruction set.

use crate::{
    Result,
    programs::{Figures, on_rv32},
    table::{Table, Target, grouped, ratio},
};

/// A workload, its limit, and the figure of PixelRoot32 1.5.0 (C++, -O2, LTO), which is quoted.
const TARGETS: [(&str, u64, Option<u64>); 6] = [
    ("scroller", 400_000, Some(2_834_000)),
    ("backdrop", 230_000, Some(2_253_000)),
    ("crates", 70_000, Some(282_000)),
    ("crates, asleep", 7_000, None),
    ("swarm", 32_000, Some(64_000)),
    ("bytes of RAM to draw a frame", 32 << 10, Some(155_488)),
];

pub fn figures() -> Result<Figures> {
    on_rv32("rv32", "count")
}

pub fn table() -> Result<Table> {
    let (ours, graphics) = (figures()?, on_rv32("peers", "graphics")?);
    let mut table = Table::new("On RV32", "Instructions");
    for (name, limit, quoted) in TARGETS {
        let figure = ours.get(name)?;
        let peers = [
            ("PixelRoot32", quoted),
            ("embedded-graphics", graphics.get(name).ok()),
        ];
        let peers = peers.iter().filter_map(|&(peer, theirs)| {
            Some(format!(
                "{peer} {} ({})",
                grouped(theirs?),
                ratio(theirs?, figure)
            ))
        });
        table.row(
            name,
            grouped(figure),
            &Vec::from_iter(peers).join("; "),
            Some(Target::at_most(figure, limit)),
        );
    }
    for (name, figure) in ours
        .0
        .iter()
        .filter(|(name, _)| TARGETS.iter().all(|target| target.0 != name))
    {
        table.row(name, grouped(*figure), "", None);
    }
    Ok(table)
}
