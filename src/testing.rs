//! What the tests of several modules share.

use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::analysis::CellList;
use crate::engine::{EngineChoice, Gpu, naive};
use crate::field::{Blend, Chance, Edges, Field, Point, Region, Run, Size, Surface, mix};
use crate::formats::{Format, Pattern};
use crate::library::CLASSICS;
use crate::rule::{
    Arrangements, BlockRule, Cause, Class, Dice, HexClass, Marks, Neighbourhood, RangeRule, Rule,
    RuleError, RuleFinder, RuleText, Suffix,
};
use crate::simulation::{Options, Simulation, Start};

pub const BLOCK: &str = "2o$2o!";
pub const GLIDER: &str = "bo$2bo$3o!";
/// The live cells of [`GLIDER`], in reading order.
pub const GLIDER_CELLS: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
pub const R_PENTOMINO: &str = "b2o$2o$bo!";
pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                              2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/// The favourite of the original program's author.
pub const FAVOURITE: &str = "3o$o2bo$o3bo!";

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1998),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A number of cases, times `TORUS_LIFE_SCALE` for a longer check.
pub fn scaled(cases: u32) -> u32 {
    cases * std::env::var("TORUS_LIFE_SCALE").map_or(1, |times| times.parse().unwrap())
}

pub fn size(width: u64, height: u64) -> Size {
    Size::new(width, height).unwrap()
}

pub fn torus(width: u64, height: u64) -> Surface {
    Surface::new(size(width, height), Edges::Wrap)
}

/// The cells of some RLE, with no margin.
pub fn piece(rle: &str) -> Field {
    Pattern::read(rle.as_bytes()).unwrap().cells().clone()
}

pub fn cell_list(rle: &str) -> CellList {
    CellList::of(&piece(rle)).unwrap()
}

/// The cells of a pattern in the library.
pub fn classic_cells(name: &str) -> &'static Field {
    let classic = CLASSICS.iter().find(|classic| classic.name == name);
    &classic.unwrap().cells
}

pub fn centred(rle: &str, surface: Surface) -> Field {
    let mut field = Field::empty(surface);
    let piece = piece(rle);
    field.paste(
        &piece,
        Region::around(Point::middle_of(surface.size), piece.size()).corner,
        Blend::Or,
    );
    field
}

/// The live cells in reading order.
pub fn live_cells(field: &Field) -> Vec<(i64, i64)> {
    let end = field.region().end();
    (0..end.y)
        .flat_map(|y| (0..end.x).map(move |x| (x, y)))
        .filter(|&(x, y)| field.get(x, y))
        .collect()
}

/// What a file of the pattern holds.
pub fn file_text(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    format.write(pattern, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Each splice is a place, how many characters to remove there, and what to put in.
pub fn mangled(text: &str, splices: &[(Index, usize, String)]) -> String {
    let mut characters = Vec::from_iter(text.chars());
    for (place, removed, inserted) in splices {
        let start = place.index(characters.len());
        let end = characters.len().min(start + removed);
        characters.splice(start..end, inserted.chars());
    }
    String::from_iter(characters)
}

/// The usual options, but always on the CPU.
pub fn cpu_options() -> Options {
    Options {
        engine: EngineChoice::Cpu,
        ..Options::default()
    }
}

/// A simulation on the CPU, with [`Options::bare`].
pub fn bare_simulation(start: Start) -> Simulation {
    Simulation::new(start, &Options::bare(EngineChoice::Cpu)).unwrap()
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Wrap), Just(Edges::Dead)]
}

pub fn any_soup(surface: impl Strategy<Value = Surface>) -> impl Strategy<Value = Field> {
    (surface, 0..=100u8, any::<u64>()).prop_map(|(surface, percent, seed)| {
        Field::soup(surface, Chance::whole_percent(percent), seed)
    })
}

pub fn any_surface(width: u64, height: u64) -> impl Strategy<Value = Surface> {
    (1..=width, 1..=height, any_edges())
        .prop_map(|(width, height, edges)| Surface::new(size(width, height), edges))
}

/// Rules of every family. Those that have a kernel of their own come up often.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    any_block_rule().prop_map(Rule::from)
}

pub fn block_rule(text: &str) -> BlockRule {
    text.parse::<Rule>().unwrap().block().unwrap().clone()
}

