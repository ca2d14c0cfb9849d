//! A room editor for 2D games on ESP32 boards.

pub mod asset_editors;
pub mod board;
pub mod canvas;
pub mod cli;
pub mod code;
pub mod commands;
pub mod exporting;
pub mod logic;
pub mod panels;
pub mod play;
pub mod recording;
pub mod safety;
pub mod samples;
pub mod shell;
pub mod sound;
mod start;
mod theme;
pub mod tools;
pub mod troubles;
pub mod widgets;
mod worker;
pub mod world;

pub use shell::{Editor, run_editor};
