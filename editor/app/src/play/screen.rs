//! The running game's picture, at a whole number of screen pixels for each of its own.

use egui::{
    Align2, Color32, ColorImage, Rect, RichText, Sense, StrokeKind, TextureHandle, TextureOptions,
    Ui, emath::GuiRounding, pos2, vec2,
};
use roomsmith_engine::prelude::{Color, GamePlan, Point, Shared};
use roomsmith_project::{Xy, board::Board};

use super::{Playing, commands, overlays::Overlays};
use crate::{
    canvas::Surface,
    shell::Cx,
    theme::{self, Icon},
    widgets,
};

/// What is left under the picture for the watch panel, in points.
const KEPT_FOR_THE_WATCH: f32 = 90.0;

#[derive(Default)]
pub struct Screen {
    texture: Option<TextureHandle>,
    drawn: Option<(Moment, Shared<GamePlan>)>,
    overlays: Overlays,
}

/// With the plan, all that a drawing of the game depends on.
#[derive(PartialEq)]
struct Moment {
    tick: u32,
    branch: u32,
    sent_to_the_panel: bool,
}

impl Screen {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        playing: &mut Playing,
        shows_trail: &mut bool,
    ) {
        let game = &playing.run.game;
        let title = game.settings().room_name(game.session.room());
        let buttons = |ui: &mut Ui| {
            commands::SAVE_GIF.button(ui, cx);
            commands::SAVE_SCREENSHOT.button(ui, cx);
            commands::SAVE_RECORDING.button(ui, cx);
            widgets::icon_menu(ui, Icon::ScanEye, "Overlays", |ui| {
                ui.checkbox(shows_trail, "Trail on the canvas");
                self.overlays.show_choices(ui);
            });
        };
        widgets::toolbar(ui, buttons, |ui| {
            drop(ui.add(egui::Label::new(RichText::new(title).strong()).truncate()))
        });
        self.draw(cx, playing);

        let size = playing.run.game.settings().view;
        let (size, pixels) = (
            vec2(size.width.into(), size.height.into()),
            ui.pixels_per_point(),
        );
        let space = (ui.available_size() - vec2(0.0, KEPT_FOR_THE_WATCH)).max(vec2(32.0, 32.0));
        let fit = (space * pixels / size).min_elem();
        let scale = if fit >= 1.0 { fit.floor() } else { fit } / pixels;
        let (band, response) =
            ui.allocate_exact_size(vec2(space.x, size.y * scale + 4.0), Sense::click_and_drag());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "The running game"));
        let rect = Rect::from_min_size(
            (band.center() - size * scale / 2.0).round_to_pixels(pixels),
            size * scale,
        );
        if let Some(texture) = &self.texture {
            ui.painter().image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        let origin = Xy::new(rect.min.x, rect.min.y).map(f64::from);
        let surface = Surface {
            painter: ui.painter_at(rect),
            origin,
            scale: scale.into(),
            pointer: None,
        };
        self.overlays.show(&surface, &playing.run.game);

        let pressed = response
            .interact_pointer_pos()
            .filter(|at| rect.contains(*at));
        playing.touch = pressed
            .map(|at| surface.to_room(at))
            .map(|at| Point::new(at.x as i32, at.y as i32));
        cx.view.game_has_keys |= pressed.is_some();
        let colors = theme::colors(ui);
        let border = if cx.view.game_has_keys {
            colors.accent
        } else {
            colors.line
        };
        ui.painter()
            .rect_stroke(rect, 0.0, (2.0, border), StrokeKind::Outside);
        let state = match () {
            () if playing.run.game.exited() => "The game has ended",
            () if playing.paused => "Paused",
            () if !cx.view.game_has_keys => "Click to give the game the keys",
            () => "",
        };
        if !state.is_empty() {
            surface.tag(
                Xy::new(size.x / 2.0, size.y).map(f64::from),
                Align2::CENTER_BOTTOM,
                state,
                Color32::WHITE,
            );
        }
        if playing.has_hooks
            && widgets::notice(
                ui,
                "This preview does not run your Rust hooks.",
                Some(commands::RUN_WITH_CODE.name),
            )
        {
            cx.run(&commands::RUN_WITH_CODE);
        }
    }

    fn draw(&mut self, cx: &Cx, playing: &mut Playing) {
        let run = &mut playing.run;
        let now = Moment {
            tick: run.game.ticks(),
            branch: run.branch(),
            sent_to_the_panel: self.overlays.sends(),
        };
        if self
            .drawn
            .as_ref()
            .is_some_and(|(then, plan)| *then == now && plan.same(run.plan()))
        {
            return;
        }
        self.drawn = Some((now, run.plan().clone()));
        let picture = run.game.draw();
        self.overlays
            .send(&picture, Board::find(&cx.project.game, None).ok().flatten());
        let colors = picture.pixels().into_iter().map(|pixel| {
            let [red, green, blue] = Color::of(pixel).to_rgb();
            Color32::from_rgb(red, green, blue)
        });
        let image = ColorImage::new(
            [picture.view().width.into(), picture.view().height.into()],
            colors.collect(),
        );
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => {
                self.texture = Some(cx.egui.load_texture("game", image, TextureOptions::NEAREST))
            }
        }
    }
}
