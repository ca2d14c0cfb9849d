//! What typical frames cost on the bus, with each window counted as 200 B more.

use roomsmith_engine::{panel::model::Simulator, prelude::*};

use super::{LANDSCAPE, stage::Stage};

const FRAMES: u32 = 120;

/// Sixteen sprites that are far enough apart not to share a window.
fn stage() -> Stage {
    let mut stage = Stage::new(&mut Random::new(1));
    let place = |index| Point::new(20 + index % 4 * 45 + index / 4 * 7, 24 + index / 4 * 52);
    stage.sprites = (0..16).map(place).map(Placement::at).collect();
    stage
}

fn mean_bytes(mut stage: Stage, change: impl Fn(&mut Stage)) -> u32 {
    let view = LANDSCAPE.size();
    let mut simulator = Simulator::new(LANDSCAPE, &[], view).unwrap();
    simulator.show(&Picture::of(&stage.draw(view))).unwrap();
    let mut total = 0;
    for _ in 0..FRAMES {
        change(&mut stage);
        let traffic = simulator
            .show(&Picture::of(&stage.draw(view)))
            .unwrap()
            .traffic;
        total += traffic.bytes + traffic.windows * Windows::OVERHEAD;
    }
    assert_eq!(simulator.hash(), Picture::of(&stage.draw(view)).hash());
    total.div_ceil(FRAMES)
}

fn walk(stage: &mut Stage, camera: i32) {
    stage.camera.x += camera;
    stage.score += 1;
    for sprite in &mut stage.sprites {
        sprite.position.x += camera + 1;
    }
}

#[test]
fn a_still_picture_sends_nothing() {
    assert_eq!(mean_bytes(stage(), |_| {}), 0);
}

#[test]
fn moving_sprites_cost_a_tenth_of_a_frame() {
    let bytes = mean_bytes(stage(), |stage| walk(stage, 0));
    assert!(bytes <= 15_360, "{bytes}");
}

#[test]
fn scrolling_along_the_panels_axis_costs_a_quarter_of_a_frame() {
    let bytes = mean_bytes(stage(), |stage| walk(stage, 2));
    assert!(bytes <= 38_400, "{bytes}");
}

#[test]
fn parallax_costs_no_more_than_a_frame_and_one_percent() {
    let mut stage = stage();
    stage.parallax = true;
    let bytes = mean_bytes(stage, |stage| walk(stage, 2));
    assert!(bytes <= 155_200, "{bytes}");
}
