//! The programs that build and flash firmware: finding them, getting them and running them.

mod doctor;
mod flash;
mod system;

pub use doctor::{Finding, Remedy, Tool};
pub use flash::{FlashOptions, MissingTools};
pub use system::{Os, System};
