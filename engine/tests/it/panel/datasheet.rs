//! The model itself, sent commands written out by hand.

use embedded_hal::delay::DelayNs;
use roomsmith_engine::{
    panel::{Bus, Orientation, Panel, model::Model},
    prelude::*,
};

const RED: [u8; 2] = [0xF8, 0x00];

/// Glass that shows the memory as it is.
const PLAIN: Panel = Panel {
    orientation: Orientation {
        swap_axes: false,
        mirror_columns: false,
        mirror_rows: false,
    },
    inverted: false,
    ..Panel::DEFAULT
};

fn after(commands: &[(u8, &[u8])]) -> Model {
    let mut model = Model::new(PLAIN);
    let mut bus = model.bus();
    bus.command(0x11, &[]);
    model.delay_ms(5);
    bus.command(0x3A, &[0x55]);
    bus.command(0x29, &[]);
    bus.command(0x2C, &[0; 240 * 320 * 2]);
    for (command, arguments) in commands {
        bus.command(*command, arguments);
    }
    model
}

/// Where the pixels are that differ from the screen's middle, and their colour.
fn dots(model: &Model) -> Vec<(usize, usize, u16)> {
    assert_eq!(model.fault(), None);
    let screen = model.screen();
    let odd = (0..screen.len()).filter(|&index| screen[index] != screen[160 * 240 + 120]);
    odd.map(|index| (index % 240, index / 240, Color::of(screen[index]).0))
        .collect()
}

#[test]
fn memory_access_control_decides_where_a_write_lands() {
    for (access, x, y) in [
        (0x00, 3, 5),
        (0x40, 236, 5),
        (0x80, 3, 314),
        (0x20, 5, 3),
        (0x60, 234, 3),
        (0xA0, 5, 316),
        (0xE0, 234, 316),
    ] {
        let model = after(&[
            (0x36, &[access]),
            (0x2A, &[0, 3, 0, 3]),
            (0x2B, &[0, 5, 0, 5]),
            (0x2C, &RED),
        ]);
        assert_eq!(dots(&model), [(x, y, 0xF800)], "{access:02X}h");
    }
}

#[test]
fn colour_order_and_inversion_change_what_is_shown() {
    assert_eq!(
        dots(&after(&[(0x36, &[0x08]), (0x2C, &RED)])),
        [(0, 0, 0x001F)]
    );
    assert_eq!(dots(&after(&[(0x21, &[]), (0x2C, &RED)])), [(0, 0, 0x07FF)]);
}

#[test]
fn scrolling_shows_the_start_row_just_below_the_top_fixed_area() {
    let line_of = |row: u8| {
        let model = after(&[
            (0x2B, &[0, row, 0, row]),
            (0x2C, &RED),
            (0x33, &[0, 40, 0, 240, 0, 40]),
            (0x37, &[0, 50]),
        ]);
        dots(&model)[0].1
    };
    assert_eq!([39, 40, 49, 50, 51].map(line_of), [39, 270, 279, 40, 41]);
}

#[test]
fn what_the_datasheet_forbids_is_a_fault() {
    type Commands<'a> = &'a [(u8, &'a [u8])];
    let cases: [(Commands, &str); 6] = [
        (&[(0x01, &[]), (0x29, &[])], "within 5 ms"),
        (&[(0x33, &[0, 0, 0, 240, 0, 0])], "do not add up"),
        (
            &[(0x33, &[0, 40, 0, 240, 0, 40]), (0x37, &[0, 39])],
            "fixed area",
        ),
        (
            &[(0x2A, &[0, 240, 0, 240]), (0x2C, &RED)],
            "outside the memory",
        ),
        (&[(0x3A, &[0x66]), (0x2C, &RED)], "18 bits"),
        (&[(0x2A, &[0, 0]), (0x2C, &[])], "cut short"),
    ];
    for (commands, expected) in cases {
        let fault = after(commands).fault().unwrap_or_default();
        assert!(fault.contains(expected), "{fault:?} lacks {expected:?}");
    }
}
