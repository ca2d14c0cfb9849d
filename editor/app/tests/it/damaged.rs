//! The editor bakes and plays whatever opens, problems or not, so none of that may panic either.

#[path = "../../../project/tests/it/mutating.rs"]
mod mutating;

use std::{fs, path::Path, sync::LazyLock};

use mutating::{mutate, mutations, seeded};
use proptest::{prelude::*, sample::select};
use roomsmith_project::{
    Opened, Store,
    files::{read_project, read_room},
};

static FROZEN: LazyLock<Opened> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../project/tests/frozen/format-1");
    Store::open(&folder).unwrap()
});

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_project_that_opens_can_be_played(
        file in select(&["project.json", "rooms/Yard.json", "rooms/1-1.json"][..]),
        mutations in mutations(),
    ) {
        let path = FROZEN.store.folder().join(file);
        let text = String::from_utf8_lossy(&mutate(&fs::read(&path)?, &mutations)).into_owned();
        let mut project = FROZEN.project.clone();
        if let Ok(read) = read_project(&path, &text) {
            project = roomsmith_project::Project { rooms: project.rooms, ..read };
        } else if let Ok(room) = read_room(&path, &text, 0) {
            project.rooms.retain(|old| old.id != room.id);
            project.rooms.insert(0, room.into());
            project.game.start_room = None;
        } else {
            return Ok(());
        }
        let plan = roomsmith_bake::bake(&project, &FROZEN.images);
        let mut game = plan.start(roomsmith_bake::settings(&project).start);
        (0..10).for_each(|_| game.tick(Default::default()));
        game.draw().hash();
        prop_assert!(game.ticks() > 0);
    }
}
