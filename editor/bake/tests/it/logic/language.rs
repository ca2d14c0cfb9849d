//! What the checker says about mistakes, and what completion offers.

use roomsmith_engine::input::{Button, Buttons};
use roomsmith_project::{
    Place, Severity,
    check::{Reference, uses},
    check_for,
    logic::{Scope, Takes, Type, Vocabulary, buttons_used},
};
use serde_json::Value;

use super::sketch::*;

/// In the scope of a prefab with a field `hp`.
fn in_scope<R>(ask: impl FnOnce(Scope) -> R) -> R {
    let hero = json!({ "fields": { "hp": 3 }, "behaviours": [{ "platformer": {} }] });
    let sketch = sketch()
        .variables(json!({ "score": 0, "top ten": [1] }))
        .prefab("Hero", hero)
        .room("Level 2", 900, 0);
    let project = sketch
        .object("door", 0, 0, json!({ "fields": { "locked": true } }))
        .project;
    ask(Vocabulary::of(&project).scope(&project, Place::Prefab(project.prefabs[0].id)))
}

#[test]
fn a_fault_has_its_place_and_a_remedy() {
    let number = Takes::Value(Type::Number);
    let cases = [
        ("1 + scroe", number, "scroe", "did you mean score?"),
        ("self.hq + 1", number, "hq", "did you mean hp?"),
        ("door.hp", number, "hp", "has no field or property hp"),
        ("2 * flor(1)", number, "flor", "did you mean floor?"),
        ("min(1)", number, "min(1)", "write it as min(a, b)"),
        (
            "abs(true)",
            number,
            "true",
            "expected a number, but this is true or false",
        ),
        (
            "(1, 2) + 1",
            number,
            "(1, 2) + 1",
            "does not work on a point and a number",
        ),
        (
            "hp > 1 and hp",
            Takes::Value(Type::Switch),
            "hp",
            "expected true or false",
        ),
        ("`top ten` + 1", number, "`top ten`", "a list of numbers"),
        ("other.hp", number, "other", "only a contact or a signal"),
        ("Hero.hp", number, "hp", "may have many objects"),
        (
            "self.platformer.sped",
            number,
            "sped",
            "did you mean speed?",
        ),
        ("144, 120", number, "144, 120", "a point goes in brackets"),
        (
            "velocity.x",
            Takes::Target,
            "velocity",
            "did you mean self.velocity?",
        ),
        ("1 2", number, "2", "expected an operator"),
        ("(1 + 2", number, "", ") is missing"),
        ("'ñ", number, "'ñ", "the closing ' is missing"),
        ("99999999999", number, "99999999999", "too large"),
        (
            "self.on_ground",
            Takes::Target,
            "self.on_ground",
            "cannot be set",
        ),
        ("Año {scor}", Takes::Message, "scor", "did you mean score?"),
    ];
    for (text, takes, place, remedy) in cases {
        let fault = in_scope(|scope| scope.check(text, takes)).unwrap_err();
        assert!(
            &text[fault.span.clone()] == place && fault.message.contains(remedy),
            "{text}: {fault:?}"
        );
    }
}

#[test]
fn an_unknown_name_can_become_a_variable_of_the_types_that_fit() {
    let offered = |text: &str, takes| {
        let found = in_scope(|scope| {
            scope.variables_for(text, takes, &scope.check(text, takes).unwrap_err())
        });
        let spelt = found
            .iter()
            .map(|it| format!("{} is {}", it.name, Type::of(&it.value)));
        spelt.collect::<Vec<_>>().join(", ")
    };
    let switch = Takes::Value(Type::Switch);
    assert_eq!(
        offered("has_key and is_open", switch),
        "has_key is true or false"
    );
    assert_eq!(
        offered("`my coins`", Takes::Quantity),
        "my coins is a number, my coins is a point"
    );
    assert_eq!(
        offered("abs(best[0]) > 1", switch),
        "best is a list of numbers"
    );
    assert_eq!(offered("gate.locked", switch), "");
    assert_eq!(offered("Ghost", Takes::Value(Type::Prefab)), "");
    assert_eq!(offered("other", switch), "");
    assert_eq!(offered("``", switch), "");
}

