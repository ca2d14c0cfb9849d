//! Playtesting: editing while the game runs, rewinding, the trail and the jump arcs.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use roomsmith::{
    play::{JumpTrial, Planner, Run, Start, Trail},
    recording,
};
use roomsmith_bake::Baker;
use roomsmith_engine::prelude::{Button, Controls, NodeId, RoomIndex, Scene, Script, Vec2};
use roomsmith_project::{
    BodyType, Edit, Images, Look, Object, ObjectId, Project, Room, Slot, Tile, Tileset, Xy,
    logic::{Behaviour, Clause},
};
use serde_json::json;

use crate::window::Window;

const PLAYER: ObjectId = ObjectId(std::num::NonZeroU32::MIN);

/// A floor at y = 224, on which a player of 16 px stands at x = 40, with a count of its jumps.
fn hall() -> Project {
    let mut project = Project::default();
    project.tilesets.push(Tileset::collision().into());
    project
        .rooms
        .push(Room::new("Hall", Xy::new(3200, 240), Xy::both(16)).into());
    project.game.variables =
        serde_json::from_value(json!([{"name": "jumps", "value": {"number": 0}}])).unwrap();
    let count = json!([{"when": {"button": {"button": "a"}}, "do": [{"set": {"target": "jumps", "to": "jumps + 1"}}]}]);
    project.game.rules = serde_json::from_value(count).unwrap();
    (0..200).for_each(|column| paint(&mut project, column, 14));
    let mut player = label("P", Xy::new(40.0, 208.0));
    player.id = PLAYER;
    player.properties.body = Some(BodyType::Dynamic);
    player.properties.behaviours = Some(Vec::from_iter(Behaviour::named("platformer")));
    add(&mut project, player);
    (
        project.rooms[0].physics.gravity,
        project.rooms[0].camera.follow,
    ) = (900.0, Some(PLAYER));
    project
}

fn label(text: &str, position: Xy) -> Object {
    let look = Look::Label {
        text: text.into(),
        font: None,
        color: Default::default(),
        align: Default::default(),
    };
    let mut object = Object::new(look, position);
    object.properties.size = Some(Xy::both(16.0));
    object
}

fn add(project: &mut Project, object: Object) {
    project.rooms[0].layers[1]
        .objects_mut()
        .unwrap()
        .push(object);
}

fn paint(project: &mut Project, column: i32, row: i32) {
    let solid = Tile::new(project.tilesets[0].id, Slot::new(0, 0));
    project.rooms[0].layers[0]
        .tiles_mut()
        .unwrap()
        .grid
        .set(Xy::new(column, row), Some(solid));
}

struct Session {
    project: Project,
    planner: Planner,
    run: Run,
}

impl Session {
    fn of(project: Project) -> Self {
        let planner = Planner::new(&project, &Images::default());
        let run = Run::new(
            planner.plan.game.clone(),
            Start {
                room: RoomIndex(0),
                at: None,
            },
        );
        Self {
            project,
            planner,
            run,
        }
    }

    fn play(&mut self, script: &str) {
        Script::parse(script)
            .unwrap()
            .controls()
            .for_each(|controls| self.run.tick(controls));
    }

    fn hashes(&mut self, script: &str) -> Vec<u32> {
        let tick = |controls| {
            self.run.tick(controls);
            self.run.game.draw().hash()
        };
        Script::parse(script)
            .unwrap()
            .controls()
            .map(tick)
            .collect()
    }

    fn edit(&mut self, change: impl FnOnce(&mut Project)) {
        change(&mut self.project);
        self.project.sort_rooms();
        self.planner.update(&self.project, &Images::default());
        self.run.edit(self.planner.plan.game.clone());
    }

    fn scene(&self) -> &Scene {
        &self.run.game.rooms.active.as_ref().unwrap().scene
    }

    fn node(&self, object: ObjectId) -> Option<NodeId> {
        self.scene().find_key(object.0.get())
    }

    /// Its position and its velocity.
    fn player(&self) -> [Vec2; 2] {
        let player = self.node(PLAYER).unwrap();
        [
            self.scene().position(player).unwrap(),
            self.scene().velocity(player).unwrap(),
        ]
    }
}

#[test]
fn a_wall_painted_in_front_of_a_running_player_stops_them_on_the_next_tick() {
    let mut session = Session::of(hall());
    while session.player()[0].x < 159 {
        session.play("1 right");
    }
    let mut unhindered = session.run.clone();
    session.edit(|project| paint(project, 11, 13));
    session.play("1 right");
    assert_eq!(session.player(), [Vec2::px(160, 208), Vec2::ZERO]);
    unhindered.tick(Button::Right.into());
    session.run = unhindered;
    assert!(session.player()[0].x > 160);
}

