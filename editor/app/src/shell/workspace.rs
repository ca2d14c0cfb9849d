use std::path::PathBuf;

use roomsmith_project::{History, Images, Project};

use super::{Parts, Textures, View};

/// An open project, and all that the window holds for it.
pub struct Workspace {
    pub history: History,
    pub folder: PathBuf,
    pub images: Images,
    pub textures: Textures,
    pub view: View,
    pub parts: Parts,
}

impl Workspace {
    pub fn new(egui: &egui::Context, project: Project, folder: PathBuf) -> Self {
        let images = Images::new(&folder);
        let mut view = View::default();
        view.mend(&project);
        Self {
            history: History::new(project),
            folder,
            textures: Textures::new(egui.clone(), images.clone()),
            images,
            view,
            parts: Parts::default(),
        }
    }

    pub fn project(&self) -> &Project {
        self.history.project()
    }
}
