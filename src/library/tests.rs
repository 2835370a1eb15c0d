use super::*;
use crate::analysis::{Analyst, CellList, Collider, Fate};
use crate::cancel::CancelToken;
use crate::field::{Blend, Field, Point, Region};
use crate::rule::Rule;
use crate::simulation::{Simulation, Start};
use crate::testing::*;

/// What LifeWiki says of a pattern.
enum Known {
    /// The least period, and the cells moved in it across and down.
    Repeats(u64, i64, i64),
    /// The first generation of its cycle.
    Settles(u64),
    /// With gliders escaping: the first generation from which the population repeats, and the population then.
    Lasts(u64, u64),
    /// In the end, the population grows by this much in each period.
    Grows { period: u64, growth: u64 },
    /// It grows, and its front repeats further down.
    Advances { period: u64, dy: i64 },
    /// Some glider leaves it whole, and alone.
    Eats,
    /// Some glider leaves it whole, and goes on another way.
    Reflects,
}
use Known::*;

const KNOWN: [(&str, Known); 52] = [
    ("Glider", Repeats(4, 1, 1)),
    ("Lightweight spaceship", Repeats(4, -2, 0)),
    ("Middleweight spaceship", Repeats(4, -2, 0)),
    ("Heavyweight spaceship", Repeats(4, -2, 0)),
    ("Loafer", Repeats(7, -1, 0)),
    ("Copperhead", Repeats(10, 0, -1)),
    ("Weekender", Repeats(7, 0, -2)),
    ("Schick engine", Repeats(12, -6, 0)),
    ("Dart", Repeats(3, 0, -1)),
    ("Canada goose", Repeats(4, -1, -1)),
    (
        "Gosper glider gun",
        Grows {
            period: 30,
            growth: 5,
        },
    ),
    (
        "Simkin glider gun",
        Grows {
            period: 120,
            growth: 5,
        },
    ),
    (
        "New gun",
        Grows {
            period: 46,
            growth: 5,
        },
    ),
    ("Eater 1", Eats),
    ("Eater 2", Eats),
    ("Eater 5", Eats),
    ("Snark", Reflects),
    ("Singla's favourite", Settles(172)),
    ("R-pentomino", Lasts(1_103, 116)),
    ("Diehard", Settles(130)),
    ("Acorn", Lasts(5_206, 633)),
    ("B-heptomino", Lasts(148, 28)),
    ("Pi-heptomino", Settles(173)),
    ("Herschel", Lasts(128, 24)),
    ("Thunderbird", Settles(243)),
    ("Century", Settles(103)),
    ("Multum in parvo", Lasts(3_933, 633)),
    ("Rabbits", Lasts(17_331, 1_744)),
    ("Blinker", Repeats(2, 0, 0)),
    ("Toad", Repeats(2, 0, 0)),
    ("Beacon", Repeats(2, 0, 0)),
    ("Clock", Repeats(2, 0, 0)),
    ("Pulsar", Repeats(3, 0, 0)),
    ("Mold", Repeats(4, 0, 0)),
    ("Octagon 2", Repeats(5, 0, 0)),
    ("Unix", Repeats(6, 0, 0)),
    ("Figure eight", Repeats(8, 0, 0)),
    ("Kok's galaxy", Repeats(8, 0, 0)),
    ("Tumbler", Repeats(14, 0, 0)),
    ("Pentadecathlon", Repeats(15, 0, 0)),
    ("Queen bee shuttle", Repeats(30, 0, 0)),
    (
        "Puffer train",
        Advances {
            period: 140,
            dy: -70,
        },
    ),
    (
        "Blinker puffer",
        Grows {
            period: 8,
            growth: 3,
        },
    ),
    (
        "Block-laying switch engine",
        Grows {
            period: 288,
            growth: 32,
        },
    ),
    ("Block", Repeats(1, 0, 0)),
    ("Beehive", Repeats(1, 0, 0)),
    ("Loaf", Repeats(1, 0, 0)),
    ("Boat", Repeats(1, 0, 0)),
    ("Ship", Repeats(1, 0, 0)),
    ("Tub", Repeats(1, 0, 0)),
    ("Pond", Repeats(1, 0, 0)),
    ("Snake", Repeats(1, 0, 0)),
];

/// On a torus too large for a glider to come round in `generations`.
fn simulate(cells: &Field, generations: u64) -> Simulation {
    let mut field = Field::empty(torus(generations / 2 + 200, generations / 2 + 200));
    field.paste(
        cells,
        Region::around(field.region().middle(), cells.size()).corner,
        Blend::Or,
    );
    bare_simulation(Start::new(field, Rule::default()))
}

fn populations(cells: &Field, generations: u64) -> Vec<u64> {
    let mut populations = vec![cells.population()];
    simulate(cells, generations)
        .run(
            generations,
            Some(&mut |_, counts| populations.push(counts.population)),
        )
        .unwrap();
    populations
}

