//! What the tests of several modules share.

use std::sync::OnceLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::engine::Gpu;
use crate::field::{Blend, Chance, Edges, Field, Point, Region, Size, Surface};
use crate::formats::Pattern;
use crate::rule::Rule;

pub const GLIDER: &str = "bo$2bo$3o!";
/// The favourite of the original program's author.
pub const FAVOURITE: &str = "3o$o2bo$o3bo!";

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Default::default() }
}

pub fn size(width: u64, height: u64) -> Size {
    Size::new(width, height).unwrap()
}

pub fn torus(width: u64, height: u64) -> Surface {
    Surface { size: size(width, height), edges: Edges::Wrap }
}

/// The cells of some RLE, with no margin.
pub fn piece(rle: &str) -> Field {
    Pattern::read(rle.as_bytes()).unwrap().cells().clone()
}

pub fn centred(rle: &str, surface: Surface) -> Field {
    let (mut field, piece) = (Field::empty(surface), piece(rle));
    field.paste(&piece, Region::around(Point::middle_of(surface.size), piece.size()).corner, Blend::Or);
    field
}

/// The live cells in reading order.
pub fn live_cells(field: &Field) -> Vec<(i64, i64)> {
    let end = field.region().end();
    (0..end.y).flat_map(|y| (0..end.x).map(move |x| (x, y))).filter(|&(x, y)| field.get(x, y)).collect()
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Wrap), Just(Edges::Dead)]
}

pub fn any_soup(surface: impl Strategy<Value = Surface>) -> impl Strategy<Value = Field> {
    (surface, 0..=100u8, any::<u64>())
        .prop_map(|(surface, percent, seed)| Field::soup(surface, Chance::whole_percent(percent), seed))
}

pub fn any_surface(width: u64, height: u64) -> impl Strategy<Value = Surface> {
    (1..=width, 1..=height, any_edges()).prop_map(|(width, height, edges)| Surface { size: size(width, height), edges })
}

/// Conway's rule has a kernel of its own, so it comes up often.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let digits = |counts: u16| (0..9).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    let random =
        (0..512u16, 0..512u16).prop_map(move |(b, s)| format!("B{}/S{}", digits(b), digits(s)).parse().unwrap());
    prop_oneof![1 => Just(Rule::CONWAY), 3 => random]
}

/// Says that a test is left out. Under CI nothing may be.
pub fn skip(lack: &str) {
    assert!(std::env::var_os("CI").is_none(), "this test needs {lack}");
    // Not `eprintln!`, which the test harness would swallow.
    std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: a test needs {lack}\n").as_bytes()).unwrap();
}

pub fn gpu() -> Option<Gpu> {
    static GPU: OnceLock<Option<Gpu>> = OnceLock::new();
    let gpu = GPU.get_or_init(Gpu::open).clone();
    if gpu.is_none() {
        skip("a graphics adapter");
    }
    gpu
}
