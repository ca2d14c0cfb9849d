//! A ship flies over islands that are larger than the view, while an enemy patrols them.
//!
//!     cargo run -p roomsmith-engine --example ship -- last-frame.ppm

mod host;

use roomsmith_engine::{prelude::*, sheet};

const VIEW: Size = Size::new(320, 240);
const WORLD: Vec2 = Vec2::px(640, 384);
const SPEED: Fixed = fx!(90);
const PATROL: [Fixed; 2] = [fx!(120), fx!(520)];

static ART: Sheet = sheet! {
    [
        (b'~', Color::rgb(32, 88, 168)),
        (b'-', Color::rgb(56, 136, 200)),
        (b's', Color::rgb(232, 208, 144)),
        (b'g', Color::rgb(96, 176, 80)),
        (b't', Color::rgb(48, 120, 64)),
        (b'r', Color::rgb(224, 56, 56)),
        (b'w', Color::WHITE),
    ];
    ["~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
     "~~~~~~~~~~--~~~~~~~~~~~~~~~~~~~~~---~~~~",
     "~~~~~-----s-----~~~~~~~~~~~~~~--sggs-~~~",
     "~~~~----sssssss--~~~~~~~~~~~~-ssgttg--~~",
     "~~~-ssssggggggss---~~~~~~~~~~-sgtttgs-~~",
     "~~--sssgttgggggs---~~~~~~~~~~--gttggs-~~",
     "~~-sssgtttttttgsss-~~~~~~~~~~~-sggs--~~~",
     "~~-sssgtttttttgssss---~~~~~~~~~----~~~~~",
     "~---ssgttttttggggggss--~~~~~~~~~~~~~~~~~",
     "~~---sggggttgggtttgggs-~~~~~~~-~~~~~~~~~",
     "~~~~-sssggggggttttgggs-~~~~~----~--~~~~~",
     "~~~~----ssgssgttttggg--~-----ss-----~~~~",
     "~~~~~----s---sggggggs-~----sggsssss--~~~",
     "~~~~~~~~---~-sssssss-~~--ssgggggggs----~",
     "~~~~~~~~~~~~~------~~~--ssggtggttggss--~",
     "~~~~~~~~~~~~~~~~~~~~~~--ssgttttttggsss-~",
     "~~~~~~---~~~~~~~~~~~~---sggttttttgggss-~",
     "~~~~--ggs--~~~~~~~~~~---sgggtttttgggs--~",
     "~~~~-gttggs-~~~~~~~~~~--sggggtttggggs-~~",
     "~~~-sgtttgs-~~~~~~~~~~~--sssgggggggs--~~",
     "~~~~sgggggs-~~~~~~~~~~~~---ssggssss--~~~",
     "~~~~-sssss-~~~~~~~~~~~~~----sss--s--~~~~",
     "~~~~~~----~~~~~~~~~~~~~~~~~-------~~~~~~",
     "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~"],
    ["www.....",
     ".wwwww..",
     "..ww-www",
     ".wwwww..",
     "www....."],
    ["..rrrr..",
     ".rwrrwr.",
     "rrrrrrrr",
     "r.r..r.r"],
};

/// An image of `ART`, enlarged.
fn image(index: u32, scale: Ratio) -> Node {
    let image = Image {
        sheet: Shared::Static(&ART),
        image: ImageIndex(index),
        repeat_x: false,
        repeat_y: false,
    };
    Node {
        kind: NodeKind::Image(image),
        scale: Ratio2::new(scale, scale),
        ..Node::DEFAULT
    }
}

fn craft(index: u32, position: Vec2, velocity: Vec2) -> Node {
    Node {
        position,
        anchor: Ratio2::HALF,
        body: Some(Body {
            velocity,
            ..Body::KINEMATIC
        }),
        ..image(index, ratio!(2))
    }
}

struct Flight {
    scene: Scene,
    ship: NodeId,
    enemy: NodeId,
    score: NodeId,
    crashes: u32,
}

impl Flight {
    fn load() -> Self {
        let mut scene = Scene::new(VIEW, Capacity::DEFAULT);
        scene.add(NodeId::ROOT, image(0, ratio!(16)));
        let ship = scene.add(NodeId::ROOT, craft(1, Vec2::px(60, 100), Vec2::ZERO));
        let enemy = scene.add(NodeId::ROOT, craft(2, Vec2::px(400, 190), Vec2::px(60, 0)));
        let fixed = NodeKind::Layer {
            parallax: Ratio2::ZERO,
            drift: Vec2::ZERO,
            sort_by_y: false,
        };
        let hud = scene.add(
            NodeId::ROOT,
            Node {
                kind: fixed,
                ..Node::DEFAULT
            },
        );
        let label = Node {
            kind: NodeKind::Label(Label::DEFAULT),
            position: Vec2::px(6, 4),
            ..Node::DEFAULT
        };
        let score = scene.add(hud, label);
        scene.set_bounds(Vec2::ZERO, WORLD - VIEW.into());
        scene.follow(ship, ratio!(0.15));
        Self {
            scene,
            ship,
            enemy,
            score,
            crashes: 0,
        }
    }

    fn steer(&mut self, direction: Vec2) {
        self.scene.edit(self.ship, |ship| {
            ship.position.x = ship.position.x.clamp(fx!(0), WORLD.x);
            ship.position.y = ship.position.y.clamp(fx!(0), WORLD.y);
            if direction != Vec2::ZERO {
                ship.rotation = Angle::of(direction);
            }
        });
        self.scene
            .set_velocity(self.ship, direction.with_length(SPEED));
    }

    fn patrol(&mut self) {
        match self.scene.position(self.enemy) {
            Some(at) if at.x <= PATROL[0] => self.scene.set_velocity(self.enemy, Vec2::px(60, 0)),
            Some(at) if at.x >= PATROL[1] => self.scene.set_velocity(self.enemy, Vec2::px(-60, 0)),
            _ => {}
        }
    }
}

impl Rooms for Flight {
    fn update(&mut self, session: &mut Session) {
        self.steer(session.input().direction().into());
        self.patrol();
        self.scene.update(session.dt());
        // The ship and the enemy are the only bodies, so any contact is between them.
        if (self.scene.contacts().iter()).any(|contact| contact.phase == ContactPhase::Begin) {
            self.crashes += 1;
            self.scene.shake(fx!(5), Time::millis(400));
        }
        self.scene
            .set_text(self.score, format_args!("Crashes: {}", self.crashes));
    }

    fn render(&self, _: &Session, frame: &mut Frame) {
        self.scene.draw(frame).expect("the scene has no map");
    }

    fn player(&self) -> Option<Vec2> {
        self.scene.position(self.ship)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings {
        view: VIEW,
        ..Settings::DEFAULT
    };
    host::play(
        settings,
        Flight::load(),
        "60 down\n240 right\n30 up right\n30",
    )
}
