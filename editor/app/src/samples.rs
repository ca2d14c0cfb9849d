//! The sample games, which are also the templates for a new project.

use std::{fs, io, path::Path};

use include_dir::{Dir, include_dir};
use roomsmith_project::{FileError, Store};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sample-projects");

const THUMBNAIL: &str = "thumbnail.png";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its folder, and what `--template` calls it.
    pub name: &'static str,
    pub description: &'static str,
}

impl Sample {
    /// The first is the default.
    pub const ALL: [Self; 6] = [
        Self::new("platformer", "Run and jump through three scrolling levels"),
        Self::new(
            "adventure",
            "Explore rooms from above, with a sword and keys",
        ),
        Self::new("shooter", "Fly through waves of enemies to a high score"),
        Self::new("puzzle", "Push every box onto its mark"),
        Self::new("crates", "Knock down towers with one button"),
        Self::new("empty", "One room, ready to paint"),
    ];

    const fn new(name: &'static str, description: &'static str) -> Self {
        Self { name, description }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sample| sample.name == name)
    }

    /// A picture of it, as a PNG file.
    pub fn thumbnail(self) -> Option<&'static [u8]> {
        Some(
            SAMPLES
                .get_file(Path::new(self.name).join(THUMBNAIL))?
                .contents(),
        )
    }

    /// Copies it into a folder that has none of its files yet, and names the game after the folder.
    pub fn create(self, folder: &Path) -> Result<(), FileError> {
        let mut files = Vec::new();
        let mut folders = Vec::from_iter(SAMPLES.get_dir(self.name));
        while let Some(next) = folders.pop() {
            folders.extend(next.dirs());
            files.extend(
                next.files()
                    .filter(|file| !file.path().ends_with(THUMBNAIL)),
            );
        }
        let place = |file: &include_dir::File| {
            folder.join(file.path().iter().skip(1).collect::<std::path::PathBuf>())
        };
        // Last, since that file is what makes the folder a project.
        files.sort_by_key(|file| file.path().ends_with("project.json"));
        if let Some(taken) = files
            .iter()
            .rev()
            .map(|file| place(file))
            .find(|path| path.exists())
        {
            return Err(FileError::new(
                taken,
                "it is there already; choose an empty folder",
            ));
        }
        for file in files {
            let path = place(file);
            write(&path, file.contents()).map_err(|error| FileError::new(path, error))?;
        }
        let mut opened = Store::open(folder)?;
        let full = folder
            .canonicalize()
            .map_err(|error| FileError::new(folder, error))?;
        if let Some(name) = full.file_name() {
            opened.project.game.name = name.to_string_lossy().into();
        }
        opened
            .store
            .save(&opened.project)
            .map_err(|error| FileError::new(folder, error))
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}
