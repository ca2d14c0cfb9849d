//! Filling in forms.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, accesskit::Role, vec2};
use egui_kittest::{
    Node,
    kittest::{NodeT, Queryable},
};

use crate::window::Window;

impl Window {
    /// The control of that name. Of several, the one that was drawn last.
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node| node.accesskit_node().role() != Role::Label;
        self.harness
            .get_all_by_label(name)
            .max_by_key(is_control)
            .unwrap()
    }

    pub fn shows(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    /// Scrolls to a control, and clicks it.
    pub fn reach(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.settle();
        self.click(name);
        assert_eq!(self.harness.unnamed_widgets(), [""; 0]);
    }

    /// Types over what a field holds, and stays in it.
    pub fn start_typing(&mut self, name: &str, text: &str) {
        self.control(name).scroll_to_me();
        self.control(name).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    /// Types over what a field holds, and presses Enter.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.start_typing(name, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Picks from a drop-down list or a menu.
    pub fn choose(&mut self, name: &str, option: &str) {
        self.reach(name);
        self.reach(option);
    }

    /// Presses at the first place, moves through the others, and lets go at the last.
    pub fn stroke(&mut self, button: PointerButton, places: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(places[0]);
        self.harness.event(press(places[0], true));
        for &place in places {
            self.harness.hover_at(place);
            self.harness.run_steps(2);
        }
        self.harness.event(press(places[places.len() - 1], false));
        self.settle();
    }

    /// The same on a sheet of 8 by 8 slots, with places given as columns and rows.
    pub fn stroke_sheet(&mut self, sheet: &str, button: PointerButton, slots: &[(f32, f32)]) {
        let rect: Rect = self.control(sheet).rect();
        let places: Vec<_> = slots
            .iter()
            .map(|&(x, y)| rect.lerp_inside(vec2(x + 0.5, y + 0.5) / 8.0))
            .collect();
        self.stroke(button, &places);
    }

    pub fn take_back(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    /// Runs frames until the problems are those of the project as it is now.
    pub fn await_problems(&mut self) {
        self.settle();
        while self.workspace().parts.problems.is_checking() {
            std::thread::yield_now();
            self.harness.step();
        }
        self.settle();
    }
}
