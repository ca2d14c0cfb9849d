//! Art, frames, and the renderer that turns any rectangle of a frame into pixels.
