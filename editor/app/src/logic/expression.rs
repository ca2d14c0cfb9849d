//! A field for an expression, which completes names and is checked as it is typed.

use egui::{
    Color32, CompletionPopup, FontId, Key, KeyboardShortcut, Margin, Modifiers, RectAlign,
    Response, Stroke, StrokeKind, Suggestion, TextBuffer, TextEdit, TextFormat, TextStyle, Ui,
    text::{CCursor, CCursorRange, LayoutJob},
    vec2,
};
use roomsmith_project::logic::{Blank, Fault, Parameter, Scope, Takes, Type};

use crate::{shell::Cx, theme, widgets};

/// The width of the arrow that opens a list of values.
pub(super) const ARROW: f32 = 16.0;
const MOST_SUGGESTIONS: usize = 60;

pub struct Field<'a> {
    /// For screen readers.
    pub name: &'a str,
    pub help: &'a str,
    pub takes: Takes,
    /// What it shows while it is blank.
    pub placeholder: &'a str,
    /// Leaving it blank is a fault.
    pub needed: bool,
}

impl<'a> Field<'a> {
    pub(super) fn of(name: &'a str, parameter: &'static Parameter, takes: Takes) -> Self {
        let placeholder = match parameter.blank {
            Blank::Is(text) => text,
            Blank::Optional if takes == Takes::Value(Type::Kind) => "anything",
            Blank::Optional if takes == Takes::Behaviour => "movement",
            Blank::Optional => "…",
            Blank::Needed => parameter.name,
        };
        Self {
            name,
            help: parameter.description,
            takes,
            placeholder,
            needed: parameter.blank == Blank::Needed,
        }
    }

    /// Whether what it takes is mostly one of a few names.
    fn has_list(&self) -> bool {
        !matches!(
            self.takes,
            Takes::Message
                | Takes::Value(Type::Number | Type::Point | Type::Text | Type::Switch | Type::Any)
        )
    }

    /// As wide as its text, for a sentence. Gives what is wrong with it.
    pub(super) fn fitted(
        &self,
        ui: &mut Ui,
        cx: &Cx,
        scope: &Scope,
        text: &mut String,
    ) -> Option<String> {
        let shown = if text.is_empty() {
            self.placeholder
        } else {
            text.as_str()
        };
        let font = TextStyle::Body.resolve(ui.style());
        let words = ui
            .painter()
            .layout_no_wrap(shown.to_owned(), font, Color32::PLACEHOLDER)
            .size()
            .x;
        let width = words + 18.0 + if self.has_list() { ARROW } else { 0.0 };
        self.show(
            ui,
            cx,
            scope,
            text,
            width.max(40.0).min(ui.max_rect().width()),
        )
    }

    /// As wide as its row, with what is wrong with it underneath.
    pub fn filling(&self, ui: &mut Ui, cx: &Cx, scope: &Scope, text: &mut String) {
        ui.vertical(|ui| {
            let fault = self.show(ui, cx, scope, text, ui.available_width());
            fault.iter().for_each(|fault| show_fault(ui, fault));
        });
    }

