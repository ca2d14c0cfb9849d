use egui::{Painter, Pos2, Rect, emath::GuiRounding, pos2};
use roomsmith_project::{Region, Xy};

/// A part of the window with a room, or one of its layers, laid over it.
#[derive(Clone)]
pub struct Surface {
    /// Clipped to the canvas.
    pub painter: Painter,
    /// Where the room's top left corner is in the window, in points.
    pub origin: Xy,
    /// Points for each pixel of the room.
    pub scale: f64,
    /// Where in the room the pointer is, while it is over the canvas.
    pub pointer: Option<Xy>,
}

impl Surface {
    pub fn to_screen(&self, point: Xy) -> Pos2 {
        let Xy { x, y } = self.origin + point * Xy::both(self.scale);
        pos2(x as f32, y as f32)
    }

    pub fn to_room(&self, point: Pos2) -> Xy {
        (Xy::new(point.x, point.y).map(f64::from) - self.origin).map(|part| part / self.scale)
    }

    /// On whole pixels of the screen.
    pub fn rect(&self, region: Region) -> Rect {
        Rect::from_two_pos(
            self.to_screen(region.corner),
            self.to_screen(region.corner + region.size),
        )
        .round_to_pixels(self.painter.pixels_per_point())
    }

    /// The part of the room that is in sight.
    pub fn visible(&self) -> Region {
        let clip = self.painter.clip_rect();
        let corner = self.to_room(clip.min);
        Region {
            corner,
            size: self.to_room(clip.max) - corner,
        }
    }
}
