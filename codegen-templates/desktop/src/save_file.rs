//! The game's save, in the user's data folder.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use roomsmith_engine::save::SaveStore;

/// Far enough under every system's limit, with the name escaped.
const LONGEST_NAME: usize = 60;

pub struct SaveFile {
    folder: PathBuf,
    file: PathBuf,
}

impl SaveFile {
    /// The save of the game of that name, under `data_folder`.
    pub fn new(data_folder: &Path, game: &str) -> Self {
        let name = game.bytes().take(LONGEST_NAME).map(|byte| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' => char::from(byte).to_string(),
            _ => format!("%{byte:02x}"),
        });
        let folder = data_folder.join("roomsmith-games");
        // Windows refuses a file called `con` or `nul`, whatever its ending.
        let file = folder.join(format!("{}-save.bin", name.collect::<String>()));
        Self { folder, file }
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let draft = self.file.with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(draft, &self.file)
    }

    fn describe(&self, error: io::Error) -> String {
        format!("{}: {error}", self.file.display())
    }
}

impl SaveStore for SaveFile {
    type Error = String;

    fn read(&mut self) -> Result<Vec<u8>, String> {
        match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            result => result.map_err(|error| self.describe(error)),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.replace(bytes).map_err(|error| self.describe(error))
    }
}
