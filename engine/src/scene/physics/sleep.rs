//! Which bodies a step has to look at.

use super::{Mover, Physics, SKIN, pairs::Relation};
use crate::{
    math::Time,
    scene::{
        BodyKind,
        bounds::{Bounds, PIXEL, X, Y, is_zero},
        contact::Sides,
        store::NOTHING,
    },
};

/// A body that has been still this long no longer needs the range that it had while it moved.
const SETTLED: u32 = Time::millis(100).0;
const SLEEPY: u32 = Time::millis(500).0;
/// Sleepers this close wake together, since a designer may leave a gap in a tower.
const NEAR: i32 = 2 * PIXEL;

impl Mover {
    #[inline]
    fn stirs(&self, tremor: i32) -> bool {
        let moved = self.moved();
        moved[X].abs() > tremor || moved[Y].abs() > tremor
    }
}

impl Physics {
    /// Has the next step look at a body, and at all the sleepers that lean on it.
    pub fn wake(&mut self, index: u16) {
        let mover = &mut self.movers[index];
        let was_asleep = core::mem::take(&mut mover.asleep);
        mover.driven = !mover.is_dynamic();
        mover.still = 0;
        if mover.driven {
            self.driven.join(index);
            return self.activate_pairs(index);
        }
        self.awake.join(index);
        if was_asleep {
            self.activate_pairs(index);
            self.wake_near(index);
        }
    }

    /// Wakes the sleepers next to a body, and those next to them.
    pub(super) fn wake_near(&mut self, mut index: u16) {
        let mut woken = self.awake.len();
        while self.conditions.sleeping {
            let near = self.movers[index].path().grown(NEAR);
            let mut next = self.movers[index].first_pair;
            while next != NOTHING {
                let (pair, other) = (&self.pairs[next], self.pairs[next].seen_from(index).0);
                next = pair.seen_from(index).1;
                let mover = &mut self.movers[other];
                if mover.asleep
                    && pair.relation != Relation::Sense
                    && mover.shape.bounds.overlaps(&near)
                {
                    (mover.asleep, mover.still) = (false, 0);
                    self.awake.join(other);
                    self.activate_pairs(other);
                }
            }
            let Some(&next) = self.awake.get(woken) else {
                return;
            };
            (index, woken) = (next, woken + 1);
        }
    }

    /// Of two bodies that touch or have just parted, one sleeps: it wakes if the other moves.
    pub(super) fn wake_if_stirred(&mut self, [a, b]: [u16; 2]) {
        let (sleeper, other) = if self.movers[a].asleep {
            (a, b)
        } else {
            (b, a)
        };
        if self.movers[other].stirs(self.conditions.tremor) {
            self.wake(sleeper);
        }
    }

    pub fn wake_all(&mut self) {
        for index in 0..self.movers.places().len() as u16 {
            if self.movers[index].asleep {
                self.wake(index);
            }
        }
    }

    /// The map has changed under `bounds`.
    pub fn wake_on_map(&mut self, bounds: Bounds) {
        let bounds = bounds.grown(SKIN + 1);
        let mut found = NOTHING;
        let Self { movers, space, .. } = self;
        space.search(bounds, |index| {
            let mover = &mut movers[index];
            if mover.traits.kind != BodyKind::Static && mover.shape.bounds.overlaps(&bounds) {
                mover.suspect = true;
                mover.next_queued = core::mem::replace(&mut found, index);
            }
        });
        while found != NOTHING {
            self.wake(found);
            found = self.movers[found].next_queued;
        }
    }

    pub fn put_to_sleep(&mut self, index: u16) {
        let mover = &mut self.movers[index];
        (mover.asleep, mover.velocity) = (true, [0; 2]);
        self.awake.leave(index);
    }

    /// Ends the step for a Dynamic body, and says whether it has fallen asleep.
    #[inline]
    pub fn finish_awake(&mut self, index: u16) -> bool {
        let mover = &mut self.movers[index];
        let stirs = mover.stirs(self.conditions.tremor);
        mover.start = mover.shape.bounds.min;
        (mover.held, mover.passes, mover.carried) = (Sides::NONE, 0, false);
        if stirs {
            mover.still = 0;
            return false;
        }
        let before = u32::from(mover.still);
        let still = (before + self.conditions.step.0).min(SLEEPY);
        mover.still = still as u16;
        if before < SETTLED && still >= SETTLED {
            self.refit(index, [0; 2]);
        }
        let sleeps = still == SLEEPY && self.conditions.sleeping;
        if sleeps {
            self.put_to_sleep(index);
        }
        sleeps
    }

    /// Ends the step for a Static or Kinematic body, and says whether it has come to rest.
    pub fn finish_driven(&mut self, index: u16) -> bool {
        let mover = &mut self.movers[index];
        let rests = is_zero(mover.moved())
            && (mover.traits.kind == BodyKind::Static || is_zero(mover.velocity));
        (mover.start, mover.held) = (mover.shape.bounds.min, Sides::NONE);
        if rests {
            mover.driven = false;
            self.driven.leave(index);
        }
        rests
    }
}
