use serde_json::Value;

use super::sketch::*;

fn top_down(sketch: Sketch, x: i32, y: i32, parameters: Value) -> Run {
    sketch
        .behaving(x, y, "dynamic", json!({ "top_down": parameters }))
        .play()
}

#[test]
fn top_down_is_no_faster_on_a_diagonal() {
    top_down(sketch(), 100, 100, json!({}))
        .hold(10, "right down")
        .near("length(it.velocity)", 80.0, 0.1)
        .near("it.velocity.x", 56.57, 0.1);
}

#[test]
fn top_down_in_four_ways_takes_the_latest_button_and_along_an_axis_ignores_the_other() {
    top_down(sketch(), 100, 100, json!({ "ways": "four" }))
        .hold(9, "right")
        .hold(9, "right up")
        .sees("it.velocity", "(0, -80)");
    top_down(sketch(), 100, 100, json!({ "ways": "across" }))
        .hold(9, "right up")
        .sees("it.velocity", "(80, 0)");
}

#[test]
fn top_down_slides_round_a_corner_that_it_nearly_misses() {
    let door = || sketch().map(3, &["    #", "    #", "", "    #", "    #"]);
    top_down(door(), 40, 84, json!({}))
        .hold(60, "right")
        .sees("it.y", "80")
        .sees("it.x > 80", "true");
    top_down(door(), 40, 90, json!({}))
        .hold(60, "right")
        .sees("it.position", "(48, 90)");
}

#[test]
fn a_kinematic_paddle_holds_its_line_against_a_ball_and_stops_at_walls() {
    let ball = json!({ "body": "dynamic", "bounce": 1, "velocity": [0, 60] });
    let mut run = sketch()
        .map(10, &["#        #"])
        .object("ball", 64, 130, ball)
        .behaving(
            64,
            160,
            "kinematic",
            json!({ "top_down": { "ways": "across" } }),
        )
        .play();
    run.wait(30).sees("ball.velocity", "(0, -60)");
    run.hold(90, "right").near("it.x", 128.0, 0.4);
    run.hold(120, "left")
        .near("it.x", 16.0, 0.4)
        .sees("it.y", "160");
}

#[test]
fn top_down_does_not_fall() {
    top_down(sketch().gravity(), 100, 100, json!({}))
        .wait(9)
        .sees("it.y", "100");
}

fn warehouse(row: &str) -> Run {
    let arrives = json!([{ "when": "arrives", "do": [count("arrivals")] }]);
    let mut sketch = sketch()
        .variables(json!({ "arrivals": 0 }))
        .map(2, &[&row.replace('o', " ")]);
    sketch = sketch.prefab("Box", json!({ "body": "static", "rules": arrives }));
    for (column, _) in row.match_indices('o') {
        sketch = sketch.put("Box", column as i32 * 16, 32);
    }
    sketch
        .behaving(
            0,
            32,
            "kinematic",
            json!({ "grid_step": { "pushes": "Box" } }),
        )
        .play()
}

#[test]
fn a_grid_step_ends_on_the_grid_and_a_turn_waits_for_it() {
    warehouse("")
        .press("right")
        .near("it.x", 4.0, 0.1)
        .press("down")
        .wait(20)
        .sees("it.position", "(16, 48)");
}

#[test]
fn a_grid_step_pushes_one_box_until_that_is_blocked() {
    warehouse(" o  #")
        .hold(60, "right")
        .sees("it.x", "32")
        .sees("nearest(it, Box).x", "48")
        .sees("arrivals", "2");
    warehouse(" oo").hold(60, "right").sees("it.x", "0");
    warehouse(" #").hold(60, "right").sees("it.x", "0");
}

#[test]
fn a_grid_step_that_keeps_going_turns_at_the_first_opening() {
    let maze = sketch().map(1, &["### #", "     #", "#####"]);
    let mut run = maze
        .behaving(
            0,
            32,
            "kinematic",
            json!({ "grid_step": { "keeps_going": true } }),
        )
        .play();
    run.press("right")
        .press("up")
        .wait(28)
        .sees("it.position", "(48, 16)");
}

#[test]
fn a_ship_turns_thrusts_up_to_its_top_speed_and_brakes() {
    let mut run = sketch()
        .behaving(
            100,
            100,
            "kinematic",
            json!({ "ship": { "turn_speed": 180, "thrust": 120, "top_speed": 90, "braking": 60 } }),
        )
        .play();
    run.hold(30, "right")
        .near("it.rotation", 90.0, 0.1)
        .hold(30, "up")
        .near("it.velocity.y", 60.0, 0.2)
        .near("it.facing.y", 1.0, 0.01);
    run.hold(30, "up")
        .near("length(it.velocity)", 90.0, 0.1)
        .wait(30)
        .near("length(it.velocity)", 60.0, 0.2);
}

