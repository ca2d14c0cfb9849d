//! The project's sounds and tunes: choosing, adding, duplicating and deleting.

use egui::{Button, Popup, Ui, vec2};
use roomsmith_engine::sound::Mixer;
use roomsmith_project::{
    Edit, Place, Sound, Tune,
    check::{Reference, uses},
    sound::{PRESETS, Timbre},
    unused_name,
};

use crate::{
    shell::{Cx, Notice},
    theme,
    widgets::{self, Icon},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, chosen: Option<Place>, mixer: &mut Mixer) {
    let project = cx.project;
    widgets::scrolled(ui, "sounds and tunes", |ui| {
        theme::heading(ui, "Sounds", |ui| {
            Popup::menu(&widgets::icon_button(ui, Icon::Plus, "Add a sound")).show(|ui| {
                for (name, timbre) in PRESETS {
                    if widgets::menu_item(ui, Icon::AudioWaveform, name) {
                        mixer.play(&timbre.baked());
                        add_sound(cx, name, timbre);
                    }
                }
            });
        });
        for sound in &project.sounds {
            let place = Place::Sound(sound.id);
            if entry(ui, Icon::AudioWaveform, &sound.name, chosen == Some(place)) {
                cx.view.audio = Some(place);
                mixer.play(&sound.baked());
            }
        }
        ui.add_space(8.0);
        theme::heading(ui, "Tunes", |ui| {
            if widgets::icon_button(ui, Icon::Plus, "Add a tune").clicked() {
                add_tune(cx, Tune::new("Tune"));
            }
        });
        for tune in &project.tunes {
            let place = Place::Tune(tune.id);
            if entry(ui, Icon::Music, &tune.name, chosen == Some(place)) {
                cx.view.audio = Some(place);
            }
        }
    });
}

fn entry(ui: &mut Ui, icon: Icon, name: &str, chosen: bool) -> bool {
    let button = Button::selectable(chosen, (theme::icon(icon), name)).truncate();
    let wide = button
        .right_text("")
        .min_size(vec2(ui.available_width(), 0.0));
    ui.add(wide).accessible_name(name).clicked()
}

pub(super) fn add_sound(cx: &mut Cx, name: &str, timbre: Timbre) {
    let taken = cx.project.sounds.iter().map(|sound| sound.name.as_str());
    let sound = Sound::new(unused_name(name, taken), timbre);
    let place = Place::Sound(sound.id);
    cx.edit(Edit::new("Add sound", |project| {
        project.sounds.push(sound.into());
    }));
    cx.go_to(place);
}

pub(super) fn add_tune(cx: &mut Cx, mut tune: Tune) {
    let taken = cx.project.tunes.iter().map(|tune| tune.name.as_str());
    tune.name = unused_name(&tune.name, taken);
    let place = Place::Tune(tune.id);
    cx.edit(Edit::new("Add tune", |project| {
        project.tunes.push(tune.into());
    }));
    cx.go_to(place);
}

/// Deletes a sound or a tune, unless it is in use.
pub(super) fn delete(cx: &mut Cx, what: Reference<'static>) {
    let places = uses(cx.project, what);
    if !places.is_empty() {
        let places: Vec<_> = places
            .iter()
            .map(|place| place.describe(cx.project))
            .collect();
        let places = places.join("; ");
        return cx.notify(Notice::error(format!("It is still used by {places}.")));
    }
    cx.edit(Edit::new("Delete", move |project| {
        project
            .sounds
            .retain(|sound| Reference::Sound(sound.id) != what);
        project
            .tunes
            .retain(|tune| Reference::Tune(tune.id) != what);
    }));
}
