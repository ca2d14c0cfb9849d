//! Edits while the game runs.

use roomsmith_bake::bake;
use roomsmith_engine::prelude::{ActiveRoom, Step};
use serde_json::Value;

use super::sketch::*;

fn version(speed: i32, variables: Value, fields: Value) -> Sketch {
    let timer = json!([{ "when": { "timer": { "time": 1 } }, "do": [count("rings")] }]);
    let it = json!({ "body": "kinematic", "fields": fields, "behaviours": [{ "patrol": { "speed": speed } }], "rules": timer });
    let bee = json!({ "fields": { "honey": 0 }, "rules": [{ "when": "tick", "do": [{ "add": { "target": "honey", "amount": speed } }] }] });
    let start = json!([set("score", "7"), set("it.hp", "1"), { "spawn": { "prefab": "Bee" } }]);
    sketch()
        .variables(variables)
        .prefab("Bee", bee)
        .object("it", 0, 0, it)
        .at_start(start)
}

#[test]
fn edited_rules_parameters_and_prefabs_take_over_without_a_loss_of_state() {
    let mut run = version(
        60,
        json!({ "score": 0, "rings": 0, "lives": 3 }),
        json!({ "hp": 5 }),
    )
    .play();
    run.wait(29);
    run.sketch = version(
        120,
        json!({ "extra": [1, 2], "score": 0, "rings": 0, "lives": 9 }),
        json!({ "hp": 5, "bag": [4] }),
    );
    let plan = bake(&run.sketch.project, &run.sketch.images).game;
    let it = run.stage().object("it").unwrap();
    let (Some(ActiveRoom { scene, logic }), session) =
        (&mut run.game.rooms.active, &mut run.game.session)
    else {
        panic!()
    };
    session.replace(&plan.logic);
    logic.replace_rules(scene, session, plan.rooms[0].logic.clone());
    for step in plan.rooms[0].steps.iter() {
        if let Step::Place { template, .. } = step {
            logic.replace_template(scene, session, it, template);
        }
    }
    run.wait(30)
        .near("it.x", 90.0, 0.1)
        .sees("nearest(it, Bee).honey", "5400");
    assert_eq!(
        run.show("{score} {rings} {lives} {extra[1]} {it.hp} {it.bag[0]}"),
        "7 1 9 2 1 4"
    );
}
