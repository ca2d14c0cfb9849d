//! What bodies touch, and moves that stop at solids.

use super::{
    BodyKind, Contact, NodeId, Scene, Side, Solidity, Touched,
    bounds::{Bounds, PIXEL, Vector, X, Y, minus, vec2, vector},
    physics::{Clearance, Mover, SKIN, Shape, Solid, Traits, Trip},
    scene_map::terrain,
    store::NOTHING,
    tree::Slot,
};
use crate::math::{Area, Point, Vec2};

/// How far [`Scene::slide`] goes at once, on each axis.
const LONGEST_SLIDE: i32 = 1024 * PIXEL;

impl Scene {
    fn mover(&self, id: NodeId) -> Option<&Mover> {
        (self.physics.movers.places()).get(usize::from(self.tree.get(id)?.mover))
    }

    /// The pixel on which a node is drawn. A rider's is counted from its platform's, so that the
    /// two do not take turns to move.
    #[inline]
    pub(super) fn pixel_of(&self, slot: &Slot) -> Point {
        let movers = self.physics.movers.places();
        let ground = (movers.get(usize::from(slot.mover)))
            .and_then(|mover| movers.get(usize::from(mover.ground)));
        match ground.filter(|ground| ground.traits.kind == BodyKind::Kinematic) {
            Some(ground) => {
                let platform = self.tree[ground.slot].world;
                let (at, offset) = (platform.round(), (slot.world - platform).round());
                Point::new(at.x + offset.x, at.y + offset.y)
            }
            None => slot.world.round(),
        }
    }

    fn shape(&self, id: NodeId) -> Option<Shape> {
        self.tree.get(id)?;
        Some((self.mover(id)).map_or_else(|| self.collider(id.index, false), |mover| mover.shape))
    }

    /// The rectangle round a node's collider in the world. A node without a body has its own.
    pub fn collider_area(&self, id: NodeId) -> Option<Area> {
        self.shape(id).map(|shape| shape.bounds.into())
    }

    /// Whether something solid lies against this side of a body, after the last step or
    /// [`Scene::hits`].
    pub fn blocked(&self, id: NodeId, side: Side) -> bool {
        self.tree
            .get(id)
            .is_some_and(|slot| slot.map_sides.has(side))
            || self.mover(id).is_some_and(|mover| mover.sides.has(side))
    }

    /// Whether a body is blocked on the side that gravity pulls it to; without gravity, below.
    pub fn on_ground(&self, id: NodeId) -> bool {
        self.blocked(id, self.physics.conditions.down)
    }

    /// Whether a body is blocked on the side away from gravity.
    pub fn on_ceiling(&self, id: NodeId) -> bool {
        self.blocked(id, self.physics.conditions.down.opposite())
    }

    /// The side, left or right, on which a body is blocked.
    pub fn on_wall(&self, id: NodeId) -> Option<Side> {
        [Side::Left, Side::Right]
            .into_iter()
            .find(|&side| self.blocked(id, side))
    }

    /// The body that this one stands on; a Kinematic one, if there is a choice.
    pub fn ground(&self, id: NodeId) -> Option<NodeId> {
        let ground = self
            .physics
            .movers
            .places()
            .get(usize::from(self.mover(id)?.ground));
        ground.map(Mover::node)
    }

    /// Whether a Dynamic body sleeps.
    pub fn is_asleep(&self, id: NodeId) -> bool {
        self.mover(id).is_some_and(|mover| mover.asleep)
    }

    /// Whether a Dynamic body is inside something solid with no way out, as when a platform has
    /// pressed it against a wall.
    pub fn is_crushed(&self, id: NodeId) -> bool {
        self.mover(id)
            .is_some_and(|mover| mover.clearance == Clearance::Crushed)
    }

    /// The contacts that began or ended in the last update and in the calls to [`Scene::hits`]
    /// since, in the order in which that happened. Two bodies make one contact, not two.
    pub fn contacts(&self) -> &[Contact] {
        self.physics.log.published()
    }

    /// The contacts of a body that have begun and not ended, each with that body as its `node`.
    pub fn touches(&self, id: NodeId) -> impl Iterator<Item = Contact> {
        let mover = self.tree.get(id).map(|slot| slot.mover);
        (mover.filter(|&mover| mover != NOTHING).into_iter())
            .flat_map(|mover| self.physics.touches(mover))
    }

    /// Whether the colliders of two active nodes overlap now, or one rests against the other.
    pub fn touching(&self, a: NodeId, b: NodeId) -> bool {
        let shape = |id| self.shape(id).filter(|_| self.tree[id.index].live);
        let (Some(first), Some(second)) = (shape(a), shape(b)) else {
            return false;
        };
        let rests = || (self.touches(a)).any(|one| !one.sensor && one.other == Touched::Body(b));
        let touch = Solid::from(second).touch(&first);
        a != b && touch.is_some_and(|touch| touch.inside || rests())
    }

    fn search(&self, area: Area, mut visit: impl FnMut(&Mover)) {
        let probe = probe(area);
        self.physics.search(probe.bounds, |mover| {
            if mover.solid().overlaps(&probe) {
                visit(mover);
            }
        });
    }

    /// Visits every body that overlaps `area`, sensors too, in a repeatable order.
    pub fn nodes_in(&self, area: Area, mut visit: impl FnMut(NodeId)) {
        self.search(area, |mover| visit(mover.node()));
    }

    /// Whether `area` holds no solid tile, and no body that would block `except`: not itself, nor
    /// a sensor, a one-way body, or one that its layers and mask leave out.
    pub fn is_free(&self, area: Area, except: NodeId) -> bool {
        !self.holds_solid(area, Some(except), false)
    }

