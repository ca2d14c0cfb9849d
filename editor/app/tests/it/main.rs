//! The editor, used through its window.

#[cfg(unix)]
mod board;
mod command_line;
mod play;
mod sound;
mod window;

mod history;
mod safety;
