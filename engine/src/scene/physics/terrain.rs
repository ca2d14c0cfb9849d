use core::ops::Range;

use super::{Shape, Solid, shape::Plane};
use crate::{
    draw::{ChangedCell, TileGrid},
    math::{Fixed, Point, Rect},
    scene::{
        Slope, Solidity, TileShape,
        bounds::{Bounds, PIXEL, Vector, X, Y, plus},
        changes,
    },
};

/// The scene map, as bodies meet it.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub grid: &'a TileGrid,
    pub shapes: &'a [TileShape],
    pub changed: &'a [ChangedCell],
    pub origin: Vector,
}

/// A cell that holds something to meet.
pub struct MetTile<'a> {
    /// Column and row, within the map also where it wraps.
    pub cell: [u16; 2],
    pub shape: &'a TileShape,
    pub solid: Solid,
}

/// A search looks at no more than one round of a map that wraps, or at this many cells of a small one.
const LONGEST_RUN: i32 = 64;

impl<'a> Terrain<'a> {
    fn cell_size(&self) -> [i32; 2] {
        let size = self.grid.cell_size;
        [size.width, size.height].map(|pixels| pixels.max(1).into())
    }

    fn counts(&self) -> [i32; 2] {
        [self.grid.size.width.into(), self.grid.size.height.into()]
    }

    /// After how many pixels it repeats on an axis, if it does.
    fn period(&self, axis: usize) -> Option<i64> {
        let pixels = i64::from(self.counts()[axis]) * i64::from(self.cell_size()[axis]);
        ([self.grid.wrap_x, self.grid.wrap_y][axis] && pixels > 0).then_some(pixels)
    }

    /// `way`, or the same move the other way round the map if that is shorter.
    pub fn shorter_way(&self, axis: usize, way: i32) -> i32 {
        self.period(axis).map_or(way, |pixels| {
            let period = pixels * i64::from(PIXEL);
            ((i64::from(way) + period / 2).rem_euclid(period) - period / 2) as i32
        })
    }

    /// The columns or rows under `bounds`, counted on past the edge where the map wraps.
    fn run(&self, bounds: &Bounds, axis: usize) -> Range<i32> {
        let cell = |at: i32| {
            ((at - self.origin[axis]) >> Fixed::FRAC_NBITS).div_euclid(self.cell_size()[axis])
        };
        let (first, end) = (cell(bounds.min[axis]), cell(bounds.max[axis] - 1) + 1);
        let count = self.counts()[axis];
        match self.period(axis) {
            Some(_) => first..end.min(first + count.max(LONGEST_RUN) + 1),
            None => first.max(0)..end.min(count),
        }
    }

    pub fn cell_at(&self, point: Vector) -> Option<Point> {
        let bounds = Bounds {
            min: point,
            max: plus(point, [1; 2]),
        };
        let place = |axis| {
            Some(
                self.run(&bounds, axis)
                    .next()?
                    .rem_euclid(self.counts()[axis]),
            )
        };
        Some(Point::new(place(X)?, place(Y)?))
    }

    #[inline]
    pub fn each_tile(&self, bounds: &Bounds, mut visit: impl FnMut(MetTile<'a>)) {
        let ([width, height], [columns, rows]) = (self.cell_size(), self.counts());
        let run = self.run(bounds, X);
        for y in self.run(bounds, Y) {
            let row = y.rem_euclid(rows) as u16;
            let values = self.grid.cells.row(row, columns as u16);
            for x in run.clone() {
                let column = x.rem_euclid(columns) as u16;
                let value = match changes::search(self.changed, column, row) {
                    Ok(place) => self.changed[place].value,
                    Err(_) => (values.get(usize::from(column))).map_or(self.grid.empty, |v| *v),
                };
                if value != self.grid.empty
                    && let Some(shape) = self.shapes.get(usize::from(value))
                    && !shape.is_nothing()
                    && let corner = plus(self.origin, [x * width * PIXEL, y * height * PIXEL])
                    && let Some(solid) = self.solid(shape, corner)
                {
                    let cell = [column, row];
                    visit(MetTile { cell, shape, solid });
                }
            }
        }
    }

    #[inline]
    fn solid(&self, shape: &TileShape, corner: Vector) -> Option<Solid> {
        let [width, height] = self.cell_size();
        let (bounds, plane) = match (shape.area, shape.solidity) {
            (Some(_), _) | (_, Solidity::Slope(_)) => part_of_cell(shape, [width, height])?,
            _ => (pixels(Rect::new(0, 0, width, height)), None),
        };
        Some(Solid {
            shape: Shape::from(bounds.moved(corner)),
            plane: plane.map(|plane| Plane {
                point: plus(plane.point, corner),
                ..plane
            }),
            one_way: shape.solidity == Solidity::OneWay,
        })
    }
}

fn pixels(rect: Rect) -> Bounds {
    Bounds {
        min: [rect.left * PIXEL, rect.top * PIXEL],
        max: [rect.right * PIXEL, rect.bottom * PIXEL],
    }
}

/// A tile's area and slope, flipped, from the top left of its cell. `None` if the area is empty.
fn part_of_cell(shape: &TileShape, size: [i32; 2]) -> Option<(Bounds, Option<Plane>)> {
    let flip = shape.flip;
    let turned = |[x, y]: Vector| if flip.diagonal { [y, x] } else { [x, y] };
    let [width, height] = turned(size);
    let cell = Rect::new(0, 0, width, height);
    let area = shape.area.map_or(cell, |area| area.intersection(cell));
    if area.is_empty() {
        return None;
    }
    let mut bounds = pixels(area);
    let [run, mut rise] = bounds.size();
    let Solidity::Slope(slope) = shape.solidity else {
        return Some((flipped(bounds, shape, size), None));
    };
    if slope != Slope::Full {
        rise /= 2;
    }
    if slope == Slope::Low {
        bounds.min[Y] += rise;
    }
    let summit = [bounds.max[X], bounds.min[Y]];
    let summit = Bounds {
        min: summit,
        max: summit,
    };
    let [x, y] = turned([-rise, -run]);
    let plane = Plane {
        point: flipped(summit, shape, size).min,
        normal: [if flip.x { -x } else { x }, if flip.y { -y } else { y }],
    };
    Some((flipped(bounds, shape, size), Some(plane)))
}

fn flipped(bounds: Bounds, shape: &TileShape, size: [i32; 2]) -> Bounds {
    bounds.flipped(shape.flip, size.map(|pixels| pixels * PIXEL))
}
