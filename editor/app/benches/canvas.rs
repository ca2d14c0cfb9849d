//! The editor's CPU time for a frame and for a stroke, in a small room and in a big one.
//!
//! A frame is all that the editor's thread does up to the triangles that go to the graphics card.

use std::time::Duration;

use cpu_time::ThreadTime;
use eframe::App;
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
use roomsmith::{
    Editor,
    canvas::commands::FIT,
    shell::{Paint, SystemDialogs},
    tools::Stamp,
};
use roomsmith_project::{
    Art, Content, Images, Layer, Look, Object, Opened, Prefab, Project, Room, Slot, Sprite, Store,
    Tile, TileLayer, Tileset, Xy,
};

const SCREEN: Vec2 = vec2(1920.0, 1080.0);
const MIDDLE: Pos2 = pos2(930.0, 550.0);
const FRAMES: usize = 900;
const STROKES: usize = 100;

/// Four full tile layers, and objects strewn over them.
fn project(cells: Xy<u32>, objects: usize) -> Project {
    let mut random = fastrand::Rng::with_seed(1);
    let (art, cell) = (Art::new("tiles.png"), Xy::both(16));
    let tileset = Tileset::sheet("Tiles", art.clone(), cell);
    let sprite = Sprite::new("Coin", art, cell);
    let prefab = Prefab::new(
        "Coin",
        Look::Sprite {
            sprite: sprite.id,
            animation: None,
            frame: Slot::default(),
        },
    );
    let mut room = Room::new("Room", cells * cell, cell);
    for name in ["Far", "Middle", "Near"] {
        room.layers.insert(
            0,
            Layer::new(name, Content::Tiles(TileLayer::covering(room.size, cell))).into(),
        );
    }
    for layer in room.layers.iter_mut().filter_map(|layer| layer.tiles_mut()) {
        for row in 0..cells.y {
            let tiles = (0..cells.x).map(|_| {
                Some(Tile::new(
                    tileset.id,
                    Slot::new(random.u16(..8), random.u16(..8)),
                ))
            });
            layer.grid.set_row(row, &tiles.collect::<Vec<_>>());
        }
    }
    let size = room.size;
    let layer = room.layers[4].objects_mut().unwrap();
    for _ in 0..objects {
        layer.push(Object::of(
            prefab.id,
            Xy::new(random.u32(..size.x), random.u32(..size.y)).map(f64::from),
        ));
    }
    Project {
        tilesets: vec![tileset.into()],
        sprites: vec![sprite.into()],
        prefabs: vec![prefab.into()],
        rooms: vec![room.into()],
        ..Project::default()
    }
}