fn any_block_rule() -> impl Strategy<Value = BlockRule> {
    let certain = || any::<bool>().prop_map(Chance::from).boxed();
    let chancy = prop_oneof![2 => certain(), 1 => (0..=10_000u32).prop_map(|n| Chance::try_from(f64::from(n) / 100.0).unwrap())];
    let counts = |neighbourhood: Neighbourhood| {
        (0..=neighbourhood.size())
            .map(|count| Arrangements::Count(neighbourhood, count))
            .collect::<Vec<_>>()
    };
    let classes: Vec<_> = (0..=8)
        .flat_map(Class::with_count)
        .map(Arrangements::Class)
        .collect();
    let hexagonal: Vec<_> = (0..=6)
        .flat_map(HexClass::with_count)
        .map(Arrangements::HexClass)
        .collect();
    let table = |pieces: Vec<Arrangements>, chance: BoxedStrategy<Chance>| {
        prop::collection::vec(chance, 2 * pieces.len()).prop_map(move |chances| {
            let mut rule = block_rule("B/S");
            for (&piece, chances) in pieces.iter().zip(chances.chunks(2)) {
                for (cause, &chance) in Cause::ALL.into_iter().zip(chances) {
                    rule = rule.with(cause, piece, |_| chance).unwrap();
                }
            }
            rule
        })
    };
    let any_pieces = prop::sample::select(
        [
            Neighbourhood::ALL.map(counts).to_vec(),
            vec![classes, hexagonal],
        ]
        .concat(),
    );
    let any_chance = prop::sample::select(vec![certain(), chancy.boxed()]);
    let written =
        (any_pieces, any_chance).prop_flat_map(move |(pieces, chance)| table(pieces, chance));
    let map = "MAP([A-Za-z0-9+/]{6}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{86})"
        .prop_map(|text| block_rule(&text));
    let states = prop_oneof![4 => Just(2), 3 => 3..7u16, 1 => 7..=256u16];
    let general = (prop_oneof![4 => written, 1 => map], states)
        .prop_map(|(rule, states)| rule.with_states(states));
    prop_oneof![1 => Just(BlockRule::default()), 2 => table(counts(Neighbourhood::Moore), certain()), 5 => general]
}

/// Such as `K40*,20`.
pub fn surface(suffix: &str) -> Surface {
    Suffix::of(&format!(":{suffix}"))
        .unwrap()
        .unwrap()
        .surface()
        .unwrap()
}

/// Every way of joining edges, with sides up to `longest`.
pub fn any_joined_surface(longest: u64) -> impl Strategy<Value = Surface> {
    let forms = [
        "Tw,h", "Pw,h", "Tws,h", "Tw,hs", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sw",
    ];
    let side = move || prop_oneof![1 => 1..4u64, 6 => 1..=longest];
    (
        prop::sample::select(forms.to_vec()),
        side(),
        side(),
        -70..70,
    )
        .prop_map(|(form, width, height, shift)| {
            surface(
                &form
                    .replace('w', &width.to_string())
                    .replace('h', &height.to_string())
                    .replace('s', &format!("{shift:+}")),
            )
        })
}

/// A rule from the text of its file.
pub fn rule_of_text(text: &str) -> Result<Rule, RuleError> {
    let own = RuleText {
        text: text.to_owned(),
        lines_before: 0,
    };
    let name = own.name().unwrap().to_owned();
    Ok(RuleFinder {
        texts: vec![own],
        folders: Vec::new(),
    }
    .find(&name)?
    .rule)
}

/// Random tables, marks on random rules, and the tables that are built in.
pub fn any_table_rule() -> impl Strategy<Value = Rule> {
    let neighbourhoods = vec![
        ("Moore", 9),
        ("vonNeumann", 5),
        ("hexagonal", 7),
        ("oneDimensional", 3),
    ];
    let states = prop_oneof![4 => 2..6u64, 1 => 6..=256u64];
    let random = (prop::sample::select(neighbourhoods), states, any::<u64>()).prop_map(
        |((name, inputs), states, seed)| {
            let all = Vec::from_iter((0..states).map(|state| state.to_string())).join(",");
            let mut text = format!(
                "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:none\n"
            );
            for input in 0..inputs {
                text += &format!("var a{input}={{{all}}}\n");
            }
            for line in 0..12 {
                for input in 0..inputs {
                    let draw = mix(seed ^ line << 8 ^ input);
                    text += &if draw.is_multiple_of(3) {
                        format!("{},", (draw >> 8) % states.min(3))
                    } else {
                        format!("a{input},")
                    };
                }
                text += &format!("{}\n", mix(!seed ^ line) % states);
            }
            rule_of_text(&text).unwrap()
        },
    );
    let marked = (any_block_rule(), prop::sample::select(&Marks::ALL[..])).prop_filter_map(
        "takes no marks",
        |(base, marks)| {
            Rule::from(base.decided(Chance::NEVER).with_states(2)).with_marks(Some(marks))
        },
    );
    let names = vec!["WireWorld", "Langtons-Ant", "JvN29", "Nobili32", "Hutton32"];
    prop_oneof![3 => random, 2 => marked, 1 => prop::sample::select(names).prop_map(|name| name.parse().unwrap())]
}

