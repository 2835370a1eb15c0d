//! The counts of a run on the plane. A jump has a population at its ends and nothing between, so
//! they are known only here and there.

use num_bigint::BigUint;

use crate::engine::Counts;
use crate::geometry::{Generation, Population, log10, ungrouped_wide};

/// The counts of one generation.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Sample {
    pub generation: Generation,
    pub population: Population,
    /// Both are known if the generation was reached by a single step.
    pub births: Option<Population>,
    pub deaths: Option<Population>,
}

impl Sample {
    pub fn of_counts(generation: u64, counts: Counts) -> Self {
        Self {
            generation: generation.into(),
            population: counts.population.into(),
            births: Some(counts.births.into()),
            deaths: Some(counts.deaths.into()),
        }
    }
}

/// `generation,population,births,deaths`, as in CSV. What is not known is left empty.
impl From<Sample> for String {
    fn from(sample: Sample) -> Self {
        let known =
            |count: Option<Population>| count.map(|count| count.to_string()).unwrap_or_default();
        let births = known(sample.births);
        let deaths = known(sample.deaths);
        format!(
            "{},{},{births},{deaths}",
            sample.generation, sample.population
        )
    }
}

impl TryFrom<String> for Sample {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut numbers = text.split(',').map(ungrouped_wide);
        let mut next = || numbers.next().flatten();
        Ok(Self {
            generation: next().map(Generation).ok_or("a sample has no generation")?,
            population: next().map(Population).ok_or("a sample has no population")?,
            births: next().map(Population),
            deaths: next().map(Population),
        })
    }
}

/// In the order of their generations, with none twice. When there are too many, some are dropped so
/// that the rest lie evenly on a linear axis and on a logarithmic one.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "Vec<Sample>")]
pub(crate) struct Samples(Vec<Sample>);

impl From<Vec<Sample>> for Samples {
    fn from(mut samples: Vec<Sample>) -> Self {
        samples.sort_by(|one, other| one.generation.cmp(&other.generation));
        Self::chosen_from(&Vec::from_iter(&samples))
    }
}

impl Samples {
    /// How many places each axis is divided into, on the screen and in a file.
    const SHOWN_PLACES: usize = 400;
    const SAVED_PLACES: usize = 60;

    /// From samples that are in order. Of several of one generation, the last counts.
    pub fn chosen_from(samples: &[&Sample]) -> Self {
        Self::thinned(samples, Self::SHOWN_PLACES)
    }

    fn thinned(samples: &[&Sample], places: usize) -> Self {
        let (Some(first), Some(last)) = (samples.first(), samples.last()) else {
            return Self::default();
        };
        let elapsed =
            |sample: &Sample| -> BigUint { sample.generation.minus(&first.generation).0 + 1u8 };
        let decades = log10(&elapsed(last));
        let place_of = |sample: &Sample| {
            let linear = sample
                .generation
                .part_of_way(&first.generation, &last.generation);
            let logarithmic = log10(&elapsed(sample)) / decades;
            [linear, logarithmic].map(|part| (part * places as f64) as usize)
        };
        let mut chosen = Vec::new();
        let mut last_place = None;
        for same in samples.chunk_by(|one, other| one.generation == other.generation) {
            let sample = same[same.len() - 1];
            if samples.len() > 2 * places {
                let place = Some(place_of(sample));
                if place == last_place && sample.generation != last.generation {
                    continue;
                }
                last_place = place;
            }
            chosen.push(sample.clone());
        }
        Self(chosen)
    }

    /// At most about two thirds of them, unless they are only a few.
    pub fn coarser(&self) -> Option<Self> {
        (self.len() > 8).then(|| Self::thinned(&Vec::from_iter(self.iter()), self.len() / 3))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Sample> {
        self.0.iter()
    }

    fn search(&self, generation: &Generation) -> Result<usize, usize> {
        self.0
            .binary_search_by(|sample| sample.generation.cmp(generation))
    }

    pub fn at(&self, generation: &Generation) -> Option<&Sample> {
        Some(&self.0[self.search(generation).ok()?])
    }

    pub fn insert(&mut self, sample: Sample) {
        match self.search(&sample.generation) {
            Ok(index) => self.0[index] = sample,
            Err(index) => self.0.insert(index, sample),
        }
        if self.len() > 3 * Self::SHOWN_PLACES {
            *self = Self::chosen_from(&Vec::from_iter(self.iter()));
        }
    }

    /// These samples up to where `later` begins, and then those.
    pub fn continued_by(&self, later: &Self) -> Self {
        let Some(first) = later.0.first() else {
            return self.clone();
        };
        let earlier = self
            .iter()
            .take_while(|sample| sample.generation < first.generation);
        Self::chosen_from(&Vec::from_iter(earlier.chain(later.iter())))
    }

    /// Those that a file of this generation keeps. One alone makes no chart.
    pub fn to_save_at(&self, generation: &Generation) -> Self {
        let past = Vec::from_iter(
            self.iter()
                .take_while(|sample| sample.generation <= *generation),
        );
        if past.len() < 2 {
            return Self::default();
        }
        Self::thinned(&past, Self::SAVED_PLACES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(generation: Generation) -> Sample {
        Sample {
            population: Population(generation.0.clone()),
            generation,
            ..Sample::default()
        }
    }

    #[test]
    fn a_long_run_keeps_its_early_generations_and_its_last() {
        let mut samples = Samples::default();
        for generation in 0..20_000 {
            samples.insert(sample(generation.into()));
        }
        samples.insert(sample(Generation::power_of_two(200)));
        let saved = samples.to_save_at(&Generation::power_of_two(200));
        assert!(samples.len() <= 1_200 && saved.len() <= 122);
        assert!((0..10).all(|generation| samples.at(&generation.into()).is_some()));
        assert!(saved.at(&Generation::power_of_two(200)).is_some());
        assert!(
            saved
                .iter()
                .all(|sample| sample.population.0 == sample.generation.0)
        );

        let json = serde_json::to_string(&saved).unwrap();
        assert_eq!(serde_json::from_str::<Samples>(&json).unwrap(), saved);
    }
}
