//! Workloads that move bodies. Each checks afterwards that its physics came out right.

use alloc::vec::Vec;

use roomsmith_engine::prelude::*;

use crate::{Meter, Workload};

pub const WORKLOADS: &[(&str, Workload)] = &[
    ("crates", |meter| crates(meter, 100)),
    ("crates, asleep", crates_asleep),
    ("swarm", |meter| swarm(meter, 0)),
    ("swarm, among 10,000 others", |meter| swarm(meter, 10_000)),
    ("heap of balls", heap_of_balls),
    ("walkers on tiles", walkers),
];

const TICK: Time = Time::per_second(60);
const ROUNDS: u32 = 300;
const FLOOR: i32 = 224;

fn scene(bodies: u16, gravity: i32) -> Scene {
    let capacity = Capacity {
        nodes: bodies + 4,
        bodies: bodies + 4,
        contacts: Capacity::contacts_for(2 * bodies),
        ..Capacity::DEFAULT
    };
    let mut scene = Scene::new(Size::new(320, 240), capacity);
    scene.set_step_rate(60);
    scene.set_gravity(Fixed::from_num(gravity));
    scene
}

fn add(scene: &mut Scene, [x, y, width, height]: [i32; 4], body: Body) -> NodeId {
    let node = Node {
        position: Vec2::px(x, y),
        size: Vec2::px(width, height),
        body: Some(body),
        ..Node::DEFAULT
    };
    scene.add(NodeId::ROOT, node)
}

fn run(meter: &mut Meter, scene: &mut Scene) {
    for _ in 0..ROUNDS {
        meter.round(|| scene.update(TICK));
    }
    assert_eq!(scene.overflow(), SceneOverflow::default());
}

/// Stacks of ten, about to drop, and each box with its height in its stack.
fn stacks(boxes: u32) -> (Scene, Vec<(NodeId, i32)>) {
    let (mut scene, boxes) = (scene(boxes as u16, 500), boxes as i32);
    add(&mut scene, [0, FLOOR, boxes * 2 + 120, 16], Body::STATIC);
    let place = |index: i32| {
        let (x, level) = (60 + index / 10 * 20, index % 10 + 1);
        let area = [x, FLOOR - 18 * level, 16, 16];
        (add(&mut scene, area, Body::DYNAMIC), level)
    };
    let boxes = (0..boxes).map(place).collect();
    (scene, boxes)
}

/// `boxes` of 16 px fall into stacks of ten.
pub fn crates(meter: &mut Meter, boxes: u32) {
    let (mut scene, boxes) = stacks(boxes);
    run(meter, &mut scene);
    for (id, level) in boxes {
        let top = scene.position(id).map(|position| position.y);
        assert_eq!(top, Some(Fixed::from_num(FLOOR - 16 * level)));
    }
}

fn crates_asleep(meter: &mut Meter) {
    let (mut scene, boxes) = stacks(100);
    scene.set_sleeping(true);
    (0..120).for_each(|_| scene.update(TICK));
    assert!(boxes.iter().all(|&(id, _)| scene.is_asleep(id)));
    run(meter, &mut scene);
}

fn add_walls(scene: &mut Scene) {
    for wall in [
        [-16, -16, 352, 16],
        [-16, 240, 352, 16],
        [-16, 0, 16, 240],
        [320, 0, 16, 240],
    ] {
        add(scene, wall, Body::STATIC);
    }
}

/// 100 bodies of 8 px inside four walls, at 60 px/s in any direction.
fn scatter(scene: &mut Scene, body: Body) -> Vec<NodeId> {
    add_walls(scene);
    let mut random = Random::new(1);
    let place = |index: i32| {
        let velocity = Angle::degrees(random.below(360) as i32).turn(Vec2::px(60, 0));
        let area = [12 + index % 10 * 32, 8 + index / 10 * 24, 8, 8];
        add(scene, area, Body { velocity, ..body })
    };
    (0..100).map(place).collect()
}

fn assert_inside(scene: &Scene, bodies: &[NodeId]) {
    let room = Area::new(Vec2::ZERO, Vec2::px(313, 233));
    let inside = |&id: &NodeId| scene.position(id).is_some_and(|at| room.contains(at));
    assert!(bodies.iter().all(inside));
}

/// The `others` are Static and Visual bodies, all over a world of 16,384 px outside the walls.
fn swarm(meter: &mut Meter, others: u16) {
    let mut scene = scene(100 + others, 0);
    let mut random = Random::new(2);
    for &body in [Body::STATIC, Body::DEFAULT]
        .iter()
        .cycle()
        .take(others.into())
    {
        let [x, y] = [0; 2].map(|_| 400 + random.below(15_984) as i32);
        add(&mut scene, [x, y, 16, 16], body);
    }
    let bouncy = Body {
        bounce: Ratio::ONE,
        ..Body::DYNAMIC
    };
    let boxes = scatter(&mut scene, bouncy);
    let energy = |scene: &Scene| -> i64 {
        let speeds = boxes.iter().filter_map(|&id| scene.velocity(id));
        (speeds.map(|velocity| i64::from(velocity.length().to_bits()).pow(2))).sum()
    };
    let before = energy(&scene);
    run(meter, &mut scene);
    assert!((energy(&scene) - before).abs() * 20 <= before);
    assert_inside(&scene, &boxes);
}

fn heap_of_balls(meter: &mut Meter) {
    let mut scene = scene(100, 500);
    let ball = Body {
        collider: Collider::Circle {
            center: Vec2::px(4, 4),
            radius: fx!(4),
        },
        bounce: ratio!(0.3),
        friction: ratio!(0.2),
        ..Body::DYNAMIC
    };
    let balls = scatter(&mut scene, ball);
    run(meter, &mut scene);
    assert_inside(&scene, &balls);
}

/// 20 bodies that walk over a row of hills.
fn walkers(meter: &mut Meter) {
    const fn slope(mirrored: bool) -> TileShape {
        TileShape {
            solidity: Solidity::Slope(Slope::Full),
            flip: Flip {
                x: mirrored,
                ..Flip::NONE
            },
            ..TileShape::DEFAULT
        }
    }
    static SHAPES: [TileShape; 4] = [
        TileShape::DEFAULT,
        TileShape::SOLID,
        slope(false),
        slope(true),
    ];
    static HILLS: TileGrid = TileGrid {
        cells: Cells::Flat(Shared::Static(&[
            0, 0, 0, 0, 0, 2, 1, 3, 1, 1, 1, 1, 1, 1, 1, 1,
        ])),
        size: Size::new(8, 2),
        wrap_x: true,
        ..TileGrid::DEFAULT
    };
    let mut scene = scene(20, 500);
    let map = GridMap {
        grid: Shared::Static(&HILLS),
        tileset: None,
        shapes: Shared::Static(&SHAPES),
    };
    assert!(scene.add_grid_map(map, Vec2::ZERO).is_ok());
    let walker = Body {
        velocity: Vec2::px(60, 0),
        collides_with_map: true,
        ..Body::DYNAMIC
    };
    let place = |index| add(&mut scene, [index * 50, -20, 12, 16], walker);
    let walkers: Vec<_> = (0..20).map(place).collect();
    run(meter, &mut scene);
    assert!(walkers.iter().all(|&id| scene.on_ground(id)));
}
