use roomsmith_engine::prelude::*;

use super::Room;

const FULL_CHARGE: i32 = 100;

/// What you keep while the room is active, as `room.state`.
#[derive(Default)]
pub struct State {
    charge: i32,
}

pub fn load(room: &mut Room, _: &mut Session) {
    room.state.charge = FULL_CHARGE;
}

/// While Down is held, every coin flies to the hero.
pub fn update(room: &mut Room, session: &mut Session) {
    let hero = room.scene.position(room.hero).unwrap_or_default();
    if !session.input().held(Button::Down) || room.state.charge == 0 {
        return;
    }
    room.state.charge -= 1;
    let mut stage = room.logic.stage(&mut room.scene, session);
    stage.for_each("Coin", |stage, coin| {
        let at = stage.scene.position(coin).unwrap_or_default();
        let pull = (hero - at).with_length(fx!(5));
        stage.scene.set_position(coin, at + pull);
    });
}

pub fn resolve(room: &mut Room, session: &mut Session) {
    if room.state.charge == 0 {
        let mut stage = room.logic.stage(&mut room.scene, session);
        stage.set_variable("motto", "spent");
    }
}

pub fn draw(room: &Room, _: &Session, frame: &mut Frame) {
    let gauge = Rect::new(4, 232, room.state.charge, 4);
    frame.fill(gauge, Color::rgb(80, 200, 255), 255);
}

pub fn draw_object(_: &Room, _: NodeId, _: Placement, _: &mut Frame) {}

pub fn quit(_: &mut Room, _: &mut Session) {}
