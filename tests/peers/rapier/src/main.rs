//! Times `crates` through rapier2d, with rotations locked and its own default solver settings.
//! Takes the number of boxes; prints `crates`, a tab, and the mean nanoseconds of a step.

use std::{sync::LazyLock, time::Instant};

use rapier2d::prelude::*;
use roomsmith_workloads::Meter;

const SIDE: f32 = 16.0;

fn crates(meter: &mut Meter, boxes: u32) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 500.0);
    world.integration_parameters.length_unit = SIDE;
    let width = (boxes / 10 * 20) as f32;
    let floor = RigidBodyBuilder::fixed().translation(Vector::new(width / 2.0, SIDE));
    world.insert(floor, ColliderBuilder::cuboid(width / 2.0 + SIDE, SIDE));
    for number in 0..boxes {
        let center = Vector::new((number / 10 * 20) as f32, -10.0 - (number % 10 * 18) as f32);
        let body = RigidBodyBuilder::dynamic()
            .translation(center)
            .lock_rotations()
            .can_sleep(false);
        world.insert(body, ColliderBuilder::cuboid(SIDE / 2.0, SIDE / 2.0));
    }
    for _ in 0..300 {
        meter.round(|| world.step());
    }
}

fn main() {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let boxes = std::env::args().nth(1).and_then(|boxes| boxes.parse().ok());
    let boxes = boxes.expect("the argument is the number of boxes");
    let mean = Meter::mean(
        || START.elapsed().as_nanos() as u64,
        |meter| crates(meter, boxes),
    );
    println!("crates\t{mean}");
}
