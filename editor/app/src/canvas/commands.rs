//! The commands that change how the room is looked at.

use egui::Key;

use super::{Viewport, framing};
use crate::{
    commands::{Command, ctrl, ctrl_shift, key, shift},
    shell::{Cx, Parts, Tab},
    theme::Icon,
};

/// Declares a command that flips one of the preferences.
macro_rules! switch {
    ($name:expr, $icon:ident, $field:ident) => {
        Command::new($name, Icon::$icon, |_, cx| cx.preferences.$field ^= true)
            .checked(|cx| cx.preferences.$field)
    };
}

pub static GRID: Command = switch!("Grid", Grid3x3, grid).keys(&[ctrl(Key::G)]);
pub static SNAP: Command = switch!("Snap to the grid", Magnet, snap)
    .keys(&[shift(Key::G)])
    .help("Holding Ctrl while you drag does the opposite.");
pub static DIM: Command =
    switch!("Dim the other layers", Contrast, dim_others).keys(&[key(Key::H)]);
pub static COLLISION: Command = switch!("Show collision", Shapes, collision)
    .keys(&[key(Key::K)])
    .help("The shapes of the scene map's tiles, and the colliders of bodies.");
pub static CAMERA: Command = switch!("Show the camera", Scan, camera).keys(&[shift(Key::C)]);
pub static PARALLAX: Command = switch!("Preview parallax", Mountain, parallax)
    .help("Layers lie as they would with the game's view in the middle of the canvas.");
pub static ANIMATE: Command = switch!("Animate tiles", Film, animate);
pub static SWITCHES: [&Command; 7] = [&GRID, &SNAP, &DIM, &COLLISION, &CAMERA, &PARALLAX, &ANIMATE];

pub static LEFT_PANEL: Command = Command::new("Left panel", Icon::PanelLeft, |_, cx| {
    cx.show_left_panel(!cx.shows_left_panel())
})
.checked(|cx| cx.shows_left_panel())
.keys(&[ctrl(Key::B)]);
pub static RIGHT_PANEL: Command =
    switch!("Right panel", PanelRight, right_panel).keys(&[ctrl_shift(Key::B)]);
pub static PROBLEMS: Command =
    switch!("Problems panel", PanelBottom, problems).keys(&[ctrl_shift(Key::M)]);

pub static ZOOM_IN: Command = Command::new("Zoom in", Icon::ZoomIn, |parts, cx| {
    steer(parts, cx, |viewport| viewport.zoom_by(1))
})
.keys(&[key(Key::Plus), key(Key::Equals)])
.when(can_zoom);
pub static ZOOM_OUT: Command = Command::new("Zoom out", Icon::ZoomOut, |parts, cx| {
    steer(parts, cx, |viewport| viewport.zoom_by(-1))
})
.keys(&[key(Key::Minus)])
.when(can_zoom);
pub static ACTUAL_SIZE: Command = Command::new("Actual size", Icon::Square, |parts, cx| {
    steer(parts, cx, Viewport::actual_size)
})
.keys(&[key(Key::Num1)])
.when(can_zoom);
pub static FIT: Command = Command::new("Zoom to fit", Icon::Maximize, fit)
    .keys(&[key(Key::Num0), key(Key::Home)])
    .when(can_zoom);

fn can_zoom(cx: &Cx) -> bool {
    cx.view.tab.shows_rooms()
}

fn steer(parts: &mut Parts, cx: &Cx, change: impl FnOnce(&mut Viewport)) {
    let viewport = if cx.view.tab == Tab::World {
        parts.world.viewport.as_mut()
    } else {
        parts.canvas.viewport(cx)
    };
    if let Some(viewport) = viewport {
        change(viewport);
    }
}

fn fit(parts: &mut Parts, cx: &mut Cx) {
    if cx.view.tab == Tab::World {
        parts.world.viewport = None;
    } else if let (Some(room), Some(surface)) = (cx.room(), parts.canvas.surface()) {
        let fitting = Viewport::fitting(
            framing::room_area(room),
            surface.painter.clip_rect(),
            cx.egui.pixels_per_point(),
        );
        steer(parts, cx, |viewport| *viewport = fitting);
    }
}
