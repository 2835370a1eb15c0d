//! The CPU engine: bitwise adders on the widest vectors that the processor has.

mod bands;
mod kernel;
mod logic;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use rayon::prelude::*;

use self::bands::Bands;
use self::kernel::Sums;
use self::logic::{AnyRule, Conway, Logic};
use self::vector::{Portable, Vector};
use super::{Counts, Engine, EngineError, EngineName, Frame, Tally};
use crate::field::{Field, Surface};
use crate::rule::Rule;

/// A thread must have this many cells to step, or waking it costs more than it saves.
const CELLS_PER_THREAD: u64 = 1 << 23;

/// The instructions that the CPU engine steps with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// 512 cells at a time, on Ice Lake, Zen 4 and later.
    Avx512,
    /// 256 cells at a time.
    Avx2,
    /// Plain Rust, for any processor.
    Portable,
}

impl Vectors {
    /// Those that this processor has, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(|vectors| vectors.is_available())
    }

    pub(crate) fn widest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::has_avx512(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::has_avx2(),
            _ => self == Self::Portable,
        }
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "AVX-512",
            Self::Avx2 => "AVX2",
            Self::Portable => "portable",
        })
    }
}

pub(super) fn start(
    surface: Surface,
    vectors: Vectors,
    threads: Option<NonZeroUsize>,
) -> Result<Box<dyn Engine>, EngineError> {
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

struct CpuEngine<V> {
    bands: Bands,
    now: Vec<V>,
    /// The generation before `now`, if `stepped`; the next one is written over it.
    before: Vec<V>,
    stepped: bool,
    /// Of `now`, if it was counted.
    population: Option<u64>,
    pool: Option<rayon::ThreadPool>,
}

impl<V: Vector> CpuEngine<V> {
    fn start(surface: Surface, threads: usize) -> Result<Box<dyn Engine>, EngineError> {
        // Every lane needs a row.
        if (surface.size.height() as usize) < V::LANES {
            return CpuEngine::<Portable<1>>::start(surface, threads);
        }
        let bands = Bands::new(surface, V::LANES);
        let buffer = || {
            bytemuck::allocation::try_zeroed_vec(bands.vectors()).map_err(|()| EngineError::OutOfMemory(surface.size))
        };
        // If the system refuses more threads, one gives the same cells.
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        Ok(Box::new(Self { now: buffer()?, before: buffer()?, bands, stepped: false, population: None, pool }))
    }

    fn run(&mut self, logic: &impl Logic<V>, steps: u64, tallies: Option<&mut Vec<Tally>>) {
        let Some(tallies) = tallies else {
            for _ in 0..steps {
                self.step::<false>(logic);
                self.population = None;
            }
            return;
        };
        let mut population = self.population.unwrap_or_else(|| self.bands.population(&self.now));
        for _ in 0..steps {
            let sums = self.step::<true>(logic);
            let deaths = population + sums.births - sums.population;
            population = sums.population;
            let counts = Counts { population, births: sums.births, deaths };
            tallies.push(Tally { counts, fingerprint: sums.fingerprint });
        }
        self.population = Some(population);
    }

    fn step<const TALLY: bool>(&mut self, logic: &impl Logic<V>) -> Sums {
        std::mem::swap(&mut self.now, &mut self.before);
        self.stepped = true;
        let Self { bands, now, before, pool, .. } = self;
        let Some(pool) = pool else {
            return kernel::step_columns::<V, TALLY>(bands, logic, before, 0, now);
        };
        let share = bands.columns.div_ceil(pool.current_num_threads());
        pool.install(|| {
            now.par_chunks_mut(share * bands.stride())
                .enumerate()
                .map(|(index, out)| kernel::step_columns::<V, TALLY>(bands, logic, before, index * share, out))
                .reduce(Sums::default, Sums::join)
        })
    }
}

impl<V: Vector> Engine for CpuEngine<V> {
    fn name(&self) -> EngineName {
        let threads = self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads);
        EngineName::Cpu { vectors: V::KIND, threads }
    }

    fn load(&mut self, field: &Field) -> Result<(), EngineError> {
        self.bands.scatter(field, &mut self.now);
        self.stepped = false;
        self.population = None;
        Ok(())
    }

    fn read(&mut self) -> Result<Field, EngineError> {
        Ok(self.bands.gather(&self.now))
    }

    fn advance(&mut self, rule: &Rule, steps: u64, tallies: Option<&mut Vec<Tally>>) -> Result<(), EngineError> {
        if *rule == Rule::CONWAY {
            self.run(&Conway, steps, tallies);
        } else {
            self.run(&AnyRule::new(rule.block_table()), steps, tallies);
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<Frame, EngineError> {
        let now = Arc::new(self.read()?);
        let before = if self.stepped { Arc::new(self.bands.gather(&self.before)) } else { now.clone() };
        Ok(Frame::Host { now, before })
    }
}
