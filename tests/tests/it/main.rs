//! Whole projects, exported, built and played.

mod hooks;
mod parity;
