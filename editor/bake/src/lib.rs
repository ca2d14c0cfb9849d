//! A project to a plan in the engine's own types.

pub mod art;
