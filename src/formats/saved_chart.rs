//! Keeping a chart small enough that its file can be posted.
//!
//! A short one is written out in JSON. A longer one is packed, and made coarser until it fits. Its
//! numbers are never rounded.

use num_bigint::BigUint;
use serde::Serialize;

use super::packed::{pack, unpack};
use crate::geometry::{Generation, Population};
use crate::simulation::{Curves, Measure, Sample, Samples};

/// The characters that a chart may take: a quarter of one for each live cell, within these bounds.
const LEAST_ROOM: usize = 560;
const MOST_ROOM: usize = 16_384;

/// Returns the chart to write out, or else its packed form.
pub(super) fn fit_curves(curves: &Curves) -> (Curves, Option<String>) {
    let Some(last) = curves.columns().last() else {
        return (Curves::default(), None);
    };
    if is_short(curves) {
        return (curves.clone(), None);
    }
    let room = room_for(&(*last.values(Measure::Population).end()).into());
    let mut curves = curves.clone();
    loop {
        let rows = Vec::from_iter(curves.to_rows().map(|row| row.map(BigUint::from)));
        let word = pack(&rows);
        match curves.coarser() {
            Some(coarser) if word.len() > room => curves = coarser,
            _ => return (Curves::default(), Some(word)),
        }
    }
}

pub(super) fn unpack_curves(word: &str) -> Option<Curves> {
    let mut rows = Vec::new();
    for wide_row in unpack::<8>(word)? {
        let mut row = [0; 8];
        for (number, wide) in row.iter_mut().zip(wide_row) {
            *number = wide.try_into().ok()?;
        }
        rows.push(row);
    }
    Curves::from_rows(&rows)
}

/// Returns the samples to write out, or else their packed form.
pub(super) fn fit_samples(samples: &Samples) -> (Samples, Option<String>) {
    let Some(last) = samples.iter().last() else {
        return (Samples::default(), None);
    };
    if is_short(samples) {
        return (samples.clone(), None);
    }
    let room = room_for(&last.population.0);
    let mut samples = samples.clone();
    loop {
        let word = pack(&Vec::from_iter(samples.iter().map(row_of)));
        match samples.coarser() {
            Some(coarser) if word.len() > room => samples = coarser,
            _ => return (Samples::default(), Some(word)),
        }
    }
}

pub(super) fn unpack_samples(word: &str) -> Option<Samples> {
    let samples = Vec::from_iter(unpack(word)?.into_iter().map(sample_of));
    let last = samples.iter().map(|sample| &sample.generation).max()?;
    last.is_within_limit().then(|| samples.into())
}

/// Births and deaths are 0 if they are not known, and otherwise one more than their number.
fn row_of(sample: &Sample) -> [BigUint; 4] {
    let stored = |count: &Option<Population>| match count {
        Some(count) => &count.0 + 1u8,
        None => BigUint::ZERO,
    };
    [
        sample.generation.0.clone(),
        sample.population.0.clone(),
        stored(&sample.births),
        stored(&sample.deaths),
    ]
}

fn sample_of([generation, population, births, deaths]: [BigUint; 4]) -> Sample {
    let known = |stored: BigUint| (stored != BigUint::ZERO).then(|| Population(stored - 1u8));
    Sample {
        generation: Generation(generation),
        population: Population(population),
        births: known(births),
        deaths: known(deaths),
    }
}

fn is_short(chart: &impl Serialize) -> bool {
    serde_json::to_string(chart).is_ok_and(|json| json.len() <= LEAST_ROOM)
}

fn room_for(population: &BigUint) -> usize {
    let cells = usize::try_from(population).unwrap_or(usize::MAX);
    (cells / 4).clamp(LEAST_ROOM, MOST_ROOM)
}
