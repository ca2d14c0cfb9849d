//! Tiled and LDtk maps to a project, and rooms back to Tiled.
