//! A pattern as it was at one moment, with its notes: what is saved, printed or copied.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::identification::Identification;
use super::records::Record;
use super::worker::{Capture, Stamp};
use crate::cancel::CancelToken;
use crate::formats::{
    About, FileRule, FileType, Format, Pattern, PlaneExport, PlanePattern, SaveError,
    TooLargeToExport,
};
use crate::geometry::{Rect, Space};
use crate::rule::Suffix;
use crate::simulation::{AnyStart, RecollectionError};

/// Nothing that happens to its document afterwards changes it.
#[derive(Clone)]
pub struct Work {
    capture: Capture,
    pub about: About,
    /// The file that it came from or was last saved to.
    pub path: Option<PathBuf>,
    /// A name for a new file, with no extension.
    pub stem: String,
    names_the_plane: bool,
    /// Set once another format has been refused.
    pub(super) needs_macrocell: bool,
    /// Why a name is asked for, although the pattern has a file or was just given one.
    pub reason_to_rename: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    #[error(transparent)]
    Recollection(#[from] RecollectionError),
    #[error(transparent)]
    TooLarge(#[from] TooLargeToExport),
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl Work {
    /// `record` is that of the capture's pattern.
    pub(super) fn new(capture: Capture, record: &Record) -> Self {
        let mut about = About {
            notes: record.about.notes.clone(),
            rule_name: record.about.rule_name.clone(),
            ..About::default()
        };
        match capture.space {
            Space::Field(_) => about.chart = record.about.chart.continued_by(&capture.chart),
            Space::Plane(_) => {
                let samples = record.about.samples.continued_by(&capture.samples);
                about.samples = samples.to_save_at(&capture.stamp.moment.generation);
            }
        }
        Self {
            capture,
            about,
            path: record.path.clone(),
            stem: record.stem(),
            names_the_plane: record.names_the_plane,
            needs_macrocell: false,
            reason_to_rename: None,
        }
    }

    pub fn stamp(&self) -> &Stamp {
        &self.capture.stamp
    }

    pub fn space(&self) -> Space {
        self.capture.space
    }

    /// Takes time in proportion to the pattern, so it is for a job.
    pub fn start(&self, token: &CancelToken) -> Result<AnyStart, RecollectionError> {
        self.capture.start(token)
    }

    /// A selection, or else all the cells. This is for a job.
    pub fn identify(
        &self,
        selection: Option<&Rect>,
        token: &CancelToken,
    ) -> Result<Identification, Box<dyn std::error::Error + Send + Sync>> {
        Identification::of(&self.capture, selection, token)
    }

    /// The one to offer: macrocell if it came as that or is vast, and otherwise RLE.
    pub fn usual_format(&self) -> Format {
        const VAST: u64 = 10_000_000;
        let own = self.path.as_deref().and_then(FileType::of);
        let counts = self.capture.samples.at(&self.stamp().moment.generation);
        if self.needs_macrocell
            || own.is_some_and(|own| own.format == Format::Macrocell)
            || counts.is_some_and(|counts| counts.population > VAST.into())
        {
            Format::Macrocell
        } else {
            Format::Rle
        }
    }

    /// The one that holds it whatever its size, for a recovery copy.
    pub(super) fn copy_format(&self) -> Format {
        match self.space() {
            Space::Field(_) => Format::Rle,
            Space::Plane(_) => Format::Macrocell,
        }
    }

    /// Saves in the format that the path names, and returns what the user should know about the
    /// file. If it is cancelled, the file stays as it was.
    pub(super) fn save(
        &self,
        path: &Path,
        token: &CancelToken,
    ) -> Result<Option<String>, WorkError> {
        let file_type = FileType::of_or_rle(path);
        let format = file_type.format;
        match self.start(token)? {
            AnyStart::Field(start) => {
                let pattern = Pattern::from(&start).with_about(self.about.clone());
                drop(start);
                file_type.save(path, |out| {
                    format.write(&pattern, &mut Cancellable { out, token })
                })?;
                Ok(format.warning(&pattern))
            }
            AnyStart::Plane(start) => {
                let mut pattern = PlanePattern::of(&start);
                pattern.about = self.about.clone();
                if self.names_the_plane {
                    pattern.rule =
                        Some(FileRule::new(&start.rule, Some(Suffix::Plane(start.tube))));
                }
                let export = PlaneExport::new(format, &start.tree.store, &pattern)?;
                file_type.save(path, |out| export.write(&mut Cancellable { out, token }))?;
                Ok(export.warning())
            }
        }
    }
}

/// A writer that fails once it is cancelled.
struct Cancellable<'a> {
    out: &'a mut dyn Write,
    token: &'a CancelToken,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.token.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
