//! Sound effects and tunes, synthesised in integers.
//!
//! A game only tells its [`Mixer`] what to play, which costs a tick next to nothing. A host that
//! has a speaker keeps a [`Synthesizer`], lets it follow the mixer, and pulls samples from it.

mod effect;
mod mixer;
mod synthesizer;
mod tune;
mod wave;

pub use effect::Sound;
pub use mixer::Mixer;
pub use synthesizer::{SAMPLE_RATE, Synthesizer};
pub use tune::{Track, Tune};
pub use wave::Wave;

/// What one voice sounds like at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tone {
    wave: Wave,
    /// In 256ths of a hertz, which keeps low notes in tune.
    pitch: u32,
    /// From 0 to [`Tone::FULL`].
    level: u32,
}

impl Tone {
    const FULL: u32 = 10_000;

    /// `volume` is a percentage.
    fn level_of(volume: u8) -> u32 {
        u32::from(volume.min(100)) * (Self::FULL / 100)
    }
}

/// `value × part / whole`, for a `part` that is at most `whole`.
fn share(value: u32, part: u32, whole: u32) -> u32 {
    (u64::from(value) * u64::from(part) / u64::from(whole.max(1))) as u32
}