#[test]
fn deep_and_endless_expressions_are_refused() {
    for text in [
        "(".repeat(100_000),
        "-".repeat(100_000),
        "1".to_owned() + &"+1".repeat(100_000),
        "self".to_owned() + &".x".repeat(100_000),
    ] {
        assert!(
            in_scope(|scope| scope.check(&text, Takes::Value(Type::Any)))
                .unwrap_err()
                .message
                .contains("nest 32 deep")
        );
    }
}

#[test]
fn completion_offers_what_fits() {
    let offered = |text: &str, takes| {
        let found = in_scope(|scope| scope.complete(text, text.len(), takes));
        let whole = |item: &roomsmith_project::logic::Completion| {
            format!("{}{}", &text[..found.span.start], item.text)
        };
        found.items.iter().take(2).map(whole).collect::<Vec<_>>()
    };
    let number = Takes::Value(Type::Number);
    assert_eq!(offered("1 + sco", number), ["1 + score"]);
    assert_eq!(offered("1 + `top", number), ["1 + `top ten`"]);
    assert_eq!(offered("length(top t", number), ["length(`top ten`"]);
    assert_eq!(offered("", Takes::Quantity), ["hp", "score"]);
    let targets = in_scope(|scope| scope.complete("", 0, Takes::Target)).items;
    let has = |text| targets.iter().any(|item| item.text == text);
    assert!(has("self.velocity") && !has("self.on_ground") && !has("Hero"));
    assert_eq!(offered("door.lo", number)[0], "door.locked");
    assert_eq!(
        offered("min(nearest(self, Hero).velocity.", number),
        [
            "min(nearest(self, Hero).velocity.x",
            "min(nearest(self, Hero).velocity.y"
        ]
    );
    assert_eq!(
        offered("self.platformer.wall", number),
        ["self.platformer.wall_slide", "self.platformer.wall_jump"]
    );
    assert_eq!(offered("Score {sco", Takes::Message), ["Score {score"]);
    assert_eq!(offered("", Takes::Value(Type::Room)), ["Main", "`Level 2`"]);
    assert_eq!(offered("wa", Takes::Animation), ["walk"]);
}

/// Or Enter would put the room in the place of the number.
#[test]
fn a_number_is_completed_to_a_name_only_where_a_name_is_wanted() {
    let project = sketch().room("1-1", 900, 0).project;
    let vocabulary = Vocabulary::of(&project);
    let offered = |text: &str, wanted| {
        let scope = vocabulary.scope(&project, Place::Game);
        scope
            .complete(text, text.len(), Takes::Value(wanted))
            .items
            .len()
    };
    assert_eq!(offered("1", Type::Room), 1);
    assert_eq!(offered("1", Type::Number), 0);
    assert_eq!(offered("time > 1", Type::Switch), 0);
}