/// The first generation that has the same shape, and how far that has moved.
fn first_repeat(cells: &Field) -> Option<(u64, Point)> {
    let mut simulation = simulate(cells, 100);
    let corner = simulation.field().unwrap().bounds()?.corner;
    for generation in 1..100 {
        simulation.advance(1).unwrap();
        let field = simulation.field().unwrap();
        let bounds = field.bounds()?;
        if field.copy(bounds) == *cells {
            return Some((generation, bounds.corner - corner));
        }
    }
    None
}

/// The y of the topmost live cell, and the 30 rows from there down.
fn front_of(simulation: &mut Simulation) -> (i64, Field) {
    let field = simulation.field().unwrap();
    let top = field.bounds().unwrap().corner.y;
    let rows = Region {
        corner: Point::new(0, top),
        size: size(900, 30),
    };
    (top, field.copy(rows))
}

/// The heading of each glider that leaves some cells as they were, with nothing else but perhaps one ship.
fn harmless_shots(cells: &Field) -> Vec<(&'static str, String)> {
    let rule = Rule::default();
    let cancel = CancelToken::default();
    let [target, shot] = [cells, &glider()].map(|cells| CellList::of(cells).unwrap());
    let own: u64 = Analyst::new(&rule)
        .census(&target, None)
        .counts()
        .iter()
        .map(|(_, count)| count)
        .sum();
    let outcomes = Collider::new(&target, &shot, &rule, &cancel)
        .unwrap()
        .search(&|_, _| {}, &cancel)
        .unwrap();
    let mut shots = Vec::new();
    for collision in outcomes
        .iter()
        .flat_map(|outcome| &outcome.collisions)
        .filter(|collision| collision.fate == Fate::Whole)
    {
        let words = collision.products.in_words(&rule);
        match collision.products.total() - own {
            0 => shots.push((collision.heading.name(), String::new())),
            1 => shots.push((
                collision.heading.name(),
                words.rsplit(", ").next().unwrap().to_owned(),
            )),
            _ => {}
        }
    }
    shots
}

#[test]
fn every_classic_does_what_it_is_known_for() {
    assert_eq!(
        Vec::from_iter(CLASSICS.iter().map(|classic| classic.name.as_str())),
        KNOWN.map(|(name, _)| name)
    );
    for (classic, (name, known)) in CLASSICS.iter().zip(KNOWN) {
        assert!(classic.sentence.ends_with('.'), "{name}");
        let cells = &classic.cells;
        match known {
            Repeats(period, dx, dy) => {
                let expected = Some((period, Point::new(dx, dy)));
                assert_eq!(first_repeat(cells), expected, "{name}");
            }
            Settles(lifespan) => {
                let mut simulation = simulate(cells, lifespan);
                simulation.set_lookback(10);
                simulation.advance(lifespan + 10).unwrap();
                let start = simulation.cycle().map(|cycle| cycle.start);
                assert_eq!(start, Some(lifespan), "{name}");
            }
            Lasts(lifespan, population) => {
                let populations = populations(cells, lifespan + 60);
                let last_change = populations
                    .windows(3)
                    .rposition(|three| three[0] != three[2])
                    .unwrap();
                assert_eq!(last_change as u64 + 1, lifespan, "{name}");
                assert_eq!(populations[last_change + 1], population, "{name}");
            }
            Grows { period, growth } => {
                let period = period as usize;
                for window in populations(cells, 2_500)[1_800..].windows(period + 1) {
                    assert_eq!(window[0] + growth, window[period], "{name}");
                }
            }
            Eats => assert!(
                harmless_shots(cells)
                    .iter()
                    .any(|(_, leaving)| leaving.is_empty()),
                "{name}"
            ),
            Reflects => {
                let is_turned = |(heading, leaving): &(&str, String)| {
                    leaving.starts_with("1 glider") && !leaving.ends_with(heading)
                };
                assert!(harmless_shots(cells).iter().any(is_turned), "{name}");
            }
            Advances { period, dy } => {
                let mut simulation = simulate(cells, 1_500);
                simulation.advance(4 * period).unwrap();
                let (top, front) = front_of(&mut simulation);
                let population = simulation.counts().population;
                simulation.advance(period).unwrap();
                assert_eq!(front_of(&mut simulation), (top + dy, front), "{name}");
                assert!(simulation.counts().population > population, "{name}");
            }
        }
    }
}

#[test]
fn a_search_takes_words_in_any_case_and_numbers_whole() {
    let texts = ["Loafer", "spaceship, period 70, 2c/7 orthogonal"];
    for search in [" ", "LOAF ship", "p70", "period 70", "2c/7", "70"] {
        assert!(has_every_word(&texts, search), "{search}");
    }
    for search in ["loafer gun", "p7", "period 7", "c/7", "0"] {
        assert!(!has_every_word(&texts, search), "{search}");
    }
}

#[test]
fn a_gzipped_file_is_known_as_one_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle.gz", "B.RLE.GZ", "c.rle"] {
        std::fs::write(folder.path().join(name), GLIDER).unwrap();
    }
    let listing = Listing::of(&[folder.path().to_owned()], &CancelToken::default());
    let patterns = listing.patterns.iter();
    let found = Vec::from_iter(patterns.map(|own| (own.name.as_str(), own.is_longer_than(100))));
    assert_eq!(found, [("a", true), ("B", true), ("c", false)]);
}
