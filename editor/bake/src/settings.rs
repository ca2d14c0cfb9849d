//! The Room tab as steps.

use roomsmith_engine::prelude::{self as engine, Axis, Step, Time};
use roomsmith_project::{Bounds, CameraMode, Room, Xy};

use crate::numbers::{self, fixed, ratio, vec2};

/// What comes before the layers.
pub fn physics(room: &Room, rate: u16) -> impl Iterator<Item = Step> {
    let physics = room.physics;
    // With ticks or steps longer than the usual limit, the game would run slow.
    let slowest = if physics.step_rate == 0 {
        rate
    } else {
        rate.min(physics.step_rate)
    };
    [
        Some(Step::Background(numbers::color(room.background))),
        Some(Step::Physics(physics.enabled)),
        Some(Step::Gravity(fixed(physics.gravity))),
        Some(Step::Iters(physics.iters)),
        Some(Step::Sleeping(physics.sleeping)),
        (physics.step_rate > 0).then_some(Step::StepRate(physics.step_rate)),
        (slowest < 20).then_some(Step::MaxDelta(Time::per_second(slowest.into()))),
    ]
    .into_iter()
    .flatten()
}

/// What comes after them, when the scene map and the objects are there.
pub fn camera(room: &Room, has_map: bool) -> impl Iterator<Item = Step> {
    let camera = &room.camera;
    let set =
        |value: Xy, step: fn(engine::Vec2) -> Step| (value != Xy::ZERO).then(|| step(vec2(value)));
    let mode = |axis, mode| match mode {
        CameraMode::Clamp => None,
        CameraMode::Free => Some(Step::CameraMode(axis, engine::CameraMode::Free)),
        CameraMode::Wrap => Some(Step::CameraMode(axis, engine::CameraMode::Wrap)),
    };
    [
        (room.physics.sleeping && room.physics.start_asleep).then_some(Step::SleepAll),
        set(camera.start, Step::Camera),
        match camera.bounds {
            Bounds::None => None,
            Bounds::SceneMap => has_map.then_some(Step::BoundsFromGrid),
            Bounds::Corner { min, max } => Some(Step::Bounds {
                min: vec2(min),
                max: vec2(max),
            }),
        },
        mode(Axis::X, camera.mode.x),
        mode(Axis::Y, camera.mode.y),
        set(camera.dead_zone, Step::DeadZone),
        set(camera.offset, Step::FollowOffset),
        set(camera.scroll, Step::Scroll),
        (!camera.zones.is_empty()).then(|| Step::CameraZones {
            zones: camera.zones.iter().copied().map(numbers::area).collect(),
            slide: numbers::time(camera.zone_slide),
        }),
        camera.follow.map(|object| Step::Follow {
            key: object.0.get(),
            smoothing: ratio(camera.smooth / 100.0),
        }),
    ]
    .into_iter()
    .flatten()
}