#[test]
fn a_patrol_turns_at_walls_and_ledges() {
    let ledge = |body| {
        sketch().gravity().map(4, &["#", "######"]).behaving(
            32,
            64,
            body,
            json!({ "patrol": { "speed": 60 } }),
        )
    };
    let (left, right) = ledge("dynamic").play().range(300, "", "it.x");
    assert!(
        left == 16.0 && (right - 80.0).abs() <= 1.0,
        "{left} {right}"
    );
    let (left, right) = ledge("kinematic").play().range(700, "", "it.x");
    assert!(
        (left - 16.0).abs() <= 1.0 && (right - 304.0).abs() <= 1.0,
        "{left} {right}"
    );
}

#[test]
fn a_patrol_walks_down_a_slope() {
    let hill = sketch().floor().map(12, &["##\\", "###\\"]);
    hill.behaving(0, 176, "dynamic", json!({ "patrol": { "speed": 60 } }))
        .play()
        .wait(120)
        .sees("it.y", "208");
}

#[test]
fn a_patrol_keeps_within_its_range() {
    let patrol = json!({ "patrol": { "along": "up_and_down", "range": 20, "speed": 60 } });
    let (top, bottom) = sketch()
        .behaving(32, 100, "visual", patrol)
        .play()
        .range(200, "", "it.y");
    assert!(
        (top - 80.0).abs() <= 1.0 && (bottom - 120.0).abs() <= 1.0,
        "{top} {bottom}"
    );
}

fn following(sketch: Sketch, parameters: Value) -> Run {
    let rules = json!([{ "when": "arrives", "do": [count("arrivals")] }]);
    let it = json!({ "body": "kinematic", "behaviours": [{ "follow_path": parameters }], "rules": rules });
    sketch
        .variables(json!({ "arrivals": 0 }))
        .object("it", 100, 100, it)
        .play()
}

#[test]
fn a_path_is_followed_there_and_back_with_a_rest_and_carries_a_rider() {
    let rider = sketch()
        .gravity()
        .object("rider", 100, 84, json!({ "body": "dynamic" }));
    let mut run = following(
        rider,
        json!({ "path": "(60, 0)", "speed": 60, "rest": 0.5 }),
    );
    run.wait(70)
        .sees("it.position", "(160, 100)")
        .sees("arrivals", "1")
        .near("rider.x", 160.0, 1.5);
    run.wait(95)
        .sees("it.position", "(100, 100)")
        .sees("arrivals", "2");
}

#[test]
fn a_path_object_is_followed_round_or_to_its_end() {
    let path = |closed| {
        sketch().object("track", 100, 100, json!({ "look": { "path": { "points": [[0, 0], [30, 0], [30, 40]], "closed": closed } } }))
    };
    following(
        path(false),
        json!({ "path": "track", "speed": 60, "at_end": "stop" }),
    )
    .wait(200)
    .sees("it.position", "(130, 140)")
    .sees("arrivals", "1");
    following(path(true), json!({ "path": "track", "speed": 60 }))
        .wait(95)
        .near("it.x", 115.0, 2.0)
        .wait(45)
        .near("it.y", 100.0, 0.1)
        .sees("arrivals", "1");
    following(
        sketch(),
        json!({ "path": "[(100, 100), (100, 130)]", "speed": 60, "at_end": "loop" }),
    )
    .wait(100)
    .near("it.y", 120.0, 3.0)
    .sees("arrivals", "2");
}

#[test]
fn a_list_of_points_is_still_followed_when_a_rule_sets_the_path_of_another_object() {
    let lift = json!({ "behaviours": [{ "follow_path": { "at_end": "stop" } }] });
    let others = sketch()
        .object("lift", 0, 0, lift)
        .at_start(json!([set("lift.follow_path.path", "(0, 8)")]));
    following(
        others,
        json!({ "path": "[(100, 100), (100, 130)]", "at_end": "stop" }),
    )
    .wait(60)
    .sees("(lift.y, it.y)", "(8, 130)");
}

