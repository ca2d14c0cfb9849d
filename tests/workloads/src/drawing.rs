//! Workloads that make the pixels of whole frames.

use alloc::vec;

use roomsmith_engine::prelude::*;

use crate::{
    Meter, Workload,
    art::{self, DISC, TILES},
};

pub const VIEW: Size = Size::new(320, 240);
const FRAMES: i32 = 120;
const STRIP_ROWS: i32 = 16;

pub const WORKLOADS: &[(&str, Workload)] = &[
    ("scroller", |meter| SCROLLER.run(meter)),
    ("backdrop", |meter| BACKDROP.run(meter)),
    ("scroller, 8 px tiles", |meter| {
        Scroller {
            side: 8,
            ..SCROLLER
        }
        .run(meter)
    }),
    ("scroller, 24 px tiles", |meter| {
        Scroller {
            side: 24,
            ..SCROLLER
        }
        .run(meter)
    }),
    ("scroller, diagonal", |meter| {
        Scroller {
            speed: Point::new(3, 1),
            ..SCROLLER
        }
        .run(meter)
    }),
    ("backdrop, diagonal", |meter| {
        Scroller {
            speed: Point::new(3, 1),
            ..BACKDROP
        }
        .run(meter)
    }),
    ("scroller, mirrored sprites", |meter| {
        Scroller {
            flip: Flip::X,
            ..SCROLLER
        }
        .run(meter)
    }),
    ("scroller, turned sprites", |meter| {
        Scroller {
            rotation: Angle::degrees(30),
            ..SCROLLER
        }
        .run(meter)
    }),
    ("scroller, translucent sprites", |meter| {
        Scroller {
            alpha: 128,
            ..SCROLLER
        }
        .run(meter)
    }),
    ("backdrop, fading", |meter| {
        Scroller {
            transition: TransitionKind::Fade,
            ..BACKDROP
        }
        .run(meter)
    }),
    ("backdrop, flipping", |meter| {
        Scroller {
            transition: TransitionKind::Flip,
            ..BACKDROP
        }
        .run(meter)
    }),
    ("packed background", packed_background),
    ("page of text", page_of_text),
];

#[derive(Clone, Copy)]
pub struct Scroller {
    side: u16,
    speed: Point,
    front: bool,
    flip: Flip,
    rotation: Angle,
    alpha: u8,
    transition: TransitionKind,
}

const SCROLLER: Scroller = Scroller {
    side: 16,
    speed: Point::new(2, 0),
    front: true,
    flip: Flip::NONE,
    rotation: Angle::ZERO,
    alpha: 255,
    transition: TransitionKind::Cut,
};
const BACKDROP: Scroller = Scroller {
    front: false,
    speed: Point::new(1, 0),
    ..SCROLLER
};

impl Scroller {
    fn run(self, meter: &mut Meter) {
        let tileset = art::tileset(self.side);
        let grid = |value: fn(u16, u16) -> u16| TileGrid {
            cells: Cells::Flat(art::keep_all(
                (0..100 * 50).map(|at| value(at % 100, at / 100)),
            )),
            size: Size::new(100, 50),
            cell_size: Size::new(self.side, self.side),
            empty: u16::MAX,
            ..TileGrid::DEFAULT
        };
        let back = grid(|x, y| (x * 7 + y * 13) % TILES);
        let front = grid(|x, y| if (x + y) % 3 == 0 { TILES } else { u16::MAX });
        whole_frames(meter, self.transition, |tick, frame| {
            let (x, y) = (tick * self.speed.x, tick * self.speed.y);
            let by = if self.front { 2 } else { 1 };
            frame.tiles(
                &tileset,
                &back,
                &[],
                GridView::at(Point::new(-x / by, -y / by)),
            );
            if self.front {
                frame.tiles(&tileset, &front, &[], GridView::at(Point::new(-x, -y)));
                for n in 0..32 {
                    let at = Placement::at(Point::new(10 + n * 37 % 290, 5 + n * 53 % 210));
                    frame.image(
                        &tileset.sheet,
                        DISC,
                        Placement {
                            flip: self.flip,
                            rotation: self.rotation,
                            alpha: self.alpha,
                            ..at
                        },
                    );
                }
            }
        });
    }
}

fn packed_background(meter: &mut Meter) {
    let sheet = art::background(Size::new(640, 240));
    whole_frames(meter, TransitionKind::Cut, |tick, frame| {
        frame.image(&sheet, ImageIndex(0), Placement::at(Point::new(-tick, 0)));
    });
}

fn page_of_text(meter: &mut Meter) {
    let text = "The quick brown fox jumps over the lazy dog, again. ".repeat(20);
    let style = TextStyle {
        width: VIEW.width,
        color: Color::rgb(255, 200, 0),
        ..TextStyle::DEFAULT
    };
    whole_frames(meter, TransitionKind::Cut, |_, frame| {
        frame.text(&text, &style, Placement::default())
    });
}

/// Each round makes a frame's list and renders all of it, in strips as a board does.
fn whole_frames(meter: &mut Meter, kind: TransitionKind, mut draw: impl FnMut(i32, &mut Frame)) {
    let mut frame = Frame::new(
        VIEW,
        FrameCapacity {
            pieces: 1000,
            ..FrameCapacity::DEFAULT
        },
    );
    let mut strip = vec![0; usize::from(VIEW.width) * STRIP_ROWS as usize];
    for tick in 0..FRAMES {
        let progress = Ratio::new(tick.into(), FRAMES.into());
        meter.round(|| {
            frame.clear();
            draw(tick, &mut frame);
            let picture = Picture::between(
                &frame,
                &frame,
                Transition {
                    kind,
                    ..Transition::CUT
                },
                progress,
            );
            for top in (0..VIEW.height.into()).step_by(STRIP_ROWS as usize) {
                picture.render(Rect::new(0, top, VIEW.width.into(), STRIP_ROWS), &mut strip);
                core::hint::black_box(&strip);
            }
        });
        assert_eq!(frame.overflow(), 0);
    }
}
