//! Baked images: how they are stored, written and read.

pub mod encoding;
mod image;
pub mod sketch;

pub(super) use image::Image;
pub use image::ImageKind;

use crate::{Shared, math::Size};

/// Which image of a [`Sheet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct ImageIndex(pub u32);

/// Images in the form that is quickest to draw. The editor bakes one; [`sheet!`](crate::sheet)
/// writes one by hand.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Sheet {
    /// Two numbers for each image: its page, and where in the page it starts.
    pub addresses: Shared<[u16]>,
    /// The images, as [`encoding`] writes them. A sheet that grows shares its full pages with its
    /// earlier selves.
    pub pages: Shared<[Shared<[u16]>]>,
}

impl Sheet {
    /// The number of images.
    pub fn count(&self) -> u32 {
        (self.addresses.len() / 2) as u32
    }

    /// The size of an image; 0 by 0 if there is no such image.
    pub fn size(&self, index: ImageIndex) -> Size {
        self.image(index).map_or(Size::default(), Image::size)
    }

    /// How an image is stored; [`ImageKind::Empty`] if there is no such image.
    pub fn kind(&self, index: ImageIndex) -> ImageKind {
        self.image(index).map_or(ImageKind::Empty, Image::kind)
    }

    /// The flash that it takes.
    pub fn bytes(&self) -> usize {
        2 * (self.addresses.len() + self.pages.iter().map(|page| page.len()).sum::<usize>())
    }

    #[inline(always)]
    pub(super) fn image(&self, index: ImageIndex) -> Option<Image<'_>> {
        self.image_at(*self.addresses.as_chunks().0.get(index.0 as usize)?)
    }

    #[inline(always)]
    pub(super) fn image_at(&self, [page, start]: encoding::Address) -> Option<Image<'_>> {
        Image::read(
            self.pages
                .get(usize::from(page))?
                .get(usize::from(start)..)?,
        )
    }
}
