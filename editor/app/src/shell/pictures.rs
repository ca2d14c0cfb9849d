//! The project's art, as textures.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    sync::Arc,
};

use egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, Stroke, TextureFilter, TextureHandle,
    TextureId, TextureOptions, Vec2, emath::GuiRounding, epaint::Vertex, pos2, vec2,
};
use image::{RgbaImage, imageops};
use roomsmith_project::{Art, Flip, Images, Look, Project, Region, Shape, Slot, Sprite, Tile};

/// Sharp when enlarged, smooth when shrunk.
const PIXEL_ART: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

/// A part of a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    pub texture: TextureId,
    pub uv: Rect,
    /// In the art's pixels, after the flip.
    pub size: Vec2,
    pub flip: Flip,
}

impl Picture {
    /// All of a texture.
    pub fn of(texture: &TextureHandle) -> Self {
        Self {
            texture: texture.id(),
            uv: Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            size: texture.resolution_vec2(),
            flip: Flip::default(),
        }
    }

    /// A part of a picture that is not flipped.
    pub fn part(self, region: Region<u32>) -> Self {
        let [corner, size] = [region.corner, region.size].map(|xy| vec2(xy.x as f32, xy.y as f32));
        let scale = self.uv.size() / self.size;
        Self {
            uv: Rect::from_min_size(self.uv.min + corner * scale, size * scale),
            size,
            ..self
        }
    }

    pub fn flipped(self, flip: Flip) -> Self {
        let size = if flip.diagonal == self.flip.diagonal {
            self.size
        } else {
            self.size.yx()
        };
        Self { flip, size, ..self }
    }

    /// Adds it to a mesh of its texture. The corners go clockwise from the top left.
    pub fn add_to(self, mesh: &mut Mesh, corners: [Pos2; 4], color: Color32) {
        let first = mesh.vertices.len() as u32;
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        // A hair inside, so that a neighbour in the sheet never shows at an edge.
        let uv = self
            .uv
            .shrink2(self.uv.size() / self.size.max_elem() / 64.0);
        let units = [(false, false), (true, false), (true, true), (false, true)];
        mesh.vertices
            .extend(corners.into_iter().zip(units).map(|(pos, (x, y))| {
                let (x, y) = (x != self.flip.x, y != self.flip.y);
                let (x, y) = if self.flip.diagonal { (y, x) } else { (x, y) };
                let uv = pos2(
                    if x { uv.max.x } else { uv.min.x },
                    if y { uv.max.y } else { uv.min.y },
                );
                Vertex { pos, uv, color }
            }));
    }

    /// Stretches it over `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, tint: Color32) {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
        ];
        Quads::new(painter).add(self, corners, tint);
    }

    /// Centres it in `rect`, enlarged by a whole number of screen pixels or shrunk to fit.
    pub fn paint_fitted(self, painter: &Painter, rect: Rect) {
        let pixels = (rect.size() / self.size).min_elem() * painter.pixels_per_point();
        let scale = if pixels >= 1.0 {
            pixels.floor()
        } else {
            pixels
        } / painter.pixels_per_point();
        self.paint(
            painter,
            Rect::from_center_size(rect.center(), self.size * scale),
            Color32::WHITE,
        );
    }
}

/// Gathers pictures into a mesh for each run of one texture. The last is drawn when it is dropped.
pub struct Quads<'a> {
    painter: &'a Painter,
    mesh: Mesh,
}

impl<'a> Quads<'a> {
    pub fn new(painter: &'a Painter) -> Self {
        Self {
            painter,
            mesh: Mesh::default(),
        }
    }

    /// The corners go clockwise from the top left.
    pub fn add(&mut self, picture: Picture, corners: [Pos2; 4], tint: Color32) {
        if picture.texture != self.mesh.texture_id {
            self.flush();
            self.mesh.texture_id = picture.texture;
        }
        let pixels = self.painter.pixels_per_point();
        picture.add_to(
            &mut self.mesh,
            corners.map(|corner| corner.round_to_pixels(pixels)),
            tint,
        );
    }

    /// Draws what has been gathered, so that something else can be drawn over it.
    pub fn flush(&mut self) {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
    }
}

impl Drop for Quads<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// Uploads each image once, and again when its file changes.
pub struct Textures {
    egui: egui::Context,
    images: Images,
    revision: Cell<u64>,
    loaded: RefCell<HashMap<Art, (Arc<RgbaImage>, TextureHandle)>>,
}

impl Textures {
    pub(crate) fn new(egui: egui::Context, images: Images) -> Self {
        Self {
            egui,
            images,
            revision: Cell::default(),
            loaded: RefCell::default(),
        }
    }

