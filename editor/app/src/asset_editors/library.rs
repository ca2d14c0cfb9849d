//! The list of definitions, and adding, copying and deleting them.

use egui::Ui;
use roomsmith_project::{
    Edit, Font, FontId, Look, Part, Place, Prefab, PrefabId, Project, Slot, Sprite, SpriteId, Tile,
    TileSource, Tileset, TilesetId, unused_name,
};

use crate::{
    panels::{
        adding::{self, Kind},
        deleting::Deletion,
        inspector::{look_of, unlink},
    },
    shell::{Asset, Cx},
    theme,
    widgets::{self, Icon, Thumbnail},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, wanted: &mut String) {
    widgets::search(ui, "Search the assets", wanted);
    let (project, textures, wanted) = (cx.project, cx.textures, wanted.to_lowercase());
    let row = |ui: &mut Ui, cx: &mut Cx, asset, name: &str, thumbnail| {
        if name.to_lowercase().contains(&wanted) {
            let response =
                widgets::list_row(ui, 0.0, thumbnail, name, cx.view.asset == Some(asset));
            if response.clicked() {
                cx.view.asset = Some(asset);
            }
            response.context_menu(|ui| menu(ui, cx, asset));
        }
    };
    let heading = |ui: &mut Ui, title, add| {
        let mut clicked = false;
        ui.add_space(8.0);
        theme::heading(ui, title, |ui| {
            clicked = widgets::icon_button(ui, Icon::Plus, add).clicked()
        });
        clicked
    };
    widgets::scrolled(ui, "library", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        theme::heading(ui, "Tilesets", |ui| {
            widgets::icon_menu(ui, Icon::Plus, "Add a tileset", |ui| {
                adding::tileset_menu(ui, cx)
            })
        });
        for tileset in &project.tilesets {
            let first = Tile::new(
                tileset.id,
                tileset.tiles.keys().next().copied().unwrap_or_default(),
            );
            row(
                ui,
                cx,
                Asset::Tileset(tileset.id),
                &tileset.name,
                Thumbnail::or(textures.tile(project, first), Icon::Grid3x3),
            );
        }
        if heading(ui, "Sprites", "Add a sprite") {
            adding::browse(cx, Kind::Sprite);
        }
        for sprite in &project.sprites {
            row(
                ui,
                cx,
                Asset::Sprite(sprite.id),
                &sprite.name,
                Thumbnail::of(&look_of(sprite), project, textures),
            );
        }
        if heading(ui, "Prefabs", "Add a prefab") {
            add_prefab(cx, "Prefab", Look::Group);
        }
        for prefab in &project.prefabs {
            let look = prefab.properties.look.as_ref().unwrap_or(&Look::Group);
            row(
                ui,
                cx,
                Asset::Prefab(prefab.id),
                &prefab.name,
                Thumbnail::of(look, project, textures),
            );
        }
        if heading(ui, "Fonts", "Add a font") {
            adding::browse(cx, Kind::Font);
        }
        for font in &project.fonts {
            row(
                ui,
                cx,
                Asset::Font(font.id),
                &font.name,
                Thumbnail::Icon(Icon::Type),
            );
        }
    });
}

/// Adds a prefab, and opens it.
pub fn add_prefab(cx: &mut Cx, name: &str, look: Look) {
    let prefab = Prefab::new(
        unused_name(
            name,
            cx.project.prefabs.iter().map(|prefab| prefab.name.as_str()),
        ),
        look,
    );
    let place = Place::Prefab(prefab.id);
    cx.edit(Edit::new("Add prefab", |project| {
        project.prefabs.push(prefab.into())
    }));
    cx.go_to(place);
}

/// The lines of a definition's menu.
pub fn menu(ui: &mut Ui, cx: &mut Cx, asset: Asset) {
    if let Asset::Sprite(id) = asset
        && let Some(sprite) = cx.project.sprite(id)
        && widgets::menu_item(ui, Icon::PackagePlus, "Make a prefab of it")
    {
        add_prefab(
            cx,
            &crate::panels::capitalised(&sprite.name),
            look_of(sprite),
        );
    }
    if widgets::menu_item(ui, Icon::Copy, "Duplicate") {
        duplicate(cx, asset);
    }
    if widgets::menu_item(ui, Icon::Trash2, "Delete")
        && let Some(deletion) = deletion(cx.project, asset)
    {
        deletion.ask(cx);
    }
}

