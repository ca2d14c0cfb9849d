//! A board's panel code and sensors, against the model of the panel.

mod console;
mod datasheet;
mod presenter;
mod sensors;
mod stage;
mod test_card;
mod workloads;

use roomsmith_engine::{
    panel::{Orientation, Panel},
    prelude::*,
};

/// 320x240, as memory access control 60h turns it.
const LANDSCAPE: Panel = Panel {
    memory: Size::new(240, 320),
    glass: Rect::new(0, 0, 240, 320),
    orientation: Orientation {
        swap_axes: true,
        mirror_columns: true,
        mirror_rows: false,
    },
    bgr: false,
    inverted: true,
    hardware_scroll: true,
};
