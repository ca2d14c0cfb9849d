use serde_json::Value;

use super::sketch::*;

/// It stands on the floor at y = 208.
fn hero(sketch: Sketch, x: i32, y: i32, parameters: Value) -> Run {
    let behaviours = json!([{ "platformer": parameters }, { "animate": {} }]);
    let mut run = sketch
        .object(
            "it",
            x,
            y,
            json!({ "body": "dynamic", "behaviours": behaviours }),
        )
        .play();
    run.wait(2);
    run
}

fn on_floor(parameters: Value) -> Run {
    hero(sketch().floor(), 100, 208, parameters)
}

#[test]
fn it_accelerates_to_its_speed_and_faces_where_it_runs() {
    let mut run = on_floor(json!({ "speed": 120, "acceleration": 600 }));
    run.hold(6, "right")
        .near("it.velocity.x", 60.0, 0.1)
        .hold(20, "right")
        .sees("it.velocity.x", "120");
    run.wait(13)
        .sees("it.velocity.x", "0")
        .sees("it.flip_x", "false");
    run.hold(1, "left")
        .sees("it.flip_x", "true")
        .sees("it.facing", "(-1, 0)");
}

#[test]
fn a_jump_is_as_high_as_asked_at_any_gravity() {
    for gravity in [300.0, 900.0, 2500.0] {
        let sketch = sketch().floor().with(|room| room.physics.gravity = gravity);
        let (top, _) = hero(sketch, 100, 208, json!({ "jump_height": 64 })).range(90, "a", "it.y");
        assert!((208.0 - top - 64.0).abs() < 1.0, "{gravity}: {top}");
    }
}

#[test]
fn letting_go_cuts_a_jump_short_unless_that_is_off() {
    let height = |variable| {
        208.0
            - on_floor(json!({ "variable_jump": variable }))
                .hold(2, "a")
                .range(60, "", "it.y")
                .0
    };
    assert!(height(true) < 25.0 && height(false) > 54.0);
}

#[test]
fn it_can_jump_just_after_leaving_a_ledge() {
    let jumps = |late: u32| {
        let mut run = hero(
            sketch().gravity().map(5, &["###"]),
            30,
            64,
            json!({ "coyote_time": 0.1 }),
        );
        while run.show("{it.on_ground}") == "true" {
            run.hold(1, "right");
        }
        run.wait(late).hold(1, "a").number("it.velocity.y") < 0.0
    };
    assert!(jumps(4) && !jumps(7));
}

#[test]
fn a_press_just_before_landing_counts() {
    // Falling 45 px takes 19 ticks.
    let jumps = |after: u32| {
        hero(sketch().floor(), 100, 163, json!({}))
            .wait(after)
            .hold(22 - after, "a")
            .number("it.y")
            < 207.0
    };
    assert!(jumps(13) && !jumps(5));
}

#[test]
fn extra_jumps_come_back_on_the_ground() {
    let mut run = on_floor(json!({ "extra_jumps": 1 }));
    for _ in 0..2 {
        run.press("a")
            .wait(10)
            .hold(1, "a")
            .near("it.velocity.y", -305.0, 15.0)
            .wait(12);
        assert!(run.hold(1, "a").number("it.velocity.y") > -100.0);
        run.wait(90);
    }
}

#[test]
fn it_falls_no_faster_than_its_fall_speed() {
    hero(sketch().floor(), 100, 0, json!({ "fall_speed": 100 }))
        .wait(30)
        .near("it.velocity.y", 100.0, 0.5)
        .sees("it.animation", "fall");
}

#[test]
fn it_slides_down_a_wall_and_jumps_off_it() {
    let mut run = hero(
        sketch().floor().map(0, &["#"; 14]),
        17,
        20,
        json!({ "wall_slide": 30, "wall_jump": true }),
    );
    run.hold(30, "left")
        .near("it.velocity.y", 30.0, 0.5)
        .sees("it.on_wall", "true")
        .sees("it.animation", "slide");
    run.hold(5, "left a")
        .sees("it.velocity.x", "110")
        .sees("it.animation", "jump");
}

#[test]
fn it_climbs_a_ladder_onto_the_floor_above_and_back_down() {
    let mut run = hero(
        sketch().floor().map(10, &["##-##", "  H", "  H", "  H"]),
        35,
        208,
        json!({}),
    );
    run.hold(20, "up")
        .sees("it.climbing", "true")
        .sees("it.animation", "climb")
        .near("it.y", 188.0, 1.0)
        .near("it.x", 32.0, 0.1);
    run.wait(20).near("it.y", 188.0, 1.0);
    run.hold(80, "up")
        .wait(10)
        .sees("it.y", "144")
        .sees("it.on_ground", "true")
        .sees("it.climbing", "false");
    run.hold(90, "down")
        .sees("it.y", "208")
        .sees("it.climbing", "false")
        .sees("it.gravity_scale", "1");
}

#[test]
fn it_stands_still_on_top_of_a_bare_ladder_and_jumps_off() {
    let mut run = hero(
        sketch().floor().map(12, &["  H", "  H"]),
        32,
        208,
        json!({}),
    );
    let (top, bottom) = run.hold(60, "up").range(20, "up", "it.y");
    assert!(
        top == bottom && (top - 176.0).abs() <= 1.0,
        "{top} {bottom}"
    );
    run.hold(10, "up a")
        .sees("it.climbing", "false")
        .sees("it.y < 150", "true");
}

#[test]
fn down_and_jump_drop_it_through_a_one_way_floor() {
    let ledge = || sketch().floor().map(10, &["-----"]);
    hero(ledge(), 32, 144, json!({}))
        .press("down a")
        .wait(40)
        .sees("it.y", "208");
    hero(ledge(), 32, 144, json!({ "drop_through": false }))
        .press("down a")
        .wait(60)
        .sees("it.y", "144");
}

#[test]
fn rules_read_and_set_its_parameters() {
    let faster = on_button(
        "b",
        json!([set("it.platformer.speed", "it.platformer.speed * 2")]),
    );
    hero(
        sketch().floor().rules(json!([faster])),
        0,
        208,
        json!({ "speed": 50 }),
    )
    .press("b")
    .hold(30, "right")
    .sees("it.velocity.x", "100");
}
