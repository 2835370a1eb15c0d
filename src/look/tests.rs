use super::*;
use crate::field::{Chance, Field, Mosaic, Point, Region};
use crate::rule::{Rule, brightness};
use crate::testing::*;

#[test]
fn ages_and_heat_are_what_the_last_63_generations_say() {
    let mut fields = vec![Field::soup(torus(70, 20), Chance::SOUP, 3)];
    for _ in 0..90 {
        fields.push(step(fields.last().unwrap()));
    }
    let now = &fields[90];
    for tint in [Tint::Age, Tint::Heat] {
        let mut shades = Vec::new();
        for (x, y) in (0..20).flat_map(|y| (0..70).map(move |x| (x, y))) {
            let changes =
                (28..=90).filter(|&time| fields[time].get(x, y) != fields[time - 1].get(x, y));
            let count = match tint {
                Tint::Age => changes.max().map_or(0, |time| time - 27),
                Tint::Heat => changes.count(),
            };
            shades.push(count as u8 + 64 * u8::from(now.get(x, y)));
        }
        for first in [0, 27] {
            let mut ages = Ages::of_new(tint, &Mosaic::from(&fields[first]));
            for field in &fields[first + 1..] {
                ages = ages.followed_by(&Mosaic::from(field));
            }
            assert_eq!(ages.shades(now.region()), shades, "{tint:?} from {first}");
        }
    }
}

#[test]
fn ages_go_on_in_a_view_that_has_moved() {
    let mut fields = vec![centred(GLIDER, torus(30, 30))];
    for _ in 0..12 {
        fields.push(step(fields.last().unwrap()));
    }
    let old = fields[0].region();
    let new = Region {
        corner: Point::new(-45, 5),
        size: torus(90, 25).size,
    };
    let seen =
        |time: usize, region| Mosaic::from(&Mosaic::from(&fields[time].copy(old)).copy(region));
    for tint in [Tint::Age, Tint::Heat] {
        let [mut moved, mut still] = [old, new].map(|region| Ages::of_new(tint, &seen(0, region)));
        for time in 1..=12 {
            if time == 7 {
                moved = moved.within(new);
            }
            moved = moved.followed_by(&seen(time, if time < 7 { old } else { new }));
            still = still.followed_by(&seen(time, new));
        }
        let whole = Region {
            corner: Point::ZERO,
            ..new
        };
        assert_eq!(moved.shades(whole), still.shades(whole));
        assert!(
            moved
                .shades(whole)
                .iter()
                .filter(|&&shade| shade > 0)
                .count()
                < 30
        );
    }
}

#[test]
fn in_every_theme_any_live_cell_stands_out_from_any_dead_one() {
    for theme in [true, false].into_iter().flat_map(CellTheme::built_in) {
        let look = Look::of(theme);
        let colours = look.tinted_colours(Tint::Age);
        let (dead, alive) = colours.split_at(64);
        assert_eq!(dead[0], look.theme.ground);
        for (&dead, &alive) in dead
            .iter()
            .flat_map(|dead| alive.iter().map(move |alive| (dead, alive)))
        {
            assert!(
                (brightness(dead) - brightness(alive)).abs() > 0.25,
                "{}",
                look.theme.name
            );
        }
    }
}

#[test]
fn a_theme_serves_generations_and_history_but_leaves_a_rule_files_colours() {
    let look = Look::of(CellTheme::built_in(true).remove(2));
    let theme = &look.theme;
    let colours = |rule: &str| look.state_colours(&rule.parse().unwrap());
    assert_eq!(colours("B2/S/C3"), [theme.ground, theme.grown, theme.died]);
    assert_eq!(colours("LifeHistory")[..2], [theme.ground, theme.grown]);
    assert_eq!(colours("LifeHistory")[4], [255, 0, 0]);
    assert_eq!(
        Some(colours("WireWorld")),
        "WireWorld".parse::<Rule>().unwrap().colours()
    );
}

#[test]
fn a_hexagon_is_regular_and_touches_the_six_neighbours_that_count() {
    for side in 0..6 {
        let [from, to] = [side, (side + 1) % 6].map(|corner| hexagon::CORNERS[corner]);
        let [x, y] = hexagon::slanted(from);
        assert!((x.hypot(y) - 1.0 / 3f64.sqrt()).abs() < 1e-9);
        let at = |reach: f64| {
            hexagon::cell_at([0, 1].map(|axis| 0.5 + reach * (from[axis] + to[axis]) / 2.0)).0
        };
        let [x, y] = [[0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]][side];
        assert_eq!([at(0.99), at(1.01)], [Point::ZERO, Point::new(x, y)]);
    }
    for (rule, is_hexagonal) in [
        ("B2/S34H", true),
        ("B2o/S2m34H", true),
        ("B2/S34HHistory", true),
        ("R2,C0,S6-9,B7-8,NH", true),
        ("B3/S23", false),
        ("B2/S013V", false),
        ("WireWorld", false),
    ] {
        assert_eq!(
            rule.parse::<Rule>().unwrap().is_hexagonal(),
            is_hexagonal,
            "{rule}"
        );
    }
}
