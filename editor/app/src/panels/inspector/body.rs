use std::mem::discriminant;

use egui::Ui;
use roomsmith_project::{BodyType, Collider, Property, Region, Xy};

use super::Form;
use crate::{
    canvas::to_xy,
    shell::Cx,
    widgets::{self, Mark, Measure, Row, Wish},
};

const BODIES: [(BodyType, &str); 4] = [
    (BodyType::Visual, "Visual"),
    (BodyType::Static, "Static"),
    (BodyType::Kinematic, "Kinematic"),
    (BodyType::Dynamic, "Dynamic"),
];

impl Form {
    pub(super) fn body(&mut self, ui: &mut Ui, cx: &Cx) {
        use Property::*;
        let help = "Visual never collides. Static never moves. Kinematic moves, pushes and carries, and is never pushed. Dynamic falls and is pushed.";
        self.row(ui, Body, "Body", help, |ui, name, all| {
            widgets::choice(ui, name, &mut all.body, &BODIES)
        });
        let body = self.values.body;
        if body == BodyType::Visual {
            return;
        }
        let picture = cx.textures.look(cx.project, &self.values.look);
        let size = picture.map_or(self.values.size, |picture| to_xy(picture.size));
        let mark = self.mark(Collider);
        let wish = collider_rows(ui, &mut self.values.collider, size, mark);
        self.note(Collider, wish);
        self.switch(
            ui,
            Sensor,
            "Sensor",
            "Reports contacts, and stops nothing: for coins, doors and traps.",
            |all| &mut all.sensor,
        );
        self.switch(
            ui,
            OneWay,
            "One-way",
            "Stops only what lands on it.",
            |all| &mut all.one_way,
        );
        if body != BodyType::Static {
            self.pair(
                ui,
                Velocity,
                "Velocity",
                "At the start, in px/s.",
                Measure::SPEED,
                |all| &mut all.velocity,
            );
        }
        let weight = Measure::new("", 0.0, 1000.0).speed(0.01);
        self.number(
            ui,
            Bounce,
            "Bounce",
            "The share of its speed that is kept in a hit. Of two bodies, the larger counts.",
            Measure::SHARE,
            |all| &mut all.bounce,
        );
        self.number(
            ui,
            Friction,
            "Friction",
            "How much it grips what it slides on. Of two bodies, the larger counts.",
            weight,
            |all| &mut all.friction,
        );
        if body == BodyType::Dynamic {
            self.number(
                ui,
                Mass,
                "Mass",
                "A heavier body pushes a lighter one further.",
                weight.range(0.01, 1000.0),
                |all| &mut all.mass,
            );
            self.number(
                ui,
                Drag,
                "Drag",
                "How quickly it loses speed by itself.",
                Measure::new("/s", 0.0, 100.0).speed(0.01),
                |all| &mut all.drag,
            );
            self.number(
                ui,
                GravityScale,
                "Gravity scale",
                "0 floats, and 2 falls twice as hard.",
                Measure::FACTOR,
                |all| &mut all.gravity_scale,
            );
            self.number(
                ui,
                TopSpeed,
                "Top speed",
                "0 for no limit.",
                Measure::SPEED.range(0.0, 10_000.0),
                |all| &mut all.top_speed,
            );
            self.switch(
                ui,
                CollidesWithMap,
                "Hits the map",
                "Whether the scene map's tiles stop it.",
                |all| &mut all.collides_with_map,
            );
        }
        self.row(
            ui,
            Layers,
            "On layers",
            "The collision layers that it is on.",
            |ui, name, all| bits(ui, name, &mut all.layers),
        );
        self.row(
            ui,
            Mask,
            "Meets layers",
            "It collides with the bodies that are on one of these layers.",
            |ui, name, all| bits(ui, name, &mut all.mask),
        );
    }
}

/// For something of that size.
pub fn collider_rows(ui: &mut Ui, collider: &mut Collider, size: Xy, mark: Mark) -> Option<Wish> {
    let shapes = [
        (Collider::Whole, "Whole picture"),
        (
            Collider::Box(Region {
                corner: Xy::ZERO,
                size,
            }),
            "Box",
        ),
        (
            Collider::Circle {
                center: size.map(|side| side / 2.0),
                radius: size.x.min(size.y) / 2.0,
            },
            "Circle",
        ),
    ];
    let shapes = shapes.map(|(shape, name)| {
        (
            if discriminant(&shape) == discriminant(collider) {
                *collider
            } else {
                shape
            },
            name,
        )
    });
    let row = Row::new(
        "Collider",
        "What collides, in pixels from the top left corner of the picture.",
    );
    let (_, wish) = row.marked(ui, mark, |ui| {
        widgets::choice(ui, "Collider", collider, &shapes)
    });
    match collider {
        Collider::Whole => {}
        Collider::Box(region) => {
            Row::new("Box corner", "").pair(ui, &mut region.corner, Measure::POSITION.speed(0.2));
            Row::new("Box size", "").pair(ui, &mut region.size, Measure::LENGTH.speed(0.2));
        }
        Collider::Circle { center, radius } => {
            Row::new("Centre", "").pair(ui, center, Measure::POSITION.speed(0.2));
            Row::new("Radius", "").number(ui, radius, Measure::LENGTH.speed(0.2));
        }
    }
    wish
}

/// The sixteen collision layers, as a drop-down of switches.
fn bits(ui: &mut Ui, name: &str, bits: &mut u16) {
    let numbers: Vec<String> = (0..16)
        .filter(|bit| *bits >> bit & 1 != 0)
        .map(|bit| (bit + 1).to_string())
        .collect();
    let shown = match *bits {
        0 => "None".to_owned(),
        u16::MAX => "All".to_owned(),
        _ => numbers.join(", "),
    };
    widgets::dropdown(ui, name, &shown, |ui| {
        for row in 0..4 {
            ui.horizontal(|ui| {
                for bit in row * 4..row * 4 + 4 {
                    let button =
                        egui::Button::selectable(*bits >> bit & 1 != 0, (bit + 1).to_string());
                    let button = ui
                        .add_sized([34.0, 22.0], button)
                        .accessible_name(format!("Layer {}", bit + 1));
                    *bits ^= u16::from(button.clicked()) << bit;
                }
            });
        }
        ui.horizontal(|ui| {
            for (name, all) in [("All", u16::MAX), ("None", 0)] {
                if ui.button(name).clicked() {
                    *bits = all;
                }
            }
        });
    });
}
