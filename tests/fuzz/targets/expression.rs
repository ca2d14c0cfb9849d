//! Expressions, checked and completed as each thing that a parameter can take.
#![no_main]

use std::{path::Path, sync::LazyLock};

use roomsmith_project::{
    Place, Project, Store,
    logic::{Takes, Type, Vocabulary},
};

static GAME: LazyLock<(Project, Vocabulary)> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sample-projects/platformer");
    let project = Store::open(&folder).unwrap().project;
    let vocabulary = Vocabulary::of(&project);
    (project, vocabulary)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (project, vocabulary) = &*GAME;
    let scope = vocabulary.scope(project, Place::Prefab(project.prefabs[0].id));
    let values = [Type::Any, Type::Number, Type::Switch, Type::Kind].map(Takes::Value);
    for takes in values
        .into_iter()
        .chain([Takes::Target, Takes::Message, Takes::Route])
    {
        if let Err(fault) = scope.check(text, takes) {
            assert!(text.get(fault.span).is_some());
        }
    }
    scope.complete(text, text.len(), Takes::Value(Type::Any));
});