#[test]
fn an_edit_overwrites_only_what_was_edited() {
    let mut session = Session::of(hall());
    session.play("30 right\n10 right a");
    let before = session.player();
    session.edit(|project| {
        project.rooms[0].physics.gravity = 100.0;
        project.rooms[0]
            .object_mut(PLAYER)
            .unwrap()
            .properties
            .alpha = Some(0.0);
        // It sorts before the running room.
        project
            .rooms
            .push(Room::new("Attic", Xy::both(64), Xy::both(16)).into());
    });
    assert_eq!(session.player(), before);
    assert_eq!(session.scene().gravity(), 100);
    assert_eq!(
        session
            .scene()
            .node(session.node(PLAYER).unwrap())
            .unwrap()
            .alpha,
        0
    );
    assert_eq!(
        recording::Observed::of(&mut session.run.game).variables["jumps"],
        "1"
    );
    assert_eq!(recording::Observed::of(&mut session.run.game).room, "Hall");
}

#[test]
fn objects_are_added_moved_reordered_and_deleted_as_a_fresh_run_has_them() {
    let mut session = Session::of(hall());
    session.play("5");
    let edits: [fn(&mut Project); 5] = [
        |project| (0..300).for_each(|n| add(project, label("#", Xy::new(f64::from(n), 50.0)))),
        |project| {
            project.rooms[0].change_objects(
                |object| object.position.x > 99.0,
                |object| object.position.y += 20.0,
            )
        },
        |project| {
            project.rooms[0].layers[1]
                .objects_mut()
                .unwrap()
                .0
                .reverse()
        },
        |project| {
            project.rooms[0].layers[1]
                .objects_mut()
                .unwrap()
                .0
                .retain(|object| object.position.x < 50.0)
        },
        |project| project.rooms[0].layers.reverse(),
    ];
    let keys = |scene: &Scene| Vec::from_iter(scene.nodes().map(|id| scene.node(id).unwrap().key));
    for edit in edits {
        session.edit(edit);
        let mut fresh = Session::of(session.project.clone());
        fresh.play("5");
        assert_eq!(keys(session.scene()), keys(fresh.scene()));
        assert_eq!(session.hashes("1"), fresh.hashes("1"));
    }
}

#[test]
fn a_destroyed_object_stays_gone_through_an_edit() {
    let mut project = hall();
    let mut coin = label("o", Xy::ZERO);
    coin.rules = serde_json::from_value(
        json!([{"when": {"button": {"button": "b"}}, "do": [{"destroy": {}}]}]),
    )
    .unwrap();
    let id = coin.id;
    add(&mut project, coin);
    let mut session = Session::of(project);
    assert!(session.node(id).is_some());
    session.play("2 b");
    session.edit(|project| project.rooms[0].object_mut(id).unwrap().position.x = 9.0);
    assert_eq!(session.node(id), None);
}

#[test]
fn rewinding_and_playing_the_same_input_gives_the_same_hashes() {
    let mut session = Session::of(hall());
    session.play("370 right");
    session.edit(|project| project.rooms[0].physics.gravity = 400.0);
    session.play("5 right a");
    let first = session.hashes("20 right a\n30 left");
    session.run.seek(375);
    assert_eq!(session.hashes("20 right a\n30 left"), first);
    session.run.seek(375);
    assert_ne!(session.hashes("50"), first);
}

#[test]
fn rewinding_keeps_later_edits() {
    let mut session = Session::of(hall());
    session.play("20 right");
    let then = session.player();
    session.play("20 right");
    session.edit(|project| project.rooms[0].physics.gravity = 1.0);
    session.run.seek(20);
    assert_eq!(
        (session.player(), session.scene().gravity().to_num()),
        (then, 1)
    );
}

#[test]
fn the_timeline_reaches_back_over_five_minutes_and_no_further_than_seven() {
    let mut session = Session::of(hall());
    session.play("30000");
    let span = session.run.span();
    assert!(
        (5 * 3600..7 * 3600).contains(&(span.end() - span.start())),
        "{span:?}"
    );
    session.run.seek(0);
    assert_eq!(session.run.game.ticks(), *span.start());
}

