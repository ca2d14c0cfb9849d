//! The tree of nodes, with its physics, map and camera.
