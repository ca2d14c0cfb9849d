//! The keys that press each button.

use egui::{FocusDirection, Popup, Ui};
use roomsmith_engine::input::Button;
use roomsmith_project::{Key, KeyMap};

use crate::widgets::{self, Icon, Row};

pub(super) fn form(ui: &mut Ui, keys: &mut KeyMap) {
    for button in Button::ALL {
        let label = format!("{button:?}");
        Row::new(
            &label,
            "The keys that press this button, in the preview and in the desktop game.",
        )
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                keys.keys_mut(button).retain(|&key| {
                    !widgets::chip(
                        ui,
                        &title(key),
                        &format!("Unbind {} from {label}", title(key)),
                    )
                });
                if let Some(key) = ask(ui, &label) {
                    // A key presses one button, so it leaves the one that had it.
                    for other in Button::ALL {
                        keys.keys_mut(other).retain(|&bound| bound != key);
                    }
                    keys.keys_mut(button).push(key);
                }
            });
        });
    }
    if *keys != KeyMap::default() && ui.button("Use the usual keys").clicked() {
        *keys = KeyMap::default();
    }
}

/// The first key of each button that has one, as in "Press Z for A, X for B".
pub fn key_legend(keys: &KeyMap) -> String {
    let usual = KeyMap::default();
    let directions = [Button::Left, Button::Right, Button::Up, Button::Down];
    let arrows = directions
        .iter()
        .all(|&way| keys.keys(way).contains(&usual.keys(way)[0]));
    let named = Button::ALL
        .into_iter()
        .filter(|button| !(arrows && directions.contains(button)))
        .filter_map(|button| {
            Some(format!(
                "{} for {button:?}",
                title(*keys.keys(button).first()?)
            ))
        });
    let all = arrows
        .then(|| "the arrows to steer".to_owned())
        .into_iter()
        .chain(named)
        .chain(["Esc to stop".into()]);
    format!("Press {}.", all.collect::<Vec<_>>().join(", "))
}

fn title(key: Key) -> String {
    format!("{key:?}").trim_start_matches("Key").to_owned()
}

/// A button that waits for a key to be pressed, and gives it.
fn ask(ui: &mut Ui, button: &str) -> Option<Key> {
    let plus = widgets::icon_button(ui, Icon::Plus, &format!("Bind a key to {button}"));
    let waiting = Popup::menu(&plus).show(|ui| {
        ui.label(format!("Press a key for {button}, or Esc."));
        // The keys that move the focus or click a button can be bound too.
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        plus.surrender_focus();
        let pressed = Key::ALL.iter().copied().find(|&key| {
            keyboard_key(key).is_some_and(|key| ui.input(|input| input.key_pressed(key)))
        });
        pressed.inspect(|_| ui.close())
    });
    waiting?.inner
}

/// The key of the keyboard that a game's key stands for.
pub fn keyboard_key(key: Key) -> Option<egui::Key> {
    match key {
        Key::LeftShift => Some(egui::Key::ShiftLeft),
        Key::RightShift => Some(egui::Key::ShiftRight),
        Key::LeftCtrl => Some(egui::Key::ControlLeft),
        Key::RightCtrl => Some(egui::Key::ControlRight),
        _ => egui::Key::from_name(&title(key)),
    }
}
