//! The CPU engine: bitwise adders on the widest vectors that the processor has.
//!
//! The `stepper` covers what is changing with `patch`es. A `patch_stepper` copies each to the cache,
//! steps it there for many generations by a `kernel`, and writes it back. Thin activity is stepped
//! tile by tile instead, by `sparse`. Tables, long ranges and twisted edges are left to `states`.

mod ageing;
mod bands;
mod bitmap;
mod cpu_engine;

mod general;
mod kernel;

mod counting;
mod leaf_step;
mod patch;
mod patch_results;
mod patch_stepper;
mod plane_kernel;
mod plane_tile;
mod program;
mod row_lookup;
mod sparse;
mod states;
mod stepper;
mod sums;
mod tile_map;
mod tile_rule;
mod tile_set;
mod tile_sums;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::num::NonZeroUsize;

pub(crate) use self::bitmap::Bitmap;
use self::cpu_engine::CpuEngine;
pub(crate) use self::plane_kernel::{LeafKernel, PlaneKernel};
pub(crate) use self::plane_tile::PlaneTile;
pub(crate) use self::states::{Ground, StateTiles};
pub(crate) use self::tile_map::TileMap;
use self::vector::Portable;
use super::{Engine, EngineError, Vectors, check_room};
use crate::field::Surface;

/// A thread must have this many cells to step, or waking it costs more than it saves.
const CELLS_PER_THREAD: u64 = 1 << 20;

pub(super) fn start(
    surface: Surface,
    vectors: Vectors,
    threads: Option<NonZeroUsize>,
) -> Result<Box<dyn Engine>, EngineError> {
    check_room(surface, 2)?;
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = match (surface.size.cells() / CELLS_PER_THREAD) as usize {
        0 | 1 => 1,
        useful => useful.min(threads.map_or_else(cores, NonZeroUsize::get)),
    };
    match vectors {
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512 => x86::start_avx512(surface, threads),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => x86::start_avx2(surface, threads),
        Vectors::Portable => CpuEngine::<Portable<2>>::start(surface, threads),
        #[cfg(not(target_arch = "x86_64"))]
        _ => Err(EngineError::Unsupported(vectors)),
    }
}

/// The layout of AVX-512 in plain words, so that it is tested on any processor.
#[cfg(test)]
pub(super) fn start_with_eight_lanes(surface: Surface) -> Result<Box<dyn Engine>, EngineError> {
    CpuEngine::<Portable<8>>::start(surface, 1)
}
