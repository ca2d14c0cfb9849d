//! Handles to values that are leaked, as they can be made without the `host` feature.

use roomsmith_engine::Shared;

pub fn keep<T>(value: T) -> Shared<T> {
    Shared::Static(Box::leak(Box::new(value)))
}

pub fn keep_all<T>(values: impl IntoIterator<Item = T>) -> Shared<[T]> {
    Shared::Static(Vec::from_iter(values).leak())
}
