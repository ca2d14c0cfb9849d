//! The part of `check --board` that says whether the game fits.

use std::io::{self, Write};

use roomsmith_export::firmware::{Budget, Pace};
use roomsmith_project::board::Board;

const LARGEST_SHOWN: usize = 5;

pub fn print(budget: &Budget, paces: &[Option<Pace>], board: &Board) -> io::Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "Budget on {}", board.id)?;
    for (title, usage) in [("Flash", &budget.flash), ("Peak RAM", &budget.ram)] {
        writeln!(output, "{title}: {usage}")?;
        for (name, bytes) in usage.parts.iter().take(LARGEST_SHOWN) {
            writeln!(output, "  {bytes:>12}  {name}")?;
        }
    }
    let place = if budget.memory.art_in_ram {
        "copied to spare RAM"
    } else {
        "read from flash"
    };
    writeln!(
        output,
        "The heap's peak is {}. The art is {place}.",
        budget.heap
    )?;
    writeln!(
        output,
        "  {:>12}  {:>12}  {:<28}  Room",
        "Flash", "Peak RAM", "Panel"
    )?;
    for (room, pace) in budget.rooms.iter().zip(paces) {
        let pace = pace.map_or("-".into(), |pace| pace.to_string());
        writeln!(
            output,
            "  {:>12}  {:>12}  {pace:<28}  {:?}",
            room.flash, room.ram, room.name
        )?;
    }
    Ok(())
}
