//! Each kind of picture is decoded, and compared with the cells of the naive stepper.

use std::io::Cursor;
use std::ops::ControlFlow;

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder};

use super::*;
use crate::cancel::CancelToken;
use crate::field::{Field, Ink, Point, Run};
use crate::formats::Notes;
use crate::geometry::{Position, Rect};
use crate::look::{CellTheme, Look, Tint};
use crate::plane::CellEdit;
use crate::rule::{Colour, Rule};
use crate::simulation::{AnyStart, Footage, Gesture, PlaneStart, Start, Universe};
use crate::testing::*;

const BUDGET: usize = 64 << 20;

fn look() -> Look {
    Look::of(CellTheme::built_in(true).remove(0))
}

fn universe(field: &Field, rule: &str, is_on_plane: bool) -> Universe {
    let start = Start::new(field.clone(), rule.parse().unwrap());
    let start: AnyStart = if is_on_plane {
        PlaneStart::of_field(start, BUDGET).unwrap().into()
    } else {
        start.into()
    };
    Universe::new(start, "", &cpu_options(), BUDGET, None).unwrap()
}

fn run(universe: &mut Universe, generation: u64) {
    while universe.generation() < generation.into() {
        universe.run_towards(&generation.into(), false).unwrap();
    }
}

/// The field's cells, in either space.
fn area_of(field: &Field, is_on_plane: bool) -> Rect {
    let middle = if is_on_plane {
        Point::middle_of(field.size())
    } else {
        Point::ZERO
    };
    Rect::new((Point::ZERO - middle).into(), field.size())
}

fn picture(name: &str, footage: &Footage, area: Option<Rect>, notes: &Notes) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let file = PictureFile {
        path: &path,
        look: &look(),
        notes,
    };
    file.save(footage, area, &mut |_| ControlFlow::Continue(()))
        .unwrap();
    std::fs::read(path).unwrap()
}

fn movie(footage: Footage, animation: Animation, format: MovieFormat) -> Vec<image::Frame> {
    let movie = Movie {
        footage,
        animation,
        look: look(),
        format,
    };
    let mut bytes = Vec::new();
    movie
        .write(&mut bytes, &mut |_| ControlFlow::Continue(()), |_| Ok(()))
        .unwrap();
    let frames = match format {
        MovieFormat::Gif => GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames(),
        MovieFormat::Apng => PngDecoder::new(Cursor::new(bytes))
            .unwrap()
            .apng()
            .unwrap()
            .into_frames(),
    };
    frames.collect_frames().unwrap()
}

/// The colour in the middle of each of so many square cells.
fn colours_in(image: &image::RgbaImage, field: &Field) -> Vec<Colour> {
    let side = image.width() / field.size().width();
    let cells =
        (0..field.size().height()).flat_map(|y| (0..field.size().width()).map(move |x| (x, y)));
    Vec::from_iter(cells.map(|(x, y)| {
        let [red, green, blue, _] = image.get_pixel(x * side + side / 2, y * side + side / 2).0;
        [red, green, blue]
    }))
}

/// Those of the last of some generations, by how long each cell has been as it is.
fn colours_after(fields: &[Field]) -> Vec<Colour> {
    let colours = look().tinted_colours(Tint::Age);
    let end = fields[0].region().end();
    Vec::from_iter(
        (0..end.y)
            .flat_map(|y| (0..end.x).map(move |x| (x, y)))
            .map(|(x, y)| {
                let is_alive = fields[fields.len() - 1].get(x, y);
                let steady = fields
                    .iter()
                    .rev()
                    .take_while(|field| field.get(x, y) == is_alive)
                    .count();
                let never_lived = !is_alive && steady == fields.len();
                let count = if never_lived {
                    0
                } else {
                    64usize.saturating_sub(steady)
                };
                colours[count + 64 * usize::from(is_alive)]
            }),
    )
}

