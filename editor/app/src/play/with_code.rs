//! Exporting, building and starting the desktop game, with cargo's output in a window.

use egui::{Align2, Rangef, Window};

use crate::{
    exporting::Exporting,
    shell::{Cx, Editor, Notice},
    widgets::{Log, Milestone},
};

/// Cargo prints it between building the game and starting it.
const BUILT: Milestone = Milestone {
    printed: "Running `",
    status: "Running",
};

/// The log, for as long as its window is open.
#[derive(Default)]
pub struct WithCode(Option<Log>);

impl WithCode {
    pub fn start(&mut self, cx: &mut Cx) {
        self.0 = None;
        let exporting = Exporting::of(cx);
        cx.jobs.start("Exporting", move |_| {
            let exported = exporting.run();
            move |editor: &mut Editor| {
                let exported = match exported {
                    Ok(exported) => exported,
                    Err(error) => return editor.notify(Notice::error(error)),
                };
                for note in exported.notes {
                    editor.notify(Notice::error(note));
                }
                editor.with(|parts, cx| {
                    let cargo = roomsmith_export::desktop_cargo(&exported.folder, "run");
                    let log = Log::start(cx.egui, &["Building"], vec![cargo], Some(BUILT));
                    parts.play.with_code.0 = Some(log);
                });
            }
        });
    }

    pub fn show(&mut self, cx: &Cx) {
        let Some(log) = &mut self.0 else { return };
        log.advance();
        let mut open = true;
        Window::new("Run with code")
            .open(&mut open)
            .collapsible(false)
            .default_size([640.0, 280.0])
            .pivot(Align2::CENTER_CENTER)
            .default_pos(cx.egui.content_rect().center())
            .show(cx.egui, |ui| log.show(ui, Rangef::new(60.0, f32::INFINITY)));
        if !open {
            self.0 = None;
        }
    }
}
