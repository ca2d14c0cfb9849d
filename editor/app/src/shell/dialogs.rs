use std::path::{Path, PathBuf};

/// A kind of file that a dialog offers.
#[derive(Clone, Copy, Debug)]
pub struct FileFilter {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
}

impl FileFilter {
    pub const IMAGES: Self = Self {
        name: "Images",
        extensions: roomsmith_project::images::EXTENSIONS,
    };

    pub fn accepts(self, path: &Path) -> bool {
        let is = |wanted: &&str| {
            path.extension()
                .is_some_and(|has| has.eq_ignore_ascii_case(wanted))
        };
        self.extensions.iter().any(is)
    }
}

/// Asks the user for files. Each call waits for the answer; none means that they cancelled.
pub trait Dialogs {
    fn open_file(&self, title: &str, filter: FileFilter) -> Option<PathBuf>;
    fn open_files(&self, title: &str, filter: FileFilter) -> Vec<PathBuf>;
    fn folder(&self, title: &str) -> Option<PathBuf>;
    fn save_file(&self, title: &str, filter: FileFilter, name: &str) -> Option<PathBuf>;
}

/// The system's own dialogs.
pub struct SystemDialogs;

fn dialog(title: &str, filter: FileFilter) -> rfd::FileDialog {
    rfd::FileDialog::new()
        .set_title(title)
        .add_filter(filter.name, filter.extensions)
}

impl Dialogs for SystemDialogs {
    fn open_file(&self, title: &str, filter: FileFilter) -> Option<PathBuf> {
        dialog(title, filter).pick_file()
    }

    fn open_files(&self, title: &str, filter: FileFilter) -> Vec<PathBuf> {
        dialog(title, filter).pick_files().unwrap_or_default()
    }

    fn folder(&self, title: &str) -> Option<PathBuf> {
        rfd::FileDialog::new()
            .set_title(title)
            .set_can_create_directories(true)
            .pick_folder()
    }

    fn save_file(&self, title: &str, filter: FileFilter, name: &str) -> Option<PathBuf> {
        dialog(title, filter).set_file_name(name).save_file()
    }
}
