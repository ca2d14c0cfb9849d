//! A sheet of tiles, frames or letters, enlarged, on which slots are pointed at.

use egui::{
    Color32, ColorImage, Id, Painter, PointerButton, Pos2, Rect, Response, Role, ScrollArea, Sense,
    StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, emath::GuiRounding, vec2,
};
use roomsmith_project::{Flip, Slicing, Slot, TileSource, Tileset, Xy};

use super::{Icon, icon_button};
use crate::{
    shell::{Picture, Textures, paint_shape},
    theme,
};

/// How the tiles of a tileset that is not a sheet are set out.
const LISTED: Slicing = Slicing {
    size: Xy::both(24),
    margin: 2,
    spacing: 2,
};

pub struct Sheet<'a> {
    slicing: Slicing,
    /// In the art's pixels.
    size: Vec2,
    source: Source<'a>,
}

enum Source<'a> {
    Image(Picture),
    /// Separate tiles, in reading order.
    Listed(&'a Textures, &'a Tileset, Vec<Slot>),
}

/// A [`Sheet`] as it is on the screen in this frame.
pub struct SheetView<'a> {
    sheet: Sheet<'a>,
    pub response: Response,
    pub painter: Painter,
    scale: f32,
    /// Set from the press of the left or right button on the sheet to its release.
    pub touch: Option<Touch>,
}

/// A press on a sheet. Places are in the art's pixels, so they hold while the sheet scrolls.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    first: Vec2,
    previous: Vec2,
    now: Vec2,
    pub began: bool,
    pub ended: bool,
    /// With the right button.
    pub erases: bool,
}

impl<'a> Sheet<'a> {
    pub fn of_image(picture: Picture, slicing: Slicing) -> Self {
        Self {
            slicing,
            size: picture.size,
            source: Source::Image(picture),
        }
    }

    /// None if its image cannot be read.
    pub fn of_tileset(textures: &'a Textures, tileset: &'a Tileset) -> Option<Self> {
        let slots: Vec<Slot> = match &tileset.source {
            TileSource::Sheet { art, slicing } => {
                return Some(Self::of_image(textures.art(art)?, *slicing));
            }
            TileSource::Collection(images) => images.keys().copied().collect(),
            TileSource::Invisible => tileset.tiles.keys().copied().collect(),
        };
        let columns = slots.len().clamp(1, if slots.len() > 25 { 10 } else { 5 });
        let cells = vec2(columns as f32, slots.len().div_ceil(columns) as f32);
        let size =
            cells * (LISTED.size.x + LISTED.spacing) as f32 + Vec2::splat(LISTED.margin as f32);
        Some(Self {
            slicing: LISTED,
            size,
            source: Source::Listed(textures, tileset, slots),
        })
    }

    /// Fills the space with the sheet, which scrolls, and hands it to `add`. It fits its width until
    /// it is zoomed; `zoom` is where that is remembered.
    pub fn show(self, ui: &mut Ui, name: &str, zoom: Id, add: impl FnOnce(&mut Ui, &SheetView)) {
        let scale = self.scale(ui, zoom);
        ScrollArea::both()
            .id_salt(zoom)
            .auto_shrink(false)
            .show(ui, |ui| {
                let view = self.place(ui, name, scale);
                add(ui, &view);
            });
    }

    /// Fills a menu with the sheet, and closes it on the slot that is clicked.
    pub fn pick(self, ui: &mut Ui, name: &str, zoom: Id, current: Option<Slot>) -> Option<Slot> {
        let mut picked = None;
        ui.set_width(280.0);
        ui.set_height(200.0);
        self.show(ui, name, zoom, |ui, view| {
            view.highlight(current);
            if let Some(touch) = view.touch.filter(|touch| touch.ended) {
                picked = view.spanned(touch).pop();
                ui.close();
            }
        });
        picked
    }

    /// Points for each pixel of the art: a whole number of screen pixels, or a power of a half.
    fn scale(&self, ui: &Ui, zoom: Id) -> f32 {
        let space = ui.available_size() - Vec2::splat(2.0);
        let slot = self.slicing.size.x.max(self.slicing.size.y).max(1) as f32;
        let fitting = (space.x / self.size.x).min((space.y / self.size.y).max(32.0 / slot));
        let fitted = fitting.clamp(16.0 / slot, (192.0 / slot).max(1.0));
        let mut factor: f32 = ui.data(|data| data.get_temp(zoom)).unwrap_or(1.0);
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            factor *= ui.input(|input| input.zoom_delta());
        }
        let pixels = (fitted * factor * ui.pixels_per_point()).clamp(0.125, 48.0);
        ui.data_mut(|data| data.insert_temp(zoom, factor.clamp(1.0 / 16.0, 16.0)));
        let whole = if pixels >= 1.0 {
            pixels.floor()
        } else {
            pixels.log2().floor().exp2()
        };
        whole / ui.pixels_per_point()
    }

    fn place(self, ui: &mut Ui, name: &str, scale: f32) -> SheetView<'a> {
        let size = self.size * scale;
        let spare = (ui.available_width() - size.x).max(0.0);
        let (id, space) = ui.allocate_space(size + vec2(spare, 0.0));
        let corner = (space.min + vec2(spare / 2.0, 0.0)).round_to_pixels(ui.pixels_per_point());
        let response = ui.interact(
            Rect::from_min_size(corner, size),
            id,
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        if response.dragged_by(PointerButton::Middle) {
            ui.scroll_with_delta_animation(
                response.drag_delta(),
                egui::style::ScrollAnimation::none(),
            );
        }
        let touch = Touch::follow(ui, &response, scale);
        let view = SheetView {
            sheet: self,
            painter: ui.painter().clone(),
            response,
            scale,
            touch,
        };
        view.paint();
        view
    }
}

