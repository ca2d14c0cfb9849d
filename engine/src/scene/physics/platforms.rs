//! Kinematic bodies carry what stands on them, and push what is in their way.

use super::{
    Clearance, Physics, Terrain,
    impulse::Surface,
    overlap::{Overlap, overlap},
    pairs::Relation,
};
use crate::scene::{
    BodyKind,
    bounds::{Vector, is_zero},
    store::NOTHING,
};

impl Physics {
    pub fn carry_and_push(&mut self, terrain: Option<&Terrain>) {
        // All carrying comes first: a rider that has kept up with its platform needs no push.
        for pushing in [false, true] {
            for place in 0..self.driven.len() {
                let index = self.driven[place];
                let platform = &self.movers[index];
                let moved = platform.moved();
                if platform.traits.kind != BodyKind::Kinematic || is_zero(moved) {
                    continue;
                }
                if pushing {
                    self.push_aside(index, terrain);
                } else {
                    self.wake_near(index);
                    self.carry(index, moved, terrain);
                }
            }
        }
    }

    /// Moves the platform's riders, then theirs. Each stands on one body, so none is met twice.
    fn carry(&mut self, platform: u16, moved: Vector, terrain: Option<&Terrain>) {
        self.enqueue(platform);
        while let Some(carrier) = self.dequeue() {
            let offset = match carrier == platform {
                true => moved,
                false => self.movers[carrier].moved(),
            };
            let mut next = self.movers[carrier].first_pair;
            while next != NOTHING {
                let rider;
                (rider, next) = self.pairs[next].seen_from(carrier);
                let mover = &self.movers[rider];
                if mover.ground == carrier && !mover.asleep {
                    self.push(rider, offset, platform, terrain);
                    self.enqueue(rider);
                }
            }
        }
    }

    fn push_aside(&mut self, platform: u16, terrain: Option<&Terrain>) {
        let mut next = self.movers[platform].first_pair;
        while next != NOTHING {
            let (pair, index);
            (pair, (index, next)) = (next, self.pairs[next].seen_from(platform));
            if self.pairs[pair].relation != Relation::Wall {
                continue;
            }
            let [pusher, body] = self.movers.both([platform, index]);
            let Some(Overlap {
                side,
                depth,
                normal,
            }) = overlap(pusher, body)
            else {
                continue;
            };
            let other_velocity = body.velocity_of(pusher, platform);
            let surface = Surface::between(&body.traits, &pusher.traits);
            surface.strike(&mut body.velocity, normal, other_velocity, &self.conditions);
            self.pairs[pair].struck = Some(side.opposite());
            self.wake(index);
            self.push(index, normal.by(depth), platform, terrain);
            let [pusher, body] = self.movers.both([platform, index]);
            body.held.add(side.opposite());
            if !pusher.traits.one_way && pusher.solid().overlaps(&body.shape) {
                body.clearance = Clearance::Crushed;
            }
        }
    }
}
