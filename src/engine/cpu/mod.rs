//! The CPU engine: bitwise adders on the widest vectors that the processor has.

mod bands;
mod general;
mod kernel;
mod logic;
mod program;
mod sums;
pub(super) mod tile;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use rayon::prelude::*;

use self::bands::Bands;
use self::general::General;
use self::kernel::{Adders, Kernel};
use self::logic::{Conway, LifeLike};
use self::program::Program;
use self::sums::Sums;
use self::vector::{Portable, Vector};
use super::{Counts, Engine, EngineError, EngineName, Frame, Tally};
use crate::field::{Field, Surface, planes_for};
use crate::rule::{Dice, Logic, Rule};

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

/// The layout of AVX-512 in plain words, so that it is tested on any processor.
#[cfg(test)]
pub(super) fn start_with_eight_lanes(surface: Surface) -> Result<Box<dyn Engine>, EngineError> {
    CpuEngine::<Portable<8>>::start(surface, 1)
}

struct CpuEngine<V> {
    cells: Cells<V>,
    bands: Bands,
    /// The last rule, with its logic.
    compiled: Option<(Rule, Logic<Program>)>,
}

struct Cells<V> {
    now: Vec<V>,
    /// The generation before `now`, if `stepped`; the next one is written over it.
    before: Vec<V>,
    stepped: bool,
    /// For each column, its `planes` planes of ages. They are stepped in place.
    decay: Vec<V>,
    planes: usize,
    /// Of `now`, if it was counted.
    population: Option<u64>,
    pool: Option<rayon::ThreadPool>,
}

fn zeroed<V: Vector>(bands: &Bands, planes: usize) -> Result<Vec<V>, EngineError> {
    bytemuck::allocation::try_zeroed_vec(planes * bands.vectors())
        .map_err(|()| EngineError::OutOfMemory(bands.surface.size))
}

impl<V: Vector> CpuEngine<V> {
    fn start(surface: Surface, threads: usize) -> Result<Box<dyn Engine>, EngineError> {
        // Every lane needs a row.
        if (surface.size.height() as usize) < V::LANES {
            return CpuEngine::<Portable<1>>::start(surface, threads);
        }
        let bands = Bands::new(surface, V::LANES);
        // If the system refuses more threads, one gives the same cells.
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        let (now, before) = (zeroed(&bands, 1)?, zeroed(&bands, 1)?);
        let cells = Cells { now, before, stepped: false, decay: Vec::new(), planes: 0, population: None, pool };
        Ok(Box::new(Self { cells, bands, compiled: None }))
    }

    fn load_decay(&mut self, decay: &[Field], planes: usize) -> Result<(), EngineError> {
        let stride = self.bands.stride();
        (self.cells.decay, self.cells.planes) = (zeroed(&self.bands, planes)?, planes);
        for (index, plane) in decay.iter().enumerate().take(planes) {
            self.bands.scatter(plane, &mut self.cells.decay[index * stride..], planes * stride);
        }
        Ok(())
    }

    fn read_decay(&self) -> Vec<Field> {
        let (stride, Cells { decay, planes, .. }) = (self.bands.stride(), &self.cells);
        (0..*planes).map(|index| self.bands.gather(&decay[index * stride..], planes * stride)).collect()
    }
}

impl<V: Vector> Cells<V> {
    /// `kernel` gives the kernel for each step, counted from 0.
    fn run<K: Kernel<V>>(
        &mut self,
        bands: &Bands,
        kernel: impl Fn(u64) -> K,
        steps: u64,
        tallies: Option<&mut Vec<Tally>>,
    ) {
        let Some(tallies) = tallies else {
            for step in 0..steps {
                self.step::<false>(bands, &kernel(step));
                self.population = None;
            }
            return;
        };
        let mut population = self.population.unwrap_or_else(|| bands.population(&self.now));
        for step in 0..steps {
            let sums = self.step::<true>(bands, &kernel(step));
            let deaths = population + sums.births - sums.population;
            population = sums.population;
            let counts = Counts { population, births: sums.births, deaths };
            tallies.push(Tally { counts, fingerprint: sums.fingerprint });
        }
        self.population = Some(population);
    }

    fn step<const TALLY: bool>(&mut self, bands: &Bands, kernel: &impl Kernel<V>) -> Sums {
        std::mem::swap(&mut self.now, &mut self.before);
        self.stepped = true;
        let Self { now, before, decay, planes, pool, .. } = self;
        let Some(pool) = pool else {
            return kernel::step_columns::<V, TALLY>(bands, kernel, before, 0, now, decay);
        };
        let share = bands.columns.div_ceil(pool.current_num_threads());
        let mut decay = decay.as_mut_slice();
        let mut with_ages = |out: &[V]| decay.split_off_mut(..out.len() * *planes).unwrap_or_default();
        let shares = Vec::from_iter(now.chunks_mut(share * bands.stride()).map(|out| (with_ages(out), out)));
        pool.install(|| {
            let step = |(index, (decay, out))| {
                kernel::step_columns::<V, TALLY>(bands, kernel, before, index * share, out, decay)
            };
            shares.into_par_iter().enumerate().map(step).reduce(Sums::default, Sums::join)
        })
    }
}

impl<V: Vector> Engine for CpuEngine<V> {
    fn name(&self) -> EngineName {
        let threads = self.cells.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads);
        EngineName::Cpu { vectors: V::KIND, threads }
    }

    fn load(&mut self, field: &Field) -> Result<(), EngineError> {
        self.bands.scatter(field, &mut self.cells.now, self.bands.stride());
        self.bands.fill_ghosts(&mut self.cells.now);
        (self.cells.stepped, self.cells.population) = (false, None);
        self.load_decay(field.decay(), field.decay().len())
    }

    fn read(&mut self) -> Result<Field, EngineError> {
        Ok(self.bands.gather(&self.cells.now, self.bands.stride()).with_decay(self.read_decay()))
    }

    fn advance(
        &mut self,
        rule: &Rule,
        dice: Dice,
        steps: u64,
        tallies: Option<&mut Vec<Tally>>,
    ) -> Result<(), EngineError> {
        let states = rule.states();
        if planes_for(states) != self.cells.planes {
            self.load_decay(&self.read_decay(), planes_for(states))?;
        }
        let Self { cells, bands, compiled } = self;
        compiled.take_if(|(last, _)| last != rule);
        match &compiled.get_or_insert_with(|| (rule.clone(), rule.logic().map(|circuit| Program::new(&circuit)))).1 {
            Logic::Conway => cells.run(bands, |_| Adders(Conway), steps, tallies),
            Logic::LifeLike(terms) => cells.run(bands, |_| Adders(LifeLike::new(*terms)), steps, tallies),
            Logic::Circuit(program) => {
                cells.run(bands, |step| General { bands, program, states, key: dice.after(step).key() }, steps, tallies)
            }
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<Frame, EngineError> {
        let now = Arc::new(self.read()?);
        let before = self.cells.stepped.then(|| Arc::new(self.bands.gather(&self.cells.before, self.bands.stride())));
        Ok(Frame::Host { before: before.unwrap_or_else(|| now.clone()), now })
    }
}
