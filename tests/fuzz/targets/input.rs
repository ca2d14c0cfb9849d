//! Input files: one that is read must mean the same once it is written again.
#![no_main]

use roomsmith_engine::game::Script;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(script) = Script::parse(text) {
        let again = Script::parse(&script.to_string()).unwrap();
        assert!(again.controls().take(100).eq(script.controls().take(100)));
    }
});
