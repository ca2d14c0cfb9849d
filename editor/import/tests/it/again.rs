//! Importing into a project that has work in it.

use std::fs;

use roomsmith_project::{
    Art, BodyType, Bounds, Content, Layer, Look, Object, Prefab, Project, Room, Shape, Slot,
    Sprite, Xy,
};

use crate::desk::{Desk, layer, shape_at, slots};

#[test]
fn the_same_map_again_changes_nothing() {
    for file in [
        "cave.tmx",
        "old.json",
        "endless.tmx",
        "world.ldtk",
        "sheet.png",
        "sets/cave.tsx",
    ] {
        let desk = Desk::new();
        let first = desk.try_import(&[file]).unwrap();
        assert_eq!(
            desk.try_import(&[file]).unwrap().project,
            first.project,
            "{file}"
        );
    }
}

#[test]
fn a_changed_map_updates_its_room_and_keeps_the_designers_work() {
    let desk = Desk::new();
    desk.import("cave.tmx");
    let player = Object::new(Look::Zone, Xy::both(5.0));
    desk.edit(|project| {
        let room = &mut *project.rooms[0];
        (room.name, room.physics.gravity, room.camera.follow) =
            ("Renamed".into(), 300.0, Some(player.id));
        let things = room.layers[2].objects_mut().unwrap();
        things.0[0].properties.body = Some(BodyType::Static);
        things.push(player.clone());
        room.layers.insert(
            1,
            Layer::new("Mine", Content::Image(Default::default())).into(),
        );
        project.tilesets[0].change_tile(Slot::new(3, 3), |info| info.shape = Shape::Ladder);
    });
    desk.replace("cave.tmx", "0,13,0,", "13,0,0,");
    desk.replace(
        "cave.tmx",
        r#"class="Door" x="8""#,
        r#"class="Door" x="16""#,
    );
    desk.replace(
        "cave.tmx",
        r#"<object id="4" name="route" x="1" y="2"><polyline points="0,0 10,-2.5"/></object>"#,
        "",
    );
    desk.paint("sheet.png", 200);

    let imported = desk.import("cave.tmx");
    let project = &imported.project;
    let ([room], [tileset]) = (&project.rooms[..], &project.tilesets[..]) else {
        panic!("{project:?}")
    };
    assert!(imported.rooms[0].updated);
    assert_eq!(
        (room.name.as_str(), room.physics.gravity),
        ("Renamed", 300.0)
    );
    let layers: Vec<_> = room
        .layers
        .iter()
        .map(|layer| layer.name.as_str())
        .collect();
    assert_eq!(layers, ["Sky", "Mine", "World/Rock", "Things"]);
    assert_eq!(slots(room, 2)[4..6], [Some(Slot::new(2, 0)), None]);
    let objects: Vec<_> = room.objects().map(|object| project.title(object)).collect();
    assert_eq!(objects, ["door", "gem", "Tile", "Label", "Zone"]);
    let door = room.objects().next().unwrap();
    assert_eq!(
        (door.position.x, door.properties.body),
        (16.0, Some(BodyType::Static))
    );
    assert_eq!(tileset.tiles[&Slot::new(3, 3)].shape, Shape::Ladder);
    let images = desk.open().images;
    assert_eq!(images.get(tileset.art()[0]).unwrap()[(0, 0)][2], 200);
    assert_eq!(
        images.get(&Art::new("art/sheet.png")).unwrap()[(0, 0)][2],
        0
    );
}

#[test]
fn a_guess_that_the_designer_has_corrected_is_not_made_again() {
    let desk = Desk::new();
    desk.write_map(&layer("Walls", "0,0,1,0"));
    desk.import("map.tmx");
    desk.edit(|project| project.tilesets[0].tiles.clear());
    desk.write_map(&layer("Walls", "0,0,1,2"));
    let project = desk.import("map.tmx").project;
    assert_eq!(
        [[0, 1], [1, 1]].map(|cell| shape_at(&project, &project.rooms[0], cell)),
        [Shape::None, Shape::Solid]
    );
}

#[test]
fn namesakes_are_not_replaced() {
    let desk = Desk::new();
    desk.write_map(&layer("Walls", "0,0,1,0"));
    desk.import("map.tmx");
    desk.edit(|project| {
        project
            .rooms
            .push(Room::new("other", Xy::both(64), Xy::both(8)).into())
    });
    fs::rename(desk.path("map.tmx"), desk.path("other.tmx")).unwrap();
    desk.paint("sheet.png", 200);
    let project = desk.import("other.tmx").project;
    let rooms: Vec<_> = project
        .rooms
        .iter()
        .map(|room| room.name.as_str())
        .collect();
    let art: Vec<_> = project
        .tilesets
        .iter()
        .map(|set| set.art()[0].path.as_str())
        .collect();
    assert_eq!(
        (rooms, art),
        (
            vec!["map", "other", "other imported"],
            vec!["art/sheet.png", "art/sheet-2.png"]
        )
    );
}

#[test]
fn an_entity_becomes_an_object_of_the_designers_own_prefab() {
    let desk = Desk::new();
    desk.try_import(&["sheet.png"]).unwrap();
    desk.edit(|project| {
        let Sprite { id: sprite, .. } = *project.sprites[0];
        let look = Look::Sprite {
            sprite,
            animation: None,
            frame: Slot::default(),
        };
        project.prefabs.push(Prefab::new("bat", look).into());
    });
    let project = desk.import("world.ldtk").project;
    let bat = project.rooms[1].objects().next().unwrap();
    assert!(matches!(project.look(bat), Look::Sprite { .. }));
    // Its feet were at 12, 8, and the sprite is 32 pixels each way.
    assert_eq!(
        (project.prefabs.len(), bat.position),
        (1, Xy::new(-4.0, -24.0))
    );
}

#[test]
fn edits_made_during_an_import_are_kept() {
    let desk = Desk::new();
    let imported = roomsmith_import::import(
        &[desk.path("cave.tmx")],
        &Project::default(),
        &desk.path("game"),
        &|_| {},
    )
    .unwrap();
    let (mut edited, mut expected) = (Project::default(), imported.project.clone());
    (edited.game.rate, expected.game.rate) = (30, 30);
    imported.apply_to(&mut edited);
    assert_eq!(edited, expected);
}

#[test]
fn images_of_one_name_in_one_import_are_two_sprites() {
    let desk = Desk::new();
    desk.paint("sets/sheet.png", 200);
    for _ in 0..2 {
        let imported = desk.try_import(&["sheet.png", "sets/sheet.png"]).unwrap();
        let sprites = imported.project.sprites.iter();
        let art: Vec<_> = sprites.map(|sprite| sprite.art.path.as_str()).collect();
        assert_eq!(art, ["art/sheet.png", "art/sheet-2.png"]);
    }
}

#[test]
fn a_tileset_that_is_not_used_yet_outlasts_an_import_without_its_image() {
    let desk = Desk::new();
    let first = desk.try_import(&["sets/cave.tsx"]).unwrap().project;
    fs::remove_file(desk.path("sheet.png")).unwrap();
    assert_eq!(desk.try_import(&["sets/cave.tsx"]).unwrap().project, first);
}

#[test]
fn a_map_without_tiles_keeps_the_designers_camera_bounds() {
    let desk = Desk::new();
    desk.write_map("<objectgroup/>");
    desk.import("map.tmx");
    desk.edit(|project| project.rooms[0].camera.bounds = Bounds::None);
    assert_eq!(
        desk.import("map.tmx").project.rooms[0].camera.bounds,
        Bounds::None
    );
}
