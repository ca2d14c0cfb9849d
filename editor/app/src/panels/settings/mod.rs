//! The Room tab and the Game tab.

mod camera;
mod game;
mod keys;
mod physics;
mod room;

pub use game::show as game;
pub use keys::{key_legend, keyboard_key};
pub use room::show as room;
pub(crate) use room::{fitting, grid_for};