#[test]
fn the_trail_after_a_change_of_gravity_equals_a_fresh_run_with_that_gravity() {
    let input = "20 right\n40 right a\n40 left";
    let (mut session, mut trail) = (Session::of(hall()), Trail::default());
    session.play(input);
    assert!(trail.catch_up(&session.run, || true));
    let before = trail.path().to_vec();
    session.edit(|project| project.rooms[0].physics.gravity = 300.0);
    // A tick at a time, as when each frame has little to spare.
    while !trail.catch_up(&session.run, || false) {}

    let mut fresh = Session::of(session.project.clone());
    let middles = Script::parse(input)
        .unwrap()
        .controls()
        .collect::<Vec<Controls>>()
        .into_iter()
        .map(|controls| {
            fresh.run.tick(controls);
            (RoomIndex(0), Some(fresh.player()[0] + Vec2::px(8, 8)))
        });
    assert_eq!(trail.path(), Vec::from_iter(middles));
    assert_ne!(trail.path(), before);
}

#[test]
fn a_jump_arc_has_the_height_and_the_length_that_its_parameters_give() {
    let project = hall();
    let trial = JumpTrial::new(
        &mut Baker::default(),
        &project,
        &Images::default(),
        project.rooms[0].id,
        PLAYER,
    );
    let arcs = trial.unwrap().arcs(Vec2::px(800, 100));
    let measure = |points: &[Vec2]| {
        let top = points.iter().map(|point| point.y).min().unwrap();
        [points[points.len() - 1].x - points[0].x, points[0].y - top]
            .map(|part| part.to_num::<f64>())
    };
    // 56 px under 900 px/s² takes 0.706 s there and back, at 110 px/s.
    for (arc, way) in arcs.iter().filter(|arc| arc.full).zip([-1.0, 1.0]) {
        let [length, height] = measure(&arc.points);
        assert!(
            (length * way - 77.6).abs() < 4.0 && (height - 56.0).abs() < 3.0,
            "{length}, {height}"
        );
    }
    assert_eq!(arcs.len(), 4);
    assert!(measure(&arcs[1].points)[1] < 28.0);
}

