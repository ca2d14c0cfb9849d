//! The controls that forms are made of.
//!
//! A form edits a copy of a value and then compares it with the original. Every control takes the
//! name by which a screen reader knows it, and fills the width that it is given; [`sized`] gives it
//! less.

mod buttons;
mod choice;
mod color;
mod layout;
mod number;
pub mod pickers;
mod row;
mod text;

pub use buttons::{add_button, icon_button, icon_toggle, menu_item, switch, switches};
pub use choice::{choice, dropdown, pick, segments};
pub use color::color;
pub use layout::{
    card, empty_state, hint, notice, scrolled, section, section_with, sized, trailing,
};
pub use lucide_icons::Icon;
pub use number::{Measure, number, pair};
pub use row::{Mark, Row};
pub use text::{drafted, name, paragraph, search, tags, text};
