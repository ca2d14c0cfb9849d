//! The start screen, the palette, and getting about the canvas.

use std::time::Duration;

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, ViewportId,
    vec2,
};
use roomsmith::tools::Tool;
use roomsmith_project::{Room, Xy};

use crate::{
    object_tools::with_crates,
    pointer::LEFT,
    window::{Window, small_project, write_sheet},
};

#[test]
fn a_project_is_made_from_a_sample_and_found_again_among_the_recent() {
    let mut window = Window::start();
    window.click("Empty");
    window.click("Create");
    let folder = window.scratch.path().join("My game");
    assert_eq!(
        (
            window.workspace().store.folder(),
            window.project().game.name.as_str()
        ),
        (&*folder, "My game")
    );
    window.press(Modifiers::COMMAND, Key::W);
    assert!(window.editor().workspace.is_none());
    window.click("Project My game");
    assert_eq!(window.workspace().store.folder(), folder);
}

#[test]
fn a_project_that_cannot_be_opened_is_named() {
    let mut window = Window::start();
    window.answer(window.scratch.path().join("gone/project.json"));
    window.press(Modifiers::COMMAND, Key::O);
    assert!(window.mentions("gone") && window.editor().notices().all(|notice| notice.is_error));
}

#[test]
fn the_palette_runs_commands_and_goes_to_rooms() {
    let mut project = small_project();
    project
        .rooms
        .push(Room::new("Tower", Xy::both(64), Xy::both(16)).into());
    let mut window = Window::open(project);
    for typed in ["light the", "tow"] {
        window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
        window.type_text(typed);
        window.key(Key::Enter);
    }
    assert_eq!(
        (window.harness.ctx.theme(), window.room().name.as_str()),
        (egui::Theme::Light, "Tower")
    );
}

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let mut window = Window::open(small_project());
    let (point, before) = (Xy::new(40.0, 200.0), window.surface().clone());
    window.harness.hover_at(before.to_screen(point));
    window.harness.event(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 2.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    window.settle();
    assert_eq!(window.surface().zoom(), before.zoom() + 2.0);
    assert!(
        window
            .surface()
            .to_screen(point)
            .distance(before.to_screen(point))
            < 2.0
    );
}

#[test]
fn the_middle_button_and_space_pan_without_painting() {
    let mut window = Window::open(small_project());
    let (corner, hold) = (
        window.surface().to_screen(Xy::ZERO),
        window.surface().to_screen(Xy::both(100.0)),
    );
    window.drag_on_screen(
        (PointerButton::Middle, Modifiers::NONE),
        &[hold, hold + vec2(30.0, 10.0)],
    );
    window.harness.key_down(Key::Space);
    window.drag_on_screen(LEFT, &[hold, hold + vec2(0.0, 25.0)]);
    assert_eq!(
        window.surface().to_screen(Xy::ZERO),
        corner + vec2(30.0, 35.0)
    );
    assert!(window.picture().is_empty());
}

#[test]
fn keys_that_are_meant_for_the_game_do_not_reach_the_tools() {
    let mut window = Window::open(small_project());
    window.view().game_has_keys = true;
    window.key(Key::E);
    assert_eq!(window.view().tool, Tool::Brush);
}

#[test]
fn an_editor_that_is_left_alone_asks_for_no_frame() {
    let mut window = Window::open(with_crates(&[[16.0, 16.0]]));
    window.key(Key::V);
    window.drag_cells(LEFT, &[[1, 1]]);
    for _ in 0..60 {
        window.settle();
    }
    assert_eq!(
        window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}

#[test]
fn an_image_that_is_dropped_on_the_window_is_copied_in_and_added() {
    let mut window = Window::open(small_project());
    let file = window.scratch.path().join("moss.png");
    write_sheet(&file);
    window.drop_file(file);
    window.click("Tileset");
    window.click("Add");
    assert_eq!(window.project().tilesets[1].name, "moss");
    assert!(window.folder().join("art/moss.png").exists());
}
