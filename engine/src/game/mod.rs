//! The loop of rooms.
