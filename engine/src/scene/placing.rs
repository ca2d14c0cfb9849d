//! Where nodes are in the world, and keeping what depends on that up to date.

use super::{
    BodyKind, Collider, NodeId, NodeKind, Scene,
    bounds::{Bounds, EDGE, PIXEL, REACH, X, Y, minus, plus, vec2, vector},
    capacity::count,
    physics::{Placing, SKIN, Shape},
    store::NOTHING,
    tree::{ROOT, Slot},
};
use crate::math::{Angle, Area, Fixed, Ratio, Ratio2, Size, Vec2};

/// How a node is turned and scaled, with all its ancestors.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub rotation: Angle,
    pub scale: Ratio2,
}

impl Stance {
    fn apply(self, offset: Vec2) -> Vec2 {
        self.rotation.turn(self.scale.of(offset))
    }

    /// On an axis that is scaled to nothing, any answer is right.
    fn undo(self, offset: Vec2) -> Vec2 {
        let offset = Angle(-self.rotation.normalized().0).turn(offset.clamped());
        let part = |part: Fixed, scale: Ratio| {
            let bits = (i64::from(part.to_bits()) << 16).checked_div(scale.to_bits().into());
            bits.map_or(0, |bits| bits.clamp((-EDGE).into(), EDGE.into()) as i32)
        };
        vec2([part(offset.x, self.scale.x), part(offset.y, self.scale.y)])
    }
}

/// What has happened to a node that is being placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// Its position is as it was.
    Other,
    /// Its position has been set.
    Moved,
    /// The same, and it has passed through nothing on its way.
    Jumped,
}

impl Scene {
    #[inline]
    pub(super) fn stance(&self, index: u16) -> Stance {
        let slot = &self.tree[index];
        let own = Stance {
            rotation: slot.node.rotation,
            scale: slot.node.scale,
        };
        if slot.upright {
            return own;
        }
        self.stance_under(slot.parent, own)
    }

    #[inline(never)]
    fn stance_under(&self, parent: u16, own: Stance) -> Stance {
        self.tree.lineage(parent).fold(own, |inner, ancestor| {
            let outer = &self.tree[ancestor].node;
            // In a mirror, things turn the other way.
            let rotation = match (outer.scale.x < Ratio::ZERO) == (outer.scale.y < Ratio::ZERO) {
                true => inner.rotation,
                false => Angle(-inner.rotation.normalized().0),
            };
            let (x, y) = (
                outer.scale.x.times(inner.scale.x),
                outer.scale.y.times(inner.scale.y),
            );
            Stance {
                rotation: outer.rotation.plus(rotation),
                scale: Ratio2::new(x, y),
            }
        })
    }

    /// The place in the world of the parent of `index`, and its stance unless that is upright.
    fn surroundings(&self, index: u16) -> (Vec2, Option<Stance>) {
        let slot = &self.tree[index];
        match slot.parent {
            NOTHING => (Vec2::ZERO, None),
            parent => (
                self.tree[parent].world,
                (!slot.upright).then(|| self.stance(parent)),
            ),
        }
    }

    /// The position that puts a node at `world`.
    pub(super) fn position_for(&self, index: u16, world: Vec2) -> Vec2 {
        let (origin, stance) = self.surroundings(index);
        stance.map_or(world - origin, |stance| stance.undo(world - origin))
    }

    /// Changes a node's position so that it stays where it is in the world.
    pub(super) fn keep_world_position(&mut self, index: u16) {
        let position = self.position_for(index, self.tree[index].world);
        self.tree[index].record_previous(self.updates);
        self.tree[index].node.position = position;
    }

    fn is_dynamic(&self, index: u16) -> bool {
        (self.tree[index].node.body.as_ref()).is_some_and(|body| body.kind == BodyKind::Dynamic)
    }

