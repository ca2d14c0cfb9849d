//! LDtk projects.
#![no_main]

mod maps;

libfuzzer_sys::fuzz_target!(|content: &[u8]| maps::import("map.ldtk", content));
