use super::Cx;
use crate::{canvas::Canvas, panels};

/// What the panels keep from frame to frame. It starts afresh with each project.
#[derive(Default)]
pub struct Parts {
    pub board: crate::board::BoardTab,
    pub canvas: Canvas,
    pub code: crate::code::CodeTab,
    pub play: crate::play::Play,
    pub outliner: panels::Outliner,
    pub inspector: panels::Inspector,
    pub palette: panels::Palette,
    pub object_shelf: panels::ObjectShelf,
    pub assets: crate::asset_editors::AssetEditors,
    pub rules: crate::logic::RulesTab,
    pub problems: panels::Problems,
    pub adding: panels::adding::Adding,
    pub deleting: panels::deleting::Deleting,
    pub world: crate::world::World,
    pub sound: crate::sound::SoundTab,
}

impl Parts {
    /// Before anything is laid out, whichever panels are showing.
    pub(super) fn each_frame(&mut self, cx: &mut Cx) {
        self.play.each_frame(cx);
        self.problems.update(cx);
        self.board.each_frame(cx);
        self.sound.each_frame(cx);
    }

    /// Windows and questions that float over the layout.
    pub(super) fn floating(&mut self, cx: &mut Cx) {
        self.play.show_floating(cx);
        self.adding.show(cx);
        self.deleting.show(cx);
    }
}
