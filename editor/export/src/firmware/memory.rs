//! How a firmware shares out its chip's RAM.

use roomsmith_project::board::Board;
use serde::Serialize;

use super::values::uses_i2s;

/// The link fails if less than this is left for the stack, as when hooks have large statics.
pub(super) const LEAST_STACK: usize = 24 << 10;
const STACK: usize = 32 << 10;

/// esp-hal's statics and its code that runs from RAM, as linked for the ESP32-C3, with a margin.
const RUNTIME: usize = 10 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Memory {
    /// The heap in the main region. All of the region that the bootloader leaves is heap too.
    pub main_heap: usize,
    /// Whether the art is copied to RAM at the start.
    pub art_in_ram: bool,
}

impl Memory {
    /// With all that is spare as heap.
    pub fn of(board: &Board) -> Self {
        Self {
            main_heap: board.chip.facts().main_ram - fixed_bytes(board),
            art_in_ram: false,
        }
    }
}

/// The RAM that is taken whatever the game.
pub(super) fn fixed_bytes(board: &Board) -> usize {
    use roomsmith_engine::panel::{SPEAKER_BYTES, STRIP_BYTES};
    STACK + RUNTIME + 2 * STRIP_BYTES + if uses_i2s(board) { SPEAKER_BYTES } else { 0 }
}
