//! An ESP32-C3 has no floating-point unit, so any float in the engine would call a library routine.

use std::{collections::BTreeSet, fs};

use crate::programs::{in_workspace, output, repository};

/// The names, such as `__mulsf3` or `__fixdfsi`, in a file's tables of symbols.
fn routines(file: &[u8]) -> BTreeSet<&str> {
    let names = file
        .split(|&byte| byte == 0)
        .filter_map(|name| str::from_utf8(name).ok());
    let plain = |rest: &str| {
        rest.bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    names
        .filter(|name| {
            name.strip_prefix("__").is_some_and(|rest| {
                plain(rest) && ["sf", "df"].iter().any(|mode| rest.contains(mode))
            })
        })
        .collect()
}

#[test]
fn float_routines_are_told_from_others() {
    let symbols = b"\0__mulsf3\0__udivdi3\0transform\0__fixdfsi\0";
    assert_eq!(routines(symbols), BTreeSet::from(["__fixdfsi", "__mulsf3"]));
}

/// Without optimisation, so that the library holds machine code for all of the engine.
#[test]
#[ignore = "needs an RV32 target"]
fn the_engine_calls_no_soft_float_routine() {
    const TRIPLE: &str = "riscv32imc-unknown-none-elf";
    let mut build = in_workspace("rv32", repository("tests/scripts/cross-cargo"));
    output(build.args([TRIPLE, "build", "--package", "roomsmith-engine"])).unwrap();
    let library = fs::read(repository(&format!(
        "tests/rv32/target/{TRIPLE}/debug/libroomsmith_engine.rlib"
    )))
    .unwrap();
    assert!(
        library.windows(9).any(|name| name == b"__divdi3\0"),
        "the library has no table of symbols"
    );
    assert_eq!(routines(&library), BTreeSet::new());
}
