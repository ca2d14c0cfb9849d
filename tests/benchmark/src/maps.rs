//! Rooms of any size, written as Tiled maps so that Tiled and Roomsmith start from the same file.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use image::{Rgba, RgbaImage};
use roomsmith_engine::math::Random;
use roomsmith_workloads::art::{TILES, tile_pixel};

use crate::Result;

const SIDE: u32 = 16;

/// Four full layers of random tiles, and objects that show a tile.
#[derive(Clone, Copy)]
pub struct Map {
    pub columns: u32,
    pub rows: u32,
    pub objects: u32,
}

pub const BIG: Map = Map::square(1024, 10_000);
pub const SMALL: Map = Map {
    columns: 60,
    rows: 15,
    objects: 10,
};

impl Map {
    pub const fn square(side: u32, objects: u32) -> Self {
        Self {
            columns: side,
            rows: side,
            objects,
        }
    }

    /// Writes the map and its art into a new folder, and returns the map's file.
    pub fn write(self, folder: &Path) -> Result<PathBuf> {
        fs::create_dir(folder)?;
        let pixel = |x: u32, y: u32| {
            Rgba(tile_pixel(
                (y / SIDE * 8 + x / SIDE) as u16,
                (x % SIDE) as u16,
                (y % SIDE) as u16,
            ))
        };
        RgbaImage::from_fn(8 * SIDE, 8 * SIDE, pixel).save(folder.join("tiles.png"))?;
        let file = folder.join("level.tmx");
        fs::write(&file, self.text()?)?;
        Ok(file)
    }

    fn text(self) -> Result<String> {
        let (
            Self {
                columns,
                rows,
                objects,
            },
            mut random,
        ) = (self, Random::new(1));
        let (size, tile_size) = (
            format!(r#"width="{columns}" height="{rows}""#),
            format!(r#"tilewidth="{SIDE}" tileheight="{SIDE}""#),
        );
        let mut text = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" {size} {tile_size}>
<tileset firstgid="1" name="tiles" {tile_size} tilecount="{TILES}" columns="8">
<image source="tiles.png" width="128" height="128"/>
</tileset>
"#
        );
        for layer in 1..=4 {
            let mut row = |_| {
                Vec::from_iter((0..columns).map(|_| (1 + random.below(TILES.into())).to_string()))
                    .join(",")
            };
            let cells = Vec::from_iter((0..rows).map(&mut row)).join(",\n");
            writeln!(text, r#"<layer id="{layer}" name="Layer {layer}" {size}>"#)?;
            writeln!(text, "<data encoding=\"csv\">\n{cells}\n</data></layer>")?;
        }
        writeln!(text, r#"<objectgroup id="5" name="Objects">"#)?;
        for id in 1..=objects {
            let [gid, x, y] = [
                1 + random.below(TILES.into()),
                SIDE * random.below(columns),
                SIDE * (1 + random.below(rows)),
            ];
            writeln!(
                text,
                r#"<object id="{id}" gid="{gid}" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}"/>"#
            )?;
        }
        Ok(text + "</objectgroup>\n</map>\n")
    }
}
