//! The engine, through its public interface.

#[cfg(feature = "host")]
mod panel;
