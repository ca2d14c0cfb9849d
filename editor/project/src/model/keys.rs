use roomsmith_engine::input::Button;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key that a game may use, in the preview and on the desktop.
        // The exported game's window library spells them the same.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        pub enum Key {
            $($name,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

keys! {
    Left Right Up Down Space Enter Tab Backspace LeftShift RightShift LeftCtrl RightCtrl
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9 Comma Period Slash Semicolon Minus
}

/// The keys that press each button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KeyMap {
    left: Vec<Key>,
    right: Vec<Key>,
    up: Vec<Key>,
    down: Vec<Key>,
    a: Vec<Key>,
    b: Vec<Key>,
    start: Vec<Key>,
    select: Vec<Key>,
}

impl Default for KeyMap {
    fn default() -> Self {
        Self {
            left: vec![Key::Left, Key::A],
            right: vec![Key::Right, Key::D],
            up: vec![Key::Up, Key::W],
            down: vec![Key::Down, Key::S],
            a: vec![Key::Z, Key::Space],
            b: vec![Key::X],
            start: vec![Key::Enter],
            select: vec![Key::Backspace],
        }
    }
}

impl KeyMap {
    pub fn keys(&self, button: Button) -> &[Key] {
        let Self {
            left,
            right,
            up,
            down,
            a,
            b,
            start,
            select,
        } = self;
        [left, right, up, down, a, b, start, select][button as usize]
    }

    pub fn keys_mut(&mut self, button: Button) -> &mut Vec<Key> {
        match button {
            Button::Left => &mut self.left,
            Button::Right => &mut self.right,
            Button::Up => &mut self.up,
            Button::Down => &mut self.down,
            Button::A => &mut self.a,
            Button::B => &mut self.b,
            Button::Start => &mut self.start,
            Button::Select => &mut self.select,
        }
    }

    /// Each key, with the button that it presses.
    pub fn bindings(&self) -> impl Iterator<Item = (Key, Button)> {
        let of = move |button| self.keys(button).iter().map(move |&key| (key, button));
        Button::ALL.into_iter().flat_map(of)
    }
}