    /// Whether `area` holds no solid tile or slope.
    pub fn is_free_of_tiles(&self, area: Area) -> bool {
        !self.holds_solid(area, None, false)
    }

    /// Whether `area` holds something that `except` could stand on, one-way things too.
    pub fn has_floor(&self, area: Area, except: NodeId) -> bool {
        self.holds_solid(area, Some(except), true)
    }

    fn holds_solid(&self, area: Area, bodies_for: Option<NodeId>, one_way: bool) -> bool {
        let mut found = false;
        self.each_tile_in(area, |shape, solid| {
            found |= shape.solidity != Solidity::Open && (one_way || !solid.one_way);
        });
        if let Some(except) = bodies_for.filter(|_| !found) {
            let asker = self.mover(except).map(|mover| &mover.traits);
            self.search(area, |mover| {
                let traits = &mover.traits;
                found |= mover.node() != except
                    && !traits.sensor
                    && (one_way || !traits.one_way)
                    && asker.is_none_or(|asker| asker.meets(traits));
            });
        }
        found
    }

    /// Moves a node now, by up to 1,024 px, until solid tiles or Static or Kinematic bodies stop it.
    /// It slides along them, and its velocity stays. Gives how far it went.
    pub fn slide(&mut self, id: NodeId, offset: Vec2) -> Vec2 {
        let offset = vector(offset).map(|part| part.clamp(-LONGEST_SLIDE, LONGEST_SLIDE));
        vec2(self.shift(id, offset, false))
    }

    /// Lets a body fall through the one-way tiles or bodies that it stands on. Says whether it could.
    pub fn drop_through(&mut self, id: NodeId) -> bool {
        let depth = 4 * SKIN;
        let before = self.world_position(id);
        let dropped = self.on_ground(id) && self.shift(id, [0, depth], true)[Y] == depth;
        if let (true, Some(now)) = (dropped, self.position(id)) {
            self.teleport(id, now);
        } else if let Some(before) = before {
            self.set_world_position(id, before);
        }
        dropped
    }

    fn shift(&mut self, id: NodeId, offset: Vector, dropping: bool) -> Vector {
        let Some(slot) = self.tree.get(id) else {
            return [0; 2];
        };
        let (world, terrain) = (
            slot.world,
            terrain(&self.tree, &self.changed_cells, self.map),
        );
        let made = match slot.mover {
            NOTHING => {
                let shape = self.collider(id.index, true);
                let traits = Traits::from(&slot.node.body.unwrap_or_default());
                let mut trip =
                    Trip::new(shape, &traits, &self.physics.conditions, terrain.as_ref());
                trip.dropping = dropping;
                trip.go(shape.bounds.room_for(offset));
                minus(trip.shape.bounds.min, shape.bounds.min)
            }
            mover => self
                .physics
                .try_move(mover, offset, dropping, terrain.as_ref()),
        };
        self.set_world_position(id, world + vec2(made));
        self.tree[id.index].rest += vec2(made);
        made
    }

    /// Sweeps a node from where it last came to rest to where it is, stops it at the solid tiles of
    /// the scene map, and says whether it touches one. Call it after [`Scene::update`].
    ///
    /// It changes the body's velocity, tells [`Scene::on_ground`] and the like, and adds to
    /// [`Scene::contacts`]. A body that `collides_with_map` is left as it is while physics is on.
    pub fn hits(&mut self, id: NodeId) -> bool {
        let Some(slot) = self.tree.get(id).filter(|slot| slot.live) else {
            return false;
        };
        let (body, world, mover) = (slot.node.body.unwrap_or_default(), slot.world, slot.mover);
        let traits = Traits::from(&body);
        if traits.meets_map && self.settings.physics {
            let slot = &mut self.tree[id.index];
            (slot.rest, slot.map_sides) = (world, Default::default());
            return (self.touches(id)).any(|one| !one.sensor && one.reversed().is_none());
        }
        let Some(terrain) = terrain(&self.tree, &self.changed_cells, self.map) else {
            self.tree[id.index].map_sides = Default::default();
            if mover != NOTHING {
                self.physics.end_tile_touches(mover);
            }
            return false;
        };
        let way = minus(vector(world.clamped()), vector(slot.rest.clamped()));
        let way = [X, Y].map(|axis| terrain.shorter_way(axis, way[axis]));
        let here = self.collider(id.index, true);
        let way = here.bounds.room_for([-way[X], -way[Y]]).map(|part| -part);
        let from = Shape {
            bounds: here.bounds.moved([-way[X], -way[Y]]),
            ..here
        };
        let mut trip = Trip::new(from, &traits, &self.physics.conditions, Some(&terrain));
        trip.velocity = Some(vector(body.velocity));
        trip.grounded = slot.map_sides.has(self.physics.conditions.down);
        trip.escape(false);
        trip.go(way);
        let moved = minus(trip.shape.bounds.min, from.bounds.min);
        let end = trip.end(moved);
        let (correction, velocity) = (minus(moved, way), end.velocity);
        let sides = self.physics.finish_trip(mover, end, &terrain);
        self.physics.log.publish();
        self.set_world_position(id, world + vec2(correction));
        if body.kind != BodyKind::Static {
            self.set_velocity(id, vec2(velocity));
        }
        let slot = &mut self.tree[id.index];
        (slot.rest, slot.map_sides) = (slot.world, sides);
        self.refollow(id);
        sides != Default::default()
    }
}

/// An area to search, where a point is the smallest square there is.
pub(super) fn probe(area: Area) -> Shape {
    let Bounds { min, max } = area.into();
    let max = [max[X].max(min[X] + 1), max[Y].max(min[Y] + 1)];
    Bounds { min, max }.into()
}
