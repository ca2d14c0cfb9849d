use roomsmith_project::{History, Images, Opened, Project, Store};

use super::{Parts, Textures, View};

/// An open project, and all that the window holds for it.
pub struct Workspace {
    pub history: History,
    pub store: Store,
    pub images: Images,
    pub textures: Textures,
    pub view: View,
    pub parts: Parts,
}

impl Workspace {
    pub fn new(egui: &egui::Context, opened: Opened) -> Self {
        let Opened {
            store,
            project,
            images,
        } = opened;
        let mut view = View::default();
        view.mend(&project);
        Self {
            history: History::new(project),
            store,
            textures: Textures::new(egui.clone(), images.clone()),
            images,
            view,
            parts: Parts::default(),
        }
    }

    pub fn is_saved(&self) -> bool {
        self.store.is_saved(self.project())
    }

    pub fn project(&self) -> &Project {
        self.history.project()
    }
}