#[test]
fn a_png_a_gif_and_an_apng_show_the_cells_and_their_ages_through_an_edit_in_either_space() {
    let mut fields = vec![centred(GLIDER, torus(60, 60))];
    for generation in 1..=84 {
        let mut field = step(fields.last().unwrap());
        if generation == 70 {
            field.paint_state(
                Run {
                    start: Point::new(3, 3),
                    length: 3,
                },
                1,
            );
        }
        fields.push(field);
    }
    for is_on_plane in [false, true] {
        let area = area_of(&fields[0], is_on_plane);
        let mut universe = universe(&fields[0], "B3/S23", is_on_plane);
        run(&mut universe, 70);
        let runs = vec![Run {
            start: Point::new(3, 3),
            length: 3,
        }];
        let edit = CellEdit::Paint {
            origin: area.corner.clone(),
            runs,
            ink: Ink::Alive,
        };
        universe.edit(&edit, Gesture::default()).unwrap();
        run(&mut universe, 80);

        let png = picture(
            "a.png",
            &universe.footage(63).unwrap(),
            Some(area.clone()),
            &Notes::default(),
        );
        let png = image::load_from_memory(&png).unwrap().into_rgba8();
        assert!(colours_in(&png, &fields[0]) == colours_after(&fields[..=80]));
        for format in [MovieFormat::Gif, MovieFormat::Apng] {
            let animation = Animation {
                start: 66,
                area: Some(area.clone()),
                pixels: 120,
                ..Animation::over(18)
            };
            let frames = movie(universe.footage(80).unwrap(), animation, format);
            assert_eq!(frames.len(), 19);
            for (generation, frame) in (66..).zip(frames) {
                assert!(
                    colours_in(frame.buffer(), &fields[0]) == colours_after(&fields[..=generation]),
                    "{format:?} {generation}"
                );
            }
        }
    }
}

#[test]
fn an_oscillator_a_followed_ship_and_a_gun_loop_without_a_seam() {
    for (cells, period, shift) in [
        ("3o!", 2, (0, 0)),
        (GLIDER, 4, (1, 1)),
        ("bo2bo$o$o3bo$4o!", 4, (-2, 0)),
        (GOSPER_GUN, 30, (0, 0)),
    ] {
        for is_on_plane in [true, false] {
            if cells == GOSPER_GUN && !is_on_plane {
                // Its gliders would come round and wreck it.
                continue;
            }
            let footage = universe(&centred(cells, torus(60, 60)), "B3/S23", is_on_plane)
                .footage(63)
                .unwrap();
            let found = Loop::find(&footage, None, &CancelToken::default())
                .unwrap()
                .unwrap();
            assert_eq!(
                (found.period, found.shift),
                (period, Point::new(shift.0, shift.1)),
                "{cells}"
            );
            let once = Animation {
                pixels: 130,
                ..Animation::over(1)
            }
            .looped(&found, 0);
            let twice = Animation {
                frames: 2 * once.frames,
                drift: once.drift + once.drift,
                ..once
            };
            let frames = movie(footage, twice, MovieFormat::Gif);
            let (first, second) = frames.split_at(period as usize);
            assert_eq!(first.len(), second.len(), "{cells}");
            assert!(first[0].buffer() != first[1].buffer());
            assert!(
                first
                    .iter()
                    .zip(second)
                    .all(|(one, other)| one.buffer() == other.buffer()),
                "{cells}"
            );
        }
    }
}

#[test]
fn a_selected_ship_is_followed_and_a_selected_oscillator_is_not() {
    let field = centred("bo20b3o$2bo$3o!", torus(60, 60));
    for is_on_plane in [true, false] {
        let universe = universe(&field, "B3/S23", is_on_plane);
        let corner = &area_of(&field, is_on_plane).corner + field.bounds().unwrap().corner;
        for (x, period, shift) in [(-1, 4, Point::new(1, 1)), (21, 2, Point::ZERO)] {
            let selection = Rect::new(&corner + Point::new(x, -2), size(6, 6));
            let footage = universe.footage(0).unwrap();
            let found = Loop::find(&footage, Some(selection), &CancelToken::default());
            let found = found.unwrap().unwrap();
            assert_eq!((found.period, found.shift), (period, shift));
        }
    }
}

