//! The sound device on Windows, which converts the samples to the device's own format.

use std::error::Error;

use cpal::{
    BufferSize, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use roomsmith_engine::sound::SAMPLE_RATE;

pub type Device = cpal::Stream;

const FORMAT: StreamConfig = StreamConfig {
    channels: 1,
    sample_rate: SAMPLE_RATE,
    buffer_size: BufferSize::Default,
};

pub fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Result<Device, Box<dyn Error>> {
    let output = cpal::default_host().default_output_device();
    let stream = output.ok_or("no output")?.build_output_stream(
        FORMAT,
        move |samples, _| fill(samples),
        |error| eprintln!("sound: {error}"),
        None,
    )?;
    stream.play()?;
    Ok(stream)
}
