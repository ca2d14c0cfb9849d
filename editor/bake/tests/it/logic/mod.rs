//! Tiny projects, checked, baked and played.

mod actions;
mod behaviours;
mod functions;
mod hooks;
mod language;
mod limits;
mod live;
mod manual;
mod overriding;
mod platformer;
mod renaming;
mod rooms;
mod sketch;
mod talk;
mod triggers;
