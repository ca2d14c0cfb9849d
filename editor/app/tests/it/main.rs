//! The editor, used through its window.

#[cfg(unix)]
mod board;
mod command_line;
mod play;
mod samples;
mod save_file;
mod sound;
mod wav;
mod window;

mod history;
mod safety;
mod panels;
mod bringing_in;
mod damaged;
