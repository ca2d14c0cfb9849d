//! The manual, which is inside the program and opens in a browser.

mod pages;

use std::error::Error;

use egui::Key;

use crate::{
    commands::{Command, key},
    safety::data_folder,
    shell::{Editor, Notice},
    theme::Icon,
};

pub static CONTENTS: Command = Command::window("Manual", Icon::BookOpen, |editor| {
    show(editor, pages::CONTENTS)
})
.keys(&[key(Key::F1)])
.help("Opens in your browser.");

pub static TUTORIAL: Command = Command::window("Your first game", Icon::GraduationCap, |editor| {
    show(editor, pages::TUTORIAL)
})
.help("A tutorial, from an empty project to a board. It opens in your browser.");

fn show(editor: &mut Editor, page: &str) {
    if let Err(error) = open(page) {
        editor.notify(Notice::error(format!(
            "The manual cannot be shown: {error}"
        )));
    }
}

fn open(page: &str) -> Result<(), Box<dyn Error>> {
    let folder = data_folder()
        .ok_or("this user has no data folder")?
        .join("manual");
    pages::write(&folder)?;
    let file = folder.join(page);
    open::that_detached(&file).map_err(|error| {
        format!(
            "no browser starts ({error}). Open {} yourself.",
            file.display()
        )
        .into()
    })
}
