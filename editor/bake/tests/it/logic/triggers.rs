use serde_json::Value;

use super::sketch::*;

fn counting(when: Value) -> Value {
    json!([{ "when": when, "do": [count("n")] }])
}

fn counter() -> Sketch {
    sketch().variables(json!({ "n": 0 }))
}

#[test]
fn start_runs_once_for_the_room_and_for_each_new_object() {
    let spawn = on_button("a", json!([{ "spawn": { "prefab": "Bee" } }]));
    let sketch = counter()
        .prefab("Bee", json!({ "rules": counting(json!("start")) }))
        .put("Bee", 0, 0);
    sketch
        .rules(json!([spawn, counting(json!("start"))[0]]))
        .play()
        .wait(5)
        .sees("n", "2")
        .hold(1, "a")
        .sees("n", "3");
}

#[test]
fn end_runs_when_the_room_is_left() {
    let restart = on_button("a", json!([{ "restart": {} }]));
    counter()
        .rules(json!([restart, counting(json!("end"))[0]]))
        .play()
        .sees("n", "0")
        .press("a")
        .sees("n", "1");
}

#[test]
fn tick_runs_every_tick_and_chooses_between_do_and_else() {
    let rule = json!([{ "when": "tick", "if": "n < 3", "do": [count("n")], "else": [count("m")] }]);
    counter()
        .variables(json!({ "m": 0 }))
        .rules(rule)
        .play()
        .wait(9)
        .sees("(n, m)", "(3, 7)");
}

#[test]
fn a_rule_that_is_off_never_runs() {
    counter()
        .rules(json!([{ "when": "tick", "off": true, "do": [count("n")] }]))
        .play()
        .sees("n", "0");
}

#[test]
fn a_timer_repeats_without_drift_or_runs_once() {
    counter()
        .rules(counting(json!({ "timer": { "time": 0.04 } })))
        .play()
        .wait(599)
        .sees("n", "250");
    let mut once = counter()
        .rules(counting(
            json!({ "timer": { "time": 0.5, "repeats": false } }),
        ))
        .play();
    once.wait(28)
        .sees("n", "0")
        .wait(1)
        .sees("n", "1")
        .wait(99)
        .sees("n", "1");
}

#[test]
fn a_button_is_pressed_held_or_released() {
    for (is, during, after) in [
        ("pressed", "1", "1"),
        ("held", "5", "5"),
        ("released", "0", "1"),
    ] {
        let mut run = counter()
            .rules(counting(json!({ "button": { "button": "b", "is": is } })))
            .play();
        run.press("a")
            .hold(5, "b")
            .sees("n", during)
            .wait(3)
            .sees("n", after);
    }
}

#[test]
fn a_tap_is_on_an_object_or_anywhere() {
    counter()
        .object("it", 50, 50, json!({ "rules": counting(json!("tap")) }))
        .play()
        .tap(10, 10)
        .sees("n", "0")
        .tap(60, 60)
        .sees("n", "1");
    counter()
        .rules(counting(json!("tap")))
        .play()
        .tap(10, 20)
        .sees("n", "1")
        .sees("pointer", "(10, 20)");
}

/// It flies right through a sensor and a hazard, and against a brick.
fn flight(contact: Value) -> Run {
    let it = json!({ "body": "dynamic", "velocity": [120, 0], "rules": counting(json!({ "contact": contact })) });
    let coin = json!({ "body": "static", "sensor": true, "tags": ["loot"] });
    let mut run = counter()
        .map(2, &["      ^   B"])
        .prefab("Coin", coin)
        .object("gem", 48, 32, json!({ "prefab": "Coin" }))
        .object("it", 0, 32, it)
        .play();
    run.wait(90);
    run
}

#[test]
fn a_contact_is_with_a_prefab_a_name_a_tag_or_a_tile() {
    for (with, times) in [
        ("Coin", "1"),
        ("gem", "1"),
        ("loot", "1"),
        ("hazard", "1"),
        ("brick", "1"),
        ("tiles", "2"),
        ("", "3"),
    ] {
        flight(json!({ "with": with })).sees("n", times);
    }
    flight(json!({ "phase": "ends" })).sees("n", "2");
}

#[test]
fn the_side_of_a_contact_tells_a_stomp_from_a_bump() {
    let meeting = |x, y, speed| {
        let stomp = json!({ "when": { "contact": { "with": "Enemy", "side": "bottom" } }, "do": [{ "destroy": { "object": "other" } }] });
        let bump = json!({ "when": { "contact": { "with": "Enemy", "side": "not_bottom" } }, "do": [count("n")] });
        let it = json!({ "body": "dynamic", "velocity": [speed, 0], "rules": [stomp, bump] });
        let mut run = counter()
            .floor()
            .prefab("Enemy", json!({ "body": "dynamic" }))
            .put("Enemy", 100, 208)
            .object("it", x, y, it)
            .play();
        run.wait(40).show("{count(Enemy)} {n}")
    };
    assert_eq!([meeting(104, 150, 0), meeting(60, 208, 60)], ["0 0", "1 1"]);
}

