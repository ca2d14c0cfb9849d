//! The innermost loops: one run of pixels in one row.

use crate::draw::{Pixel, color::Weight};

pub fn fill(to: &mut [Pixel], pixel: Pixel) {
    to.fill(pixel);
}

#[inline(always)]
pub fn copy(to: &mut [Pixel], from: &[Pixel]) {
    to.copy_from_slice(from);
}

/// Calls `put` for each pixel of `to` with its value from `from`, backwards if `mirrored`.
#[inline(always)]
pub fn pair<T>(
    to: &mut [Pixel],
    from: impl Iterator<Item = T>,
    mirrored: bool,
    put: impl Fn(&mut Pixel, T),
) {
    if mirrored {
        to.iter_mut()
            .rev()
            .zip(from)
            .for_each(|(to, from)| put(to, from));
    } else {
        to.iter_mut().zip(from).for_each(|(to, from)| put(to, from));
    }
}

/// Lays `from` over `to`, which is as long.
#[inline(always)]
pub fn lay(to: &mut [Pixel], from: &[Pixel], mirrored: bool, weight: Weight) {
    if weight != Weight::FULL {
        pair(to, from.iter(), mirrored, |to, from| {
            *to = weight.blend(*from, *to)
        });
    } else if mirrored {
        pair(to, from.iter(), true, |to, from| *to = *from);
    } else {
        copy(to, from);
    }
}

/// Lays one pixel over another, without arithmetic where it is clear or opaque.
#[inline(always)]
pub fn put(to: &mut Pixel, pixel: Pixel, weight: Weight) {
    if weight == Weight::FULL {
        *to = pixel;
    } else if weight != Weight::NONE {
        *to = weight.blend(pixel, *to);
    }
}

/// The place in the palette of a pixel of a packed row.
#[inline(always)]
pub fn unpack(row: &[u16], column: usize) -> usize {
    usize::from(row[column / 4] >> (column % 4 * 4) & 15)
}
