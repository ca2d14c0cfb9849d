//! First guesses at how an image is cut up.

use image::RgbaImage;
use roomsmith_project::Xy;

/// The room's cell if the image is a whole number of them, or else a usual size of which it is.
pub(super) fn tile_size(image: &RgbaImage, cell: Xy<u32>) -> Xy<u32> {
    let divides = |size: &Xy<u32>| {
        image.width().is_multiple_of(size.x) && image.height().is_multiple_of(size.y)
    };
    let usual = [16, 24, 12, 8].map(Xy::both);
    [cell]
        .into_iter()
        .chain(usual)
        .find(divides)
        .unwrap_or(cell)
}

/// The smallest frames that cut through no figure, or the squares of a strip.
pub(super) fn frame_size(image: &RgbaImage) -> Xy<u32> {
    let (width, height) = image.dimensions();
    let ink = |x, y| image.get_pixel(x, y).0[3] != 0;
    let size = Xy::new(
        period(width, height, ink),
        period(height, width, |y, x| ink(x, y)),
    );
    let strip = size == Xy::new(width, height) && height <= 64 && width.is_multiple_of(height);
    if strip { Xy::both(height) } else { size }
}

/// The narrowest equal bands along one axis that each hold ink, and between which no ink runs.
fn period(length: u32, breadth: u32, ink: impl Fn(u32, u32) -> bool) -> u32 {
    let parts = |&band: &u32| {
        (0..length).step_by(band as usize).all(|start| {
            let joined = start > 0
                && (0..breadth).any(|across| ink(start - 1, across) && ink(start, across));
            !joined
                && (start..start + band).any(|along| (0..breadth).any(|across| ink(along, across)))
        })
    };
    (8..length)
        .filter(|&band| length.is_multiple_of(band))
        .find(parts)
        .unwrap_or(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_found_by_the_gaps_between_figures() {
        let figure = |x: u32, y: u32| (2..22).contains(&(x % 24)) && (4..32).contains(&(y % 32));
        let sheet = RgbaImage::from_fn(96, 64, |x, y| {
            [0, 0, 0, 255 * u8::from(figure(x, y))].into()
        });
        assert_eq!(frame_size(&sheet), Xy::new(24, 32));
    }

    #[test]
    fn an_opaque_strip_is_cut_into_squares() {
        let strip = RgbaImage::from_pixel(48, 12, [9, 9, 9, 255].into());
        assert_eq!(frame_size(&strip), Xy::both(12));
        assert_eq!(tile_size(&strip, Xy::both(16)), Xy::both(12));
    }
}
