//! How the editor looks: colours, type, and the controls that every panel shares.

mod colors;
mod controls;
mod list;
mod style;

pub use colors::{Colors, colors};
pub use controls::{
    answers, dialog, heading, icon, icon_control, primary_button, tab, tabs, tooltip,
};
pub use list::{ListRow, ROW_STEP, list};
pub use lucide_icons::Icon;
pub use style::{bold, install};