#[test]
fn a_chaser_comes_from_within_its_range_and_arrives_once() {
    let chase = |x, parameters: Value| {
        let it = json!({ "behaviours": [{ "chase": parameters }], "rules": [{ "when": "arrives", "do": [count("arrivals")] }] });
        sketch()
            .variables(json!({ "arrivals": 0 }))
            .object("prey", 100, 100, json!({}))
            .object("it", x, 60, it)
            .play()
    };
    chase(130, json!({ "target": "prey", "range": 60, "stop_at": 10 }))
        .wait(200)
        .near("distance(it, prey)", 10.0, 1.0)
        .sees("arrivals", "1");
    chase(200, json!({ "target": "prey", "range": 60 }))
        .wait(60)
        .sees("it.position", "(200, 60)");
    chase(130, json!({ "target": "prey", "flies": false }))
        .wait(200)
        .near("it.x", 100.0, 2.0)
        .sees("it.y", "60");
    chase(130, json!({ "target": "prey", "speed": -60 }))
        .wait(59)
        .near("distance(it, prey)", 110.0, 1.0);
}

#[test]
fn a_projectile_flies_straight_until_a_wall_or_the_edge() {
    let shot = |sketch: Sketch, parameters: Value| {
        sketch
            .behaving(100, 100, "visual", json!({ "projectile": parameters }))
            .play()
    };
    let mut run = shot(
        sketch(),
        json!({ "direction": "(0, 1)", "speed": 120, "rotate": true }),
    );
    run.wait(29)
        .near("it.y", 160.0, 0.1)
        .sees("it.rotation", "90")
        .wait(60)
        .sees("it.exists", "false");
    let wall = || sketch().map(6, &["          #"]);
    shot(wall(), json!({})).wait(20).sees("it.exists", "false");
    shot(wall(), json!({ "breaks": false }))
        .wait(30)
        .sees("it.x > 180", "true");
}

fn shooter(parameters: Value) -> Run {
    sketch()
        .prefab(
            "Shot",
            json!({ "behaviours": [{ "projectile": { "speed": 60 } }] }),
        )
        .behaving(100, 100, "visual", json!({ "shooter": parameters }))
        .play()
}

#[test]
fn a_shooter_fires_at_its_interval_by_itself_or_by_a_button() {
    shooter(json!({ "prefab": "Shot", "interval": 0.25 }))
        .wait(60)
        .sees("count(Shot)", "4");
    shooter(json!({ "prefab": "Shot", "only_if": false }))
        .wait(60)
        .sees("count(Shot)", "0");
    let mut run =
        shooter(json!({ "prefab": "Shot", "button": "b", "interval": 0.5, "offset": "(20, -4)" }));
    run.wait(9)
        .sees("count(Shot)", "0")
        .hold(1, "b")
        .sees("nearest(it, Shot).position", "(121, 96)")
        .hold(40, "b")
        .sees("count(Shot)", "2");
}

#[test]
fn a_rule_reaches_the_first_of_two_shooters_and_the_second_keeps_its_own_parameters() {
    let guns = json!([{ "shooter": { "prefab": "Shot" } }, { "shooter": { "prefab": "Bomb" } }]);
    sketch()
        .prefab("Shot", json!({}))
        .prefab("Bomb", json!({}))
        .object("it", 0, 0, json!({ "behaviours": guns }))
        .at_start(json!([
            set("it.shooter.prefab", "Shot"),
            set("it.shooter.count", "2")
        ]))
        .play()
        .wait(20)
        .sees("(count(Shot), count(Bomb))", "(2, 1)");
}

#[test]
fn a_shooter_spreads_its_shots() {
    let mut run = shooter(
        json!({ "prefab": "Shot", "button": "b", "count": 3, "spread": 90, "direction": "(0, -1)" }),
    );
    run.press("b").wait(30).sees("count(Shot)", "3");
    run.sees("nearest((0, 108), Shot).velocity", "(-60, 0)")
        .sees("nearest((108, 0), Shot).velocity", "(0, -60)");
}

#[test]
fn a_spawner_keeps_to_its_rectangle_and_its_limits() {
    let nest = |parameters: Value| {
        let it =
            json!({ "look": "zone", "size": [40, 20], "behaviours": [{ "spawner": parameters }] });
        sketch()
            .prefab("Bee", json!({}))
            .object("it", 100, 100, it)
            .play()
    };
    let mut run = nest(json!({ "prefab": "Bee", "interval": 0.1, "at_once": 5 }));
    run.wait(18)
        .sees("count(Bee)", "3")
        .wait(60)
        .sees("count(Bee)", "5");
    run.near("nearest((0, 0), Bee).center.x", 120.0, 20.0).near(
        "nearest((300, 300), Bee).center.y",
        110.0,
        10.0,
    );
    nest(json!({ "prefab": "Bee", "interval": 0.1, "total": 2 }))
        .wait(60)
        .sees("count(Bee)", "2");
}