/// Every neighbourhood, with thresholds that a soup meets.
pub fn any_range_rule() -> impl Strategy<Value = Rule> {
    let shapes = prop_oneof![
        6 => (1..5u16, "[MNC2BD+X*#HA3LG]"),
        1 => (Just(2), "@[0-9a-f]{6}[HL]?"),
        1 => (Just(1), "W[0-9a-f]{9}L?"),
        1 => (Just(1), "W[0-9a-f]{18}"),
        1 => (Just(1), "W[0-7]{9},[01][0-9a-f]{2}"),
    ];
    (
        shapes,
        prop_oneof![3 => Just(2), 2 => 3..6u16, 1 => 6..=256u16],
        prop::array::uniform4(0..60i32),
    )
        .prop_filter_map("is no rule", |((range, shape), states, percents)| {
            let states = if shape.contains(',') { 3 } else { states };
            let rule = RangeRule::read(&format!("R{range},C{states},S0,B0,N{shape}")).ok()?;
            let [a, b, c, d] = percents.map(|percent| rule.most_count() * percent / 100);
            Some(
                rule.with_births(&[a..=a + b / 2])
                    .with_survivals(&[c / 2..=c, d..=d])
                    .into(),
            )
        })
}

/// A rule, and a soup with cells in all of its states.
pub fn any_run(surface: impl Strategy<Value = Surface>) -> impl Strategy<Value = (Field, Rule)> {
    any_run_by(surface, any_rule())
}

pub fn any_run_by(
    surface: impl Strategy<Value = Surface>,
    rule: impl Strategy<Value = Rule>,
) -> impl Strategy<Value = (Field, Rule)> {
    (any_soup(surface), rule, any::<u64>()).prop_map(|(mut field, rule, seed)| {
        if rule.states() > 2 {
            let end = field.region().end();
            for index in 0..end.x * end.y / 4 {
                let draw = mix(seed ^ index as u64);
                let cell = Point::new((draw >> 40) as i64 % end.x, (draw >> 16) as i64 % end.y);
                field.paint_state(Run::cell(cell), (draw as u16 % rule.states()) as u8);
            }
        }
        (field, rule)
    })
}

/// Says that a test is left out. Under CI nothing may be.
pub fn skip(lack: &str) {
    assert!(std::env::var_os("CI").is_none(), "this test needs {lack}");
    report_skip(&format!("a test needs {lack}"));
}

fn report_skip(reason: &str) {
    // Not `eprintln!`, which the test harness would swallow.
    writeln!(std::io::stderr(), "skipped: {reason}").unwrap();
}

/// A file of reference data that is kept beside the project, not in it.
pub fn shared(name: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(name);
    let text = std::fs::read_to_string(path).ok();
    if text.is_none() {
        report_skip(&format!("../shared/{name} is not there"));
    }
    text
}

pub fn gpu() -> Option<Gpu> {
    static GPU: OnceLock<Option<Gpu>> = OnceLock::new();
    let gpu = GPU.get_or_init(Gpu::open).clone();
    if gpu.is_none() {
        skip("a graphics adapter");
    }
    gpu
}

/// A later generation by the naive stepper, under a rule that leaves nothing to chance.
pub fn naive_after(generations: u64, field: &Field, rule: &Rule) -> Field {
    let dice = Dice {
        seed: 0,
        generation: 0,
    };
    let mut field = field.clone();
    for _ in 0..generations {
        field = naive::step(&field, rule, dice).0;
    }
    field
}

/// The next generation under Conway's rule, by the naive stepper.
pub fn step(field: &Field) -> Field {
    naive_after(1, field, &Rule::default())
}
