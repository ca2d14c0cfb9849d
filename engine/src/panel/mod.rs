//! Everything that a board's firmware does, for any chip.
//!
//! A [`Presenter`] sends a panel only what changed, drawing one strip while the last goes out.
//! [`Sensors`] turns pins, keys and touches into controls. With the `host` feature, [`model`] is a
//! panel in software on which all of it is tested.

mod audio;
mod bus;
mod buttons;
mod driver;
mod geometry;
#[cfg(feature = "host")]
pub mod model;
mod planner;
mod presenter;
mod ring;
mod sensors;
mod test_card;
mod touch;
mod zone;

pub use audio::{Audio, SPEAKER_BYTES, Speaker};
pub use bus::{Bus, FourWire, STRIP_BYTES, StripSpi};
pub use buttons::{ButtonSource, Debouncer, Key, KeyScan, PinButton, analog_buttons};
pub use driver::Driver;
pub use geometry::{Axis, Layout, Orientation, Panel};
pub use planner::{Planner, Repaint, ViewTooLarge};
pub use presenter::Presenter;
pub use sensors::Sensors;
pub use test_card::TestCard;
pub use touch::{Calibration, Touch, TouchSensor, Xpt2046};
pub use zone::Zone;
