//! What a file holds: patterns, or a picture that can be traced into one.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::collection::Collection;
use super::error::ReadError;
use super::pattern::Pattern;
use super::pattern_text::PatternText;
use super::picture::{Bitmap, TracingChoices};
use super::unpack::{self, Unpacked};
use crate::rule::{Rule, RuleFinder};

pub(crate) enum Contents {
    Patterns(Collection),
    Picture(Arc<Bitmap>),
}

impl Contents {
    pub fn read(mut source: impl Read) -> Result<Self, ReadError> {
        Self::of(unpack::read(&mut source, None)?)
    }

    /// The rules of its patterns will also be looked for beside it.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        let length = metadata.is_file().then_some(metadata.len());
        let own_folder = RuleFinder::default().beside(path);
        Ok(Self::of(unpack::read(&mut file, length)?)?.with_rules(&own_folder))
    }

    /// Rules will be looked for in these folders too, after its own places.
    pub fn with_rules(self, folders: &RuleFinder) -> Self {
        match self {
            Self::Patterns(patterns) => Self::Patterns(patterns.with_rules(folders)),
            picture => picture,
        }
    }

    fn of(unpacked: Unpacked) -> Result<Self, ReadError> {
        Ok(match unpacked {
            Unpacked::Text(text) if is_saved_search(&text) => {
                let reason = "this is a saved search, and no pattern; Find → Open search opens it, \
                              and so does life find --resume";
                return Err(ReadError::at(1, reason));
            }
            Unpacked::Text(text) => Self::Patterns(Collection::of_clean_text(text)),
            Unpacked::Zip(bytes) => Self::Patterns(Collection::of_zip(bytes)?),
            Unpacked::Picture(bytes) => Self::Picture(Arc::new(Bitmap::decode(&bytes)?)),
        })
    }

    /// Whether there is more than one way to take it.
    pub fn has_choices(&self) -> bool {
        match self {
            Self::Patterns(patterns) => patterns.count() > 1,
            Self::Picture(_) => true,
        }
    }

    /// Its patterns, with a picture traced as well as can be told.
    pub fn into_patterns(self) -> Result<Collection, ReadError> {
        match self {
            Self::Patterns(patterns) => Ok(patterns),
            Self::Picture(bitmap) => {
                let tracing = bitmap.trace(TracingChoices::default())?;
                Ok(Collection::of_cells(&tracing.cells, &Rule::default()))
            }
        }
    }
}

/// Its apgcodes would pass for patterns, and lose their rule.
fn is_saved_search(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"recipe\"")
}

impl PatternText {
    /// The first pattern of a text.
    pub fn of(text: &str) -> Result<Self, ReadError> {
        Collection::of_text(text.to_owned())?.pattern(0)
    }
}

impl Pattern {
    /// Reads the first pattern of a text, a zip or a picture, of up to 256 MiB. The text may be
    /// gzipped, and may have prose round RLE, plaintext, macrocell, an apgcode or an older format.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let patterns = Contents::read(source)?.into_patterns()?;
        Ok(patterns.pattern(0)?.to_pattern()?)
    }

    pub(crate) fn from_text(text: &str) -> Result<Self, ReadError> {
        Ok(PatternText::of(text)?.to_pattern()?)
    }
}
