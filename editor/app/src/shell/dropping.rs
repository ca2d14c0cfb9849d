//! Images that are dropped on the window.

use egui::{Align2, Id, LayerId, Order, StrokeKind};

use super::{Cx, FileFilter};
use crate::{panels::adding, theme};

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
