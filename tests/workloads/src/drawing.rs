//! Workloads that go from a scene to the panel's bytes for the whole frame.

use alloc::vec;

use roomsmith_engine::{panel::STRIP_BYTES, prelude::*};

use crate::{
    Meter, Workload, art,
    plays::{BACKDROP, FRAME_CAPACITY, FRAMES, Play, SCROLLER, Setting, VIEW},
};

const DIAGONAL: Point = Point::new(3, 1);

pub const WORKLOADS: &[(&str, Workload)] = &[
    ("scroller", |meter| play(meter, SCROLLER)),
    ("backdrop", |meter| play(meter, BACKDROP)),
    ("scroller, 8 px tiles", |meter| {
        play(
            meter,
            Setting {
                side: 8,
                ..SCROLLER
            },
        )
    }),
    ("scroller, 24 px tiles", |meter| {
        play(
            meter,
            Setting {
                side: 24,
                ..SCROLLER
            },
        )
    }),
    ("scroller, moving diagonally", |meter| {
        play(
            meter,
            Setting {
                speed: DIAGONAL,
                ..SCROLLER
            },
        )
    }),
    ("backdrop, moving diagonally", |meter| {
        play(
            meter,
            Setting {
                speed: DIAGONAL,
                ..BACKDROP
            },
        )
    }),
    ("scroller, mirrored sprites", |meter| {
        play(
            meter,
            Setting {
                flip: Flip::X,
                ..SCROLLER
            },
        )
    }),
    ("scroller, turned sprites", |meter| {
        play(
            meter,
            Setting {
                rotation: Angle::degrees(30),
                ..SCROLLER
            },
        )
    }),
    ("scroller, translucent sprites", |meter| {
        play(
            meter,
            Setting {
                alpha: 128,
                ..SCROLLER
            },
        )
    }),
    ("backdrop, fading", |meter| {
        transition(meter, BACKDROP, TransitionKind::Fade)
    }),
    ("backdrop, flipping", |meter| {
        transition(meter, BACKDROP, TransitionKind::Flip)
    }),
    ("packed background", packed_background),
    ("label of 1,040 letters", long_label),
];

pub fn play(meter: &mut Meter, setting: Setting) {
    transition(meter, setting, TransitionKind::Cut);
}

fn transition(meter: &mut Meter, setting: Setting, kind: TransitionKind) {
    let (mut play, mut frame) = (Play::new(setting), Frame::new(VIEW, FRAME_CAPACITY));
    let mut strip = vec![0; STRIP_BYTES / 2];
    let transition = Transition {
        kind,
        ..Transition::CUT
    };
    for tick in 0..FRAMES {
        let progress = Ratio::new(tick.into(), FRAMES.into());
        play.go_to(tick);
        meter.round(|| {
            play.draw(&mut frame);
            render(
                Picture::between(&frame, &frame, transition, progress),
                &mut strip,
            );
        });
    }
}

fn packed_background(meter: &mut Meter) {
    let sheet = art::background(Size::new(640, VIEW.height));
    listed(meter, |tick, frame| {
        frame.image(&sheet, ImageIndex(0), Placement::at(Point::new(-tick, 0)))
    });
}

fn long_label(meter: &mut Meter) {
    let text = "The quick brown fox jumps over the lazy dog, again. ".repeat(20);
    let style = TextStyle {
        width: VIEW.width,
        color: Color::rgb(255, 200, 0),
        ..TextStyle::DEFAULT
    };
    listed(meter, |_, frame| {
        frame.text(&text, &style, Placement::default())
    });
}

/// Frames that are listed without a scene.
fn listed(meter: &mut Meter, draw: impl Fn(i32, &mut Frame)) {
    let mut frame = Frame::new(
        VIEW,
        FrameCapacity {
            pieces: 1000,
            ..FRAME_CAPACITY
        },
    );
    let mut strip = vec![0; STRIP_BYTES / 2];
    for tick in 0..FRAMES {
        meter.round(|| {
            frame.clear();
            draw(tick, &mut frame);
            render(Picture::of(&frame), &mut strip);
        });
        assert_eq!(frame.overflow(), 0);
    }
}

fn render(picture: Picture, strip: &mut [Pixel]) {
    let (width, rows) = (i32::from(VIEW.width), strip.len() / usize::from(VIEW.width));
    for top in (0..VIEW.height.into()).step_by(rows) {
        picture.render(Rect::new(0, top, width, rows as i32), strip);
        core::hint::black_box(&mut *strip);
    }
}
