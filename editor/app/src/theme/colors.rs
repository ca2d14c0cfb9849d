use egui::Color32;

pub struct Colors {
    /// Behind the room, and other things that are looked at.
    pub canvas: Color32,
    /// The menu and status bars.
    pub bar: Color32,
    pub panel: Color32,
    /// Menus, cards and windows.
    pub raised: Color32,
    /// Text fields and other wells.
    pub sunken: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text on the accent.
    pub on_accent: Color32,
    /// Behind what is selected.
    pub selected: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(super) static DARK: Colors = Colors {
    canvas: hex(0x101116),
    bar: hex(0x16171D),
    panel: hex(0x1D1F27),
    raised: hex(0x252832),
    sunken: hex(0x14151B),
    control: hex(0x2D303C),
    hovered: hex(0x3A3E4D),
    line: hex(0x2F323E),
    text: hex(0xD0D3DE),
    strong: hex(0xF4F5F9),
    weak: hex(0x8C91A4),
    accent: hex(0x6EA8FF),
    on_accent: hex(0x0C1424),
    selected: hex(0x283D63),
    good: hex(0x5BD69B),
    warning: hex(0xF5BE5B),
    error: hex(0xFF7480),
};

pub(super) static LIGHT: Colors = Colors {
    canvas: hex(0xD5D8E0),
    bar: hex(0xEBEDF2),
    panel: hex(0xF7F8FA),
    raised: hex(0xFFFFFF),
    sunken: hex(0xFFFFFF),
    control: hex(0xE5E8EE),
    hovered: hex(0xD7DBE5),
    line: hex(0xD6DAE3),
    text: hex(0x2A2E3B),
    strong: hex(0x0F1118),
    weak: hex(0x646A7D),
    accent: hex(0x2163D9),
    on_accent: hex(0xFFFFFF),
    selected: hex(0xD5E4FD),
    good: hex(0x15804F),
    warning: hex(0xA26200),
    error: hex(0xCC2C3D),
};

/// The colours of the theme in use. A `&Ui` will do for the context.
pub fn colors(egui: &egui::Context) -> &'static Colors {
    match egui.theme() {
        egui::Theme::Dark => &DARK,
        egui::Theme::Light => &LIGHT,
    }
}
