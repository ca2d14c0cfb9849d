use std::fs;

use proptest::{prelude::*, sample::Index};
use roomsmith_engine::game::Script;
use roomsmith_project::{Store, check, images::decode};

use crate::{
    folder::Folder,
    images::animated_aseprite,
    mutating::{mutate, mutations, seeded},
};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_project_is_refused_or_opens_and_saves(file: Index, mutations in mutations()) {
        let folder = Folder::copy_of(&crate::format::frozen(1));
        let files: Vec<_> = folder.files().into_iter().filter(|(file, _)| !file.starts_with("art")).collect();
        let (file, content) = file.get(&files);
        fs::write(folder.path("").join(file), mutate(content, &mutations))?;
        if let Ok(opened) = Store::open(&folder.path("")) {
            check(&opened.project, &opened.images);
            let copy = folder.path("copy");
            Store::create(&copy, &opened.project)?;
            prop_assert_eq!(Store::open(&copy)?.project, opened.project);
        }
    }

    #[test]
    fn a_damaged_aseprite_file_is_refused_or_read(changes: Vec<(Index, u8)>) {
        let mut file = animated_aseprite();
        for (at, byte) in changes.into_iter().take(3) {
            *at.get_mut(&mut file) = byte;
        }
        if let Err(cause) = decode(&file) {
            prop_assert!(cause.starts_with("it "), "{}", cause);
        }
    }

    #[test]
    fn a_damaged_input_file_is_refused_or_reads_back(mutations in mutations()) {
        let file = mutate(b"# start: Cave\n30 right a\n10\n2 touch:5,-6 # tap\n1 start select\n", &mutations);
        if let Ok(script) = Script::parse(&String::from_utf8_lossy(&file)) {
            let again = Script::parse(&script.to_string()).unwrap();
            prop_assert!(again.controls().take(1000).eq(script.controls().take(1000)));
        }
    }
}
