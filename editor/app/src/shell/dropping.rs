//! Images that are dropped on the window, or asked for from a menu.

use egui::{Align2, Id, LayerId, Order, StrokeKind};

use super::{Cx, FileFilter};
use crate::{
    commands::Command,
    panels::adding::{self, Kind},
    theme::{self, Icon},
};

pub static ADD_IMAGES: [&Command; 3] = [
    &Command::new("Add a tileset from an image…", Icon::Grid3x3, |_, cx| {
        adding::browse(cx, Kind::Tileset)
    }),
    &Command::new("Add a sprite from an image…", Icon::Ghost, |_, cx| {
        adding::browse(cx, Kind::Sprite)
    }),
    &Command::new("Add a background from an image…", Icon::Image, |_, cx| {
        adding::browse(cx, Kind::Background)
    }),
];

pub(super) fn take_images(cx: &mut Cx) {
    let (hovering, mut dropped): (_, Vec<_>) = cx.egui.input(|input| {
        (
            !input.raw.hovered_files.is_empty(),
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .collect(),
        )
    });
    dropped.retain(|path| FileFilter::IMAGES.accepts(path));
    if !dropped.is_empty() {
        adding::offer(cx, dropped);
    }
    if hovering {
        let (colors, rect) = (theme::colors(cx.egui), cx.egui.content_rect());
        let painter = cx
            .egui
            .layer_painter(LayerId::new(Order::Foreground, Id::unique("dropping")));
        painter.rect(
            rect.shrink(8.0),
            12.0,
            colors.panel.gamma_multiply(0.85),
            (2.0, colors.accent),
            StrokeKind::Inside,
        );
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "Drop images or maps to add them",
            theme::bold(20.0),
            colors.strong,
        );
    }
}
