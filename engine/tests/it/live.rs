//! Edits to a plan while it is played.

use roomsmith_engine::prelude::*;

/// One room, with a node of each key under its root.
fn plan(keys: &[u32]) -> Shared<GamePlan> {
    let add = |&key: &u32| Step::Add {
        parent: 0,
        node: Shared::new(Node {
            key,
            ..Node::DEFAULT
        }),
    };
    let room = RoomPlan {
        capacity: Capacity::DEFAULT,
        frame: FrameCapacity::DEFAULT,
        logic: Shared::new(RoomLogic::DEFAULT),
        steps: keys.iter().map(add).collect(),
    };
    Shared::new(GamePlan {
        settings: Settings::DEFAULT,
        logic: Shared::new(GameLogic::DEFAULT),
        rooms: vec![Shared::new(room)].into(),
    })
}

fn scene(game: &mut Game<PlanRooms>) -> &mut Scene {
    &mut game.rooms.active.as_mut().unwrap().scene
}

#[test]
fn nodes_take_any_new_order_behind_what_was_spawned() {
    for keys in [
        &[3, 4, 1, 2][..],
        &[4, 3, 2, 1],
        &[2, 3, 4, 1],
        &[5, 2, 6, 1, 7],
    ] {
        let mut game = Game::of_plan(plan(&[1, 2, 3, 4]), RoomIndex(0));
        scene(&mut game).add(NodeId::ROOT, Node::DEFAULT);
        game.edit(plan(keys));
        let scene = scene(&mut game);
        let order = scene.nodes().map(|id| scene.node(id).unwrap().key);
        assert_eq!(Vec::from_iter(order), [keys, &[0]].concat());
    }
}
