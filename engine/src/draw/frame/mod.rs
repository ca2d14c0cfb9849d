//! The list of what is visible.

mod axis;
mod grid;
mod item;
mod label;
mod layer;

use alloc::vec::Vec;

pub(super) use axis::{Axis, Lines};
pub(super) use grid::{Grid, GridItem, Look};
pub(super) use item::{Item, Loose, Piece, Run, Shape, Text};
pub use layer::GridView;

use super::{ChangedCell, Color, ImageIndex, Placement, Sheet, placement::near};
use crate::{
    Shared,
    math::{Point, Ratio, Rect, Size},
};

/// How much a [`Frame`] can hold. What lies outside the view takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameCapacity {
    /// Images, texts, rectangles, lines and tile layers. A layer's loose tiles count as one more.
    pub items: u32,
    /// Glyphs and loose tiles.
    pub pieces: u32,
    /// Cells that were set during play.
    pub changed_cells: u32,
}

impl FrameCapacity {
    /// Enough for a small game.
    pub const DEFAULT: Self = Self {
        items: 96,
        pieces: 256,
        changed_cells: 64,
    };

    /// The heap that one frame takes on a 32-bit board.
    pub const fn bytes(self) -> u64 {
        self.items as u64 * item::BOARD_BYTES as u64
            + self.pieces as u64 * size_of::<Piece>() as u64
            + self.changed_cells as u64 * size_of::<ChangedCell>() as u64
    }
}

impl Default for FrameCapacity {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What is visible, from back to front, in pixels from the top left corner of the view.
///
/// It borrows nothing, so it outlives the room that drew it. It takes its memory when it is made:
/// what does not fit later is left out, and counted.
#[derive(Debug)]
pub struct Frame {
    /// Shows wherever nothing is drawn.
    pub background: Color,
    /// Where the view is in the world. It moves nothing; a panel scrolls by it.
    pub camera: Point,
    view: Size,
    capacity: FrameCapacity,
    overflow: u32,
    items: Vec<Item>,
    pieces: Vec<Piece>,
    changes: Vec<ChangedCell>,
}

impl Frame {
    /// The longest side of a view. A larger picture is drawn in several frames.
    pub const LONGEST_SIDE: u16 = 1 << 14;

    /// An empty, black frame.
    pub fn new(view: Size, capacity: FrameCapacity) -> Self {
        let mut frame = Self {
            background: Color::BLACK,
            camera: Point::ZERO,
            view,
            capacity,
            overflow: 0,
            items: Vec::new(),
            pieces: Vec::new(),
            changes: Vec::new(),
        };
        frame.reset(view, capacity);
        frame
    }

    /// Empties it and fits it to another room. It allocates only if the capacity is another one.
    pub fn reset(&mut self, view: Size, capacity: FrameCapacity) {
        fn fit<T>(list: &mut Vec<T>, capacity: u32) {
            if list.capacity() != capacity as usize {
                // Freed first, so that a board never holds both.
                *list = Vec::new();
                list.reserve_exact(capacity as usize);
            }
        }
        self.clear();
        self.view = Size::new(
            view.width.min(Self::LONGEST_SIDE),
            view.height.min(Self::LONGEST_SIDE),
        );
        self.capacity = capacity;
        fit(&mut self.items, capacity.items);
        fit(&mut self.pieces, capacity.pieces);
        fit(&mut self.changes, capacity.changed_cells);
    }

    /// Empties it for the next frame. The background and the camera stay.
    pub fn clear(&mut self) {
        self.overflow = 0;
        self.items.clear();
        self.pieces.clear();
        self.changes.clear();
    }

    /// The size of the view.
    pub fn view(&self) -> Size {
        self.view
    }

    /// How much it can hold.
    pub fn capacity(&self) -> FrameCapacity {
        self.capacity
    }

    /// How much it holds.
    pub fn used(&self) -> FrameCapacity {
        FrameCapacity {
            items: self.items.len() as u32,
            pieces: self.pieces.len() as u32,
            changed_cells: self.changes.len() as u32,
        }
    }

    /// How many things were left out for want of room since it was last emptied.
    pub fn overflow(&self) -> u32 {
        self.overflow
    }

    /// Draws an image of `sheet`.
    pub fn image(&mut self, sheet: &Shared<Sheet>, index: ImageIndex, placement: Placement) {
        let Some(image) = sheet.image(index) else {
            return;
        };
        let placement = placement.settled();
        if image.ink().is_empty() || !shows(&placement) {
            return;
        }
        let bounds = placement.bounds(image.placed_ink(Point::ZERO, placement.flip));
        self.add(bounds, || Shape::Image {
            sheet: sheet.clone(),
            index,
            placement,
        });
    }

    /// Fills a rectangle. `alpha` is from 0 (unseen) to 255.
    pub fn fill(&mut self, rect: Rect, color: Color, alpha: u8) {
        if alpha > 0 {
            self.add(rect, || Shape::Fill { color, alpha });
        }
    }

    /// Draws a line one pixel wide, with both of its ends.
    pub fn line(&mut self, from: Point, to: Point, color: Color) {
        let [from, to] = if from.y <= to.y {
            [from, to]
        } else {
            [to, from]
        }
        .map(near);
        let bounds = Rect::new(from.x, from.y, 1, 1).union(Rect::new(to.x, to.y, 1, 1));
        self.add(bounds, || Shape::Line { from, to, color });
    }

    /// The shape is only made if some of it is in view.
    #[inline(always)]
    fn add(&mut self, bounds: Rect, shape: impl FnOnce() -> Shape) {
        let bounds = bounds.intersection(self.view.into());
        if !bounds.is_empty() {
            push(
                &mut self.items,
                self.capacity.items,
                &mut self.overflow,
                || Item::new(bounds, shape()),
            );
        }
    }

    #[inline]
    fn add_piece(&mut self, piece: Piece) {
        push(
            &mut self.pieces,
            self.capacity.pieces,
            &mut self.overflow,
            || piece,
        );
    }

    pub(super) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(super) fn pieces(&self, run: Run) -> &[Piece] {
        run.of(&self.pieces)
    }
}

/// The value is made in its place: on RV32, moving an item costs as much as making it.
#[inline(always)]
fn push<T>(list: &mut Vec<T>, capacity: u32, overflow: &mut u32, value: impl FnOnce() -> T) {
    if list.len() < list.capacity().min(capacity as usize) {
        list.push(value());
    } else {
        *overflow = overflow.saturating_add(1);
    }
}

fn shows(placement: &Placement) -> bool {
    placement.alpha > 0 && placement.scale.x != Ratio::ZERO && placement.scale.y != Ratio::ZERO
}

impl Default for Frame {
    /// A frame without a view, which has taken no memory.
    fn default() -> Self {
        Self::new(
            Size::default(),
            FrameCapacity {
                items: 0,
                pieces: 0,
                changed_cells: 0,
            },
        )
    }
}

impl Clone for Frame {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Allocates nothing if both have the same capacity.
    fn clone_from(&mut self, source: &Self) {
        self.reset(source.view, source.capacity);
        self.background = source.background;
        self.camera = source.camera;
        self.overflow = source.overflow;
        self.items.extend_from_slice(&source.items);
        self.pieces.extend_from_slice(&source.pieces);
        self.changes.extend_from_slice(&source.changes);
    }
}
