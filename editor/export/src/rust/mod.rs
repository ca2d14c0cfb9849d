//! Writing Rust: identifiers, and literals of the engine's plain data.

mod names;

pub use names::{Name, Namespace};
