//! The editor, used through its window.

mod window;

mod history;
