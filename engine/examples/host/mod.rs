//! A host without a window, for the examples: scripted input in, lines and a picture out.

use std::{env, error::Error, fs};

use roomsmith_engine::prelude::*;

/// Plays `script`, and prints the game's state once a second. If the program was given a file name,
/// it saves the last frame there as a PPM.
pub fn play(settings: Settings, rooms: impl Rooms, script: &str) -> Result<(), Box<dyn Error>> {
    let rate = u32::from(settings.rate);
    let mut game = Game::new(settings, rooms, Session::new(&GameLogic::DEFAULT));
    for controls in Script::parse(script)?.controls() {
        game.tick(controls);
        if game.exited() {
            break;
        }
        if game.ticks().is_multiple_of(rate) {
            let hash = game.draw().hash();
            println!("{}", game.report(hash, &[]));
        }
    }
    if let Some(path) = env::args_os().nth(1) {
        fs::write(path, ppm(game.draw()))?;
    }
    Ok(())
}

fn ppm(picture: Picture) -> Vec<u8> {
    let Size { width, height } = picture.view();
    let colors = picture.pixels().into_iter().map(Color::of);
    let header = format!("P6\n{width} {height}\n255\n");
    header
        .bytes()
        .chain(colors.flat_map(Color::to_rgb))
        .collect()
}
