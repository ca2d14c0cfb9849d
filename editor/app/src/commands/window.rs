//! The commands that change the window itself.

use egui::{Key, ThemePreference, gui_zoom};

use super::{Command, ctrl};
use crate::{shell::Tab, theme::Icon};

macro_rules! tab {
    ($tab:ident, $name:literal, $icon:ident, $key:ident) => {
        &Command::new($name, Icon::$icon, |_, cx| cx.view.tab = Tab::$tab)
            .keys(&[ctrl(Key::$key)])
            .checked(|cx| cx.view.tab == Tab::$tab)
    };
}

/// In the order of the menu bar.
pub static TABS: [&Command; 7] = [
    tab!(Room, "Canvas", Brush, Num1),
    tab!(World, "World", Map, Num2),
    tab!(Assets, "Assets", Images, Num3),
    tab!(Rules, "Rules", Zap, Num4),
    tab!(Sound, "Sound", Music, Num5),
    tab!(Code, "Code", Code, Num6),
    tab!(Board, "Board", Cpu, Num7),
];

macro_rules! theme {
    ($theme:ident, $name:literal, $icon:ident) => {
        &Command::window($name, Icon::$icon, |editor| {
            editor.egui.set_theme(ThemePreference::$theme)
        })
        .checked(|cx| {
            cx.egui
                .options(|options| options.theme_preference == ThemePreference::$theme)
        })
    };
}

pub static THEMES: [&Command; 3] = [
    theme!(Dark, "Dark theme", Moon),
    theme!(Light, "Light theme", Sun),
    theme!(System, "The system's theme", SunMoon),
];

pub static SCALES: [&Command; 3] = [
    &Command::window("Larger interface", Icon::AArrowUp, |editor| {
        gui_zoom::zoom_in(&editor.egui)
    })
    .keys(&[ctrl(Key::Plus), ctrl(Key::Equals)]),
    &Command::window("Smaller interface", Icon::AArrowDown, |editor| {
        gui_zoom::zoom_out(&editor.egui)
    })
    .keys(&[ctrl(Key::Minus)]),
    &Command::window("Usual interface size", Icon::ALargeSmall, |editor| {
        editor.egui.set_zoom_factor(1.0)
    })
    .keys(&[ctrl(Key::Num0)]),
];
