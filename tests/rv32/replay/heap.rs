//! Plays an exported game as its firmware would, from `input.txt`. Prints the most bytes of heap and
//! of stack that it used.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::{vec, vec::Vec};

use roomsmith_engine::{
    panel::{Bus, Driver, Orientation, Panel, Presenter, STRIP_BYTES},
    prelude::*,
};
use rv32_runtime::{entry, heap, println, stack_used};

const PANEL: Panel = Panel {
    memory: Size::new(240, 320),
    glass: Rect::new(0, 0, 240, 320),
    orientation: Orientation {
        swap_axes: true,
        mirror_columns: true,
        mirror_rows: false,
    },
    bgr: false,
    inverted: false,
    hardware_scroll: true,
};

/// A bus with nothing on it, and a delay that takes no time.
struct Nowhere(Vec<Pixel>);

impl Bus for Nowhere {
    fn command(&mut self, _: u8, _: &[u8]) {}

    fn strip(&mut self) -> &mut [Pixel] {
        &mut self.0
    }

    fn send_strip(&mut self, _: usize) {}

    fn flush(&mut self) {}
}

impl embedded_hal::delay::DelayNs for Nowhere {
    fn delay_ns(&mut self, _: u32) {}
}

entry!(|| {
    let script = Script::parse(include_str!("input.txt")).expect("an input file");
    let bus = Nowhere(vec![0; STRIP_BYTES / size_of::<Pixel>()]);
    // A board has its strips outside the heap, and no script.
    let before = heap::used();
    heap::reset_peak();
    let mut bus = Some(bus);
    let stack = stack_used(&mut || {
        let bus = bus.take().expect("one run");
        let driver = Driver::new(bus, PANEL, &mut Nowhere(Vec::new()));
        let mut presenter = Presenter::new(driver, game::VIEW, &[]).expect("the view fits");
        let mut game = game::start();
        for controls in script.controls() {
            game.tick(controls);
            presenter.show(&game.draw(), &mut || {});
        }
    });
    println!("{} {stack}", heap::peak() - before);
});
