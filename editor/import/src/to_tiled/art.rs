//! The images of an export, as PNG files.

use image::{Rgba, RgbaImage, imageops};
use roomsmith_project::{
    Art, Place, Slicing, Slot, Tileset, Xy,
    images::{check_size, encode_png},
};

use super::{Export, node::Node};

/// The size of the squares that stand for invisible tiles, if no room says otherwise.
const MARKER: u32 = 16;

impl Export<'_> {
    /// An `image` element for the art, on a canvas of the size that `canvas` makes of its own.
    pub(super) fn image(
        &mut self,
        art: &Art,
        canvas: impl Fn(Xy<u32>) -> Xy<u32>,
        place: Place,
    ) -> Option<(Node, Xy<u32>)> {
        let pixels = self
            .images
            .get(art)
            .map_err(|error| self.note(place, format!("left out: {error}")))
            .ok()?;
        let size = canvas(Xy::new(pixels.width(), pixels.height()));
        let key = (art.clone(), size);
        if !self.pngs.contains_key(&key) {
            let file = self.add_png(art.path.stem(), size, place, |whole| {
                imageops::replace(whole, &*pixels, 0, 0)
            })?;
            self.pngs.insert(key.clone(), file);
        }
        Some((image_node(&self.pngs[&key], size), size))
    }

    /// Gives the file of an image of that `size`, or notes why there is none.
    fn add_png(
        &mut self,
        name: &str,
        size: Xy<u32>,
        place: Place,
        draw: impl FnOnce(&mut RgbaImage),
    ) -> Option<String> {
        let content = check_size(size).and_then(|()| {
            let mut pixels = RgbaImage::new(size.x, size.y);
            draw(&mut pixels);
            encode_png(&pixels)
        });
        let content = content
            .map_err(|cause| self.note(place, format!("its image is left out: {cause}")))
            .ok()?;
        let file = self.unused_name("art/", name, "png");
        self.files.push((file.clone(), content));
        Some(file)
    }

    /// Tiled has no tiles without art, so invisible ones become translucent squares.
    pub(super) fn markers(&mut self, tileset: &Tileset) -> (Slicing, Option<(Node, Xy<u32>)>) {
        let user = self
            .project
            .tile_layers()
            .find(|tiles| tiles.placed().any(|tile| tile.tileset == tileset.id));
        let cell = user.map_or(Xy::both(MARKER), |tiles| tiles.cell);
        let ends = tileset
            .tiles
            .keys()
            .map(|slot| Xy::new(slot.column, slot.row).map(|it| u32::from(it) + 1));
        let size = ends
            .fold(Xy::both(1), |all, end| all.zip(end, u32::max))
            .zip(cell, u32::saturating_mul);
        let file = self.add_png(&tileset.name, size, Place::Tileset(tileset.id), |pixels| {
            pixels
                .pixels_mut()
                .for_each(|pixel| *pixel = Rgba([255, 64, 64, 96]))
        });
        (
            Slicing::new(cell),
            file.map(|file| (image_node(&file, size), size)),
        )
    }
}

fn image_node(file: &str, size: Xy<u32>) -> Node {
    Node::new("image")
        .with("source", file)
        .pair(["width", "height"], size)
}

/// Tiled leaves out a last column or row that is not whole, so one that is in use is filled up.
pub(super) fn padded(size: Xy<u32>, slicing: Slicing, used: Xy<u16>) -> Xy<u32> {
    let whole = slicing.slots(size);
    let next = slicing.region(Slot::new(whole.x, whole.y));
    let fill = |own: u32, used: bool, start: u32, side: u32| {
        if used && start < own {
            start.saturating_add(side)
        } else {
            own
        }
    };
    Xy::new(
        fill(size.x, used.x > whole.x, next.corner.x, next.size.x),
        fill(size.y, used.y > whole.y, next.corner.y, next.size.y),
    )
}