    /// The whole image; none if it cannot be read.
    pub fn art(&self, art: &Art) -> Option<Picture> {
        let mut loaded = self.loaded.borrow_mut();
        let revision = self.images.revision();
        if self.revision.replace(revision) != revision {
            loaded.retain(|art, (old, _)| {
                self.images.get(art).is_ok_and(|new| Arc::ptr_eq(old, &new))
            });
        }
        if !loaded.contains_key(art) {
            let pixels = self.images.get(art).ok()?;
            let texture = self.upload(art.path.as_str(), &pixels);
            loaded.insert(art.clone(), (pixels, texture));
        }
        let (pixels, texture) = loaded.get(art)?;
        Some(Picture {
            size: vec2(pixels.width() as f32, pixels.height() as f32),
            ..Picture::of(texture)
        })
    }

    /// None for an invisible tile, too.
    pub fn tile(&self, project: &Project, tile: Tile) -> Option<Picture> {
        self.look(project, &Look::Tile(tile))
    }

    pub fn frame(&self, sprite: &Sprite, slot: Slot) -> Option<Picture> {
        Some(self.art(&sprite.art)?.part(sprite.slicing.region(slot)))
    }

    /// What a sprite, a tile or an image shows when its room starts.
    pub fn look(&self, project: &Project, look: &Look) -> Option<Picture> {
        let (art, region, flip) = art_of(project, look)?;
        let whole = self.art(art)?;
        Some(
            region
                .map_or(whole, |region| whole.part(region))
                .flipped(flip),
        )
    }

    /// An image that is too large for the graphics card is shown coarser.
    fn upload(&self, name: &str, pixels: &RgbaImage) -> TextureHandle {
        let most = self.egui.input(|input| input.max_texture_side) as u32;
        let (width, height) = (pixels.width().min(most), pixels.height().min(most));
        let shrunk = (pixels.dimensions() != (width, height))
            .then(|| imageops::thumbnail(pixels, width, height));
        let size = [width as usize, height as usize];
        let image = ColorImage::from_rgba_unmultiplied(size, shrunk.as_ref().unwrap_or(pixels));
        self.egui.load_texture(name, image, PIXEL_ART)
    }
}

/// The image that a look starts with, where in it, and how it is flipped.
pub fn art_of<'a>(
    project: &'a Project,
    look: &'a Look,
) -> Option<(&'a Art, Option<Region<u32>>, Flip)> {
    match look {
        Look::Sprite {
            sprite,
            animation,
            frame,
        } => {
            let sprite = project.sprite(*sprite)?;
            let first = animation
                .as_ref()
                .and_then(|name| sprite.animation(name)?.frames.first());
            let region = sprite
                .slicing
                .region(first.map_or(*frame, |first| first.slot));
            Some((&sprite.art, Some(region), Flip::default()))
        }
        Look::Tile(tile) => {
            let (art, region) = project.tileset(tile.tileset)?.picture(tile.slot())?;
            Some((art, region, tile.flip()))
        }
        Look::Image(art) => Some((art, None, Flip::default())),
        _ => None,
    }
}

/// Draws how a tile that fills `rect` collides.
pub fn paint_shape(painter: &Painter, rect: Rect, shape: Shape, flip: Flip) {
    let (outline, color) = shape_outline(shape);
    let points = outline.iter().map(|&[x, y]| {
        let (x, y) = if flip.diagonal { (y, x) } else { (x, y) };
        rect.lerp_inside(vec2(
            if flip.x { 1.0 - x } else { x },
            if flip.y { 1.0 - y } else { y },
        ))
    });
    painter.add(egui::Shape::convex_polygon(
        points.collect(),
        color.gamma_multiply(0.4),
        Stroke::new(1.0, color),
    ));
}

/// A convex outline in a cell of side 1, and the colour that stands for the shape.
pub fn shape_outline(shape: Shape) -> (&'static [[f32; 2]], Color32) {
    let solid = Color32::from_rgb(0xFF, 0x5D, 0x6C);
    match shape {
        Shape::None => (&[], Color32::TRANSPARENT),
        Shape::Solid => (&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], solid),
        Shape::OneWay => (
            &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.25], [0.0, 0.25]],
            Color32::from_rgb(0xFF, 0xC8, 0x4A),
        ),
        Shape::Ladder => (
            &[[0.3, 0.0], [0.7, 0.0], [0.7, 1.0], [0.3, 1.0]],
            Color32::from_rgb(0x4A, 0xDE, 0x9A),
        ),
        Shape::SlopeUp => (&[[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], solid),
        Shape::SlopeDown => (&[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]], solid),
        Shape::GentleUpLow => (&[[1.0, 0.5], [1.0, 1.0], [0.0, 1.0]], solid),
        Shape::GentleUpHigh => (&[[0.0, 0.5], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], solid),
        Shape::GentleDownHigh => (&[[0.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]], solid),
        Shape::GentleDownLow => (&[[0.0, 0.5], [1.0, 1.0], [0.0, 1.0]], solid),
    }
}
