//! The computer's sound output.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};
use roomsmith_engine::sound::{Mixer, SAMPLE_RATE, Synthesizer};

/// Every real one. Left to itself, the library would end on one that plays to nowhere.
const BACKENDS: [Backend; 7] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Oss,
];

/// Plays what a mixer does, until it is dropped. It opens the device at the first sound.
#[derive(Default)]
pub struct Speaker {
    synthesizer: Arc<Mutex<Synthesizer>>,
    device: Option<MaResult<Device<i16>>>,
}

impl Speaker {
    /// Takes up what the mixer has started or stopped. Call it after every tick.
    ///
    /// Without a sound device it gives a message, once, and stays silent.
    pub fn follow(&mut self, mixer: &Mixer) -> Result<(), String> {
        if let Ok(mut synthesizer) = self.synthesizer.lock() {
            synthesizer.follow(mixer);
        }
        let sounds = mixer.tune().is_some() || mixer.sounds().next().is_some();
        if sounds
            && self.device.is_none()
            && let Err(error) = self.device.insert(open(self.synthesizer.clone()))
        {
            return Err(format!(
                "There is no sound device, so sound is off ({error})"
            ));
        }
        Ok(())
    }
}

fn open(synthesizer: Arc<Mutex<Synthesizer>>) -> MaResult<Device<i16>> {
    // Without a card, ALSA fills standard error with dozens of lines before it gives up.
    let worth_trying = |backend: &Backend| !matches!(backend, Backend::Alsa) || has_alsa_card();
    let backends = BACKENDS.into_iter().filter(worth_trying);
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .sample_rate(SampleRate::Custom(SAMPLE_RATE))
        .playback_channels(1)
        .with_callback(move |_, samples| {
            if let Ok(mut synthesizer) = synthesizer.lock() {
                synthesizer.fill(samples);
            }
        })?;
    device.device_start()?;
    Ok(device)
}

fn has_alsa_card() -> bool {
    let mut devices = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().as_encoded_bytes().starts_with(b"pcm"))
}
