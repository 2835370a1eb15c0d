use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma};

use super::*;
use crate::field::{Chance, Field};
use crate::formats::Pattern;
use crate::testing::*;

/// How a program draws its cells.
#[derive(Clone, Copy, Debug)]
struct ScreenStyle {
    pitch: f64,
    /// The shades of dead cells, of live ones, and of the lines if there are any.
    dead: u8,
    alive: u8,
    line: Option<u8>,
}

/// With two dead cells round them, and a border that cuts the outer ones.
fn screenshot(cells: &Field, style: ScreenStyle) -> GrayImage {
    let side = |cells: u32| (f64::from(cells + 4) * style.pitch) as u32;
    GrayImage::from_fn(
        side(cells.size().width()),
        side(cells.size().height()),
        |x, y| {
            let cell_at = |pixel: u32| (f64::from(pixel) / style.pitch).floor() as i64 - 2;
            let [x, y] = [x + 3, y + 1];
            let is_line = cell_at(x) != cell_at(x - 1) || cell_at(y) != cell_at(y - 1);
            Luma([match style.line {
                Some(line) if is_line => line,
                _ if cells.get(cell_at(x), cell_at(y)) => style.alive,
                _ => style.dead,
            }])
        },
    )
}

fn read(picture: &GrayImage, format: ImageFormat) -> Field {
    let mut file = Cursor::new(Vec::new());
    image::DynamicImage::from(picture.clone())
        .into_rgb8()
        .write_to(&mut file, format)
        .unwrap();
    Pattern::read(file.get_ref().as_slice())
        .unwrap()
        .cells()
        .clone()
}

fn soup() -> Field {
    let soup = Field::soup_of_states(torus(30, 20), Chance::SOUP, 3, 2);
    soup.copy(soup.bounds().unwrap())
}

#[test]
fn a_screenshot_gives_one_cell_for_each_square() {
    let shades = [
        (255, 0, None),
        (20, 240, None),
        (255, 0, Some(200)),
        (255, 0, Some(0)),
        (48, 255, Some(80)),
    ];
    for cells in [
        soup(),
        piece(GLIDER),
        piece("3o!"),
        piece("bo$2bo40b2o$3o40b2o!"),
    ] {
        for pitch in [4.0, 5.0, 8.0, 9.6, 13.37, 16.0] {
            for (dead, alive, line) in shades {
                let style = ScreenStyle {
                    pitch,
                    dead,
                    alive,
                    line,
                };
                assert_eq!(
                    live_cells(&read(&screenshot(&cells, style), ImageFormat::Png)),
                    live_cells(&cells),
                    "{style:?}"
                );
            }
        }
    }
}

#[test]
fn lines_serve_for_round_cells_and_for_a_tight_crop() {
    let glider = piece(GLIDER);
    for (margin, radius) in [(0, 9.0), (3, 5.0)] {
        let side = (3 + 2 * margin) * 12;
        let picture = GrayImage::from_fn(side, side, |x, y| {
            let [cell_x, cell_y] = [x, y].map(|pixel| i64::from(pixel / 12) - i64::from(margin));
            let [across, down] = [x, y].map(|pixel| f64::from(pixel % 12) - 6.0);
            let is_drawn = glider.get(cell_x, cell_y) && across.hypot(down) < radius;
            Luma([if x % 12 == 0 || y % 12 == 0 {
                198
            } else if is_drawn {
                0
            } else {
                255
            }])
        });
        assert_eq!(read(&picture, ImageFormat::Png), glider, "{margin}");
    }
}

#[test]
fn faint_lines_tell_a_block_from_one_large_cell() {
    let style = ScreenStyle {
        pitch: 10.0,
        dead: 255,
        alive: 0,
        line: None,
    };
    let mut picture = screenshot(
        &piece("2o$2o!"),
        ScreenStyle {
            line: Some(230),
            ..style
        },
    );
    for (pixel, plain) in picture
        .pixels_mut()
        .zip(screenshot(&piece("2o$2o!"), style).pixels())
    {
        pixel.0[0] = pixel.0[0].min(plain.0[0]);
    }
    assert_eq!(read(&picture, ImageFormat::Png).population(), 4);
}

#[test]
fn every_format_gives_the_same_cells_and_small_cells_stay_apart() {
    for (pitch, format) in [
        (1.0, ImageFormat::Png),
        (2.0, ImageFormat::Gif),
        (3.0, ImageFormat::Bmp),
        (7.0, ImageFormat::Jpeg),
    ] {
        let style = ScreenStyle {
            pitch,
            dead: 250,
            alive: 10,
            line: None,
        };
        let soup = soup();
        let picture = if pitch == 1.0 {
            GrayImage::from_fn(30, 20, |x, y| {
                let is_alive = soup.get(x.into(), y.into());
                Luma([if is_alive { 0 } else { 255 }])
            })
        } else {
            screenshot(&soup, style)
        };
        assert_eq!(
            live_cells(&read(&picture, format)),
            live_cells(&soup),
            "{format:?}"
        );
    }
}

#[test]
fn choices_override_what_is_found_and_clear_parts_are_dead() {
    let shades = [0, 100, 200, 255].map(|shade| [shade, shade, shade, 255]);
    let bitmap = Bitmap::of_rgba(4, &shades).unwrap();
    let cells = |threshold, is_light_alive| {
        let choices = TracingChoices {
            cell_size: Some(1.0),
            threshold: Some(threshold),
            is_light_alive: Some(is_light_alive),
        };
        live_cells(&bitmap.trace(choices).unwrap().cells)
    };
    assert_eq!(cells(100, false), [(0, 0)]);
    assert_eq!(cells(101, true), [(2, 0), (3, 0)]);

    for ink in [0, 255] {
        let bitmap =
            Bitmap::of_rgba(3, &[[9, 9, 9, 0], [ink, ink, ink, 255], [250, 250, 250, 0]]).unwrap();
        assert_eq!(
            live_cells(&bitmap.trace(TracingChoices::default()).unwrap().cells),
            [(1, 0)]
        );
    }
}

#[test]
fn a_damaged_or_huge_picture_is_refused() {
    let mut file = Cursor::new(Vec::new());
    GrayImage::new(9, 9)
        .write_to(&mut file, ImageFormat::Bmp)
        .unwrap();
    let mut file = file.into_inner();
    let refusal = |bytes: &[u8]| Pattern::read(bytes).unwrap_err().to_string();
    assert!(refusal(&file[..60]).starts_with("the picture cannot be read"));
    file[18..26].copy_from_slice(&[20_000u32.to_le_bytes(); 2].concat());
    assert!(refusal(&file).contains("more than 67,108,864 pixels"));
}