impl Touch {
    fn follow(ui: &Ui, sheet: &Response, scale: f32) -> Option<Self> {
        let last: Option<Self> = ui.data_mut(|data| data.remove_temp(sheet.id));
        let in_art = |point: Pos2| (point - sheet.rect.min) / scale;
        let now = in_art(sheet.interact_pointer_pos()?);
        let used = |button| {
            ui.input(|input| {
                input.pointer.button_down(button) || input.pointer.button_released(button)
            })
        };
        let erases = used(PointerButton::Secondary);
        if !erases && !used(PointerButton::Primary) {
            return None;
        }
        let first = ui
            .input(|input| input.pointer.press_origin())
            .map_or(now, in_art);
        let touch = Self {
            first: last.map_or(first, |last| last.first),
            previous: last.map_or(first, |last| last.now),
            now,
            began: last.is_none(),
            ended: !ui.input(|input| input.pointer.any_down()),
            erases,
        };
        if !touch.ended {
            ui.data_mut(|data| data.insert_temp(sheet.id, touch));
        }
        Some(touch)
    }
}

impl SheetView<'_> {
    fn cells(&self) -> Xy<u16> {
        self.sheet
            .slicing
            .slots(Xy::new(self.sheet.size.x as u32, self.sheet.size.y as u32))
    }

    /// The column and row nearest to a place in the art, with how far into that cell it is.
    fn cell_at(&self, at: Vec2) -> (Xy<u16>, Vec2) {
        let Slicing {
            size,
            margin,
            spacing,
        } = self.sheet.slicing;
        let size = vec2(size.x as f32, size.y as f32);
        let step = size + Vec2::splat(spacing as f32);
        let from_margin = at - Vec2::splat(margin as f32);
        let last = self.cells().map(|cells| f32::from(cells.saturating_sub(1)));
        let cell = (from_margin / step)
            .floor()
            .clamp(Vec2::ZERO, vec2(last.x, last.y));
        (
            Xy::new(cell.x as u16, cell.y as u16),
            (from_margin - cell * step) / size,
        )
    }

    /// The slot that is shown in a column and row.
    pub fn slot(&self, cell: Xy<u16>) -> Option<Slot> {
        let cells = self.cells();
        let inside = cell.x < cells.x && cell.y < cells.y;
        match &self.sheet.source {
            _ if !inside => None,
            Source::Image(_) => Some(Slot::new(cell.x, cell.y)),
            Source::Listed(.., slots) => slots
                .get(usize::from(cell.y) * usize::from(cells.x) + usize::from(cell.x))
                .copied(),
        }
    }

    /// Where a slot is on the screen.
    pub fn rect(&self, slot: Slot) -> Option<Rect> {
        let cell = match &self.sheet.source {
            Source::Image(_) => self.slot(Xy::new(slot.column, slot.row))?,
            Source::Listed(.., slots) => {
                let (index, columns) = (
                    slots.binary_search(&slot).ok()?,
                    usize::from(self.cells().x),
                );
                Slot::new((index % columns) as u16, (index / columns) as u16)
            }
        };
        let region = self.sheet.slicing.region(cell);
        let [corner, size] =
            [region.corner, region.size].map(|xy| vec2(xy.x as f32, xy.y as f32) * self.scale);
        Some(Rect::from_min_size(self.response.rect.min + corner, size))
    }

    fn slots_between(&self, first: Xy<u16>, last: Xy<u16>) -> impl Iterator<Item = Slot> {
        let cells =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Xy::new(x, y)));
        cells.filter_map(|cell| self.slot(cell))
    }

    /// The slots in sight. None when they are too small to draw on.
    pub fn visible(&self) -> impl Iterator<Item = (Slot, Rect)> {
        let sight = self.painter.clip_rect();
        let [first, last] = [sight.min, sight.max].map(|point| {
            self.cell_at((point - self.response.rect.min) / self.scale)
                .0
        });
        let size = self.sheet.slicing.size;
        let large = size.x.min(size.y) as f32 * self.scale >= 6.0;
        let slots = self.slots_between(first, last).take_while(move |_| large);
        slots.filter_map(|slot| Some((slot, self.rect(slot)?)))
    }

    pub fn hovered(&self) -> Option<Slot> {
        let at = (self.response.hover_pos()? - self.response.rect.min) / self.scale;
        self.slot(self.cell_at(at).0)
    }

    /// The top left and the bottom right cell of the rectangle that a touch has dragged out.
    pub fn span(&self, touch: Touch) -> [Xy<u16>; 2] {
        let (first, now) = (self.cell_at(touch.first).0, self.cell_at(touch.now).0);
        [first.zip(now, u16::min), first.zip(now, u16::max)]
    }

    /// The slots of [`Self::span`], in reading order.
    pub fn spanned(&self, touch: Touch) -> Vec<Slot> {
        let [first, last] = self.span(touch);
        self.slots_between(first, last).collect()
    }

    /// What a touch has passed over since the last frame, without gaps: each slot, with the place in
    /// it from 0 to 1.
    pub fn swept(&self, touch: Touch) -> Vec<(Slot, Vec2)> {
        let way = touch.now - touch.previous;
        let steps = way.length().ceil().max(1.0);
        let places = (0..=steps as u32).map(|step| touch.previous + way * (step as f32 / steps));
        let on_sheet = places.filter(|at| at.clamp(Vec2::ZERO, self.sheet.size) == *at);
        let cells = on_sheet.map(|at| self.cell_at(at));
        cells
            .filter_map(|(cell, within)| Some((self.slot(cell)?, within)))
            .collect()
    }

    /// Draws the accent round and over those slots, as one rectangle.
    pub fn highlight(&self, slots: impl IntoIterator<Item = Slot>) {
        let accent = theme::colors(self.painter.ctx()).accent;
        if let Some(rect) = slots
            .into_iter()
            .filter_map(|slot| self.rect(slot))
            .reduce(Rect::union)
        {
            self.painter.rect_stroke(
                rect.shrink(2.0),
                0,
                (1.0, Color32::from_black_alpha(160)),
                StrokeKind::Inside,
            );
            self.painter.rect(
                rect,
                0,
                accent.gamma_multiply(0.15),
                (2.0, accent),
                StrokeKind::Inside,
            );
        }
    }

    /// Puts a letter, a number or an icon in the corner of a slot's rectangle, if there is space.
    pub fn badge(&self, slot: Rect, mark: impl ToString) {
        if slot.width() >= 20.0 {
            let (colors, badge) = (
                theme::colors(self.painter.ctx()),
                Rect::from_min_max(slot.max - Vec2::splat(13.0), slot.max),
            );
            self.painter.rect_filled(badge, 2, colors.accent);
            self.painter.text(
                badge.center(),
                egui::Align2::CENTER_CENTER,
                mark,
                egui::FontId::proportional(10.0),
                colors.on_accent,
            );
        }
    }

    fn paint(&self) {
        let painter = &self.painter;
        match &self.sheet.source {
            Source::Image(picture) => {
                checkers(painter, self.response.rect);
                picture.paint(painter, self.response.rect, Color32::WHITE);
                let line = (
                    1.0 / painter.pixels_per_point(),
                    Color32::from_rgba_unmultiplied(128, 128, 140, 60),
                );
                for (_, rect) in self.visible() {
                    painter.rect_stroke(rect, 0, line, StrokeKind::Inside);
                }
            }
            Source::Listed(textures, tileset, _) => {
                for (slot, rect) in self.visible() {
                    checkers(painter, rect);
                    match (tileset.picture(slot), tileset.tiles.get(&slot)) {
                        (Some((art, _)), _) => textures
                            .art(art)
                            .into_iter()
                            .for_each(|picture| picture.paint_fitted(painter, rect)),
                        (None, Some(info)) => {
                            paint_shape(painter, rect.shrink(3.0), info.shape, Flip::default())
                        }
                        (None, None) => {}
                    }
                }
            }
        }
        if let Some(rect) = self.hovered().and_then(|slot| self.rect(slot)) {
            painter.rect(
                rect,
                0,
                Color32::from_white_alpha(24),
                (1.0, Color32::from_white_alpha(170)),
                StrokeKind::Inside,
            );
        }
    }
}

