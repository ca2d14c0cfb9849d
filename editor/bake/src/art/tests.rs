use image::{Rgba, imageops};
use roomsmith_engine::prelude::{
    Color, Frame, FrameCapacity, ImageKind, Picture, Placement, Random, Size, TextStyle,
};

use super::*;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const CLEAR: Rgba<u8> = Rgba([0; 4]);

fn whole(image: &RgbaImage) -> Rect {
    Rect::new(0, 0, image.width() as i32, image.height() as i32)
}

fn add(builder: &mut SheetBuilder, image: &RgbaImage) -> ImageIndex {
    builder.add(image, whole(image), NO_TINT, Flip::NONE)
}

fn noise(width: u32, height: u32, seed: u32) -> RgbaImage {
    let mut random = Random::new(seed);
    RgbaImage::from_fn(width, height, |_, _| Rgba(random.bits().to_le_bytes()))
}

/// The images, each over the last, on black.
fn drawn(builder: &mut SheetBuilder, indices: &[ImageIndex]) -> Vec<[u8; 3]> {
    let sheet = builder.sheet();
    let mut frame = Frame::new(sheet.size(indices[0]), FrameCapacity::DEFAULT);
    for &index in indices {
        frame.image(&sheet, index, Placement::default());
    }
    Picture::of(&frame)
        .pixels()
        .into_iter()
        .map(|pixel| Color::of(pixel).to_rgb())
        .collect()
}

#[test]
fn art_is_stored_by_what_it_holds() {
    let kind = |pixels: [Rgba<u8>; 3]| {
        let mut builder = SheetBuilder::default();
        let index = add(
            &mut builder,
            &RgbaImage::from_fn(3, 1, |x, _| pixels[x as usize]),
        );
        builder.sheet().kind(index)
    };
    assert_eq!(kind([CLEAR; 3]), ImageKind::Empty);
    assert_eq!(kind([CLEAR, RED, RED]), ImageKind::Flat);
    assert_eq!(kind([RED, Rgba([255; 4]), RED]), ImageKind::Opaque);
    assert_eq!(kind([RED, CLEAR, RED]), ImageKind::Runs);
    assert_eq!(kind([RED, Rgba([9; 4]), RED]), ImageKind::Translucent);
}

#[test]
fn equal_art_has_one_index_and_leaves_the_sheet_as_it_was() {
    let mut builder = SheetBuilder::default();
    let image = noise(8, 8, 1);
    let (first, sheet) = (add(&mut builder, &image), builder.sheet());
    let mirrored = imageops::flip_horizontal(&image);
    assert_eq!(
        builder.add(&mirrored, whole(&image), NO_TINT, Flip::X),
        first
    );
    assert!(builder.sheet().same(&sheet));
    assert_ne!(add(&mut builder, &mirrored), first);
    assert_eq!((sheet.count(), builder.sheet().count()), (1, 2));
}

#[test]
fn a_growing_sheet_shares_its_full_pages() {
    let mut builder = SheetBuilder::default();
    let indices: Vec<_> = (0..4)
        .map(|seed| add(&mut builder, &noise(100, 100, seed)))
        .collect();
    let (before, picture) = (builder.sheet(), drawn(&mut builder, &indices[3..]));
    add(&mut builder, &noise(300, 20, 9));
    assert!(builder.sheet().pages[0].same(&before.pages[0]));
    assert_eq!(drawn(&mut builder, &indices[3..]), picture);
}

#[test]
fn a_diagonal_and_a_mirror_make_a_quarter_turn() {
    for (width, height) in [(5, 3), (150, 21)] {
        let mut builder = SheetBuilder::default();
        let image = noise(width, height, 2);
        let turned = builder.add(&image, whole(&image), NO_TINT, Flip::new(true, false, true));
        assert_eq!(turned, add(&mut builder, &imageops::rotate90(&image)));
    }
}

#[test]
fn a_tint_multiplies_and_what_is_outside_the_image_is_clear() {
    let mut builder = SheetBuilder::default();
    let image = RgbaImage::from_pixel(1, 1, Rgba([255; 4]));
    let index = builder.add(
        &image,
        Rect::new(-1, 0, 3, 1),
        [255, 0, 132, 255],
        Flip::NONE,
    );
    assert_eq!(
        drawn(&mut builder, &[index]),
        [[0; 3], [255, 0, 132], [0; 3]]
    );
}

#[test]
fn three_translucent_layers_stay_within_16_of_the_true_colour() {
    let mut builder = SheetBuilder::default();
    let layers = [1, 2, 3].map(|seed| noise(200, 100, seed));
    let indices = layers.each_ref().map(|layer| add(&mut builder, layer));
    let mut exact = RgbaImage::from_pixel(200, 100, Rgba([0, 0, 0, 255]));
    for layer in &layers {
        imageops::overlay(&mut exact, layer, 0, 0);
    }
    for (ours, exact) in drawn(&mut builder, &indices).iter().zip(exact.pixels()) {
        assert!(
            (0..3).all(|channel| ours[channel].abs_diff(exact[channel]) <= 16),
            "{ours:?} for {exact:?}"
        );
    }
}

#[test]
fn a_pixel_art_background_takes_a_tenth_of_its_raw_size_and_loses_nothing() {
    let mut random = Random::new(4);
    let hills = RgbaImage::from_fn(1280, 240, |x, y| match y.checked_sub(150 + x % 90 / 3) {
        None => Rgba([0, 0, 255, 255]),
        Some(0..20) => Rgba([255 * random.below(2) as u8, 255, 0, 255]),
        Some(_) => RED,
    });
    let mut builder = SheetBuilder::default();
    let index = add(&mut builder, &hills);
    let bytes = builder.sheet().bytes();
    assert!(bytes < 1280 * 240 * 2 / 10, "{bytes} bytes");
    let exact: Vec<_> = hills
        .pixels()
        .map(|pixel| [pixel[0], pixel[1], pixel[2]])
        .collect();
    assert_eq!(drawn(&mut builder, &[index]), exact);
}

#[test]
fn a_font_gains_a_space_and_the_other_case() {
    let image = RgbaImage::from_fn(16, 6, |x, _| {
        if matches!(x, 2..5 | 8..14) {
            RED
        } else {
            CLEAR
        }
    });
    let slots = [('Ñ', Rect::new(0, 0, 8, 6)), ('A', Rect::new(8, 0, 8, 6))];
    let measure = |proportional| {
        let font = Some(Shared::new(font(&image, slots, proportional)));
        TextStyle {
            font,
            ..TextStyle::DEFAULT
        }
        .measure("ñ A")
    };
    assert_eq!(measure(false), Size::new(3 * 8, 6));
    assert_eq!(measure(true), Size::new(4 + 4 + 7, 6));
}

#[test]
fn a_small_pattern_grows_by_whole_copies_on_the_axes_on_which_it_repeats() {
    let image = noise(3, 5, 1);
    let grown = pattern(&image, true, false);
    assert_eq!(grown.dimensions(), (96, 5));
    assert_eq!(grown[(94, 4)], image[(1, 4)]);
    assert_eq!(
        pattern(&noise(64, 63, 1), true, true).dimensions(),
        (64, 126)
    );
}
