//! The counts of past generations, in bounded memory.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Moment, SegmentId, Timeline};
use crate::engine::Counts;
use crate::simulation::curves::{Column, Curves, Extremes};

/// More than a chart has columns, even just after the buckets have been halved.
const MAX_BUCKETS: u64 = 4096;
const RECENT_GENERATIONS: usize = 1 << 14;

/// The extremes of every generation of a segment, in buckets that widen as it grows.
pub(super) struct Series {
    start: u64,
    /// A bucket spans 2^shift generations, and begins at a multiple of that.
    shift: u32,
    buckets: Vec<Extremes>,
}

impl Series {
    /// After `elapsed` generations of earlier segments, buckets start as wide as theirs, so that
    /// many edits in a long run cost little more than none.
    pub fn new(start: u64, counts: Counts, elapsed: u64) -> Self {
        let shift = (elapsed / MAX_BUCKETS + 1).next_power_of_two().ilog2();
        Self { start, shift, buckets: vec![counts.into()] }
    }

    fn index(&self, generation: u64) -> u64 {
        (generation >> self.shift) - (self.start >> self.shift)
    }

    /// Adds the generation after the last.
    pub fn push(&mut self, generation: u64, counts: Counts) {
        if self.index(generation) == MAX_BUCKETS {
            self.widen();
        }
        let index = self.index(generation) as usize;
        match self.buckets.get_mut(index) {
            Some(bucket) => *bucket = bucket.join(counts.into()),
            None => self.buckets.push(counts.into()),
        }
    }

    fn widen(&mut self) {
        let (unpaired, paired) = self.buckets.split_at((self.start >> self.shift) as usize % 2);
        let pairs = paired.chunks(2).filter_map(|pair| pair.iter().copied().reduce(Extremes::join));
        let mut buckets = Vec::with_capacity(MAX_BUCKETS as usize);
        buckets.extend(unpaired.iter().copied().chain(pairs));
        self.buckets = buckets;
        self.shift += 1;
    }

    /// The buckets that meet `first..=last`, cut to it. The extremes of a bucket that was cut are
    /// still those of all of it.
    fn columns(&self, first: u64, last: u64) -> impl Iterator<Item = Column> + '_ {
        let buckets = self.buckets.iter().skip(self.index(first) as usize);
        (first >> self.shift..=last >> self.shift).zip(buckets).map(move |(number, &extremes)| Column {
            first: first.max(number << self.shift),
            last: last.min(((number + 1) << self.shift) - 1),
            extremes,
        })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.capacity() * size_of::<Extremes>()
    }
}

/// The exact counts of the latest generations of the active line.
#[derive(Default)]
pub(super) struct Recent {
    chapter: Option<SegmentId>,
    first: u64,
    counts: VecDeque<Counts>,
}

impl Recent {
    /// Sets a generation's counts, and drops those of later ones.
    pub fn write(&mut self, chapter: SegmentId, generation: u64, counts: Counts) {
        let index = generation.checked_sub(self.first).filter(|&index| index <= self.counts.len() as u64);
        match index.filter(|_| self.chapter == Some(chapter)) {
            Some(index) => self.counts.truncate(index as usize),
            None => *self = Self { chapter: Some(chapter), first: generation, counts: VecDeque::new() },
        }
        if self.counts.len() == RECENT_GENERATIONS {
            self.counts.pop_front();
            self.first += 1;
        }
        self.counts.push_back(counts);
    }
}

impl Timeline {
    /// The counts of a range of generations in the cursor's chapter.
    pub fn curves(&self, cursor: Moment, range: RangeInclusive<u64>, columns: u64) -> Curves {
        let mut curves = Curves::new(&range, columns);
        let span = self.span(cursor);
        let (first, end) = (*range.start().max(span.start()), range.end().min(span.end()) + 1);
        let recent = &self.recent;
        let recent_reaches =
            recent.chapter == Some(self[cursor].chapter) && recent.first + recent.counts.len() as u64 >= end;
        let exact_from = if recent_reaches { recent.first.max(first).min(end) } else { end };

        let chapter = self.chapter_of(cursor);
        for index in self.position(self.moment_at(cursor, first))..chapter.end {
            let segment = self.on_line(index);
            if segment.start >= exact_from {
                break;
            }
            // The generation of an edit belongs to the segment that it begins.
            let segment_end = self.exit(index) + u64::from(index + 1 == chapter.end);
            let (from, to) = (first.max(segment.start), segment_end.min(exact_from));
            if from < to {
                for column in segment.series.columns(from, to - 1) {
                    curves.push_column(column);
                }
                curves.note_bucket_width(segment.series.shift);
            }
        }
        for generation in exact_from..end {
            curves.push(generation, recent.counts[(generation - recent.first) as usize]);
        }
        curves
    }
}
