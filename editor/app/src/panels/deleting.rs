//! Before something that is in use is deleted, saying where it is used.

use std::collections::HashSet;

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui, vec2};
use roomsmith_project::{Edit, Images, Place, Problem, Project, check};

use super::capitalised;
use crate::{
    logic::RulesTab,
    shell::{Cx, Editor},
    theme,
};

type Search = Box<dyn Fn(&Project) -> Vec<Place> + Send>;
type Change = Box<dyn Fn(&mut Project) + Send>;

/// The deleting of one thing. Its uses are the places where the project's checks find something
/// new once it is gone, so they include whatever rules and labels say.
pub struct Deletion {
    name: String,
    remove: Change,
    /// What becomes of its uses.
    outcome: &'static str,
    tidy: Change,
    unchecked: Search,
}

impl Deletion {
    pub fn new(name: &str, remove: impl Fn(&mut Project) + Send + 'static) -> Self {
        Self {
            name: name.to_owned(),
            remove: Box::new(remove),
            outcome: "If you delete it, they are listed under Problems until you mend them.",
            tidy: Box::new(|_| {}),
            unchecked: Box::new(|_| Vec::new()),
        }
    }

    /// `outcome` is a sentence that says what becomes of its uses.
    pub fn leading_to(self, outcome: &'static str) -> Self {
        Self { outcome, ..self }
    }

    /// Deals with its uses just before it goes, as the sentence `outcome` says.
    pub fn tidying(
        self,
        outcome: &'static str,
        tidy: impl Fn(&mut Project) + Send + 'static,
    ) -> Self {
        Self {
            outcome,
            tidy: Box::new(tidy),
            ..self
        }
    }

    /// For uses that the checks do not look at.
    pub fn used_at(self, search: impl Fn(&Project) -> Vec<Place> + Send + 'static) -> Self {
        Self {
            unchecked: Box::new(search),
            ..self
        }
    }

    /// Deletes it if nothing uses it, and otherwise asks first.
    pub fn ask(self, cx: &mut Cx) {
        let (project, images) = (cx.project.clone(), cx.images.clone());
        cx.jobs.start("Looking for uses", move |_| {
            let uses = self.uses(project, &images);
            move |editor: &mut Editor| {
                editor.with(|parts, cx| match uses.is_empty() {
                    true => cx.edit(self.into_edit()),
                    false => {
                        parts.deleting.0 = Some(Question {
                            deletion: self,
                            uses,
                        })
                    }
                });
            }
        });
    }

    /// The first new problem of each place.
    fn uses(&self, mut project: Project, images: &Images) -> Vec<Problem> {
        let known: HashSet<_> = check(&project, images)
            .into_iter()
            .map(|problem| (problem.place, problem.message))
            .collect();
        let mut uses: Vec<_> = (self.unchecked)(&project)
            .into_iter()
            .map(|place| Problem::error(place, ""))
            .collect();
        (self.remove)(&mut project);
        uses.extend(check(&project, images));
        let mut listed = HashSet::new();
        uses.retain(|problem| {
            !known.contains(&(problem.place, problem.message.clone()))
                && listed.insert(problem.place)
        });
        uses
    }

    fn into_edit(self) -> Edit {
        Edit::new(format!("Delete {}", self.name), move |project| {
            (self.tidy)(project);
            (self.remove)(project);
        })
    }
}

/// The question that is being asked, if any.
#[derive(Default)]
pub struct Deleting(Option<Question>);

struct Question {
    deletion: Deletion,
    uses: Vec<Problem>,
}

impl Deleting {
    pub fn show(&mut self, cx: &mut Cx) {
        let Some(question) = self.0.take() else {
            return;
        };
        let modal = theme::dialog(cx.egui, "delete").show(cx.egui, |ui| question.ask(ui, cx));
        if modal.inner {
            cx.edit(question.deletion.into_edit());
        } else if !modal.should_close() {
            self.0 = Some(question);
        }
    }
}

impl Question {
    /// True when the answer is to delete.
    fn ask(&self, ui: &mut Ui, cx: &mut Cx) -> bool {
        ui.set_width(420.0);
        ui.heading(format!("{} is in use", self.deletion.name));
        ui.label(match self.uses.len() {
            1 => "This place uses it. Click it to go there.".to_owned(),
            count => format!("These {count} places use it. Click one to go there."),
        });
        ui.add_space(4.0);
        if list_places(ui, cx, &self.uses) {
            ui.close();
        }
        ui.weak(self.deletion.outcome);
        ui.add_space(8.0);
        let buttons = |ui: &mut Ui| {
            if ui.button("Keep it").clicked() {
                ui.close();
            }
            ui.button(RichText::new("Delete anyway").color(theme::colors(ui).error))
                .clicked()
        };
        ui.allocate_ui_with_layout(
            vec2(420.0, 24.0),
            Layout::right_to_left(Align::Center),
            buttons,
        )
        .inner
    }
}

/// Links to their places. True when one is followed.
fn list_places(ui: &mut Ui, cx: &mut Cx, uses: &[Problem]) -> bool {
    let (mut followed, height) = (false, ui.spacing().interact_size.y);
    let area = ScrollArea::vertical()
        .id_salt("places")
        .max_height(220.0)
        .auto_shrink([false, true]);
    area.show_rows(ui, height, uses.len(), |ui, rows| {
        for problem in &uses[rows] {
            let words = RichText::new(capitalised(&problem.place.describe(cx.project)))
                .color(theme::colors(ui).accent);
            if ui
                .add(Button::new(words).frame_when_inactive(false).truncate())
                .clicked()
            {
                RulesTab::go_to(cx, problem);
                followed = true;
            }
        }
    });
    followed
}
