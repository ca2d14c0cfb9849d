use crate::{
    logic::{
        AtEdge, Edges, Region, Stage,
        effects::position_of,
        targets::{part, with_part},
        triggers::{beyond, counts},
    },
    math::{Fixed, Vec2},
    scene::{Axis, Side},
};

/// The axis that a side lies across, and which way along it is outwards.
fn outwards(side: Side) -> (Axis, i32) {
    match side {
        Side::Left => (Axis::X, -1),
        Side::Right => (Axis::X, 1),
        Side::Top => (Axis::Y, -1),
        Side::Bottom => (Axis::Y, 1),
    }
}

impl Stage<'_> {
    /// That one of `sides` beyond which the object is, unless it is on its way in.
    pub(super) fn is_leaving(&self, region: Region, sides: &[Side]) -> Option<Side> {
        let side = beyond(self.scene.world_area(self.cast.me)?, self.region(region))
            .find(|&side| counts(sides, side))?;
        let (axis, sign) = outwards(side);
        let drift = if region == Region::View {
            self.scene.scroll()
        } else {
            Vec2::ZERO
        };
        (part(self.velocity() - drift, axis) * sign >= 0).then_some(side)
    }

    pub(super) fn meet_edges(&mut self, edges: &Edges) {
        let me = self.cast.me;
        match edges.then {
            AtEdge::Stop | AtEdge::Bounce => {
                [Side::Left, Side::Right, Side::Top, Side::Bottom]
                    .into_iter()
                    .filter(|&side| counts(&edges.sides, side))
                    .for_each(|side| self.keep_inside(edges, side));
            }
            AtEdge::Destroy if self.is_leaving(edges.of, &edges.sides).is_some() => {
                self.destroy(me)
            }
            AtEdge::Destroy => {}
            AtEdge::Wrap => {
                let (Some(side), Some(area)) = (
                    self.is_leaving(edges.of, &edges.sides),
                    self.scene.world_area(me),
                ) else {
                    return;
                };
                let (axis, sign) = outwards(side);
                let period = part(self.region(edges.of).size() + area.size(), axis);
                let position = self.scene.world_position(me).unwrap_or_default();
                self.teleport(me, position - with_part(Vec2::ZERO, axis, period * sign));
            }
        }
    }

    fn keep_inside(&mut self, edges: &Edges, side: Side) {
        let (me, region, (axis, sign)) = (self.cast.me, self.region(edges.of), outwards(side));
        let Some(area) = self.scene.collider_area(me) else {
            return;
        };
        let (edge, limit) = if sign < 0 {
            (area.min, region.min)
        } else {
            (area.max, region.max)
        };
        let over = part(edge - limit, axis);
        if over.saturating_mul_int(sign) <= 0 {
            return;
        }
        let outside = with_part(
            area.center(),
            axis,
            part(limit, axis).saturating_add(Fixed::ONE * sign),
        );
        if me == self.logic.player
            && self
                .logic
                .plan
                .neighbours
                .iter()
                .any(|next| next.area.contains(outside))
        {
            return;
        }
        let position = self.scene.world_position(me).unwrap_or_default();
        self.end_effects(position_of(me).holder, None);
        self.scene
            .set_world_position(me, position - with_part(Vec2::ZERO, axis, over));
        let speed = part(self.velocity(), axis);
        if speed * sign > 0 {
            let back = if edges.then == AtEdge::Bounce {
                -speed
            } else {
                Fixed::ZERO
            };
            self.drive(with_part(self.velocity(), axis, back));
        }
    }
}
