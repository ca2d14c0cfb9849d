use roomsmith_project::files::Recovery;

use crate::folder::{Folder, paint, room};

#[test]
fn a_copy_is_found_only_once_its_editor_has_gone() {
    let (folder, root) = (Folder::new(), tempfile::tempdir().unwrap());
    let (before, mut opened) = (folder.files(), folder.open());
    let mut recovery = Recovery::begin(root.path(), &opened.store).unwrap();
    paint(&mut opened.project, 0, [0, 0]);
    opened.project.rooms.pop();
    recovery.write(&opened.project, &opened.store).unwrap();
    assert!(Recovery::find(root.path(), &opened.store).is_none());
    drop(recovery);
    assert!(Recovery::find(root.path(), &Folder::new().open().store).is_none());

    let found = Recovery::find(root.path(), &folder.open().store).unwrap();
    assert_eq!(
        (found.project, found.changed_since.len(), folder.files()),
        (opened.project, 0, before)
    );
    found.recovery.discard();
    assert_eq!(root.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_room_that_has_come_since_the_crash_is_kept_and_named() {
    let (folder, root) = (Folder::new(), tempfile::tempdir().unwrap());
    let mut opened = folder.open();
    paint(&mut opened.project, 0, [0, 0]);
    Recovery::begin(root.path(), &opened.store)
        .unwrap()
        .write(&opened.project, &opened.store)
        .unwrap();
    folder.edit(|project| project.rooms.push(room("Pulled").into()));
    let found = Recovery::find(root.path(), &folder.open().store).unwrap();
    assert_eq!(
        (&found.project.rooms[..2], &found.project.rooms[2].name[..]),
        (&opened.project.rooms[..], "Pulled")
    );
    assert_eq!(found.changed_since, ["rooms/Pulled.json"]);
}
