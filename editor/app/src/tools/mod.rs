//! What the pointer does on the canvas.

mod stamp;

use roomsmith_project::Layer;
pub use stamp::Stamp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Scatter,
    Picker,
    SelectTiles,
    Wand,
    Select,
    Place,
    Zone,
    Path,
    Camera,
}

impl Tool {
    /// Whether it puts down the tiles in hand.
    pub fn paints(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill | Self::Scatter
        )
    }

    pub fn works_on_tiles(self) -> bool {
        self.paints()
            || matches!(
                self,
                Self::Eraser | Self::Picker | Self::SelectTiles | Self::Wand
            )
    }

    pub fn works_on_objects(self) -> bool {
        matches!(self, Self::Select | Self::Place | Self::Zone | Self::Path)
    }

    pub fn suits(self, layer: &Layer) -> bool {
        (!self.works_on_tiles() || layer.tiles().is_some())
            && (!self.works_on_objects() || layer.objects().is_some())
    }
}
