//! Tiny projects, checked, baked and played.

mod actions;
mod behaviours;
mod functions;
mod hooks;
mod limits;
mod live;
mod platformer;
mod rooms;
mod sketch;
mod talk;
mod triggers;
