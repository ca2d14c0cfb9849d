//! A plan to a folder of Rust; building and flashing it.

mod error;
mod files;
pub mod firmware;
mod folder;
pub mod job;
pub mod rust;
mod templates;

pub use error::ExportError;
pub use files::{File, Files, Ownership};
pub use folder::Update;
pub use templates::Templates;
