//! A plan to a folder of Rust; building and flashing it.
