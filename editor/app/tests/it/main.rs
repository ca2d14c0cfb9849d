//! The editor, used through its window.

mod sound;
mod window;

mod history;
