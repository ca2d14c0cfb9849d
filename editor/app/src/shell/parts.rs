//! Which panel goes in each place of the [layout](super::layout).

use egui::Ui;

use super::Cx;
use crate::canvas::{Canvas, Surface};
use crate::panels;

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

    /// Left, under the rooms and layers.
    pub(super) fn outliner(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.outliner.show(ui, cx);
    }

    /// Right, at the top.
    pub(super) fn inspector(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.inspector.show(ui, cx);
    }

    /// Right, at the top.
    pub(super) fn room_settings(&mut self, ui: &mut Ui, cx: &mut Cx) {
        panels::settings::room(ui, cx);
    }

    /// Right, at the top.
    pub(super) fn game_settings(&mut self, ui: &mut Ui, cx: &mut Cx) {
        panels::settings::game(ui, cx);
    }

    /// Right, at the bottom.
    pub(super) fn tile_shelf(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.palette.show(ui, cx);
    }

    /// Right, at the bottom: prefabs and sprites.
    pub(super) fn object_shelf(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.object_shelf.show(ui, cx);
    }

    /// In the middle: the editor of the view's asset.
    pub(super) fn assets_tab(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.assets.show(ui, cx);
    }

    /// In the middle.
    pub(super) fn rules_tab(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.rules.show(ui, cx);
    }

    /// In the middle.
    pub(super) fn sound_tab(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.sound.show(ui, cx);
    }

    /// In the middle.
    pub(super) fn code_tab(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.code.show(ui, cx);
    }

    /// In the middle.
    pub(super) fn board_tab(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.board.show(ui, cx);
    }

    /// At the bottom, when it is open.
    pub(super) fn problems(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.problems.show(ui, cx);
    }

    /// At the left of the status bar: the count of problems, which opens their panel.
    pub(super) fn problem_count(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.problems.show_count(ui, cx);
    }

    /// At the right of the menu bar, laid out from right to left.
    pub(super) fn play_buttons(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.play.show_buttons(ui, cx);
    }

    /// Beside the middle, while the view is playing.
    pub(super) fn game(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.play.show_game(ui, cx);
    }

    /// Under the middle and the game, while the view is playing.
    pub(super) fn timeline(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.play.show_timeline(ui, cx);
    }

    /// Drawn over the room on the canvas.
    pub(super) fn canvas_overlays(&mut self, surface: &Surface, cx: &mut Cx) {
        self.play.show_on_canvas(surface, cx);
    }
}
