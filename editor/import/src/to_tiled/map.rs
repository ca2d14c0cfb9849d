//! A room and its layers.

use std::{collections::HashMap, fmt::Write};

use roomsmith_project::{Color, Content, Layer, ObjectId, Place, Room, TileLayer, TileSource, Xy};

use super::{
    Export,
    node::{Node, color},
};

/// Tiled's ids for the layers and objects of one map.
pub(super) struct Numbers<'a> {
    pub room: &'a Room,
    pub objects: HashMap<ObjectId, u32>,
    last_object: u32,
    last_layer: u32,
}

impl Numbers<'_> {
    pub fn next_object(&mut self) -> u32 {
        self.last_object += 1;
        self.last_object
    }

    /// An element for a layer, with what all kinds have.
    fn layer(&mut self, kind: &'static str, layer: &Layer) -> Node {
        self.last_layer += 1;
        Node::new(kind)
            .with("id", self.last_layer)
            .with("name", &layer.name)
            .unless("visible", u8::from(!layer.hidden), 1)
            .unless("locked", u8::from(layer.locked), 0)
            .unless("opacity", layer.opacity, 1.0)
            .unless("offsetx", layer.offset.x, 0.0)
            .unless("offsety", layer.offset.y, 0.0)
            .unless("parallaxx", layer.parallax.x, 1.0)
            .unless("parallaxy", layer.parallax.y, 1.0)
    }
}

fn tinted(node: Node, tint: Color) -> Node {
    node.unless("tintcolor", color(tint), color(Color::WHITE))
}

impl Export<'_> {
    pub(super) fn map(&mut self, room: &Room) -> Node {
        let mut numbers = Numbers {
            room,
            objects: room.objects().map(|object| object.id).zip(1..).collect(),
            last_object: room.objects().count() as u32,
            last_layer: 0,
        };
        // A map has one cell size.
        let scene_map = room.scene_map.and_then(|id| room.layer(id)?.tiles());
        let cell = scene_map
            .map_or(room.cell, |tiles| tiles.cell)
            .map(|side| side.max(1));
        let size = room.size.zip(cell, u32::div_ceil);
        let layers: Vec<_> = (room.layers.iter())
            .flat_map(|layer| self.layers(layer, cell, &mut numbers))
            .collect();
        self.note_logic(Place::Room(room.id));
        let tilesets = self.sheets.files.iter().map(|(first, file)| {
            Node::new("tileset")
                .with("firstgid", first)
                .with("source", file)
        });
        let fields = room
            .fields
            .iter()
            .map(|(name, value)| self.field(name, value, &numbers));
        Node::new("map")
            .with("version", "1.8")
            .with("orientation", "orthogonal")
            .with("renderorder", "right-down")
            .pair(["width", "height"], size)
            .pair(["tilewidth", "tileheight"], cell)
            .with("backgroundcolor", color(room.background))
            .with("nextlayerid", numbers.last_layer + 1)
            .with("nextobjectid", numbers.last_object + 1)
            .children(Node::round("properties", fields))
            .children(tilesets)
            .children(layers)
    }

    /// What stands for a layer in a map that has that `cell` size.
    fn layers(&mut self, layer: &Layer, cell: Xy<u32>, numbers: &mut Numbers) -> Vec<Node> {
        let place = Place::Layer(numbers.room.id, layer.id);
        let wraps = layer.tiles().is_some_and(|it| it.wrap != Xy::default());
        if wraps || layer.drift != Xy::ZERO {
            self.note(place, "Tiled's layers do not drift or wrap");
        }
        match &layer.content {
            Content::Tiles(tiles) => self.tile_layers(layer, tiles, cell, numbers),
            Content::Objects(content) => {
                let order = if content.sort_by_y {
                    "topdown"
                } else {
                    "index"
                };
                let node = numbers.layer("objectgroup", layer).with("draworder", order);
                vec![node.children(self.objects(&content.objects, Xy::ZERO, numbers))]
            }
            Content::Image(content) => {
                let image =
                    (content.art.as_ref()).and_then(|art| self.image(art, |size| size, place));
                let node = numbers
                    .layer("imagelayer", layer)
                    .pair(["repeatx", "repeaty"], content.repeat.map(u8::from));
                vec![tinted(node, content.tint).children(image.map(|(image, _)| image))]
            }
        }
    }

    /// The grid, if it has the map's cell size; then tile objects for all the rest.
    fn tile_layers(
        &mut self,
        layer: &Layer,
        tiles: &TileLayer,
        cell: Xy<u32>,
        numbers: &mut Numbers,
    ) -> Vec<Node> {
        let is_invisible = |id| {
            self.project
                .tileset(id)
                .is_some_and(|set| set.source == TileSource::Invisible)
        };
        let mut placed = tiles.placed().peekable();
        let mut layer = layer.clone();
        layer.hidden |= placed.peek().is_some() && placed.all(|tile| is_invisible(tile.tileset));
        let mut loose: Vec<_> = tiles
            .loose
            .iter()
            .map(|it| (it.position.map(f64::from), it.tile, it.alpha))
            .collect();
        let own_cell = tiles.cell.map(f64::from);
        let mut nodes = Vec::new();
        if tiles.cell == cell {
            let node = numbers
                .layer("layer", &layer)
                .pair(["width", "height"], tiles.grid.size());
            nodes.push(tinted(node, tiles.tint).children([self.cells(tiles)]));
        } else {
            loose.splice(
                ..0,
                tiles
                    .grid
                    .tiles()
                    .map(|(at, tile)| (at.map(f64::from) * own_cell, tile, 1.0)),
            );
        }
        if !loose.is_empty() {
            let text = "its tiles that are stacked, or off the map's grid, are tile objects";
            self.note(Place::Layer(numbers.room.id, layer.id), text);
        }
        // An object has no opacity of its own.
        for run in loose.chunk_by(|a, b| a.2 == b.2) {
            let faded = Layer {
                opacity: layer.opacity * run[0].2,
                ..layer.clone()
            };
            let group =
                tinted(numbers.layer("objectgroup", &faded), tiles.tint).with("draworder", "index");
            nodes.push(group.children(run.iter().filter_map(|&(corner, tile, _)| {
                let (gid, size) = self.sheets.tile(tile)?;
                let object = Node::new("object")
                    .with("id", numbers.next_object())
                    .with("gid", gid);
                Some(
                    object
                        .pair(["x", "y"], corner + Xy::new(0.0, own_cell.y))
                        .pair(["width", "height"], size),
                )
            })));
        }
        nodes
    }

    fn cells(&self, tiles: &TileLayer) -> Node {
        let (mut text, mut last) = (String::new(), (None, 0));
        for row in 0..tiles.grid.size().y {
            text.push('\n');
            for &cell in tiles.grid.row(row).flatten() {
                if cell != last.0 {
                    last = (
                        cell,
                        cell.and_then(|tile| self.sheets.tile(tile))
                            .map_or(0, |(gid, _)| gid),
                    );
                }
                write!(text, "{},", last.1).expect("a String takes every write");
            }
        }
        text.pop();
        text.push('\n');
        Node::new("data").with("encoding", "csv").text(&text)
    }
}
