//! Tiled maps and tilesets, in XML and JSON.
#![no_main]

mod maps;

libfuzzer_sys::fuzz_target!(|content: &[u8]| maps::import("map.tmx", content));
