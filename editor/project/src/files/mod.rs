//! A project on disk.

mod rows;