    fn show(
        &self,
        ui: &mut Ui,
        cx: &Cx,
        scope: &Scope,
        text: &mut String,
        width: f32,
    ) -> Option<String> {
        let check = |text: &str| {
            if text.trim().is_empty() {
                None
            } else {
                scope.check(text, self.takes).err()
            }
        };
        let (fault, colors) = (check(text), theme::colors(ui));
        let response = ui
            .allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
                self.type_in(ui, scope, text, width, fault.as_ref())
            })
            .inner;
        let outline = match &fault {
            Some(_) => colors.error,
            None if self.needed && text.trim().is_empty() => colors.warning,
            None => Color32::TRANSPARENT,
        };
        ui.painter()
            .rect_stroke(response.rect, 5, (1.0, outline), StrokeKind::Inside);
        if self.has_list() {
            self.offer_list(ui, cx, scope, &response, text);
        }
        if !response.has_focus() && !self.help.is_empty() {
            response.on_hover_text(self.help);
        }
        fault.map(|fault| fault.message)
    }

    fn type_in(
        &self,
        ui: &mut Ui,
        scope: &Scope,
        text: &mut String,
        width: f32,
        fault: Option<&Fault>,
    ) -> Response {
        let (id, is_message) = (
            ui.make_persistent_id(self.name),
            self.takes == Takes::Message,
        );
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, wrap: f32| {
            ui.painter()
                .layout_job(underlined(ui, text.as_str(), fault, wrap))
        };
        let margin = Margin {
            left: 6,
            right: if self.has_list() { ARROW as i8 + 2 } else { 6 },
            top: 3,
            bottom: 3,
        };
        // A blank field lets Tab go on to the next.
        let accept = if text.is_empty() {
            vec![Key::Enter]
        } else {
            vec![Key::Enter, Key::Tab]
        };
        let field = TextEdit::multiline(text)
            .desired_rows(1)
            .desired_width(width)
            .margin(margin)
            .min_size(vec2(width, ui.spacing().interact_size.y))
            .return_key(is_message.then_some(KeyboardShortcut::new(Modifiers::NONE, Key::Enter)))
            .hint_text(self.placeholder.to_owned())
            .layouter(&mut layouter);
        let mut asked = None;
        let popup = CompletionPopup::new(id)
            .align(RectAlign::BOTTOM_START)
            .accept_keys(accept);
        let mut output = popup.show(ui, field, |query| {
            let cursor = query
                .text
                .char_indices()
                .nth(query.word_range.end.0)
                .map_or(query.text.len(), |(byte, _)| byte);
            let found = scope.complete(query.text, cursor, self.takes);
            let typed = query.text.get(found.span.clone()).unwrap_or_default();
            // Only a name that has been begun is completed, and one that is whole needs no help.
            let begun = !typed.is_empty()
                || query.word.ends_with(['.', '{'])
                || (query.text.is_empty() && self.has_list());
            let wanted = begun && found.items.iter().all(|item| item.text != typed);
            asked = Some((query.text.to_owned(), found.span));
            let items = found
                .items
                .into_iter()
                .take(if wanted { MOST_SUGGESTIONS } else { 0 });
            items
                .map(|item| {
                    Suggestion::new(&item.text)
                        .content(widgets::described(&item.text, &item.description))
                })
                .collect()
        });
        let response = Response::clone(&output.text_edit.response).accessible_name(self.name);
        // The popup replaces a word between spaces, but a name may be less than that, or more.
        if let Some((accepted, (mut typed, span))) = output.accepted.zip(asked) {
            typed.replace_range(span.clone(), &accepted.insert);
            let after = CCursor::new(typed[..span.start + accepted.insert.len()].chars().count());
            output
                .text_edit
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(after)));
            output.text_edit.state.store(ui.ctx(), id);
            *text = typed;
        } else if !is_message
            && response.has_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
        {
            response.surrender_focus();
        }
        response
    }
}

pub(super) fn show_fault(ui: &mut Ui, message: &str) {
    let words = egui::RichText::new(crate::panels::capitalised(message))
        .size(11.5)
        .color(theme::colors(ui).error);
    ui.add(egui::Label::new(words).wrap());
}

/// The text, with a line under the part that is at fault.
fn underlined(ui: &Ui, text: &str, fault: Option<&Fault>, wrap: f32) -> LayoutJob {
    let colors = theme::colors(ui);
    let font: FontId = TextStyle::Body.resolve(ui.style());
    let plain = TextFormat::simple(font, colors.strong);
    let wrong = TextFormat {
        color: colors.error,
        underline: Stroke::new(1.0, colors.error),
        ..plain.clone()
    };
    // The fault was found before this frame's typing, so its span may no longer fit.
    let span = fault
        .map(|fault| fault.span.clone())
        .filter(|span| text.get(span.clone()).is_some())
        .unwrap_or(0..0);
    let mut job = LayoutJob::default();
    job.wrap.max_width = wrap;
    job.append(&text[..span.start], 0.0, plain.clone());
    job.append(&text[span.clone()], 0.0, wrong);
    job.append(&text[span.end..], 0.0, plain);
    job
}
