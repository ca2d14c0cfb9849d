//! Counts the instructions that embedded-graphics takes for `backdrop`. It draws raw RGB565 images
//! into one whole framebuffer in the panel's byte order, and so has no strips to pay for.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::{vec, vec::Vec};
use core::convert::Infallible;

use embedded_graphics::{
    image::{Image, ImageRawLE},
    pixelcolor::{Rgb565, Rgb888},
    prelude::*,
    primitives::Rectangle,
};
use roomsmith_workloads::{
    Meter,
    art::{TILES, tile_pixel},
    plays::{FRAMES, VIEW, back_cell},
};
use rv32_runtime::{entry, instructions, println};

const SIDE: u16 = 16;

struct Framebuffer(Vec<u16>);

impl OriginDimensions for Framebuffer {
    fn size(&self) -> Size {
        Size::new(VIEW.width.into(), VIEW.height.into())
    }
}

fn place(point: Point) -> usize {
    (point.y * i32::from(VIEW.width) + point.x) as usize
}

impl DrawTarget for Framebuffer {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let view = self.bounding_box();
        for Pixel(point, color) in pixels.into_iter().filter(|pixel| view.contains(pixel.0)) {
            self.0[place(point)] = color.into_storage();
        }
        Ok(())
    }

    /// The library's fast path, for what needs no clipping.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        if area.intersection(&self.bounding_box()) != *area {
            return self.draw_iter(
                area.points()
                    .zip(colors)
                    .map(|(point, color)| Pixel(point, color)),
            );
        }
        let mut colors = colors.into_iter();
        for y in area.rows() {
            let row =
                &mut self.0[place(Point::new(area.top_left.x, y))..][..area.size.width as usize];
            for (pixel, color) in row.iter_mut().zip(&mut colors) {
                *pixel = color.into_storage();
            }
        }
        Ok(())
    }
}

/// Its bytes are already in the panel's order, and are read and stored without a swap.
fn tile(number: u16) -> Vec<u8> {
    let pixels = (0..SIDE * SIDE).map(|at| tile_pixel(number, at % SIDE, at / SIDE));
    pixels
        .flat_map(|[red, green, blue, _]| Rgb565::from(Rgb888::new(red, green, blue)).to_be_bytes())
        .collect()
}

fn backdrop(meter: &mut Meter) {
    let tiles: Vec<_> = (0..TILES).map(tile).collect();
    let images: Vec<_> = tiles
        .iter()
        .map(|tile| ImageRawLE::<Rgb565>::new(tile, SIDE.into()))
        .collect();
    let mut target = Framebuffer(vec![0; VIEW.count()]);
    for camera in 0..FRAMES as u16 {
        meter.round(|| {
            for row in 0..VIEW.height / SIDE {
                for column in camera / SIDE..(camera + VIEW.width).div_ceil(SIDE) {
                    let corner = Point::new(
                        i32::from(column * SIDE) - i32::from(camera),
                        (row * SIDE).into(),
                    );
                    let Ok(()) = Image::new(&images[usize::from(back_cell(column, row))], corner)
                        .draw(&mut target);
                }
            }
            core::hint::black_box(&target.0);
        });
    }
}

entry!(|| println!("backdrop\t{}", Meter::mean(instructions, backdrop)));
