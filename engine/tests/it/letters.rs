//! Pictures spelt out in letters.

use roomsmith_engine::prelude::*;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const LETTERS: [(u8, Color); 4] = [
    (b'#', Color::WHITE),
    (b'r', RED),
    (b'g', GREEN),
    (b'b', BLUE),
];

/// Each row as [`LETTERS`], with `.` for black and `?` for any other colour.
pub fn rows(picture: Picture) -> Vec<String> {
    let letter = |&pixel: &Pixel| match LETTERS.iter().find(|(_, color)| color.pixel() == pixel) {
        Some(&(letter, _)) => char::from(letter),
        None if pixel == 0 => '.',
        None => '?',
    };
    let pixels = picture.pixels();
    pixels
        .chunks(picture.view().width.into())
        .map(|row| row.iter().map(letter).collect())
        .collect()
}