    /// Works out all that follows from a node's properties and its parent's.
    pub(super) fn place(&mut self, index: u16, change: Change) {
        let parent = self.tree[index].parent;
        let mut live = true;
        if parent != NOTHING {
            let Slot {
                node,
                upright,
                floating,
                ..
            } = &self.tree[parent];
            let inherited = (
                *upright && node.is_upright(),
                *floating || node.floats(),
                node.sorts_by_y(),
            );
            live = self.tree[parent].live;
            let slot = &mut self.tree[index];
            (slot.upright, slot.floating, slot.sorted_by_y) = inherited;
            slot.unattached &= slot.upright;
        }
        self.tree[index].live = live && self.tree[index].node.active;
        if change != Change::Other {
            let (origin, stance) = self.surroundings(index);
            let slot = &mut self.tree[index];
            let position = slot.node.position;
            slot.world = (origin + stance.map_or(position, |by| by.apply(position))).clamped();
            if change == Change::Jumped {
                slot.rest = slot.world;
            }
        }
        self.place_body(index, change == Change::Jumped);
        self.file_picture(index);
    }

    /// Places everything under a node that code has changed.
    pub(super) fn place_children(&mut self, top: u16, change: Change) {
        let mut next = self.tree.walk_on(top, top);
        while let Some(index) = next {
            if self.is_dynamic(index) {
                self.place(index, Change::Other);
                self.keep_world_position(index);
            } else if change == Change::Jumped {
                self.place(index, change);
            } else {
                self.place(index, Change::Moved);
            }
            next = self.tree.walk_on(index, top);
        }
    }

    /// Moves everything under a node that physics has moved. Dynamic bodies are left to physics.
    pub(super) fn carry_children(&mut self, top: u16) {
        let mut next = self.tree.walk_on(top, top);
        while let Some(index) = next {
            next = if self.is_dynamic(index) {
                self.keep_world_position(index);
                self.tree.walk_past(index, top)
            } else {
                self.place(index, Change::Moved);
                self.bodies_bear_bodies |=
                    self.tree[index].mover != NOTHING && self.is_dynamic(top);
                self.tree.walk_on(index, top)
            };
        }
    }

    fn place_body(&mut self, index: u16, jump: bool) {
        let slot = &self.tree[index];
        let mover = slot.mover;
        let placing = (slot.node.body.as_ref())
            .filter(|body| slot.live && body.kind != BodyKind::Visual && index != ROOT)
            .map(|body| {
                let shape = self.collider(index, body.kind != BodyKind::Static);
                Placing::new(body, shape, slot.world)
            });
        self.tree[index].mover = match (mover, placing) {
            (NOTHING, None) => return,
            (NOTHING, Some(placing)) => {
                let added = self.physics.add(self.tree.id(index), placing);
                if added.is_none() {
                    count(&mut self.overflow.bodies);
                }
                added.unwrap_or(NOTHING)
            }
            (_, Some(placing)) => return self.physics.place(mover, placing, jump),
            (_, None) => {
                self.physics.remove(mover);
                self.tree[index].stop_roaming();
                NOTHING
            }
        };
    }

    /// Tells drawing where to find a node.
    pub(super) fn file_picture(&mut self, index: u16) {
        let slot = &self.tree[index];
        if !slot.node.draws() || !slot.live {
            return self.pictures.remove(index);
        }
        let unbounded = match &slot.node.kind {
            NodeKind::Map(_) => true,
            NodeKind::Image(image) => image.repeat_x || image.repeat_y,
            NodeKind::Custom(_) => slot.node.size.x <= 0 || slot.node.size.y <= 0,
            _ => false,
        };
        let bounds = match unbounded || slot.floating || slot.roaming {
            true => Bounds::WORLD,
            false => {
                // Art is not cut off at its node's size, and lands on whole pixels.
                let (art, size) = (self.art_size(index), self.size(index));
                let extent = Vec2::new(art.x.max(size.x), art.y.max(size.y));
                self.outline(index, size, extent).grown(2 * PIXEL)
            }
        };
        self.pictures.file(index, bounds);
    }

    fn art_size(&self, index: u16) -> Vec2 {
        let node = &self.tree[index].node;
        let flipped = |size: Size| node.flip.size(size).into();
        match &node.kind {
            NodeKind::Sprite(sprite) => (sprite.art.frames.first())
                .map_or(Vec2::ZERO, |&image| flipped(sprite.art.sheet.size(image))),
            NodeKind::Image(image) => flipped(image.sheet.size(image.image)),
            NodeKind::Label(label) => {
                let text = self.texts.get(index).unwrap_or(&label.text);
                label.style(node.size).measure(text).into()
            }
            NodeKind::Map(map) => {
                let (cells, cell) = (map.grid.size, map.grid.cell_size);
                let side = |cells: u16, cell: u16| i32::from(cells).saturating_mul(cell.into());
                Vec2::px(
                    side(cells.width, cell.width),
                    side(cells.height, cell.height),
                )
            }
            _ => Vec2::ZERO,
        }
    }

