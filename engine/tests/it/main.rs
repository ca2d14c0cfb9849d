//! The engine, through its public interface.

mod draw;
#[cfg(feature = "host")]
mod panel;
mod rooms;
#[cfg(feature = "host")]
mod save;
#[cfg(feature = "host")]
mod scene;
#[cfg(feature = "host")]
mod sound;
