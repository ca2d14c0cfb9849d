use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, vec2,
};

use super::colors::{Colors, DARK, LIGHT};

/// Sets the fonts, and the styles of both themes.
pub fn install(egui: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let files: [(&str, &[u8]); 3] = [
        ("regular", include_bytes!("../../assets/Inter-Regular.otf")),
        ("bold", include_bytes!("../../assets/Inter-SemiBold.otf")),
        ("icons", lucide_icons::LUCIDE_FONT_BYTES),
    ];
    for (name, file) in files {
        // The icons stand on the baseline; this brings their middles down to that of the letters.
        let y_offset_factor = if name == "icons" { 0.12 } else { 0.0 };
        let font = FontData::from_static(file).tweak(egui::FontTweak {
            y_offset_factor,
            ..Default::default()
        });
        fonts.font_data.insert(name.into(), font.into());
    }
    let fallbacks = fonts
        .families
        .remove(&FontFamily::Proportional)
        .unwrap_or_default();
    for (family, first) in [
        (FontFamily::Proportional, "regular"),
        (bold(0.0).family, "bold"),
    ] {
        let names = [first.into(), "icons".into()]
            .into_iter()
            .chain(fallbacks.clone());
        fonts.families.insert(family, names.collect());
    }
    egui.set_fonts(fonts);
    // The table of commands has these keys.
    egui.options_mut(|options| options.zoom_with_keyboard = false);
    egui.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    egui.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

fn dress(style: &mut Style, colors: &Colors) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(12.5)),
        (TextStyle::Button, FontId::proportional(12.5)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
        (TextStyle::Heading, bold(16.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size = vec2(40.0, 22.0);
    spacing.window_margin = Margin::same(14);
    spacing.menu_margin = Margin::same(6);
    spacing.slider_rail_height = 4.0;
    spacing.indent = 14.0;
    // Always seen, as the sign that there is more.
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.scroll.floating_width = 3.0;
    spacing.combo_height = 320.0;
    spacing.tooltip_width = 320.0;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, colors.line);
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 });
    visuals.panel_fill = colors.panel;
    visuals.window_fill = colors.raised;
    visuals.window_stroke = Stroke::new(1.0, colors.hovered);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.window_shadow = Shadow {
        offset: [0, 10],
        blur: 32,
        spread: 0,
        color: shade,
    };
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 14,
        spread: 0,
        color: shade,
    };
    visuals.extreme_bg_color = colors.sunken;
    visuals.faint_bg_color = colors.control.gamma_multiply(0.35);
    visuals.weak_text_color = Some(colors.weak);
    visuals.hyperlink_color = colors.accent;
    visuals.warn_fg_color = colors.warning;
    visuals.error_fg_color = colors.error;
    visuals.selection.bg_fill = colors.selected;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.text_cursor.stroke = Stroke::new(1.5, colors.accent);
    // A blinking caret would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.indent_has_left_vline = false;

    let outline = if visuals.dark_mode {
        Stroke::NONE
    } else {
        line
    };
    let widgets = &mut visuals.widgets;
    for (widget, fill, text, stroke) in [
        (&mut widgets.noninteractive, colors.panel, colors.text, line),
        (&mut widgets.inactive, colors.control, colors.text, outline),
        (
            &mut widgets.hovered,
            colors.hovered,
            colors.strong,
            Stroke::new(outline.width, colors.hovered),
        ),
        (
            &mut widgets.active,
            colors.selected,
            colors.strong,
            Stroke::new(outline.width, colors.accent),
        ),
        (&mut widgets.open, colors.hovered, colors.strong, outline),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, stroke);
        widget.fg_stroke = Stroke::new(1.2, text);
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
}