struct Bench {
    editor: Editor,
    frame: eframe::Frame,
    frames: u32,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new(project: Project) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let pixel = |x: u32, y: u32| {
            image::Rgba([
                x as u8 * 2,
                y as u8 * 2,
                90,
                if y >= 64 && (x + y).is_multiple_of(3) {
                    0
                } else {
                    255
                },
            ])
        };
        image::RgbaImage::from_fn(128, 128, pixel)
            .save(folder.path().join("tiles.png"))
            .unwrap();
        let store = Store::create(folder.path(), &project).unwrap();
        let mut editor = Editor::new(&egui::Context::default(), Box::new(SystemDialogs));
        editor.show(Opened {
            store,
            project,
            images: Images::new(folder.path()),
        });
        let mut bench = Self {
            editor,
            frame: eframe::Frame::_new_kittest(),
            frames: 0,
            _folder: folder,
        };
        bench.rest();
        bench
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, SCREEN)),
            time: Some(f64::from(self.frames) / 60.0),
            events,
            ..RawInput::default()
        };
        let (egui, start) = (self.editor.egui.clone(), ThreadTime::now());
        let mut output = egui.run_ui(input, |ui| self.editor.ui(ui, &mut self.frame));
        std::hint::black_box(
            egui.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        output.textures_delta.clear();
        start.elapsed()
    }

    fn rest(&mut self) {
        for _ in 0..30 {
            self.frame(vec![Event::PointerMoved(MIDDLE)]);
        }
    }

    /// Each frame's time, from the press to the release. Every stroke paints another tile.
    fn drag(&mut self, button: PointerButton, path: impl Iterator<Item = Pos2>) -> Vec<Duration> {
        let column = (self.frames % 7) as u16;
        self.editor.with(|_, cx| {
            cx.view.paint = Some(Paint::Stamp(Stamp::single(Tile::new(
                cx.project.tilesets[0].id,
                Slot::new(column, 0),
            ))))
        });
        let path: Vec<Pos2> = path.collect();
        let click = |pos, pressed| {
            vec![
                Event::PointerMoved(pos),
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers: Modifiers::NONE,
                },
            ]
        };
        let mut times = vec![self.frame(click(path[0], true))];
        times.extend(
            path.iter()
                .map(|&point| self.frame(vec![Event::PointerMoved(point)])),
        );
        times.push(self.frame(click(path[path.len() - 1], false)));
        times
    }

    /// The 99th percentile of a frame, in strokes of a second each.
    fn paint(&mut self) -> Duration {
        let wave = |frame: usize| {
            MIDDLE
                + vec2(
                    (frame as f32 * 0.05).sin() * 500.0,
                    (frame as f32 * 0.031).sin() * 120.0,
                )
        };
        percentile(
            (0..FRAMES / 60)
                .flat_map(|stroke| {
                    self.drag(
                        PointerButton::Primary,
                        (stroke * 60..stroke * 60 + 60).map(wave),
                    )
                })
                .collect(),
            99,
        )
    }

    /// At 900 points a second, into parts not yet seen for as long as the room has them.
    fn pan(&mut self, turns_after: usize) -> Duration {
        let way = |stroke: usize| {
            if (stroke / turns_after).is_multiple_of(2) {
                vec2(-14.0, -5.0)
            } else {
                vec2(14.0, 5.0)
            }
        };
        let strokes = (0..FRAMES / 30).flat_map(|stroke| {
            self.drag(
                PointerButton::Middle,
                (0..30).map(|frame| MIDDLE + way(stroke) * frame as f32),
            )
        });
        percentile(strokes.collect(), 99)
    }

    /// The median of a stroke of ten cells, with its undo record.
    fn stroke(&mut self) -> Duration {
        let strokes = (0..STROKES).map(|_| {
            self.drag(
                PointerButton::Primary,
                [MIDDLE, MIDDLE + vec2(640.0, 0.0)].into_iter(),
            )
            .into_iter()
            .sum()
        });
        percentile(strokes.collect(), 50)
    }
}

fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort_unstable();
    times[times.len() * percent / 100]
}

const WORK: [&str; 6] = [
    "Painting, a frame (p99)",
    "One stroke (median)",
    "Panning, a frame (p99)",
    "Zooming to fit, that frame",
    "Zoomed to fit, panning (p99)",
    "Zoomed to fit, painting (p99)",
];

fn measure(project: Project, pans_before_turning: usize) -> [Duration; 6] {
    let mut bench = Bench::new(project);
    let (painting, stroke, panning) = (
        bench.paint(),
        bench.stroke(),
        bench.pan(pans_before_turning),
    );
    bench.editor.run(&FIT);
    let zooming = bench.frame(Vec::new());
    bench.rest();
    [
        painting,
        stroke,
        panning,
        zooming,
        bench.pan(1),
        bench.paint(),
    ]
}

fn main() {
    let small = measure(project(Xy::new(60, 15), 10), 5);
    let big = measure(project(Xy::both(1024), 10_000), usize::MAX);
    println!(
        "| Work at {}×{} | 60×15 cells | 1024×1024 cells | Ratio |\n|---|--:|--:|--:|",
        SCREEN.x, SCREEN.y
    );
    for (work, (small, big)) in WORK.into_iter().zip(small.into_iter().zip(big)) {
        println!(
            "| {work} | {} µs | {} µs | {:.2} |",
            small.as_micros(),
            big.as_micros(),
            big.div_duration_f64(small)
        );
    }
}