#[test]
fn problems_name_the_rule_and_a_faulty_rule_is_left_out_of_the_game() {
    let problems = |sketch: Sketch| {
        assert!(
            roomsmith_bake::bake(&sketch.project, &sketch.images)
                .game
                .rooms
                .len()
                == 1
        );
        check_for(&sketch.project, &sketch.images, None)
            .into_iter()
            .map(|problem| (problem.severity, problem.message))
            .collect::<Vec<_>>()
    };
    let rule = |when: Value, action: Value| {
        sketch().rules(json!([{ "name": "Oops", "when": when, "do": [action] }]))
    };
    let nested = (0..6).fold(
        json!("exit"),
        |inner, _| json!({ "repeat": { "do": [inner] } }),
    );
    let cases = [
        (
            rule(json!("tick"), set("nope", "1")),
            Severity::Error,
            r#"rule "Oops", Set, target: nothing is called nope"#,
        ),
        (
            rule(json!("tick"), json!({ "spawn": {} })),
            Severity::Error,
            "Spawn, prefab: this must be filled in",
        ),
        (
            rule(
                json!("tick"),
                json!({ "go_to": { "room": "Main", "entrance": "gate" } }),
            ),
            Severity::Error,
            "that room has no object called gate",
        ),
        (
            rule(json!("tick"), nested),
            Severity::Error,
            "actions can nest 6 deep",
        ),
        (
            rule(json!({ "contact": {} }), json!("exit")),
            Severity::Error,
            "say which objects the rule is for",
        ),
        (
            sketch().variables(json!({ "list": [1, 2, 3, 4, 5] })),
            Severity::Error,
            "can hold only 4",
        ),
        (
            sketch().label("", "{1 +}"),
            Severity::Error,
            "Label, text: expected a value, not } (column 5",
        ),
        (
            sketch().behaving(0, 0, "dynamic", json!({ "platformer": {} })),
            Severity::Warning,
            "without gravity",
        ),
        (
            sketch()
                .gravity()
                .behaving(0, 0, "visual", json!({ "platformer": {} })),
            Severity::Warning,
            "needs a Dynamic body",
        ),
        (
            sketch().behaving(0, 0, "visual", json!({ "animate": { "idle": "nap" } })),
            Severity::Warning,
            "has no animation \"nap\"",
        ),
        (
            sketch().object(
                "",
                0,
                0,
                json!({ "rules": [{ "when": { "contact": {} } }] }),
            ),
            Severity::Warning,
            "a Visual body has no contacts",
        ),
        (
            sketch().behaving(0, 0, "visual", json!({ "chase": {} })),
            Severity::Warning,
            "nothing is the player",
        ),
    ];
    for (sketch, severity, cause) in cases {
        let found = problems(sketch);
        assert!(
            matches!(&found[..], [(its, message)] if *its == severity && message.contains(cause)),
            "{cause}: {found:?}"
        );
    }
    let faulty = [
        set("nope", "1"),
        set("gravity", ""),
        json!({ "play_sound": { "sound": "nope" } }),
    ];
    for action in faulty {
        let sketch = rule(json!("tick"), action.clone());
        let plan = roomsmith_bake::bake(&sketch.project, &sketch.images);
        assert!(
            plan.game.rooms[0].logic.own.traits.rules.is_empty(),
            "{action}"
        );
    }
}

#[test]
fn a_prefab_that_waits_for_an_object_which_its_room_lacks_is_a_problem() {
    let problems = |second: &str| {
        let brick =
            json!({ "body": "static", "rules": [{ "when": { "contact": { "with": "ball" } } }] });
        let first =
            sketch()
                .prefab("Brick", brick)
                .put("Brick", 0, 0)
                .object("ball", 0, 0, json!({}));
        let both = first
            .room("Title", 400, 0)
            .room("Next", 900, 0)
            .put("Brick", 0, 0)
            .object(second, 0, 0, json!({}));
        check_for(&both.project, &both.images, None)
    };
    assert_eq!(problems("ball"), []);
    let message = &problems("fastball")[0].message;
    assert!(
        message.contains(r#"room "Next" has this prefab, but no object called "ball""#),
        "{message}"
    );
}

#[test]
fn what_rules_name_counts_as_used() {
    let off = json!({ "off": true, "when": { "button": { "button": "start" } } });
    let rules = json!([{ "when": "tick", "if": "held(select)", "do": [{ "spawn": { "prefab": "Bee" } }, { "say": { "text": "Hi" } }] }, off]);
    let project = sketch()
        .prefab(
            "Bee",
            json!({ "behaviours": [{ "top_down": { "ways": "across" } }] }),
        )
        .rules(rules)
        .project;
    assert_eq!(
        uses(&project, Reference::Prefab(project.prefabs[0].id)),
        [Place::Room(project.rooms[0].id)]
    );
    assert_eq!(
        buttons_used(&project),
        Buttons::of(&[Button::Left, Button::Right, Button::A, Button::Select])
    );
}
