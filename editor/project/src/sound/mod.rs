//! Sound effects and tunes, in the units that a designer types.

mod check;
mod effect;
mod notes;
mod tune;

pub(crate) use check::check;
pub use effect::{PRESETS, Sound, Timbre, Wave};
pub use notes::{Note, Notes, Step};
pub use tune::{Track, Tune};

id!(SoundId);
id!(TuneId);
