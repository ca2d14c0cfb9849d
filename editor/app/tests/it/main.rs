//! The editor, used through its window.

#[cfg(unix)]
mod board;
mod sound;
mod window;

mod history;
mod safety;
