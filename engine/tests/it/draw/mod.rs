mod changes;
mod pictures;
mod plain;
mod properties;
mod stage;
mod text;
mod transitions;

use roomsmith_engine::prelude::*;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const LETTERS: [(u8, Color); 3] = [(b'#', Color::WHITE), (b'r', RED), (b'b', BLUE)];

fn keep<T>(value: T) -> Shared<T> {
    Shared::Static(Box::leak(Box::new(value)))
}

fn keep_all<T>(values: impl IntoIterator<Item = T>) -> Shared<[T]> {
    Shared::Static(Vec::from_iter(values).leak())
}

fn frame(width: u16, height: u16) -> Frame {
    Frame::new(Size::new(width, height), FrameCapacity::DEFAULT)
}

fn at(x: i32, y: i32) -> Placement {
    Placement::at(Point::new(x, y))
}

/// Each row as [`LETTERS`], with `.` for black and `?` for any other colour.
fn rows(picture: Picture) -> Vec<String> {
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

#[track_caller]
fn assert_shows(frame: &Frame, expected: &[&str]) {
    assert_eq!(rows(Picture::of(frame)), expected);
}