    /// A node's size once it is flipped, and before it is scaled.
    pub(super) fn size(&self, index: u16) -> Vec2 {
        let node = &self.tree[index].node;
        let size = match node.flip.diagonal {
            true => Vec2::new(node.size.y, node.size.x),
            false => node.size,
        };
        if size.x > 0 && size.y > 0 {
            return size;
        }
        let art = self.art_size(index);
        let either = |own: Fixed, art| if own > 0 { own } else { art };
        Vec2::new(either(size.x, art.x), either(size.y, art.y))
    }

    /// The rectangle round what reaches `extent` from the top left of a node of `size`.
    fn outline(&self, index: u16, size: Vec2, extent: Vec2) -> Bounds {
        let slot = &self.tree[index];
        let is_map = matches!(slot.node.kind, NodeKind::Map(_));
        let corner = match slot.node.anchor {
            _ if is_map => Vec2::ZERO,
            anchor => -anchor.of(size),
        };
        let Area { min, max } = Area::at(corner, extent);
        let between = |a: Vec2, b: Vec2| Bounds::from(Area::new(a, b).moved(slot.world));
        if slot.upright && slot.node.is_upright() || is_map {
            return between(min, max);
        }
        let stance = self.stance(index);
        let [a, b, c, d] = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)]
            .map(|corner| stance.apply(corner));
        between(a, b).union(&between(c, d))
    }

    /// A node's collider in the world. One that `moves` keeps within [`REACH`] of its node.
    pub(super) fn collider(&self, index: u16, moves: bool) -> Shape {
        let slot = &self.tree[index];
        let (node, size) = (&slot.node, self.size(index));
        let collider = node
            .body
            .as_ref()
            .map(|body| body.collider)
            .unwrap_or_default();
        let part = |area: Area| Area::from(Bounds::from(area).flipped(node.flip, vector(size)));
        let (area, radius) = match collider {
            Collider::Whole => (Area::new(Vec2::ZERO, size), None),
            Collider::Box { offset, size } => (part(Area::at(offset, size)), None),
            Collider::Circle { center, radius } => (part(Area::new(center, center)), Some(radius)),
        };
        let mut area = area.moved(-node.anchor.of(size));
        let scale = self.stance(index).scale;
        if scale != Ratio2::ONE {
            area = Area::new(scale.of(area.min), scale.of(area.max));
        }
        let mut bounds = Bounds::from(area);
        let radius = radius.map_or(0, |radius| {
            let [x, y] = vector(scale.of(Vec2::new(radius, radius)));
            let radius = x.abs().min(y.abs()).clamp(SKIN, REACH / 2);
            bounds.min = bounds.min.map(|part| part.clamp(-REACH / 2, REACH / 2));
            bounds.max = bounds.min;
            bounds = bounds.grown(radius);
            radius
        });
        let world = vector(slot.world);
        let (low, high) = match moves || radius > 0 {
            true => ([-REACH; 2], [REACH; 2]),
            false => (minus([-EDGE; 2], world), minus([EDGE; 2], world)),
        };
        for axis in [X, Y] {
            // With no width at all it would slip between two tiles.
            bounds.min[axis] = bounds.min[axis].clamp(low[axis], high[axis] - SKIN);
            bounds.max[axis] = bounds.max[axis].clamp(bounds.min[axis] + SKIN, high[axis]);
        }
        let bounds = Bounds {
            min: plus(bounds.min, world),
            max: plus(bounds.max, world),
        };
        Shape { bounds, radius }
    }

    /// The rectangle round a node in the world, as it is turned and scaled, without its children.
    pub fn world_area(&self, id: NodeId) -> Option<Area> {
        self.tree.get(id)?;
        let size = self.size(id.index);
        Some(self.outline(id.index, size, size).into())
    }
}
