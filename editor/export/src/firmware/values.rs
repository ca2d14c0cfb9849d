//! Every decision about a board's firmware, in the form that the templates print.

use roomsmith_engine::math::Size;
use roomsmith_project::board::{Board, ButtonName, Chip, ChipFacts, Pin, Signal, SoundOutput};
use serde::Serialize;

use super::{Memory, Os, System, Tool, budget::LEAST_STACK};

#[derive(Serialize)]
pub(super) struct Values<'a> {
    board: &'a Board,
    chip: &'static ChipFacts,
    chips: [&'static str; Chip::ALL.len()],
    memory: Memory,
    least_stack: usize,
    panel: PanelValues,
    /// Whether the backlight is pulsed.
    dimmed: bool,
    pub pwm: bool,
    pub i2s: Option<I2s>,
    sound: serde_json::Value,
    buttons: Vec<PinButton>,
    keys: Vec<Key>,
    senses: Vec<InputPin>,
    analog: Vec<Analog>,
    zones: Vec<Zone>,
    wires: Vec<Wire>,
    install: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct PanelValues {
    name: &'static str,
    memory: Size,
    landscape: bool,
    spi_mode: u8,
    /// 2 or 3; a touch controller gets the other.
    host: u8,
    dma: String,
}

#[derive(Serialize)]
pub(super) struct I2s {
    dma: &'static str,
    pdm_defaults: &'static str,
}

#[derive(Serialize)]
struct InputPin {
    pin: Pin,
    pull: &'static str,
}

#[derive(Serialize)]
struct PinButton {
    name: String,
    #[serde(flatten)]
    input: InputPin,
}

#[derive(Serialize)]
struct Key {
    button: String,
    line: u8,
    sense: usize,
}

#[derive(Serialize)]
struct Analog {
    pin: Pin,
    half: String,
    full: String,
}

#[derive(Serialize)]
struct Zone {
    area: [u16; 4],
    buttons: Vec<String>,
}

#[derive(Serialize)]
struct Wire {
    pin: Pin,
    signal: String,
}

/// The clock pin that the first ESP32 connects straight to SPI3, and not through its matrix.
const SPI3_CLOCK: Pin = Pin(18);

impl<'a> Values<'a> {
    pub fn new(board: &'a Board, memory: Memory) -> Self {
        let (chip, panel) = (board.chip.facts(), &board.panel);
        let first_esp32 = board.chip == Chip::Esp32;
        let host = if first_esp32 && panel.clock == SPI3_CLOCK {
            3
        } else {
            2
        };
        let dimmed = panel.backlight.is_some()
            && panel.backlight_percent.is_some_and(|percent| percent < 100);
        let input = |pin: Pin| InputPin {
            pin,
            pull: if pin.is_in(chip.input_only_pins) {
                "None"
            } else {
                "Up"
            },
        };
        let keyboard = board.keyboard.as_ref();
        let senses = keyboard.map_or(Vec::new(), |keyboard| keyboard.sense_pins());
        let mut keys: Vec<Key> = (keyboard.iter().flat_map(|keyboard| &keyboard.keys))
            .map(|key| Key {
                button: variant(key.button),
                line: key.line,
                sense: senses.partition_point(|&pin| pin < key.pin),
            })
            .collect();
        keys.sort_by_key(|key| key.line);
        let zones = board.touch.iter().flat_map(|touch| &touch.zones);
        Self {
            board,
            chip,
            chips: Chip::ALL.map(|chip| chip.facts().id),
            memory,
            least_stack: LEAST_STACK,
            panel: PanelValues {
                name: panel.controller.name(),
                memory: panel.controller.memory(),
                landscape: panel.size().width > panel.size().height,
                spi_mode: if panel.clock_idles_high { 3 } else { 0 },
                host,
                dma: if first_esp32 {
                    format!("DMA_SPI{host}")
                } else {
                    "DMA_CH0".into()
                },
            },
            dimmed,
            pwm: dimmed || matches!(board.sound, Some(SoundOutput::Buzzer { .. })),
            i2s: uses_i2s(board).then_some(match first_esp32 {
                true => I2s {
                    dma: "DMA_I2S0",
                    pdm_defaults: "new_codec_default",
                },
                false => I2s {
                    dma: "DMA_CH1",
                    pdm_defaults: "new_dac_default",
                },
            }),
            sound: board
                .sound
                .map_or(serde_json::json!({}), |sound| serde_json::json!(sound)),
            buttons: (board.buttons.iter())
                .map(|(&name, &pin)| PinButton {
                    name: variant(name),
                    input: input(pin),
                })
                .collect(),
            keys,
            senses: senses.into_iter().map(input).collect(),
            analog: (board.analog.iter())
                .map(|pair| Analog {
                    pin: pair.pin,
                    half: variant(pair.half),
                    full: variant(pair.full),
                })
                .collect(),
            zones: zones
                .map(|zone| Zone {
                    area: [
                        zone.area.corner.x,
                        zone.area.corner.y,
                        zone.area.size.x,
                        zone.area.size.y,
                    ],
                    buttons: zone.buttons.iter().copied().map(variant).collect(),
                })
                .collect(),
            wires: (board.wires().into_iter())
                .map(|wire| Wire {
                    pin: wire.pin,
                    signal: wire.signal.to_string(),
                })
                .collect(),
            install: install_lines(board.chip),
            notes: notes(board),
        }
    }
}

pub(super) fn uses_i2s(board: &Board) -> bool {
    matches!(
        board.sound,
        Some(SoundOutput::Speaker { .. } | SoundOutput::I2s { .. })
    )
}

/// As Rust spells it after `Button::`.
fn variant(name: ButtonName) -> String {
    format!("{:?}", name.0)
}

/// What a computer with Rust needs; the same on every system, so that exports are too.
fn install_lines(chip: Chip) -> Vec<String> {
    let any = System {
        os: Os::Linux,
        home: Default::default(),
        path: Vec::new(),
    };
    let tools = Tool::needed_by(chip).into_iter();
    let tools = tools.filter(|tool| !matches!(tool, Tool::Linker | Tool::Rust));
    tools.map(|tool| any.install_line(tool)).collect()
}

fn notes(board: &Board) -> Vec<String> {
    let bare = board.wires().into_iter().filter(|wire| {
        board.wired
            && matches!(wire.signal, Signal::Button(_) | Signal::KeyboardSense)
            && wire.pin.is_in(board.chip.facts().input_only_pins)
    });
    let pull_ups = bare.map(|wire| format!("{} has no pull-up: add 10 kΩ to 3.3 V.", wire.pin));
    board.notes.iter().cloned().chain(pull_ups).collect()
}
