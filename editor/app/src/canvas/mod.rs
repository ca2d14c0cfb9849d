//! The room, as it is edited.

mod surface;

pub use surface::Surface;

use crate::shell::Cx;

#[derive(Default)]
pub struct Canvas {}

impl Canvas {
    /// Gives what overlays are drawn on, if there is a room.
    pub fn show(&mut self, ui: &mut egui::Ui, cx: &mut Cx) -> Option<Surface> {
        cx.room()?;
        let rect = ui.max_rect();
        Some(Surface {
            painter: ui.painter_at(rect),
            origin: roomsmith_project::Xy::new(rect.min.x, rect.min.y).map(f64::from),
            scale: 1.0,
            pointer: None,
        })
    }
}