#[test]
fn both_hear_of_a_contact_but_a_spent_shot_hits_nothing_more() {
    let vanish = json!([{ "when": { "contact": { "with": "Enemy" } }, "do": [{ "destroy": {} }] }]);
    let enemy = json!({ "body": "static", "sensor": true, "rules": [{ "when": { "contact": {} }, "do": [{ "add": { "target": "n", "amount": "other.harm" } }] }] });
    let sketch = counter()
        .prefab("Enemy", enemy)
        .put("Enemy", 50, 0)
        .put("Enemy", 50, 4);
    sketch.object("it", 0, 0, json!({ "body": "dynamic", "velocity": [120, 0], "fields": { "harm": 7 }, "rules": vanish })).play().wait(40).sees("n", "7");
}

#[test]
fn a_rule_of_the_room_can_be_for_some_objects() {
    let rule = json!([{ "for": "Bee", "when": "start", "do": [{ "add": { "target": "n", "amount": "self.x" } }] }]);
    counter()
        .prefab("Bee", json!({}))
        .put("Bee", 1, 0)
        .put("Bee", 20, 0)
        .object("", 300, 0, json!({}))
        .rules(rule)
        .play()
        .sees("n", "21");
}

#[test]
fn leaving_is_told_once_with_its_region_and_side() {
    let leaving = |leaves: Value| {
        let it = json!({ "body": "kinematic", "velocity": [120, 0], "rules": counting(json!({ "leaves": leaves })) });
        counter()
            .with(|room| room.size.x = 400)
            .object("it", 300, 0, it)
            .play()
    };
    leaving(json!({ "region": "view" }))
        .wait(7)
        .sees("n", "0")
        .wait(60)
        .sees("n", "1");
    leaving(json!({ "side": "right" }))
        .wait(40)
        .sees("n", "0")
        .wait(20)
        .sees("n", "1");
    leaving(json!({ "side": "left" })).wait(60).sees("n", "0");
}

#[test]
fn the_end_of_an_animation_is_told_by_name() {
    let ending = |name: &str| {
        let sketch = counter().object(
            "it",
            0,
            0,
            json!({ "rules": counting(json!({ "animation_ends": { "animation": name } })) }),
        );
        sketch
            .at_start(json!([{ "animate": { "object": "it", "animation": "hit" } }]))
            .play()
    };
    ending("hit")
        .wait(10)
        .sees("n", "0")
        .wait(40)
        .sees("n", "1");
    ending("walk").wait(50).sees("n", "0");
}

#[test]
fn a_change_is_told_in_the_same_tick() {
    let rules = json!([
        on_button("a", json!([set("m", "5")])),
        counting(json!({ "changes": { "value": "m" } }))[0]
    ]);
    counter()
        .variables(json!({ "m": 1 }))
        .rules(rules)
        .play()
        .sees("n", "0")
        .hold(1, "a")
        .sees("n", "1")
        .wait(1)
        .press("a")
        .sees("n", "1");
}

#[test]
fn a_signal_reaches_all_or_one_and_names_its_sender() {
    let ear = json!({ "rules": [{ "when": { "signal": { "name": "ring" } }, "do": [{ "add": { "target": "n", "amount": "other.x" } }] }] });
    let ring = |button, to| on_button(button, json!([{ "signal": { "name": "ring", "to": to } }]));
    let sketch = counter().prefab("Ear", ear).put("Ear", 0, 0).object(
        "left",
        0,
        0,
        json!({ "prefab": "Ear" }),
    );
    let mut run = sketch
        .object(
            "bell",
            10,
            0,
            json!({ "rules": [ring("a", ""), ring("b", "left")] }),
        )
        .play();
    run.hold(1, "a")
        .sees("n", "20")
        .hold(1, "b")
        .sees("n", "30");
}

#[test]
fn a_destroyed_object_can_still_be_read_by_its_rule() {
    let it = json!({ "fields": { "worth": 4 }, "rules": [{ "when": "destroyed", "do": [set("n", "worth + self.x")] }] });
    counter()
        .object("it", 30, 0, it)
        .at_start(json!([{ "destroy": { "object": "it" } }]))
        .play()
        .sees("n", "34");
}
