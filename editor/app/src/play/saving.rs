//! Pictures of a run.

use std::{error::Error, fs, path::Path};

use image::{
    Delay, DynamicImage, Frame,
    codecs::gif::{GifEncoder, Repeat},
};

use super::Run;
use crate::shell::{Cx, Editor, FileFilter, Notice, Progress};

const GIF_SECONDS: u32 = 60;
/// A GIF counts time in hundredths of a second, and viewers slow down shorter frames than these.
const GIF_FRAME_HUNDREDTHS: u32 = 4;

pub fn screenshot(run: &mut Run, cx: &mut Cx) {
    let picture = roomsmith_bake::screenshot(&run.game.draw());
    let filter = FileFilter {
        name: "PNG image",
        extensions: &["png"],
    };
    if let Some(file) = cx
        .dialogs
        .save_file("Save a screenshot", filter, "screenshot.png")
    {
        cx.notify(outcome(
            &file,
            picture
                .save_with_format(&file, image::ImageFormat::Png)
                .map_err(Into::into),
        ));
    }
}

pub fn gif(run: &Run, cx: &mut Cx) {
    let filter = FileFilter {
        name: "GIF animation",
        extensions: &["gif"],
    };
    if let Some(file) = cx.dialogs.save_file("Save a GIF", filter, "run.gif") {
        let run = run.clone();
        cx.jobs.start("Saving the GIF", move |progress| {
            let notice = outcome(&file, write_gif(&run, &file, progress));
            move |editor: &mut Editor| editor.notify(notice)
        });
    }
}

fn write_gif(run: &Run, file: &Path, progress: &Progress) -> Result<(), Box<dyn Error>> {
    let (last, rate) = (run.game.ticks(), u32::from(run.game.settings().rate));
    let mut game = run.as_it_was(last.saturating_sub(GIF_SECONDS * rate).max(1).min(last));
    let (first, mut bytes) = (game.ticks(), Vec::new());
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
    encoder.set_repeat(Repeat::Infinite)?;
    let ticks = (0..).map(|frame| first + frame * GIF_FRAME_HUNDREDTHS * rate / 100);
    for tick in ticks.take_while(|&tick| tick <= last) {
        while game.ticks() < tick && run.repeat_tick(&mut game) {}
        let pixels = DynamicImage::from(roomsmith_bake::screenshot(&game.draw())).into_rgba8();
        encoder.encode_frame(Frame::from_parts(
            pixels,
            0,
            0,
            Delay::from_numer_denom_ms(GIF_FRAME_HUNDREDTHS * 10, 1),
        ))?;
        progress.set((tick - first) as f32 / (last - first).max(1) as f32);
    }
    drop(encoder);
    Ok(fs::write(file, bytes)?)
}

fn outcome(file: &Path, result: Result<(), Box<dyn Error>>) -> Notice {
    match result {
        Ok(()) => Notice::info(format!("Saved {}", file.display())),
        Err(error) => Notice::error(format!("{}: {error}", file.display())),
    }
}
