//! Plays an exported game as its firmware would, from `input.txt`. Prints the most bytes of heap and
//! of stack that it used.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::{vec, vec::Vec};

use roomsmith_engine::{
    panel::{Bus, Driver, Panel, Presenter, STRIP_BYTES},
    prelude::*,
};
use rv32_runtime::{entry, heap, println, stack_used};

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
        let driver = Driver::new(bus, Panel::DEFAULT, &mut Nowhere(Vec::new()));
        let mut presenter = Presenter::new(driver, game::VIEW, &[]).expect("the view fits");
        let mut game = game::start();
        for controls in script.controls() {
            game.tick(controls);
            presenter.show(&game.draw(), &mut || {});
        }
    });
    println!("{} {stack}", heap::peak() - before);
});
