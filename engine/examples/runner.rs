//! A player runs and jumps along a level three screens wide.
//!
//!     cargo run -p roomsmith-engine --example runner -- last-frame.ppm

mod host;

use roomsmith_engine::{prelude::*, sheet};

const VIEW: Size = Size::new(320, 240);
const COLUMNS: usize = 60;
const ROWS: usize = 15;

static ART: Sheet = sheet! {
    [
        (b'g', Color::rgb(88, 184, 72)),
        (b'e', Color::rgb(144, 96, 56)),
        (b's', Color::rgb(104, 64, 40)),
        (b'r', Color::rgb(224, 64, 56)),
        (b'w', Color::WHITE),
    ];
    ["gggggggggggggggg", "gggggggggggggggg", "gggeggggggeggggg", "geeeeggeeeeeggee",
     "eeeeeeeeeeeeeeee", "eeeeeeeeeesseeee", "eesseeeeeesseeee", "eesseeeeeeeeeeee",
     "eeeeeeeeeeeeeeee", "eeeeeeeeeeeeeeee", "eeeeeesseeeeeeee", "eeeeeesseeeeesse",
     "eeeeeeeeeeeeesse", "eeseeeeeeeeeeeee", "eeeeeeeeeeeeeeee", "eeeeeeeeeseeeeee"],
    ["..rrrr..",
     ".rrrrrr.",
     "rrrwrwrr",
     "rrrwrwrr",
     "rrrrrrrr",
     ".rrrrrr.",
     ".rr..rr.",
     ".rrr.rrr"],
};

/// Cell value 0 is empty, and 1 is ground.
static TILESET: Tileset = Tileset {
    sheet: Shared::Static(&ART),
    tiles: Shared::Static(&[Tile::DEFAULT, Tile::of(ImageIndex(0))]),
};
static SHAPES: [TileShape; 2] = [TileShape::DEFAULT, TileShape::SOLID];
static CELLS: [[u16; COLUMNS]; ROWS] = {
    let mut cells = [[0; COLUMNS]; ROWS];
    cells[ROWS - 1] = [1; COLUMNS];
    cells
};
static GRID: TileGrid = TileGrid {
    cells: Cells::Flat(Shared::Static(CELLS.as_flattened())),
    size: Size::new(COLUMNS as u16, ROWS as u16),
    ..TileGrid::DEFAULT
};
static PLAYER: SpriteArt = SpriteArt {
    sheet: Shared::Static(&ART),
    frames: Shared::Static(&[ImageIndex(1)]),
    animations: Shared::Static(&[]),
};

struct Level {
    scene: Scene,
    player: NodeId,
}

impl Level {
    fn load() -> Result<Self, SceneError> {
        let mut scene = Scene::new(VIEW, Capacity::DEFAULT);
        scene.set_background(Color::rgb(136, 200, 248));
        scene.set_gravity(fx!(500));
        scene.set_step_rate(60);
        let map = GridMap {
            grid: Shared::Static(&GRID),
            tileset: Some(Shared::Static(&TILESET)),
            shapes: Shared::Static(&SHAPES),
        };
        scene.add_grid_map(map, Vec2::ZERO)?;
        let player = Node {
            kind: NodeKind::Sprite(Sprite::new(Shared::Static(&PLAYER))),
            position: Vec2::px(40, 100),
            scale: Ratio2::new(ratio!(2), ratio!(2)),
            body: Some(Body::DYNAMIC),
            ..Node::DEFAULT
        };
        let player = scene.try_add(NodeId::ROOT, player)?;
        scene.set_bounds_from_grid()?;
        scene.follow(player, ratio!(0.1));
        Ok(Self { scene, player })
    }
}

impl Rooms for Level {
    fn update(&mut self, session: &mut Session) {
        let (scene, player, input) = (&mut self.scene, self.player, session.input());
        let mut velocity = scene.velocity(player).unwrap_or_default();
        velocity.x = fx!(120) * input.direction().x;
        if input.pressed(Button::A) && scene.on_ground(player) {
            velocity.y = fx!(-250);
        }
        scene.set_velocity(player, velocity);
        scene.update(session.dt());
        scene.hits(player);
    }

    fn render(&self, _: &Session, frame: &mut Frame) {
        self.scene.draw(frame).expect("the map has a tileset");
    }

    fn player(&self) -> Option<Vec2> {
        self.scene.position(self.player)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings {
        view: VIEW,
        rate: 30,
        ..Settings::DEFAULT
    };
    let script = "30\n60 right\n30 right a\n75 right\n15 right a";
    host::play(settings, Level::load()?, script)
}
