use egui::{Button, Response, Ui};

use super::{
    Command,
    table::{MENUS, Menu},
};
use crate::{
    shell::{Cx, Editor},
    theme::{self, Icon},
};

pub fn show_menus(editor: &mut Editor, ui: &mut Ui) {
    ui.scope(|ui| {
        egui::containers::menu::menu_style(ui.style_mut());
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for menu in MENUS {
            ui.menu_button(menu.title, |ui| show_menu(editor, ui, menu))
                .response
                .accessible_name(format!("{} menu", menu.title));
        }
    });
}

fn show_menu(editor: &mut Editor, ui: &mut Ui, menu: &Menu) {
    ui.set_min_width(230.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (index, group) in menu.groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in *group {
            let checked = editor.with(|_, cx| command.is_checked(cx)) == Some(true);
            if item(ui, command, command.is_enabled(editor), checked).clicked() {
                editor.run(command);
            }
        }
    }
    if !menu.submenus.is_empty() {
        ui.separator();
    }
    for submenu in menu.submenus {
        ui.menu_button(submenu.title, |ui| show_menu(editor, ui, submenu));
    }
}

/// The lines of a menu in a panel, with a rule between groups.
pub fn show_items(ui: &mut Ui, cx: &mut Cx, groups: &[&[&'static Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| command.menu_item(ui, cx));
    }
}

pub(super) fn item(ui: &mut Ui, command: &Command, enabled: bool, checked: bool) -> Response {
    let colors = theme::colors(ui);
    let icon = match checked {
        true => theme::icon(Icon::Check).color(colors.accent),
        false => theme::icon(command.icon).color(colors.weak),
    };
    let shortcut = command.shortcut(ui).unwrap_or_default();
    let button = Button::new((icon, command.name))
        .gap(8.0)
        .shortcut_text(shortcut);
    ui.add_enabled(enabled, button)
        .accessible_name(command.name)
}