#[test]
fn a_lifetime_fades_and_ends() {
    let mut run = sketch()
        .behaving(
            0,
            0,
            "visual",
            json!({ "lifetime": { "time": 1, "fades": true } }),
        )
        .play();
    run.wait(29)
        .near("it.alpha", 0.5, 0.01)
        .wait(29)
        .sees("it.exists", "true")
        .wait(1)
        .sees("it.exists", "false");
}

#[test]
fn the_animation_follows_the_state_and_the_way_but_lets_a_rule_finish() {
    let hit = on_button("b", json!([{ "animate": { "animation": "hit" } }]));
    let it = json!({ "body": "dynamic", "behaviours": [{ "top_down": {} }, { "animate": {} }], "rules": [hit] });
    let mut run = sketch().object("it", 100, 100, it).play();
    run.sees("it.animation", "idle")
        .hold(5, "left")
        .sees("it.animation", "walk")
        .hold(9, "up")
        .sees("it.animation", "walk_up");
    run.hold(10, "up b")
        .sees("it.animation", "hit")
        .hold(4, "up")
        .sees("it.animation", "walk_up");
}

#[test]
fn edges_stop_bounce_wrap_and_destroy() {
    let flying = |then: &str| {
        let it = json!({ "body": "kinematic", "velocity": [120, 0], "behaviours": [{ "edges": { "then": then } }] });
        let mut run = sketch().object("it", 284, 100, it).play();
        run.wait(29);
        run
    };
    flying("stop")
        .sees("it.x", "304")
        .sees("it.velocity.x", "0");
    flying("bounce")
        .near("it.x", 264.0, 2.5)
        .sees("it.velocity.x", "-120");
    flying("wrap").near("it.x", 8.0, 0.1);
    flying("destroy").sees("it.exists", "false");
}

#[test]
fn a_ball_bounces_on_three_sides_and_is_lost_by_the_fourth() {
    let walls = json!({ "edges": { "sides": "not_bottom", "then": "bounce" } });
    let pit = json!({ "edges": { "sides": "bottom", "then": "destroy" } });
    let it = json!({ "body": "kinematic", "velocity": [600, -120], "behaviours": [walls, pit] });
    let mut run = sketch().object("it", 100, 20, it).play();
    assert_eq!(run.range(100, "", "it.x"), (0.0, 304.0));
    run.sees("it.velocity.y", "120")
        .wait(40)
        .sees("it.exists", "false");
}

#[test]
fn edges_wrap_and_destroy_only_at_their_sides() {
    let flying = |sides: &str, then: &str| {
        let edges = json!({ "edges": { "sides": sides, "then": then } });
        let it = json!({ "body": "kinematic", "velocity": [120, 120], "behaviours": [edges] });
        sketch().object("it", 300, 200, it).play()
    };
    flying("not_right", "wrap")
        .wait(29)
        .sees("it.position", "(360, 4)");
    flying("top_or_bottom", "destroy")
        .wait(15)
        .sees("it.exists", "true")
        .wait(10)
        .sees("it.exists", "false");
}

#[test]
fn a_row_of_hearts_follows_its_value() {
    let row = |empty: &str| {
        let hearts = json!({ "hearts": { "value": "lives", "slots": 3, "empty": empty } });
        sketch()
            .variables(json!({ "lives": 2 }))
            .behaving(10, 0, "visual", hearts)
            .play()
    };
    let lit = |run: &mut Run| {
        let pixels = run.game.draw().pixels();
        [10, 27, 44, 61].map(|x| pixels[x] != pixels[0])
    };
    let mut run = row("");
    assert_eq!(lit(&mut run), [true, true, false, false]);
    run.stage().set_variable("lives", 1);
    assert_eq!(lit(run.wait(1)), [true, false, false, false]);
    assert_eq!(lit(&mut row("empty")), [true, true, true, false]);
}

#[test]
fn a_label_shows_values() {
    let mut run = sketch()
        .variables(json!({ "score": 0 }))
        .label("it", "Score {score * 1000000} {{x}}")
        .rules(json!([on_button("a", json!([count("score")]))]))
        .play();
    run.sees("it.text", "Score 0 {x}")
        .hold(1, "a")
        .sees("it.text", "Score 1000000 {x}");
}