#[test]
fn a_gif_plays_at_the_rate_that_was_asked_for() {
    let footage = universe(&centred("3o!", torus(5, 5)), "B3/S23", false)
        .footage(0)
        .unwrap();
    for rate in [3, 30, 34, 41, 49, 50] {
        for format in [MovieFormat::Gif, MovieFormat::Apng] {
            let animation = Animation {
                frames_a_second: rate,
                pixels: 5,
                ..Animation::over(u64::from(rate) - 1)
            };
            let delays = Vec::from_iter(
                movie(footage.clone(), animation, format)
                    .iter()
                    .map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()),
            );
            assert!((delays.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{rate}");
            assert!(delays.iter().all(|&delay| delay > 0.0199));
        }
    }
}

#[test]
fn an_animation_of_the_pattern_has_room_for_its_whole_way_and_little_more() {
    let mut universe = universe(&centred(GLIDER, torus(40, 20)), "B3/S23", false);
    run(&mut universe, 32);
    // From generation 32 to 48 the glider moves four cells, over the bottom edge.
    let animation = Animation {
        frames: 5,
        every: 4,
        ..Animation::over(1)
    };
    let frames = movie(universe.footage(0).unwrap(), animation, MovieFormat::Gif);
    assert_eq!(frames[4].buffer().dimensions(), (11 * 32, 11 * 32));
    let colours = colours_in(frames[4].buffer(), &Field::empty(torus(11, 11)));
    assert_eq!(
        colours
            .iter()
            .rposition(|&colour| colour != look().theme.ground),
        Some(8 * 11 + 8)
    );
}

#[test]
fn hexagons_are_where_the_rule_has_its_neighbours() {
    let field = piece("2o$obo$b2o!");
    let footage = universe(&field, "B2/S34H", true).footage(0).unwrap();
    let area = Some(area_of(&field, true));
    let png = image::load_from_memory(&picture("a.png", &footage, area.clone(), &Notes::default()))
        .unwrap()
        .into_rgb8();
    // The six cells are a ring round the middle one, each a cell's width from it.
    let at = |angle: f64, reach: f64| {
        let (x, y) = (
            f64::from(png.width()) / 2.0 + reach * angle.cos(),
            f64::from(png.height()) / 2.0 + reach * angle.sin(),
        );
        png.get_pixel(x as u32, y as u32).0
    };
    for sixth in 0..6 {
        let angle = f64::from(sixth) * std::f64::consts::FRAC_PI_3;
        assert_eq!(
            [at(angle, 12.0), at(angle, 20.0), at(angle, 44.0)],
            [look().theme.ground, look().theme.born, look().theme.born]
        );
    }
    let svg = String::from_utf8(picture("a.svg", &footage, area, &Notes::default())).unwrap();
    let lit = svg.lines().find(|line| line.contains("#f4fcff")).unwrap();
    let tops = Vec::from_iter(
        lit.split('M')
            .skip(1)
            .map(|hexagon| hexagon.split(' ').next().unwrap()),
    );
    assert_eq!(tops, ["1.75", "2.75", "1.25", "3.25", "1.75", "2.75"]);
}

#[test]
fn an_svg_has_the_cells_and_keeps_a_users_text_as_text() {
    let field = centred(GOSPER_GUN, torus(40, 12));
    let notes = Notes {
        name: "</title><script>&\u{1b}".to_owned(),
        text: "]]><a/>".to_owned(),
        ..Notes::default()
    };
    let svg = picture(
        "a.svg",
        &universe(&field, "B3/S23", false).footage(0).unwrap(),
        None,
        &notes,
    );
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(r"<title>&lt;/title&gt;&lt;script&gt;&amp;\u{1b}</title>"));
    assert!(svg.contains("<desc>]]&gt;&lt;a/&gt;</desc>"));
    let mut cells = Vec::new();
    for run in svg
        .lines()
        .find(|line| line.contains("#f4fcff"))
        .unwrap()
        .split('M')
        .skip(1)
    {
        let numbers = Vec::from_iter(
            run.split([' ', 'h', 'v'])
                .take(3)
                .map(|number| number.parse::<i64>().unwrap()),
        );
        cells.extend((0..numbers[2]).map(|step| (numbers[0] + step, numbers[1])));
    }
    assert_eq!(cells, live_cells(&field));
}

#[test]
fn a_png_of_a_very_long_field_has_a_pixel_for_each_cell() {
    let field = centred(GLIDER, torus(9_000, 5));
    let png = picture(
        "a.png",
        &universe(&field, "B3/S23", false).footage(63).unwrap(),
        None,
        &Notes::default(),
    );
    let png = image::load_from_memory(&png).unwrap().into_rgb8();
    let lit = png
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0 != look().theme.ground);
    assert_eq!(
        Vec::from_iter(lit.map(|(x, y, _)| (i64::from(x), i64::from(y)))),
        live_cells(&field)
    );
}

#[test]
fn a_cancelled_picture_or_animation_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let mut universe = universe(
        &centred(GLIDER, torus(40, 20)),
        &Rule::default().to_string(),
        false,
    );
    run(&mut universe, 10);
    let footage = universe.footage(63).unwrap();
    let mut stop = |_| ControlFlow::Break(());
    let file = PictureFile {
        path: &path,
        look: &look(),
        notes: &Notes::default(),
    };
    assert!(
        file.save(&footage, Some(Rect::cell(Position::default())), &mut stop)
            .is_err()
    );
    let movie = Movie {
        footage,
        animation: Animation::over(9),
        look: look(),
        format: MovieFormat::Gif,
    };
    assert!(movie.save(&path, &mut stop).is_err());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
