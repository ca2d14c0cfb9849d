//! Frames to an SPI panel.
