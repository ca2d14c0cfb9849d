//! A room editor for 2D games on ESP32 boards.

pub mod widgets;
