//! Everything that the editor can be told to do. One [table](table) feeds the menus, the shortcuts
//! and the palette.

mod history;
mod menus;
mod palette;
mod shortcuts;
mod table;
pub(crate) mod window;

use egui::{Key, KeyboardShortcut, Modifiers, Response, Ui};
pub(crate) use history::{REDO, UNDO};
pub(crate) use menus::{show_items, show_menus};
pub(crate) use palette::{PALETTE, Palette, show_palette};
pub use shortcuts::is_function_key;
pub(crate) use shortcuts::run_shortcuts;
pub use table::all;

use crate::{
    shell::{Cx, Editor, Parts},
    theme::{self, Icon},
};

pub struct Command {
    pub name: &'static str,
    pub icon: Icon,
    /// The first is the one that is shown.
    pub keys: &'static [KeyboardShortcut],
    pub help: &'static str,
    pub(crate) action: Action,
    enabled: fn(&Cx) -> bool,
    checked: Option<fn(&Cx) -> bool>,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Window(fn(&mut Editor)),
    Project(fn(&mut Parts, &mut Cx)),
}

pub const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

pub const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Cmd on macOS.
pub const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Cmd on macOS.
pub const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

impl Command {
    /// A command for the open project.
    pub const fn new(name: &'static str, icon: Icon, action: fn(&mut Parts, &mut Cx)) -> Self {
        Self::of(name, icon, Action::Project(action))
    }

    /// A command that works on the start screen too.
    pub const fn window(name: &'static str, icon: Icon, action: fn(&mut Editor)) -> Self {
        Self::of(name, icon, Action::Window(action))
    }

    const fn of(name: &'static str, icon: Icon, action: Action) -> Self {
        Self {
            name,
            icon,
            keys: &[],
            help: "",
            action,
            enabled: |_| true,
            checked: None,
        }
    }

    pub const fn keys(self, keys: &'static [KeyboardShortcut]) -> Self {
        Self { keys, ..self }
    }

    /// A sentence for its tooltip.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Greyed out unless this holds.
    pub const fn when(self, enabled: fn(&Cx) -> bool) -> Self {
        Self { enabled, ..self }
    }

    /// Shown as switched on while this holds.
    pub const fn checked(self, checked: fn(&Cx) -> bool) -> Self {
        Self {
            checked: Some(checked),
            ..self
        }
    }

    pub fn is_enabled(&self, editor: &mut Editor) -> bool {
        let enabled = editor.with(|_, cx| (self.enabled)(cx));
        enabled.unwrap_or(matches!(self.action, Action::Window(_)))
    }

    pub(crate) fn is_checked(&self, cx: &Cx) -> bool {
        self.checked.is_some_and(|checked| checked(cx))
    }

    /// Its shortcut, as this system spells it.
    pub fn shortcut(&self, egui: &egui::Context) -> Option<String> {
        let keys = self.keys.first()?;
        let (spelt, key) = (egui.format_shortcut(keys), keys.logical_key);
        let is_sign = matches!(
            key,
            Key::Plus
                | Key::Minus
                | Key::OpenBracket
                | Key::CloseBracket
                | Key::Period
                | Key::Comma
        );
        Some(if is_sign {
            spelt.replace(key.name(), key.symbol_or_name())
        } else {
            spelt
        })
    }

    /// An icon that runs it, with its name and shortcut in the tooltip.
    pub fn button(&'static self, ui: &mut Ui, cx: &mut Cx) -> Response {
        self.sized_button(ui, cx, 22.0)
    }

    pub fn sized_button(&'static self, ui: &mut Ui, cx: &mut Cx, side: f32) -> Response {
        let control =
            |ui: &mut Ui| theme::icon_control(ui, self.icon, self.name, self.is_checked(cx), side);
        let response = ui.add_enabled((self.enabled)(cx), control);
        if response.clicked() {
            cx.run(self);
        }
        self.explain(response)
    }

    /// A line of a menu that runs it.
    pub fn menu_item(&'static self, ui: &mut Ui, cx: &mut Cx) {
        if menus::item(ui, self, (self.enabled)(cx), self.is_checked(cx)).clicked() {
            cx.run(self);
        }
    }

    /// Gives a control that runs it the tooltip with its name, its shortcut and its help.
    pub fn explain(&self, control: Response) -> Response {
        let shortcut = self.shortcut(&control.ctx);
        theme::tooltip(control, self.name, shortcut.as_deref(), self.help)
    }
}
