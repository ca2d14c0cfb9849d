//! What rooms share, and the objects of a room.
#![allow(missing_docs)]

use crate::prelude::{
    Capacity, Controls, Frame, Input, Node, NodeId, Request, RoomIndex, Scene, Shared, Time, Vec2,
};
use crate::sound::Mixer;

macro_rules! plain {
    ($($name:ident)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name {
            pub seed: u32,
        }

        impl $name {
            pub const DEFAULT: Self = Self { seed: 0 };
        }
    )*};
}

plain!(GameLogic RoomLogic Traits);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Template {
    pub node: Node,
    pub traits: Traits,
}

#[derive(Clone, Default)]
pub struct Session {
    pub sound: Mixer,
    input: Input,
    dt: Time,
    room: RoomIndex,
    request: Option<Request>,
}

impl Session {
    pub fn new(_: &GameLogic) -> Self {
        Self::default()
    }
    pub fn begin_tick(&mut self, controls: Controls, dt: Time) {
        self.input.advance(controls);
        self.sound.advance(dt);
        self.dt = dt;
    }
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }
    pub fn enter(&mut self, room: RoomIndex) {
        self.room = room;
    }
    pub fn room(&self) -> RoomIndex {
        self.room
    }
    pub fn dt(&self) -> Time {
        self.dt
    }
    pub fn input(&self) -> &Input {
        &self.input
    }
    pub fn variables(&self) -> impl Iterator<Item = (&str, i32)> {
        core::iter::empty()
    }
}

#[derive(Clone)]
pub struct Logic;

impl Logic {
    pub fn new(_: Shared<RoomLogic>, _: Capacity) -> Self {
        Self
    }
    pub fn place(
        &mut self,
        scene: &mut Scene,
        _: &mut Session,
        parent: NodeId,
        template: &Shared<Template>,
        key: u32,
        position: Vec2,
    ) -> NodeId {
        scene.add(
            parent,
            Node {
                key,
                position,
                ..template.node.clone()
            },
        )
    }
    pub fn update(&mut self, _: &mut Scene, _: &mut Session) {}
    pub fn resolve(&mut self, _: &mut Scene, _: &mut Session) {}
    pub fn quit(&mut self, _: &mut Scene, _: &mut Session) {}
    pub fn is_paused(&self) -> bool {
        false
    }
    pub fn draw(&self, _: &Scene, _: &mut Frame) {}
    pub fn player(&self) -> Option<NodeId> {
        None
    }
}
