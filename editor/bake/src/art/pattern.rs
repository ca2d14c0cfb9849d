use std::borrow::Cow;

use image::RgbaImage;
use roomsmith_engine::draw::encoding::BLOCK;

/// Each copy of an image has a cost of its own, which below this many pixels outweighs its pixels.
const SHORTEST_SIDE: u32 = 64;

/// An image that looks the same when it is repeated on those axes, and is not too small to be
/// repeated quickly: a sky that is one pixel wide, say.
pub fn pattern(image: &RgbaImage, repeat_x: bool, repeat_y: bool) -> Cow<'_, RgbaImage> {
    let side = |side: u32, repeats: bool| {
        if !repeats || !(1..SHORTEST_SIDE).contains(&side) {
            return side;
        }
        let shortest = SHORTEST_SIDE.next_multiple_of(side);
        let mut lengths = (shortest..=2 * SHORTEST_SIDE).step_by(side as usize);
        lengths
            .find(|length| length.is_multiple_of(BLOCK.into()))
            .unwrap_or(shortest)
    };
    let (width, height) = image.dimensions();
    match (side(width, repeat_x), side(height, repeat_y)) {
        size if size == (width, height) => Cow::Borrowed(image),
        (wider, taller) => Cow::Owned(RgbaImage::from_fn(wider, taller, |x, y| {
            image[(x % width, y % height)]
        })),
    }
}
