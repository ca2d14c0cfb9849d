#[path = "../../../project/tests/it/mutating.rs"]
mod mutating;

use std::fs;

use mutating::{mutate, mutations, seeded};
use proptest::{prelude::*, sample::select};
use roomsmith_import::import;
use roomsmith_project::{Project, Store, check};

use crate::desk::Desk;

/// The file that is damaged, and the map that is imported.
const FILES: &[(&str, &str)] = &[
    ("cave.tmx", "cave.tmx"),
    ("sets/cave.tsx", "cave.tmx"),
    ("sets/gem.tx", "cave.tmx"),
    ("sheet.png", "cave.tmx"),
    ("cave.tmj", "cave.tmj"),
    ("old.json", "old.json"),
    ("endless.tmx", "endless.tmx"),
    ("world.ldtk", "world.ldtk"),
    ("sets/East.ldtkl", "world.ldtk"),
];

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn a_damaged_map_is_refused_or_gives_a_project_that_saves(
        (damaged, map) in select(FILES),
        mutations in mutations(),
    ) {
        let desk = Desk::new();
        fs::write(desk.path(damaged), mutate(&fs::read(desk.path(damaged))?, &mutations))?;
        if let Ok(imported) = import(&[desk.path(map)], &Project::default(), &desk.path("game"), &|_| {}) {
            Store::new(desk.path("game")).save_with(&imported.project, &imported.images)?;
            let opened = desk.open();
            prop_assert_eq!(&opened.project, &imported.project);
            check(&opened.project, &opened.images);
        }
    }
}
