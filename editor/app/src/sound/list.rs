//! The project's sounds and tunes: choosing and adding.

use egui::Ui;
use roomsmith_engine::sound::Mixer;
use roomsmith_project::{
    Edit, Place, Sound, Tune,
    sound::{PRESETS, Timbre},
    unused_name,
};

use crate::{
    shell::Cx,
    theme,
    widgets::{self, Icon, Thumbnail},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, chosen: Option<Place>, mixer: &mut Mixer) {
    let project = cx.project;
    widgets::scrolled(ui, "sounds and tunes", |ui| {
        theme::heading(ui, "Sounds", |ui| {
            widgets::icon_menu(ui, Icon::Plus, "Add a sound", |ui| {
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
    widgets::list_row(ui, 0.0, Thumbnail::Icon(icon), name, chosen).clicked()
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
