//! Commands that are running, and what they have printed.

use std::{collections::VecDeque, process::Command};

use egui::{Label, ProgressBar, RichText, ScrollArea, TextStyle, Ui};
use roomsmith_export::job::{Job, JobEvent};

use crate::{
    shell::{Cx, Notice},
    theme,
};

/// A board prints for as long as it is on.
const MOST_LINES: usize = 2000;
const HEIGHT: f32 = 180.0;

/// What espflash prints between writing the firmware and showing the serial log.
const FLASHED: &str = "Flashing has completed";

pub(super) struct Log {
    job: Option<Job>,
    /// What each command is doing, such as "Building".
    stages: Vec<&'static str>,
    status: String,
    failed: bool,
    progress: Option<f32>,
    lines: VecDeque<String>,
}

impl Log {
    pub fn start(cx: &Cx, stages: &[&'static str], commands: Vec<Command>) -> Self {
        let egui = cx.egui.clone();
        Self {
            job: Some(Job::start(commands, move || egui.request_repaint())),
            stages: stages.to_vec(),
            status: "Starting".into(),
            failed: false,
            progress: None,
            lines: VecDeque::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Takes in what has happened. True when the commands have just ended.
    pub fn advance(&mut self, cx: &mut Cx) -> bool {
        let mut ended = false;
        for event in self.job.iter().flat_map(Job::events) {
            match event {
                JobEvent::Started(index) => {
                    (self.status, self.progress) = (self.stages[index].into(), None);
                }
                JobEvent::Progress { done, total } => {
                    self.progress = Some(done as f32 / total.max(1) as f32);
                }
                JobEvent::Line(line) => {
                    if line.contains(FLASHED) {
                        self.status = "Flashed; showing the serial log".into();
                    }
                    self.lines.push_back(line);
                    self.lines
                        .drain(..self.lines.len().saturating_sub(MOST_LINES));
                }
                JobEvent::Finished(Ok(())) => (self.status, ended) = ("Done".into(), true),
                JobEvent::Finished(Err(error)) => {
                    cx.notify(Notice::error(format!(
                        "{error}. The Board tab has its output."
                    )));
                    (self.status, self.failed, ended) = (error.to_string(), true, true);
                }
            }
        }
        if ended {
            (self.job, self.progress) = (None, None);
        }
        ended
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let colors = theme::colors(ui);
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(
                if self.failed {
                    colors.error
                } else {
                    colors.strong
                },
                &self.status,
            );
            if self.is_running() && ui.button("Stop").clicked() {
                (self.job, self.progress, self.status) = (None, None, "Stopped".into());
            }
            if ui.button("Copy the log").clicked() {
                ui.copy_text(self.lines.make_contiguous().join("\n"));
            }
        });
        if let Some(progress) = self.progress {
            ui.add(
                ProgressBar::new(progress)
                    .show_percentage()
                    .desired_height(14.0),
            );
        }
        let frame = egui::Frame::new()
            .fill(colors.sunken)
            .corner_radius(4)
            .inner_margin(4);
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let line_height = ui.text_style_height(&TextStyle::Monospace);
            ScrollArea::both()
                .id_salt("board log")
                .auto_shrink(false)
                .max_height(HEIGHT)
                .min_scrolled_height(HEIGHT)
                .stick_to_bottom(true)
                .show_rows(ui, line_height, self.lines.len(), |ui, rows| {
                    for line in self.lines.range(rows) {
                        ui.add(Label::new(RichText::new(line).monospace()).extend());
                    }
                });
        });
    }
}
