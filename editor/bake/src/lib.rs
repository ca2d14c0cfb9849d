//! A project to a plan in the engine's own types.
