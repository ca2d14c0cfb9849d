//! Workloads that keep a panel up to date: the frame's list, its difference, and what changed.

use alloc::{vec, vec::Vec};

use embedded_hal::delay::DelayNs;
use roomsmith_engine::{
    panel::{Bus, Driver, Panel, Presenter, STRIP_BYTES},
    prelude::*,
};

use crate::{
    Meter, Workload,
    plays::{BUSY, FRAME_CAPACITY, FRAMES, Play, SCROLLER, SCROLLING, STILL, Setting, VIEW},
};

pub const WORKLOADS: &[(&str, Workload)] = &[
    ("to the panel: nothing changes", |meter| send(meter, STILL)),
    ("to the panel: 16 sprites and a score", |meter| {
        send(meter, BUSY)
    }),
    ("to the panel: the same, scrolling", |meter| {
        send(meter, SCROLLING)
    }),
    ("to the panel: scroller", |meter| send(meter, SCROLLER)),
];

fn send(meter: &mut Meter, setting: Setting) {
    let (mut play, mut screen) = (Play::new(setting), Screen::new());
    play.go_to(0);
    screen.show(&play);
    for tick in 1..=FRAMES {
        play.go_to(tick);
        meter.round(|| screen.show(&play));
    }
}

/// All that a board needs to draw, on the heap: a frame, the last frame, and both strips.
pub struct Screen {
    frame: Frame,
    presenter: Presenter,
}

impl Screen {
    #[expect(clippy::new_without_default, reason = "it takes 30 KB")]
    pub fn new() -> Self {
        let bus = Nowhere([(); 2].map(|()| vec![0; STRIP_BYTES / 2]));
        let driver = Driver::new(bus, Panel::DEFAULT, &mut NoDelay);
        Self {
            frame: Frame::new(VIEW, FRAME_CAPACITY),
            presenter: Presenter::new(driver, VIEW, &[]).expect("the view fits the panel"),
        }
    }

    pub fn show(&mut self, play: &Play) {
        play.draw(&mut self.frame);
        self.presenter.show(&Picture::of(&self.frame), &mut || {});
    }
}

/// A bus that takes no time, as one with DMA takes none from the processor.
struct Nowhere([Vec<Pixel>; 2]);

impl Bus for Nowhere {
    fn command(&mut self, _: u8, _: &[u8]) {}

    fn strip(&mut self) -> &mut [Pixel] {
        &mut self.0[0]
    }

    fn send_strip(&mut self, count: usize) {
        core::hint::black_box(&self.0[0][..count]);
        self.0.swap(0, 1);
    }

    fn flush(&mut self) {}
}

struct NoDelay;

impl DelayNs for NoDelay {
    fn delay_ns(&mut self, _: u32) {}
}
