//! The loop of rooms: what runs in a tick, when to render, and how a run is played again.

mod pacer;
mod request;
mod script;

pub use pacer::Pacer;
pub use request::{Destination, Request, RoomIndex};
pub use script::{Script, ScriptError, ScriptFault, ScriptLine};