/// The pattern that stands for nothing, behind art.
pub fn checkers(painter: &Painter, rect: Rect) {
    let (egui, id) = (painter.ctx(), Id::unique("checkers"));
    let texture = egui
        .data(|data| data.get_temp::<TextureHandle>(id))
        .unwrap_or_else(|| {
            let (light, dark) = (Color32::WHITE, Color32::from_gray(225));
            let image = ColorImage::new([2, 2], vec![light, dark, dark, light]);
            let texture = egui.load_texture("checkers", image, TextureOptions::NEAREST_REPEAT);
            egui.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
    let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / 16.0);
    painter.image(texture.id(), rect, repeats, theme::colors(egui).hovered);
}

/// Buttons that zoom the sheet which remembers its zoom under that id, for a row that is laid out
/// from the right.
pub fn zoom_buttons(ui: &mut Ui, zoom: Id) {
    let buttons = [
        (Icon::ZoomIn, "Enlarge the sheet (Ctrl+wheel)", 2.0),
        (Icon::ZoomOut, "Shrink the sheet (Ctrl+wheel)", 0.5),
    ];
    for (icon, name, change) in buttons {
        if icon_button(ui, icon, name).clicked() {
            ui.data_mut(|data| *data.get_temp_mut_or(zoom, 1.0_f32) *= change);
        }
    }
}
