//! The one way from a file to its bytes and its text.

use std::{fs, io::ErrorKind, path::Path};

use super::FileError;
use crate::limits;

/// The content of an ordinary file of at most [`limits::FILE_BYTES`].
pub fn read_bytes(file: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => FileError::new(file, "there is no such file"),
        _ => FileError::new(file, error),
    };
    let metadata = fs::metadata(file).map_err(failed)?;
    // Reading a pipe or a device may never end.
    if !metadata.is_file() {
        return Err(FileError::new(file, "it is not a file"));
    }
    if metadata.len() > limits::FILE_BYTES {
        let cause = format!("it is over the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(FileError::new(file, cause));
    }
    fs::read(file).map_err(failed)
}

/// The text of a UTF-8 file, without its byte-order mark.
pub fn read_text(file: &Path) -> Result<String, FileError> {
    text_of(file, read_bytes(file)?)
}

pub(super) fn text_of(file: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
        FileError::new(file, "it is not UTF-8 text: save it as UTF-8").at_line(line)
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}
