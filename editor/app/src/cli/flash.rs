use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use roomsmith_export::{
    firmware::{FlashOptions, System},
    job,
};
use roomsmith_project::{Store, board::Board};

use super::{Outcome, export::export};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder, or its project.json
    project: PathBuf,
    /// [default: the project's board]
    #[arg(long, value_name = "ID")]
    board: Option<String>,
    /// The board's serial port [default: espflash looks for it]
    #[arg(long)]
    port: Option<String>,
    /// Flashes the test card, which proves the wiring, in place of the game
    #[arg(long)]
    test_card: bool,
    /// Ends once the board is flashed, without showing its serial log
    #[arg(long)]
    no_log: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let opened = Store::open(&arguments.project)?;
    let board = Board::find(&opened.project.game, arguments.board.as_deref())?
        .ok_or("there is no board to flash: name one with --board")?;
    let folder = roomsmith_export::folder_of(&opened.project, opened.store.folder())?;
    export(&opened, Some(board), &folder)?;

    let options = FlashOptions {
        port: arguments.port,
        test_card: arguments.test_card,
        serial_log: !arguments.no_log,
        interactive: io::stdin().is_terminal(),
    };
    let system = System::this();
    let commands = system.flash_commands(&folder, board.chip, &options)?;
    job::run_attached(commands).map_err(|error| match system.missing_tools(board.chip) {
        Some(missing) => format!("{error}, and {missing}").into(),
        None => error.into(),
    })
}
