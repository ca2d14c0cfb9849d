//! What is wrong with the project, worked out on another thread.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use egui::{Atom, AtomExt, Button, RichText, ScrollArea, Ui, vec2};
use roomsmith_project::{Images, Place, Problem, Project, Severity, check};

use super::capitalised;
use crate::{
    logic::RulesTab,
    shell::Cx,
    theme::{self, Icon},
    widgets,
};

#[derive(Default)]
pub struct Problems {
    found: Vec<Problem>,
    /// The revisions of the project and of its images that were last handed to a check.
    checked: Option<(u64, u64)>,
    running: Option<Receiver<Vec<Problem>>>,
}

impl Problems {
    pub fn found(&self) -> &[Problem] {
        &self.found
    }

    pub fn is_checking(&self) -> bool {
        self.running.is_some()
    }

    /// Takes the result of the last check, and starts the next if one is due. None starts during a
    /// gesture, which would only take time from it.
    pub fn update(&mut self, cx: &Cx) {
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(found)) => self.found = found,
            Some(Err(TryRecvError::Disconnected)) => {
                self.found = vec![Problem::error(
                    Place::Game,
                    "checking stopped on a fault in Roomsmith",
                )];
            }
            None => {}
        }
        self.running = None;
        let now = Some((cx.history.revision(), cx.images.revision()));
        if self.checked == now || cx.egui.input(|input| input.pointer.any_down()) {
            return;
        }
        let (sender, result) = mpsc::channel();
        let (project, images, egui) = (cx.project.clone(), cx.images.clone(), cx.egui.clone());
        let unread = cx
            .store
            .unread()
            .iter()
            .map(|file| Problem::error(Place::Game, file.to_string()))
            .collect();
        thread::spawn(move || {
            if sender.send(find(&project, &images, unread)).is_ok() {
                egui.request_repaint();
            }
        });
        (self.checked, self.running) = (now, Some(result));
    }

    /// The counts, as a button that opens and closes the panel.
    pub fn show_count(&self, ui: &mut Ui, cx: &mut Cx) {
        let errors = self
            .found
            .iter()
            .filter(|problem| problem.severity == Severity::Error)
            .count();
        let counted = |count, noun: &str| match count {
            0 => None,
            1 => Some(format!("1 {noun}")),
            _ => Some(format!("{count} {noun}s")),
        };
        let counts = [
            counted(errors, "error"),
            counted(self.found.len() - errors, "warning"),
        ];
        let (icon, words) = match self.found.iter().map(|problem| problem.severity).min() {
            Some(worst) => (
                mark(ui, worst),
                counts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            ),
            None => (
                theme::icon(Icon::CircleCheck).color(theme::colors(ui).good),
                "No problems".into(),
            ),
        };
        let button = ui.add(Button::new((icon, words.as_str())).frame_when_inactive(false));
        cx.preferences.problems ^= button
            .accessible_name(words)
            .on_hover_text("Show or hide the problems")
            .clicked();
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx) {
        theme::heading(ui, "Problems", |ui| {
            cx.preferences.problems ^=
                widgets::icon_button(ui, Icon::X, "Close the problems").clicked();
        });
        if self.found.is_empty() {
            return widgets::hint(
                ui,
                "Nothing is wrong. Whatever would spoil the game or stop its export is listed here as you work.",
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            self.found.len(),
            |ui, rows| {
                for problem in &self.found[rows] {
                    let (message, place) = (
                        capitalised(&problem.message),
                        capitalised(&problem.place.describe(cx.project)),
                    );
                    let line = (
                        mark(ui, problem.severity),
                        RichText::new(&place).weak(),
                        message.replace('\n', " ").atom_shrink(true),
                        Atom::grow(),
                    );
                    let button = Button::new(line)
                        .gap(8.0)
                        .frame_when_inactive(false)
                        .truncate();
                    let response = ui.add(button.min_size(vec2(ui.available_width(), height)));
                    if response
                        .accessible_name(&message)
                        .on_hover_text(format!("{place}\n{message}"))
                        .clicked()
                    {
                        RulesTab::go_to(cx, problem);
                    }
                }
            },
        );
    }
}

/// What `roomsmith check` finds: once nothing else is wrong, also what baking runs into.
fn find(project: &Project, images: &Images, unread_files: Vec<Problem>) -> Vec<Problem> {
    let mut problems = unread_files;
    problems.extend(check(project, images));
    if problems
        .iter()
        .all(|problem| problem.severity != Severity::Error)
    {
        problems.extend(roomsmith_bake::bake(project, images).problems);
        problems.sort_by_key(|problem| problem.severity);
    }
    problems
}

fn mark(ui: &Ui, severity: Severity) -> RichText {
    match severity {
        Severity::Error => theme::icon(Icon::CircleAlert).color(theme::colors(ui).error),
        Severity::Warning => theme::icon(Icon::TriangleAlert).color(theme::colors(ui).warning),
    }
}
