//! Maps in, and maps out.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use indicatif::ProgressBar;
use roomsmith_project::Opened;

use super::{Outcome, count, opening};

#[derive(clap::Args)]
pub struct Arguments {
    /// Tiled maps or tilesets, LDtk projects, or images
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The project, which is created if it is not there
    #[arg(long, value_name = "PROJECT")]
    into: PathBuf,
}

pub fn run(Arguments { files, into }: Arguments) -> Outcome {
    let bar = ProgressBar::new(100);
    bar.enable_steady_tick(Duration::from_millis(200));
    let progress = |part: f32| bar.set_position((100.0 * part) as u64);
    let imported = roomsmith_import::import_into(&files, &into, &progress);
    bar.finish_and_clear();
    let imported = imported?;
    for note in &imported.notes {
        eprintln!("note: {note}");
    }
    for room in &imported.rooms {
        let verb = if room.updated { "Updated" } else { "Added" };
        writeln!(io::stdout(), "{verb} room {:?}", room.name)?;
    }
    eprintln!(
        "Imported {} into {}",
        count(files.len(), "file"),
        into.display()
    );
    Ok(())
}

/// A room that could not be read is an error, after the others have been written.
pub fn export_tiled(opened: &Opened, folder: &Path) -> Outcome {
    for note in roomsmith_import::export_tiled(&opened.project, &opened.images, folder)? {
        eprintln!("note: {}: {}", note.place(), note.text);
    }
    let rooms = count(opened.project.rooms.len(), "room");
    eprintln!("Exported {rooms} to {}", folder.display());
    match opened.store.unread() {
        [] => Ok(()),
        _ => opening::refuse(opened, &[]),
    }
}