/// The same menu, behind a button.
pub(super) fn menu_button(ui: &mut Ui, cx: &mut Cx, asset: Asset) {
    widgets::icon_menu(ui, Icon::EllipsisVertical, "Duplicate or delete", |ui| {
        menu(ui, cx, asset)
    });
}

fn duplicate(cx: &mut Cx, asset: Asset) -> Option<()> {
    macro_rules! copy {
        ($kind:ident, $id:ident, $find:ident($old:ident), $list:ident) => {{
            let original = cx.project.$find($old)?;
            let name = unused_name(
                &original.name,
                cx.project.$list.iter().map(|other| other.name.as_str()),
            );
            let copy = Part::new($kind {
                id: $id::fresh(),
                name,
                ..$kind::clone(original)
            });
            (
                Place::$kind(copy.id),
                Edit::new("Duplicate", |project| project.$list.push(copy)),
            )
        }};
    }
    let (place, edit) = match asset {
        Asset::Tileset(id) => copy!(Tileset, TilesetId, tileset(id), tilesets),
        Asset::Sprite(id) => copy!(Sprite, SpriteId, sprite(id), sprites),
        Asset::Font(id) => copy!(Font, FontId, font(id), fonts),
        Asset::Prefab(id) => copy!(Prefab, PrefabId, prefab(id), prefabs),
    };
    cx.edit(edit);
    cx.go_to(place);
    Some(())
}

fn deletion(project: &Project, asset: Asset) -> Option<Deletion> {
    Some(match asset {
        Asset::Tileset(id) => Deletion::new(&project.tileset(id)?.name, move |project| {
            project.tilesets.retain(|other| other.id != id)
        })
        .tidying(
            "If you delete it, its tiles are erased from every layer.",
            move |project| erase_tiles(project, |tile| tile.tileset == id),
        ),
        Asset::Sprite(id) => Deletion::new(&project.sprite(id)?.name, move |project| {
            project.sprites.retain(|other| other.id != id)
        }),
        Asset::Font(id) => Deletion::new(&project.font(id)?.name, move |project| {
            project.fonts.retain(|other| other.id != id)
        }),
        Asset::Prefab(id) => {
            let prefab = project.prefab(id)?.clone();
            Deletion::new(&prefab.name, move |project| {
                project.prefabs.retain(|other| other.id != id)
            })
            .tidying(
                "If you delete it, its objects stay as they are, without a prefab.",
                move |project| {
                    for room in &mut project.rooms {
                        room.change_objects(
                            |object| object.prefab == Some(id),
                            |object| unlink(object, &prefab),
                        );
                    }
                },
            )
        }
    })
}

/// Of one image of a collection.
pub(super) fn tile_deletion(name: &str, tileset: TilesetId, slot: Slot) -> Deletion {
    let is_it = move |tile: Tile| (tile.tileset, tile.slot()) == (tileset, slot);
    let remove = move |project: &mut Project| {
        if let Some(Tileset {
            source: TileSource::Collection(images),
            tiles,
            ..
        }) = project.tileset_mut(tileset)
        {
            images.remove(&slot);
            tiles.remove(&slot);
        }
    };
    let places = move |project: &Project| {
        let mut places = Vec::new();
        for room in &project.rooms {
            let layers = room
                .layers
                .iter()
                .filter(|layer| layer.tiles().is_some_and(|tiles| tiles.placed().any(is_it)));
            places.extend(layers.map(|layer| Place::Layer(room.id, layer.id)));
            let objects = room
                .objects()
                .filter(|object| matches!(project.look(object), Look::Tile(tile) if is_it(*tile)));
            places.extend(objects.map(|object| Place::Object(room.id, object.id)));
        }
        places
    };
    Deletion::new(name, remove).used_at(places).tidying(
        "If you delete it, it is erased from every layer.",
        move |project| erase_tiles(project, is_it),
    )
}

fn erase_tiles(project: &mut Project, goes: impl Fn(Tile) -> bool) {
    let layers = project.rooms.iter_mut().flat_map(|room| &mut room.layers);
    for tiles in layers.filter_map(|layer| layer.tiles_mut()) {
        for (cell, _) in tiles.grid.clone().tiles().filter(|&(_, tile)| goes(tile)) {
            tiles.grid.set(cell, None);
        }
        tiles.loose.retain(|loose| !goes(loose.tile));
    }
}
