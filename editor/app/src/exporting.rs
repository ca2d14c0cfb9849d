//! Exporting the open project, as it is in the window, to its own export folder.

use std::{error::Error, path::PathBuf};

use roomsmith_export::Update;
use roomsmith_project::{FileError, Images, Problem, Project, Severity, board::Board, check};

use crate::shell::Cx;

/// What an export needs, in a form that can go to another thread.
pub struct Exporting {
    project: Project,
    images: Images,
    folder: PathBuf,
    /// A room that could not be read would be missing from the game.
    unread: Option<FileError>,
}

pub struct Exported {
    pub folder: PathBuf,
    /// What the user should be told, such as that an edited file was saved aside.
    pub notes: Vec<String>,
}

impl Exporting {
    pub fn of(cx: &Cx) -> Self {
        Self {
            project: cx.project.clone(),
            images: cx.images.clone(),
            folder: cx.folder.to_owned(),
            unread: cx.store.unread().first().cloned(),
        }
    }

    /// For the project's board.
    pub fn run(&self) -> Result<Exported, Box<dyn Error + Send + Sync>> {
        let Self {
            project,
            images,
            folder,
            unread,
        } = self;
        if let Some(unread) = unread {
            return Err(format!("Not exported, because of {unread}").into());
        }
        refuse_errors(project, &check(project, images))?;
        let plan = roomsmith_bake::bake(project, images);
        refuse_errors(project, &plan.problems)?;
        let files =
            roomsmith_export::files(project, folder, &plan, Board::find(&project.game, None)?)?;
        let folder = roomsmith_export::folder_of(project, folder)?;
        let update = Update::plan(&folder, &files)?;
        update.apply()?;
        let notes = update.notes().iter().map(ToString::to_string).collect();
        Ok(Exported { folder, notes })
    }
}

fn refuse_errors(project: &Project, problems: &[Problem]) -> Result<(), String> {
    match problems
        .iter()
        .find(|problem| problem.severity == Severity::Error)
    {
        Some(Problem { place, message, .. }) => Err(format!(
            "Not exported, because of {}: {message}",
            place.describe(project)
        )),
        None => Ok(()),
    }
}
