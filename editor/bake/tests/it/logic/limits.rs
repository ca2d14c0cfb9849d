use roomsmith_engine::prelude::{Button, LogicOverflow, SceneOverflow};
use serde_json::Value;

use super::sketch::*;

#[test]
fn rules_that_never_end_are_stopped_within_the_tick_and_named() {
    let signal = json!({ "signal": { "name": "ping" } });
    let forever = |inner: Value| json!({ "repeat": { "times": 10000, "do": [inner] } });
    let cases = [
        json!({ "name": "Echo", "when": { "signal": { "name": "ping" } }, "do": [signal, signal] }),
        json!({ "name": "Chase the tail", "when": { "changes": { "value": "n" } }, "do": [count("n")] }),
        json!({ "name": "Count the stars", "when": "start", "do": [forever(forever(count("n")))] }),
    ];
    for rule in cases {
        let mut run = sketch().variables(json!({ "n": 0 })).rules(json!([rule, { "when": "start", "do": [signal, count("n")] }])).play();
        assert_eq!(run.game.session.runaway(), rule["name"].as_str());
        assert_eq!(run.wait(5).game.session.overflow().runaways, 1);
    }
}

#[test]
fn a_full_room_counts_what_it_refuses_and_the_designer_can_make_it_larger() {
    let swarm = |spare| {
        let spawn = json!([{ "when": "tick", "do": [{ "spawn": { "prefab": "Bee" } }] }]);
        let mut run = sketch().prefab("Bee", json!({})).rules(spawn).with(|room| room.spare.objects = spare).play();
        (run.wait(99).number("count(Bee)") as u32, run.game.session.overflow().objects)
    };
    let (made, refused) = swarm(0);
    assert!(refused > 0 && made + refused == 100);
    assert_eq!(swarm(100), (100, 0));
}

#[test]
fn a_level_that_a_rule_lays_out_fits() {
    let row = json!({ "repeat": { "times": 20, "do": [{ "spawn": { "prefab": "Brick" } }] } });
    sketch().prefab("Brick", json!({ "body": "static" })).at_start(json!([{ "repeat": { "times": 10, "do": [row] } }])).play().sees("count(Brick)", "200");
}

#[test]
fn a_text_that_grows_too_long_is_cut_at_a_letter_and_counted() {
    let mut run = sketch().variables(json!({ "word": "a" })).rules(json!([{ "when": "tick", "do": [set("word", "word + 'ñ'")] }])).play();
    assert_eq!(run.wait(10).sees("length(word)", "11").game.session.overflow().text, 1);
}

#[test]
fn a_busy_tick_allocates_nothing_not_even_in_a_clone() {
    let hit = json!({ "when": { "contact": { "with": "Shot" } }, "do": [
        count("score"), { "destroy": { "object": "other" } }, { "blink": {} }, { "signal": { "name": "hit {score % 2}" } },
        { "tween": { "target": "self.scale", "to": "(2, 2)" } }, wait(0.2), { "destroy": {} },
    ] });
    let bee = json!({ "body": "kinematic", "sensor": true, "fields": { "trail": [1] }, "behaviours": [{ "chase": {} }, { "animate": {} }], "rules": [hit] });
    let shot = json!({ "body": "kinematic", "sensor": true, "behaviours": [{ "projectile": { "rotate": true } }, { "lifetime": { "fades": true } }] });
    let gun = json!({ "shooter": { "prefab": "Shot", "count": 3, "direction": "direction(self, nearest(self, Bee))" } });
    let mut run = (sketch().floor().variables(json!({ "score": 0, "name": "", "table": [0] })).prefab("Shot", shot).prefab("Bee", bee))
        .object("it", 150, 208, json!({ "body": "dynamic", "behaviours": [{ "platformer": {} }, gun] }))
        .object("", 0, 0, json!({ "look": "zone", "size": [320, 60], "behaviours": [{ "spawner": { "prefab": "Bee", "interval": 0.1 } }] }))
        .object("", 0, 0, json!({ "behaviours": [{ "hearts": { "value": "score % 5" } }] }))
        .label("", "{name} {pad(score, 6)} {time}")
        .rules(json!([
            { "when": { "signal": { "name": "hit 1" } }, "do": [set("name", "'No. ' + score"), { "insert": { "list": "table", "item": "score", "at": 0 } }] },
            { "when": { "changes": { "value": "score" } }, "do": [{ "set_tile": { "at": "(score * 16 % 320, 0)", "tile": "tile_at((0, 230))" } }] },
            { "when": { "timer": { "time": 2 } }, "do": [{ "say": { "text": "Score {score}" } }, { "menu": { "options": [{ "text": "On" }] } }] },
        ]))
        .play();
    run.game.session.keep_log(4);
    let mut game = run.game.clone();
    game.draw();
    let counted = allocation_counter::measure(|| {
        for tick in 0..900 {
            game.tick([Button::A, Button::Left, Button::Right][tick / 7 % 3].into());
            game.draw();
        }
    });
    run.game = game;
    assert_eq!((counted.count_total, run.game.session.overflow()), (0, LogicOverflow::default()));
    assert_eq!((run.active().scene.overflow(), run.game.frame().overflow()), (SceneOverflow::default(), 0));
    assert!(run.number("score") > 20.0);
}
