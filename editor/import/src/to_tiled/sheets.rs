//! Tilesets, sprites and objects' images as TSX files.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use image::{Rgba, RgbaImage, imageops};
use roomsmith_project::{
    Art, Look, Place, Shape, Slicing, Slot, SpriteId, Terrain, TerrainKind, Tile, TileInfo,
    TileSource, Tileset, TilesetId, Xy, images::encode_png,
};

use super::{
    Export,
    node::{Node, line, property},
};
use crate::{importer::stem_of, tiled::SLOPES};

/// The size of the squares that stand for invisible tiles, if no room says otherwise.
const MARKER: u32 = 16;

/// What a picture in a room comes from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Tileset(TilesetId),
    Sprite(SpriteId),
    Image(Art),
}

/// The tilesets that every map lists, so that a tile has the same global id in all.
#[derive(Default)]
pub(super) struct Sheets {
    pub files: Vec<(u32, String)>,
    by_source: HashMap<Source, (u32, Tiles)>,
    images: HashMap<(Art, Xy<u32>), String>,
    used_gids: u32,
}

enum Tiles {
    Sheet {
        slots: Xy<u16>,
        size: Xy<u32>,
    },
    /// The id and the size of each.
    Collection(BTreeMap<Slot, (u32, Xy<u32>)>),
}

impl Tiles {
    fn get(&self, slot: Slot) -> Option<(u32, Xy<u32>)> {
        match self {
            Self::Sheet { slots, size } => {
                (slot.column < slots.x && slot.row < slots.y).then(|| {
                    (
                        u32::from(slot.row) * u32::from(slots.x) + u32::from(slot.column),
                        *size,
                    )
                })
            }
            Self::Collection(tiles) => tiles.get(&slot).copied(),
        }
    }

    fn count(&self) -> u32 {
        match self {
            Self::Sheet { slots, .. } => u32::from(slots.x) * u32::from(slots.y),
            Self::Collection(tiles) => tiles.len() as u32,
        }
    }
}

impl Sheets {
    /// The global id of a picture, and its size.
    pub fn find(&self, source: &Source, slot: Slot) -> Option<(u32, Xy<u32>)> {
        let (first, tiles) = self.by_source.get(source)?;
        tiles.get(slot).map(|(id, size)| (first + id, size))
    }

    /// The same, with the flips in the id.
    pub fn tile(&self, tile: Tile) -> Option<(u32, Xy<u32>)> {
        let (gid, size) = self.find(&Source::Tileset(tile.tileset), tile.slot())?;
        let flip = tile.flip();
        Some((
            gid | u32::from(flip.x) << 31
                | u32::from(flip.y) << 30
                | u32::from(flip.diagonal) << 29,
            size,
        ))
    }
}

