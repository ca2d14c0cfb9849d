//! The sound device on Linux and macOS. Its library is found at run time.

use std::{error::Error, fs};

use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};
use roomsmith_engine::sound::SAMPLE_RATE;

pub type Device = maudio::device::Device<i16>;

/// Every real one. Left to itself, the library would end on one that plays to nowhere.
const BACKENDS: [Backend; 5] = [
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Oss,
];

pub fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Result<Device, Box<dyn Error>> {
    // Without a card, ALSA fills standard error with dozens of lines before it gives up.
    let worth_trying = |backend: &Backend| !matches!(backend, Backend::Alsa) || has_alsa_card();
    let backends = BACKENDS.into_iter().filter(worth_trying);
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .sample_rate(SampleRate::Custom(SAMPLE_RATE))
        .playback_channels(1)
        .with_callback(move |_, samples| fill(samples))?;
    device.device_start()?;
    Ok(device)
}

fn has_alsa_card() -> bool {
    let mut devices = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().as_encoded_bytes().starts_with(b"pcm"))
}
