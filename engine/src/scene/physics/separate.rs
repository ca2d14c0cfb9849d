//! Undoes the overlaps between Dynamic bodies.

use super::{
    Conditions, Mover, Physics, Terrain,
    impulse::{Direction, ONE, Surface},
    pairs::Relation,
    shape::{length, side_facing, square},
};
use crate::scene::{
    Side,
    bounds::{PIXEL, Vector, X, Y, along, minus, plus, times},
    store::NOTHING,
};

const DEEPEST_PUSH: i32 = 4096 * PIXEL;

pub struct Overlap {
    /// The side of the first body.
    pub side: Side,
    pub depth: i32,
    /// From the first towards the second.
    pub normal: Direction,
}

struct AxisOverlap {
    depth: i32,
    /// The second body lies towards higher numbers.
    higher: bool,
    /// The space between them when the step began; negative if there was none.
    gap_before: i32,
}

/// Two bodies keep the order that they had, so that a fast one is put back, and not pushed through.
#[inline(always)]
fn overlap_on(a: &Mover, b: &Mover, axis: usize) -> Option<AxisOverlap> {
    let (own, other) = (&a.shape.bounds, &b.shape.bounds);
    let (ahead, behind) = (
        own.max[axis] - other.min[axis],
        other.max[axis] - own.min[axis],
    );
    let gap_ahead = b.start[axis] - (a.start[axis] + (own.max[axis] - own.min[axis]));
    let gap_behind = a.start[axis] - (b.start[axis] + (other.max[axis] - other.min[axis]));
    let higher = gap_ahead >= 0 || gap_behind < 0 && ahead <= behind;
    let depth = if higher { ahead } else { behind };
    (depth > 0).then_some(AxisOverlap {
        depth,
        higher,
        gap_before: gap_ahead.max(gap_behind),
    })
}

#[inline(always)]
pub fn overlap(a: &Mover, b: &Mover) -> Option<Overlap> {
    let (y, x) = (overlap_on(a, b, Y)?, overlap_on(a, b, X)?);
    let vertical = match (x.gap_before >= 0, y.gap_before >= 0) {
        // At a corner the nearer surface wins, so that the seam between two crates is no wall.
        (true, true) => y.gap_before <= x.gap_before,
        (false, false) => y.depth <= x.depth,
        (_, was_apart) => was_apart,
    };
    let (axis, on) = if vertical { (Y, &y) } else { (X, &x) };
    let side = Side::leading(axis, on.higher);
    if a.traits.one_way && (side != Side::Top || on.gap_before < 0)
        || b.traits.one_way && (side != Side::Bottom || on.gap_before < 0)
    {
        return None;
    }
    let radius = a.shape.radius + b.shape.radius;
    if radius > x.depth.max(y.depth) {
        return round_overlap([&x, &y], radius);
    }
    Some(Overlap {
        side,
        depth: on.depth.min(DEEPEST_PUSH),
        normal: Direction(along(axis, side.sign() * ONE)),
    })
}

/// Where they meet corner to corner, and the corners are round.
fn round_overlap(axes: [&AxisOverlap; 2], radius: i32) -> Option<Overlap> {
    let apart = axes.map(|on| (radius - on.depth) * if on.higher { 1 } else { -1 });
    (square(apart[X]) + square(apart[Y]) < square(radius)).then(|| Overlap {
        side: side_facing(apart).opposite(),
        // Two more, for what rounding takes from the push.
        depth: (radius - length(apart) + 2).min(DEEPEST_PUSH),
        normal: Direction::of(apart),
    })
}

/// The share of a push that the second body takes, in 65536ths.
#[inline]
fn second_share(a: &Mover, b: &Mover) -> i32 {
    let (mut first, mut both) = (a.traits.mass, a.traits.mass + b.traits.mass);
    while both >= 1 << 16 {
        (first, both) = (first >> 2, both >> 2);
    }
    ((first << 16) / both) as i32
}

impl Physics {
    pub fn separate_all(&mut self, terrain: Option<&Terrain>) {
        self.separate_queued(terrain);
        let mut place = 0;
        while let Some(&index) = self.active.get(place) {
            self.separate(index, terrain);
            place += 1;
        }
        self.separate_queued(terrain);
    }

    fn separate_queued(&mut self, terrain: Option<&Terrain>) {
        while let Some(index) = self.dequeue() {
            let mover = &mut self.movers[index];
            mover.passes = mover.passes.saturating_add(1);
            let mut next = mover.first_pair;
            while next != NOTHING {
                let pair = next;
                next = self.pairs[pair].seen_from(index).1;
                self.separate(pair, terrain);
            }
        }
    }

