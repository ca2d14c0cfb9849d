//! Finds which pairs touch once everything has moved, and logs the changes.

use super::{
    Mover, Physics, Terrain,
    pairs::{Relation, pairs_of},
};
use crate::scene::{
    BodyKind, Contact, ContactPhase, Side,
    bounds::{PIXEL, X, Y},
    capacity::count,
    store::{Bounded, NOTHING},
};

/// No two bodies come this much closer in a step without a jump.
const FAR: i32 = 16_384 * PIXEL;

/// The contacts that have begun and ended.
#[derive(Clone, Debug)]
pub struct ContactLog {
    contacts: Bounded<Contact>,
    /// How many can be read. The rest came of changes made since, and wait for the next update.
    published: usize,
    pub losses: u32,
}

impl ContactLog {
    pub fn new(limit: u16) -> Self {
        Self {
            contacts: Bounded::new(limit.into()),
            published: 0,
            losses: 0,
        }
    }

    pub fn published(&self) -> &[Contact] {
        &self.contacts[..self.published]
    }

    pub fn publish(&mut self) {
        self.published = self.contacts.len();
    }

    pub fn forget_published(&mut self) {
        self.contacts
            .remove(0..core::mem::take(&mut self.published));
    }

    pub(super) fn push(&mut self, contact: Contact) {
        if !self.contacts.push(contact) {
            self.count_loss();
        }
    }

    pub(super) fn count_loss(&mut self) {
        count(&mut self.losses);
    }
}

impl Mover {
    #[inline]
    fn is_moving(&self) -> bool {
        self.is_dynamic() && !self.asleep || self.driven
    }

    #[inline]
    fn rest_against(&mut self, side: Side, other: u16, carries: bool, down: Side) {
        self.sides.add(side);
        let stays = self.velocity[Y] * down.sign() >= 0;
        if side == down && stays && (carries || self.ground == NOTHING) {
            self.ground = other;
        }
    }
}

/// The side of `a` that lies against `b`.
#[inline]
fn solid_touch(a: &mut Mover, b: &Mover) -> Option<Side> {
    let touch = b.solid().touch(&a.shape)?;
    let lands = |upper: &Mover, side| touch.side == side && !touch.inside && upper.velocity[Y] >= 0;
    if b.traits.one_way {
        return lands(a, Side::Bottom).then_some(touch.side);
    }
    if !b.is_dynamic() {
        a.suspect |= touch.inside;
    } else if a.traits.one_way {
        return lands(b, Side::Top).then_some(touch.side);
    }
    Some(touch.side)
}

impl Physics {
    pub fn touch_all(&mut self, terrain: Option<&Terrain>) {
        for place in 0..self.driven.len() {
            let mover = &self.movers[self.driven[place]];
            if mover.traits.kind == BodyKind::Kinematic || mover.traits.sensor {
                self.touch_terrain(self.driven[place], terrain);
            }
        }
        if terrain.is_some() || self.tile_touches.count() > 0 {
            for place in 0..self.awake.len() {
                if self.movers[self.awake[place]].traits.meets_map {
                    self.touch_terrain(self.awake[place], terrain);
                }
            }
        }
        let mut place = 0;
        while let Some(&index) = self.active.get(place) {
            place += usize::from(self.touch_pair(index));
        }
    }

    /// Says whether the pair stays active.
    #[inline]
    fn touch_pair(&mut self, index: u16) -> bool {
        let pair = &mut self.pairs[index];
        let (ends, down) = (pair.ends, self.conditions.down);
        let [a, b] = self.movers.both(ends);
        let touch = match pair.relation {
            Relation::Sense => {
                let [own, other] = [a.moved(), b.moved()];
                let closer = |axis: usize| own[axis].saturating_sub(other[axis]).clamp(-FAR, FAR);
                b.solid().sense(&a.shape, [closer(X), closer(Y)])
            }
            _ => solid_touch(a, b).or(pair.struck.take()),
        };
        let moving = a.is_moving() || b.is_moving();
        if touch.is_none() && pair.touch.is_none() {
            if !a.range.overlaps(&b.range) {
                self.drop_pair(index);
                return false;
            }
        } else {
            let was = core::mem::replace(&mut pair.touch, touch);
            let blocks = pair.relation != Relation::Sense;
            if !blocks {
                // An overlap keeps the side on which it began.
                pair.touch = touch.and(was).or(touch);
            } else if let Some(side) = touch {
                a.rest_against(side, ends[1], b.traits.kind == BodyKind::Kinematic, down);
                if b.is_dynamic() {
                    b.rest_against(side.opposite(), ends[0], false, down);
                }
            }
            let stirred = blocks && a.asleep != b.asleep && b.is_dynamic();
            if let (Some(side), None) | (None, Some(side)) = (was, touch) {
                let phase = if was.is_none() {
                    ContactPhase::Begin
                } else {
                    ContactPhase::End
                };
                self.log.push(pair.contact(&self.movers, phase, side));
            }
            if stirred {
                self.wake_if_stirred(ends);
            }
        }
        if !moving {
            self.active.leave(index);
        }
        moving
    }

    /// What a body touches now: bodies, then tiles.
    pub fn touches(&self, index: u16) -> impl Iterator<Item = Contact> {
        let bodies = pairs_of(&self.movers, &self.pairs, index).filter_map(move |(pair, _)| {
            let pair = &self.pairs[pair];
            let contact = pair.contact(&self.movers, ContactPhase::Begin, pair.touch?);
            if pair.ends[0] == index {
                Some(contact)
            } else {
                contact.reversed()
            }
        });
        bodies.chain(self.touched_tiles(index))
    }
}
