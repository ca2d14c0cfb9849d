//! Exporting, building and starting the desktop game, with cargo's output in a window.

use std::collections::VecDeque;

use egui::{Align2, ProgressBar, RichText, ScrollArea, TextStyle, Ui, Window};
use roomsmith_export::job::{Job, JobEvent};

use crate::{
    exporting::Exporting,
    shell::{Cx, Editor, Notice},
    theme,
};

const KEPT_LINES: usize = 5000;

#[derive(Default)]
pub struct WithCode {
    open: bool,
    /// Dropping it stops cargo, or the game.
    job: Option<Job>,
    lines: VecDeque<String>,
    progress: Option<f32>,
    failure: Option<String>,
}

impl WithCode {
    pub fn start(&mut self, cx: &mut Cx) {
        *self = Self::default();
        let exporting = Exporting::of(cx);
        cx.jobs.start("Exporting", move |_| {
            let exported = exporting.run();
            move |editor: &mut Editor| match exported {
                Ok(exported) => drop(editor.with(|parts, cx| {
                    let egui = cx.egui.clone();
                    let cargo = roomsmith_export::desktop_cargo(&exported.folder, "run");
                    let job = Some(Job::start(vec![cargo], move || egui.request_repaint()));
                    parts.play.with_code = Self {
                        open: true,
                        job,
                        lines: exported.notes.into(),
                        ..Self::default()
                    };
                })),
                Err(error) => editor.notify(Notice::error(error)),
            }
        });
    }

    pub fn show(&mut self, cx: &mut Cx) {
        for event in Vec::from_iter(self.job.iter().flat_map(Job::events)) {
            match event {
                JobEvent::Started(_) => {}
                JobEvent::Line(line) => self.lines.push_back(line),
                JobEvent::Progress { done, total } => {
                    self.progress =
                        Some(done as f32 / total.max(1) as f32).filter(|_| done + 1 < total)
                }
                JobEvent::Finished(result) => {
                    (self.job, self.failure) = (None, result.err().map(|error| error.to_string()))
                }
            }
        }
        self.lines
            .drain(..self.lines.len().saturating_sub(KEPT_LINES));
        let mut open = self.open;
        let window = Window::new("Run with code")
            .open(&mut open)
            .collapsible(false)
            .default_size([640.0, 280.0]);
        window
            .pivot(Align2::CENTER_CENTER)
            .default_pos(cx.egui.content_rect().center())
            .show(cx.egui, |ui| self.show_output(ui));
        if !open {
            *self = Self::default();
        }
    }

    fn show_output(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| match (&self.job, &self.failure) {
            (Some(_), _) => {
                if ui.button("Cancel the run").clicked() {
                    self.job = None;
                }
                self.progress
                    .into_iter()
                    .for_each(|done| drop(ui.add(ProgressBar::new(done).show_percentage())));
            }
            (None, Some(failure)) => drop(ui.colored_label(theme::colors(ui).error, failure)),
            (None, None) => drop(ui.weak("Ended.")),
        });
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::both()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .show_rows(ui, height, self.lines.len(), |ui, rows| {
                for line in self.lines.range(rows) {
                    ui.add(egui::Label::new(RichText::new(line).monospace()).extend());
                }
            });
    }
}