    #[inline(always)]
    fn separate(&mut self, index: u16, terrain: Option<&Terrain>) {
        let pair = &self.pairs[index];
        if pair.relation == Relation::Push
            && let Some(overlap) = overlap(&self.movers[pair.ends[0]], &self.movers[pair.ends[1]])
        {
            self.resolve(index, overlap, terrain);
        }
    }

    fn resolve(&mut self, pair: u16, overlap: Overlap, terrain: Option<&Terrain>) {
        let Overlap {
            side,
            depth,
            normal,
        } = overlap;
        let pair = &mut self.pairs[pair];
        pair.struck = Some(side);
        let ends @ [a, b] = pair.ends;
        if self.movers[a].asleep || self.movers[b].asleep {
            self.disturb(ends, side, normal);
        }
        let fixed = |physics: &Self| {
            let (a, b) = (&physics.movers[a], &physics.movers[b]);
            [
                a.asleep || a.held.has(side.opposite()),
                b.asleep || b.held.has(side),
            ]
        };
        let was_fixed = fixed(self);
        let mut is_fixed = was_fixed;
        match was_fixed {
            [true, true] => {}
            [true, false] => drop(self.push(b, normal.by(depth), a, terrain)),
            [false, true] => drop(self.push(a, normal.by(-depth), b, terrain)),
            [false, false] => {
                // What one cannot give, because it meets a wall, the other does.
                let share = times(depth, second_share(&self.movers[a], &self.movers[b]));
                let mut left = depth - normal.part_of(self.push(b, normal.by(share), a, terrain));
                left += normal.part_of(self.push(a, normal.by(-left), b, terrain));
                is_fixed = fixed(self);
                if is_fixed == [true, false] {
                    self.push(b, normal.by(left), a, terrain);
                }
            }
        }
        exchange(self.movers.both(ends), normal, is_fixed, &self.conditions);
        if !was_fixed[0] {
            self.pass_on(a, is_fixed[1].then_some(side));
        }
        if !was_fixed[1] {
            self.pass_on(b, is_fixed[0].then_some(side.opposite()));
        }
    }

    /// A body has been pushed, perhaps by one that `holds` it, and may now overlap others.
    #[inline]
    fn pass_on(&mut self, index: u16, holds: Option<Side>) {
        let mover = &mut self.movers[index];
        let before = mover.held;
        if let Some(side) = holds {
            mover.held.add(side);
        }
        if mover.pair_count - mover.walls > 1
            && (mover.passes < self.conditions.passes || mover.held != before)
        {
            self.enqueue(index);
        }
    }

    /// Wakes a sleeper, unless the other body merely rests on it.
    #[cold]
    fn disturb(&mut self, ends: [u16; 2], side: Side, normal: Direction) {
        let [a, b] = self.movers.both(ends);
        if a.asleep && b.asleep {
            return;
        }
        let closing = normal.part_of(minus(a.velocity, b.velocity));
        let (mover, side, sleeper) = match b.asleep {
            true => (&*a, side, ends[1]),
            false => (&*b, side.opposite(), ends[0]),
        };
        let rests = side == self.conditions.down
            && closing <= self.conditions.calm
            && !mover.held.has(side.opposite());
        if !rests {
            self.wake(sleeper);
        }
    }
}

/// Changes the velocities of two bodies that have met.
#[inline]
fn exchange([a, b]: [&mut Mover; 2], normal: Direction, fixed: [bool; 2], conditions: &Conditions) {
    let relative = minus(b.velocity, a.velocity);
    let closing = -normal.part_of(relative);
    if closing <= 0 {
        return;
    }
    let surface = Surface::between(&a.traits, &b.traits);
    let bounces = surface.bounces_at(closing, conditions);
    let push = closing
        + if bounces {
            times(closing, surface.bounce)
        } else {
            0
        };
    // A body that has just bounced off a wall is no wall itself: that would add energy.
    let braced = |mover: &Mover| !bounces || normal.part_of(mover.velocity) == 0;
    let share = match fixed {
        [true, false] if braced(a) => ONE,
        [false, true] if braced(b) => 0,
        _ => second_share(a, b),
    };
    let change = |mover: &mut Mover, change: Vector| {
        if !mover.asleep {
            mover.velocity = conditions.limited(plus(mover.velocity, change));
        }
    };
    let second = times(push, share);
    if share != ONE {
        change(a, normal.by(second - push));
    }
    if share != 0 {
        change(b, normal.by(second));
    }
    if surface.friction != 0 {
        let (rub, share) = (surface.rub(relative, normal, push), second_share(a, b));
        let second = rub.map(|part| times(part, share));
        change(a, minus(second, rub));
        change(b, second);
    }
}
