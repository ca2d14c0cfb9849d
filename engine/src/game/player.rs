//! Plays a [`GamePlan`]. Exported code makes the same calls in the same order.

use alloc::vec::Vec;

use super::{Game, GamePlan, RoomIndex, RoomPlan, Rooms, Settings, Step};
use crate::{
    Shared,
    draw::{Frame, FrameCapacity},
    logic::{Logic, Session},
    math::{Size, Vec2},
    scene::{NodeId, Scene},
};

/// The rooms of a plan.
#[derive(Clone)]
pub struct PlanRooms {
    /// What the next room is loaded from.
    pub plan: Shared<GamePlan>,
    /// None once the game has ended.
    pub active: Option<ActiveRoom>,
}

/// A room that is being played.
#[derive(Clone)]
pub struct ActiveRoom {
    /// Its nodes, physics and camera.
    pub scene: Scene,
    /// Its behaviours and rules.
    pub logic: Logic,
}

impl Game<PlanRooms> {
    /// Starts a plan in the room `start`.
    pub fn of_plan(plan: Shared<GamePlan>, start: RoomIndex) -> Self {
        let settings = Settings {
            start,
            ..plan.settings.clone()
        };
        let session = Session::new(&plan.logic);
        Self::new(settings, PlanRooms { plan, active: None }, session)
    }
}

impl ActiveRoom {
    /// Takes each step of `plan`.
    pub fn load(plan: &RoomPlan, view: Size, session: &mut Session) -> Self {
        let mut room = Self {
            scene: Scene::new(view, plan.capacity),
            logic: Logic::new(plan.logic.clone(), plan.capacity),
        };
        // The last node that was added, and its ancestors: the next parent is one of them.
        let mut lineage = Vec::from([(0, NodeId::ROOT)]);
        for step in plan.steps.iter() {
            if let Some(parent) = step.parent() {
                let depth = lineage.iter().rposition(|&(key, _)| key == parent);
                lineage.truncate(depth.unwrap_or(0) + 1);
            }
            let added = room.apply(step, lineage[lineage.len() - 1].1, session);
            lineage.extend(added);
        }
        room
    }

    /// Takes one step. What it adds goes under `parent`; one node is given back, with its key.
    pub fn apply(
        &mut self,
        step: &Step,
        parent: NodeId,
        session: &mut Session,
    ) -> Option<(u32, NodeId)> {
        let Self { scene, logic } = self;
        let find = |scene: &Scene, key| scene.find_key(key).unwrap_or(NodeId::NONE);
        match step {
            Step::Add { node, .. } => return Some((node.key, scene.add(parent, (**node).clone()))),
            Step::Place {
                template,
                key,
                position,
                ..
            } => {
                return Some((
                    *key,
                    logic.place(scene, session, parent, template, *key, *position),
                ));
            }
            Step::PlaceAll {
                templates, spots, ..
            } => logic.place_all(scene, session, parent, templates, spots),
            Step::Background(color) => scene.set_background(*color),
            Step::Physics(on) => scene.set_physics(*on),
            Step::Gravity(gravity) => scene.set_gravity(*gravity),
            Step::Iters(iters) => scene.set_iters((*iters).into()),
            Step::Sleeping(on) => scene.set_sleeping(*on),
            Step::StepRate(rate) => scene.set_step_rate((*rate).into()),
            Step::MaxDelta(time) => scene.set_max_delta(*time),
            Step::Tune(Some(tune)) => session.sound.play_tune(tune),
            Step::Tune(None) => session.sound.stop_tune(),
            // Baking takes these two steps only where there is a map.
            Step::SceneMap(key) => drop(scene.set_grid_map(find(scene, *key))),
            Step::BoundsFromGrid => drop(scene.set_bounds_from_grid()),
            Step::SleepAll => scene.sleep_all(),
            Step::Camera(position) => scene.set_camera(*position),
            Step::Bounds { min, max } => scene.set_bounds(*min, *max),
            Step::CameraMode(axis, mode) => scene.set_camera_mode(*axis, *mode),
            Step::DeadZone(size) => scene.set_dead_zone(*size),
            Step::FollowOffset(offset) => scene.set_follow_offset(*offset),
            Step::Scroll(velocity) => scene.set_scroll(*velocity),
            Step::CameraZones { zones, slide } => scene.set_camera_zones(zones.clone(), *slide),
            Step::Follow { key, smoothing } => scene.follow(find(scene, *key), *smoothing),
        }
        None
    }
}

impl Step {
    /// The key of the node under which it adds something.
    pub fn parent(&self) -> Option<u32> {
        match self {
            Self::Add { parent, .. }
            | Self::Place { parent, .. }
            | Self::PlaceAll { parent, .. } => Some(*parent),
            _ => None,
        }
    }
}

impl Rooms for PlanRooms {
    fn init(&mut self, session: &mut Session) {
        let plan = self.plan.rooms.get(usize::from(session.room().0));
        self.active = plan.map(|plan| ActiveRoom::load(plan, self.plan.settings.view, session));
    }

    fn update(&mut self, session: &mut Session) {
        if let Some(ActiveRoom { scene, logic }) = &mut self.active {
            logic.update(scene, session);
            if !logic.is_paused() {
                scene.update(session.dt());
            }
            logic.resolve(scene, session);
        }
    }

    fn render(&self, _: &Session, frame: &mut Frame) {
        if let Some(ActiveRoom { scene, logic }) = &self.active {
            // Baked maps have a tileset, and nothing else can fail.
            let _ = scene.draw(frame);
            logic.draw(frame);
        }
    }

    fn quit(&mut self, session: &mut Session) {
        if let Some(ActiveRoom {
            mut scene,
            mut logic,
        }) = self.active.take()
        {
            logic.quit(&mut scene, session);
        }
    }

    fn frame_capacity(&self, room: RoomIndex) -> FrameCapacity {
        self.plan
            .rooms
            .get(usize::from(room.0))
            .map_or(FrameCapacity::DEFAULT, |room| room.frame)
    }

    fn player(&self) -> Option<Vec2> {
        let ActiveRoom { scene, logic } = self.active.as_ref()?;
        scene.world_position(logic.player()?)
    }
}
