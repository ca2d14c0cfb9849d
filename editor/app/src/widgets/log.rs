//! Commands that are running, and what they have printed.

use std::{collections::VecDeque, process::Command};

use egui::{Label, ProgressBar, Rangef, RichText, ScrollArea, TextStyle, Ui};
use roomsmith_export::job::{Job, JobError, JobEvent};

use crate::theme;

/// A board prints for as long as it is on.
const MOST_LINES: usize = 5000;

/// Dropping it stops the commands.
pub struct Log {
    job: Option<Job>,
    /// What each command is doing, such as "Building".
    stages: Vec<&'static str>,
    milestone: Option<Milestone>,
    status: String,
    failed: bool,
    progress: Option<f32>,
    lines: VecDeque<String>,
}

/// A change of status in the middle of a command, which shows only in what that prints.
pub struct Milestone {
    pub printed: &'static str,
    pub status: &'static str,
}

impl Log {
    pub fn start(
        egui: &egui::Context,
        stages: &[&'static str],
        commands: Vec<Command>,
        milestone: Option<Milestone>,
    ) -> Self {
        let egui = egui.clone();
        Self {
            job: Some(Job::start(commands, move || egui.request_repaint())),
            stages: stages.to_vec(),
            milestone,
            status: "Starting".into(),
            failed: false,
            progress: None,
            lines: VecDeque::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Takes in what has happened. Gives the outcome when the commands have just ended.
    pub fn advance(&mut self) -> Option<Result<(), JobError>> {
        let mut outcome = None;
        for event in self.job.iter().flat_map(Job::events) {
            match event {
                JobEvent::Started(index) => {
                    (self.status, self.progress) = (self.stages[index].into(), None);
                }
                JobEvent::Progress { done, total } => {
                    self.progress = Some(done as f32 / total.max(1) as f32);
                }
                JobEvent::Line(line) => {
                    if let Some(met) = self.milestone.take_if(|next| line.contains(next.printed)) {
                        (self.status, self.progress) = (met.status.into(), None);
                    }
                    self.lines.push_back(line);
                }
                JobEvent::Finished(result) => outcome = Some(result),
            }
        }
        self.lines
            .drain(..self.lines.len().saturating_sub(MOST_LINES));
        if let Some(outcome) = &outcome {
            self.status = outcome
                .as_ref()
                .map_or_else(ToString::to_string, |()| "Done".into());
            (self.job, self.progress, self.failed) = (None, None, outcome.is_err());
        }
        outcome
    }

    /// The lines take as much of the space as `height` allows.
    pub fn show(&mut self, ui: &mut Ui, height: Rangef) {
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
                .id_salt("log")
                .auto_shrink(false)
                .max_height(height.max)
                .min_scrolled_height(height.min)
                .stick_to_bottom(true)
                .show_rows(ui, line_height, self.lines.len(), |ui, rows| {
                    for line in self.lines.range(rows) {
                        ui.add(Label::new(RichText::new(line).monospace()).extend());
                    }
                });
        });
    }
}