impl Export<'_> {
    pub(super) fn add_sheets(&mut self) {
        let project = self.project;
        let mut farthest: HashMap<TilesetId, Xy<u16>> = HashMap::new();
        let layers = project
            .rooms
            .iter()
            .flat_map(|room| &room.layers)
            .filter_map(|layer| layer.tiles());
        for tile in layers.flat_map(|tiles| tiles.placed()) {
            let end = farthest.entry(tile.tileset).or_default();
            *end = end.zip(
                Xy::new(tile.slot().column + 1, tile.slot().row + 1),
                u16::max,
            );
        }
        for tileset in &project.tilesets {
            let used = farthest.get(&tileset.id).copied().unwrap_or_default();
            self.add_sheet(
                Source::Tileset(tileset.id),
                tileset,
                used,
                Place::Tileset(tileset.id),
            );
        }
        for sprite in &project.sprites {
            let source = TileSource::Sheet {
                art: sprite.art.clone(),
                slicing: sprite.slicing,
            };
            let (tileset, place) = (Tileset::new(&sprite.name, source), Place::Sprite(sprite.id));
            self.add_sheet(Source::Sprite(sprite.id), &tileset, Xy::default(), place);
            if !sprite.animations.is_empty() {
                self.note(place, "the animations of a sprite are left out");
            }
        }
        for room in &project.rooms {
            for object in room.objects() {
                if let Look::Image(art) = project.look(object)
                    && !self
                        .sheets
                        .by_source
                        .contains_key(&Source::Image(art.clone()))
                {
                    let source = TileSource::Collection([(Slot::default(), art.clone())].into());
                    let tileset = Tileset::new(stem_of(Path::new(art.path.as_str())), source);
                    self.add_sheet(
                        Source::Image(art.clone()),
                        &tileset,
                        Xy::default(),
                        Place::Object(room.id, object.id),
                    );
                }
            }
        }
    }

    /// `used` is how many columns and rows the rooms reach into.
    fn add_sheet(&mut self, source: Source, tileset: &Tileset, used: Xy<u16>, place: Place) {
        let mut node = Node::new("tileset")
            .with("version", "1.8")
            .with("name", &tileset.name);
        let offset = (tileset.offset != Xy::default())
            .then(|| Node::new("tileoffset").pair(["x", "y"], tileset.offset));
        node = node.children(offset);
        let mut pictures = BTreeMap::new();
        let tiles = match &tileset.source {
            TileSource::Collection(arts) => {
                let mut tiles = BTreeMap::new();
                for (&slot, art) in arts {
                    if let Some((image, size)) = self.image(art, |size| size, place) {
                        tiles.insert(slot, (tiles.len() as u32, size));
                        pictures.insert(slot, image);
                    }
                }
                let largest = tiles
                    .values()
                    .fold(Xy::both(1), |all, (_, size)| all.zip(*size, u32::max));
                node = node
                    .pair(["tilewidth", "tileheight"], largest)
                    .with("columns", 0);
                Tiles::Collection(tiles)
            }
            source => {
                let (slicing, image) = match source {
                    TileSource::Sheet { art, slicing } => (
                        *slicing,
                        self.image(art, |size| padded(size, *slicing, used), place),
                    ),
                    _ => self.markers(tileset),
                };
                let Some((image, size)) = image else { return };
                let slots = slicing.slots(size);
                node = node
                    .pair(["tilewidth", "tileheight"], slicing.size)
                    .with("columns", slots.x);
                node = node
                    .unless("margin", slicing.margin, 0)
                    .unless("spacing", slicing.spacing, 0)
                    .children([image]);
                Tiles::Sheet {
                    slots,
                    size: slicing.size,
                }
            }
        };
        let mut slots: Vec<_> = pictures
            .keys()
            .chain(tileset.tiles.keys())
            .copied()
            .collect();
        slots.sort();
        slots.dedup();
        let described = slots.into_iter().filter_map(|slot| {
            let (id, size) = tiles.get(slot)?;
            let about = tileset
                .tiles
                .get(&slot)
                .map(|info| describe(info, size.map(f64::from), &tiles));
            Some(
                Node::new("tile")
                    .with("id", id)
                    .children(pictures.remove(&slot))
                    .children(about.into_iter().flatten()),
            )
        });
        let terrains = Node::round(
            "wangsets",
            tileset
                .terrains
                .iter()
                .map(|terrain| wang_set(terrain, &tiles)),
        );
        let node = node
            .with("tilecount", tiles.count())
            .children(described)
            .children(terrains);
        let file = self.unused_name("", &tileset.name, "tsx");
        self.files.push((file.clone(), node.document()));
        let first = self.sheets.used_gids + 1;
        self.sheets.used_gids += tiles.count().max(1);
        self.sheets.files.push((first, file));
        self.sheets.by_source.insert(source, (first, tiles));
    }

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
        if !self.sheets.images.contains_key(&key) {
            let mut whole = RgbaImage::new(size.x, size.y);
            imageops::replace(&mut whole, &*pixels, 0, 0);
            let file = self.add_png(&stem_of(Path::new(art.path.as_str())), &whole)?;
            self.sheets.images.insert(key.clone(), file);
        }
        Some((image_node(&self.sheets.images[&key], size), size))
    }

    fn add_png(&mut self, name: &str, pixels: &RgbaImage) -> Option<String> {
        let file = self.unused_name("art/", name, "png");
        self.files.push((file.clone(), encode_png(pixels).ok()?));
        Some(file)
    }

    /// Tiled has no tiles without art, so invisible ones become translucent squares.
    fn markers(&mut self, tileset: &Tileset) -> (Slicing, Option<(Node, Xy<u32>)>) {
        let layers = self
            .project
            .rooms
            .iter()
            .flat_map(|room| &room.layers)
            .filter_map(|layer| layer.tiles());
        let user = layers
            .into_iter()
            .find(|tiles| tiles.placed().any(|tile| tile.tileset == tileset.id));
        let cell = user.map_or(Xy::both(MARKER), |tiles| tiles.cell);
        let ends = tileset
            .tiles
            .keys()
            .map(|slot| Xy::new(slot.column, slot.row).map(|it| u32::from(it) + 1));
        let size = ends
            .fold(Xy::both(1), |all, end| all.zip(end, u32::max))
            .zip(cell, u32::saturating_mul);
        let file = roomsmith_project::images::check_size(size)
            .ok()
            .and_then(|()| {
                self.add_png(
                    &tileset.name,
                    &RgbaImage::from_pixel(size.x, size.y, Rgba([255, 64, 64, 96])),
                )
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
fn padded(size: Xy<u32>, slicing: Slicing, used: Xy<u16>) -> Xy<u32> {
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

/// The properties, collision shape and animation of a tile of that size.
fn describe(info: &TileInfo, size: Xy, tiles: &Tiles) -> Vec<Node> {
    let marker = match info.shape {
        Shape::OneWay => Some("one_way"),
        Shape::Ladder => Some("ladder"),
        _ => None,
    };
    let switches = info
        .tags
        .iter()
        .map(String::as_str)
        .chain(marker)
        .map(|name| property(name, "bool", true));
    let object = Node::new("object").with("id", 1);
    let object = match SLOPES.into_iter().find(|&(slope, ..)| slope == info.shape) {
        Some((_, left, right)) => {
            let mut corners = vec![
                Xy::new(0.0, left),
                Xy::new(1.0, right),
                Xy::ONE,
                Xy::new(0.0, 1.0),
            ];
            corners.dedup();
            let points: Vec<_> = corners.into_iter().map(|corner| corner * size).collect();
            object
                .pair(["x", "y"], Xy::ZERO)
                .children([line(&points, true)])
        }
        None => {
            let (corner, size) = info
                .area
                .map_or((Xy::ZERO, size), |area| (area.corner, area.size));
            object
                .pair(["x", "y"], corner)
                .pair(["width", "height"], size)
        }
    };
    let frames = info.animation.iter().filter_map(|frame| {
        Some(
            Node::new("frame")
                .with("tileid", tiles.get(frame.slot)?.0)
                .with("duration", frame.millis),
        )
    });
    let shape = Node::round("objectgroup", (info.shape != Shape::None).then_some(object));
    [
        Node::round("properties", switches),
        shape,
        Node::round("animation", frames),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn wang_set(terrain: &Terrain, tiles: &Tiles) -> Node {
    let kind = match terrain.kind {
        TerrainKind::Sides => "edge",
        TerrainKind::Corners => "corner",
        TerrainKind::Blob => "mixed",
    };
    let color = Node::new("wangcolor")
        .with("name", &terrain.name)
        .with("color", "#ff0000")
        .with("tile", -1);
    let members = terrain.tiles.iter().filter_map(|tile| {
        let joins = terrain.kind.relevant(tile.joins);
        let colors: Vec<_> = (0..8)
            .map(|direction| (joins >> direction & 1).to_string())
            .collect();
        Some(
            Node::new("wangtile")
                .with("tileid", tiles.get(tile.slot)?.0)
                .with("wangid", colors.join(",")),
        )
    });
    let set = Node::new("wangset")
        .with("name", &terrain.name)
        .with("type", kind)
        .with("tile", -1);
    set.children([color.with("probability", 1)])
        .children(members)
}
