use crate::desk::{Desk, layer};

/// Why the import of a good map and then `file` is refused. It must leave nothing behind.
fn refusal(desk: &Desk, file: &str) -> String {
    let error = desk.try_import(&["old.json", file]).unwrap_err();
    assert!(!desk.path("game").exists());
    error.to_string()
}

#[test]
fn a_broken_or_unsupported_map_is_refused_with_its_file_line_and_cause() {
    for (file, old, new, expected) in [
        (
            "cave.tmx",
            "orthogonal",
            "isometric",
            "cave.tmx:3: the map is isometric",
        ),
        (
            "cave.tmj",
            "orthogonal",
            "hexagonal",
            "cave.tmj: the map is hexagonal",
        ),
        (
            "cave.tmx",
            "orthogonal",
            "staggered",
            "the map is staggered isometric",
        ),
        ("cave.tmx", "</map>", "", "cave.tmx:29: it is cut short"),
        (
            "cave.tmx",
            " <group",
            "<<<<<<< HEAD\n <group",
            "cave.tmx:8: it holds merge-conflict markers",
        ),
        (
            "cave.tmx",
            "11,11,14,11",
            "11,11",
            "cave.tmx:10: layer \"Rock\": it has 10 cells, but its size says 12",
        ),
        (
            "cave.tmx",
            "11,11,14,11",
            "11,x,14,11",
            "cell 9 is not a tile's number",
        ),
        (
            "cave.tmx",
            "offsetx=\"3\"",
            "offsetx=\"NaN\"",
            "cave.tmx:7: the offsetx of imagelayer is \"NaN\"",
        ),
        (
            "cave.tmx",
            "tilewidth=\"8\"",
            "tilewidth=\"0\"",
            "without a width",
        ),
        (
            "cave.tmx",
            "<map orientation=\"orthogonal\" width=\"4\"",
            "<map width=\"40000\"",
            "the limit is 200000",
        ),
        ("cave.tmx", "&amp;", "&bomb;", "bomb"),
        (
            "world.ldtk",
            "\"pxWid\": 24",
            "\"pxWid\": \"24\"",
            "world.ldtk:22: invalid type",
        ),
    ] {
        let desk = Desk::new();
        desk.replace(file, old, new);
        let refusal = refusal(&desk, file);
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let nested = |depth| "<group>".repeat(depth) + &"</group>".repeat(depth);
    for (layers, expected) in [
        (nested(40), "levels of groups"),
        (nested(100_000), "levels of nesting"),
        (
            layer("Many", "").repeat(1025),
            "1025 layers; the limit is 1024",
        ),
        (
            format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(60_001)),
            "60001 objects; the limit is",
        ),
        (
            "<layer width='9000' height='9000'><data>1</data></layer>".into(),
            "cells in a layer",
        ),
    ] {
        let desk = Desk::new();
        desk.write_map(&layers);
        let refusal = refusal(&desk, "map.tmx");
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn names_and_paths_in_a_map_stay_inside_the_project() {
    let desk = Desk::new();
    desk.replace("world.ldtk", "\"West\"", r#""../../west""#);
    desk.replace("world.ldtk", "\"sheet.png\"", r#""sets/../sheet.png""#);
    let before = desk.path("").read_dir().unwrap().count();
    desk.import("world.ldtk");
    assert_eq!(desk.path("").read_dir().unwrap().count(), before + 1);
    assert!(
        desk.path("game/rooms/_.._west.json").exists() && desk.path("game/art/sheet.png").exists()
    );
}