fn hold(window: &mut Window, key: Key, frames: usize) {
    for (pressed, frames) in [(true, frames), (false, 1)] {
        window.harness.event(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        window.harness.run_steps(frames);
    }
}

fn player_x(window: &Window) -> i32 {
    let scene = &window
        .workspace()
        .parts
        .play
        .run()
        .unwrap()
        .game
        .rooms
        .active
        .as_ref()
        .unwrap()
        .scene;
    scene
        .position(scene.find_key(PLAYER.0.get()).unwrap())
        .unwrap()
        .round()
        .x
}

#[test]
fn keys_go_to_the_game_or_to_the_tools_and_play_changes_nothing() {
    let mut window = Window::open(hall());
    let (project, tool) = (window.project().clone(), window.view().tool);
    window.press(Modifiers::NONE, Key::F5);
    hold(&mut window, Key::E, 1);
    hold(&mut window, Key::ArrowRight, 10);
    assert!(player_x(&window) > 40);
    assert_eq!((window.view().tool, window.project()), (tool, &project));

    window.view().game_has_keys = false;
    window.harness.run_steps(30);
    let x = player_x(&window);
    hold(&mut window, Key::ArrowRight, 10);
    hold(&mut window, Key::E, 1);
    assert_eq!(player_x(&window), x);
    assert_ne!(window.view().tool, tool);
}

#[test]
fn starting_to_play_takes_the_keys_from_a_text_field() {
    let mut window = Window::open(hall());
    window.harness.get_by_label("Search the objects").focus();
    window.settle();
    assert!(window.harness.ctx.text_edit_focused());
    window.press(Modifiers::NONE, Key::F5);
    hold(&mut window, Key::ArrowRight, 10);
    assert!(player_x(&window) > 40 && !window.harness.ctx.text_edit_focused());
}

#[test]
fn a_run_that_was_edited_midway_is_saved_as_a_recording_that_passes() {
    let mut window = Window::open(hall());
    window.click("Play");
    hold(&mut window, Key::Space, 4);
    window.edit(Edit::new("Set gravity", |project| {
        project.rooms[0].physics.gravity = 200.0
    }));
    hold(&mut window, Key::ArrowRight, 10);
    window.click("Save as a recording…");
    window.fill("Recording name", "hall");
    assert!(window.view().game_has_keys);
    let script = recording::read(&window.folder().join("recordings/hall.txt")).unwrap();
    assert!(
        script
            .to_string()
            .ends_with("# expect room: Hall\n# expect variable: jumps = 1\n"),
        "{script}"
    );
    let mut game = roomsmith_bake::bake(window.project(), &Images::default()).start(RoomIndex(0));
    assert_eq!(
        recording::judge(&script, &mut (&mut game, script.controls())),
        Ok(2)
    );

    for (button, file) in [
        ("Save a screenshot…", "run.png"),
        ("Save a GIF…", "run.gif"),
    ] {
        let file = window.scratch.path().join(file);
        window.answer(&file);
        window.click(button);
        assert_eq!(image::image_dimensions(file).unwrap(), (320, 240));
    }
}

#[test]
fn saving_renames_rooms_and_variables_in_the_recordings() {
    let mut window = Window::open(hall());
    let text = |room, variable| {
        format!(
            "# start: {room}\n# in Hall\n3 a  # at: 40,208 in {room}\n# expect room: {room}\n# expect variable: {variable} = 1\n"
        )
    };
    let file = window.folder().join("recordings/jump.txt");
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(&file, text("hall", "jumps")).unwrap();
    window.edit(Edit::new("Rename", |project| {
        project.rooms[0].name = "Inn in town".into();
        project.game.variables[0].name = "leaps".into();
    }));
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(
        std::fs::read_to_string(file).unwrap(),
        text("Inn in town", "leaps")
    );
}

#[test]
fn escape_closes_a_menu_before_it_stops_the_game() {
    let mut window = Window::open(hall());
    window.click("Play");
    window.click("Overlays");
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.view().playing && !window.shows("Colliders"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.view().playing);
}

#[test]
fn a_run_that_is_rewound_to_its_start_still_gives_a_gif() {
    let mut window = Window::open(hall());
    window.click("Play");
    while window.workspace().parts.play.run().unwrap().game.ticks() > 0 {
        window.click("Step one tick back");
    }
    let file = window.scratch.path().join("run.gif");
    window.answer(&file);
    window.click("Save a GIF…");
    assert_eq!(image::open(file).unwrap().width(), 320);
}

#[test]
fn restarting_keeps_the_slow_motion() {
    let mut window = Window::open(hall());
    window.click("Play");
    window.click("⅛");
    window.click("Restart");
    window.harness.run_steps(40);
    let ticks = window.workspace().parts.play.run().unwrap().game.ticks();
    assert!((4..10).contains(&ticks), "{ticks}");
}

#[test]
fn a_run_from_the_cursor_is_refused_as_a_recording_with_the_reason() {
    let mut window = Window::open(hall());
    window.view().cursor = Some(Xy::new(200.0, 100.0));
    window.press(Modifiers::SHIFT, Key::F6);
    window.click("Save as a recording…");
    assert!(window.was_told("cannot place the player"));
    assert!(!window.shows("Save recording"));
}

#[test]
fn the_keys_are_named_under_the_game_as_the_project_binds_them() {
    let mut window = Window::open(hall());
    window.edit(Edit::new("Rebind", |project| {
        *project.game.keys.keys_mut(Button::A) = vec![roomsmith_project::Key::Space];
        project.game.keys.keys_mut(Button::Select).clear();
    }));
    window.click("Play");
    assert!(
        window.shows(
            "Press the arrows to steer, Space for A, X for B, Enter for Start, Esc to stop."
        )
    );
}

#[test]
fn a_recording_takes_a_typed_name_and_is_offered_one_that_replaces_nothing() {
    let mut window = Window::open(hall());
    window.click("Play");
    for typed in ["walk", "", ""] {
        window.click("Save as a recording…");
        window.type_text(typed);
        window.key(Key::Enter);
    }
    for name in ["walk", "hall", "take 2 of hall"] {
        assert!(
            window
                .folder()
                .join(format!("recordings/{name}.txt"))
                .exists(),
            "{name}"
        );
    }
}

#[test]
fn stopping_in_a_room_without_a_player_goes_back_to_what_was_being_edited() {
    for (has_player, ends_in) in [(false, "Hall"), (true, "Next")] {
        let mut project = hall();
        let mut next = Room::new("Next", Xy::new(320, 240), Xy::both(16));
        let mut other = label("Q", Xy::ZERO);
        other.properties.behaviours = Behaviour::named("top_down")
            .filter(|_| has_player)
            .map(|it| vec![it]);
        next.layers[1].objects_mut().unwrap().push(other);
        project.rooms[0].rules = serde_json::from_value(
            json!([{"when": "tick", "do": [{"go_to": {"room": "Next", "transition": "cut"}}]}]),
        )
        .unwrap();
        project.rooms.push(next.into());
        let mut window = Window::open(project);
        window.view().select([PLAYER]);
        window.click("Play");
        window.wait_for(|window| window.room().name == "Next");
        window.click("Stop");
        assert_eq!(window.room().name, ends_in);
        assert_eq!(window.view().selection.contains(&PLAYER), !has_player);
    }
}
