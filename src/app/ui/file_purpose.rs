//! What a file is being chosen for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::document::{AfterSave, PictureOrder, Work};
use crate::export::{Movie, MovieFormat, Printout};
use crate::finder::Results;
use crate::formats::Format;
use crate::rule::Rule;
use crate::simulation::{Footage, Samples, Trace};

/// Each holds all that is to be written, so a pattern that is replaced while the dialog is open
/// does not end up in the file.
#[derive(Clone)]
pub enum FilePurpose {
    Open,
    OpenInNewTab,
    Save { work: Box<Work>, then: AfterSave },
    Picture(Footage, Box<PictureOrder>),
    Animation(Box<Movie>),
    Counts(Box<Trace>),
    Samples(Samples),
    Pdf(Arc<Printout>),
    OpenSearch,
    SaveSearch(Arc<Results>),
}

impl FilePurpose {
    pub fn reads(&self) -> bool {
        matches!(self, Self::Open | Self::OpenInNewTab | Self::OpenSearch)
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::OpenInNewTab => "Open in a new tab",
            Self::Save { .. } => "Save as",
            Self::Picture(..) => "Export picture",
            Self::Animation(..) => "Save the animation",
            Self::Counts(_) | Self::Samples(_) => "Export counts",
            Self::Pdf(_) => "Save as PDF",
            Self::OpenSearch => "Open a search",
            Self::SaveSearch(_) => "Save the search",
        }
    }

    /// Names and extensions of the kinds of file. The first extension is the usual one.
    pub fn filters(&self) -> Vec<(&'static str, &'static [&'static str])> {
        match self {
            Self::Open | Self::OpenInNewTab => vec![
                ("Life patterns", Format::READABLE),
                ("Rules", Rule::FILE_EXTENSIONS),
            ],
            Self::Save { work, .. } => {
                let mut formats = Format::ALL;
                formats.sort_by_key(|&(format, ..)| format != work.usual_format());
                let mut filters = formats
                    .map(|(_, name, extensions)| (name, extensions))
                    .to_vec();
                filters.push(("Gzipped", &["gz"]));
                filters
            }
            Self::Picture(..) => vec![("PNG", &["png"]), ("SVG", &["svg"])],
            Self::Animation(movie) => match movie.format {
                MovieFormat::Gif => vec![("GIF", &["gif"])],
                MovieFormat::Apng => vec![("APNG", &["png", "apng"])],
            },
            Self::Counts(_) | Self::Samples(_) => vec![("CSV", &["csv"])],
            Self::Pdf(_) => vec![("PDF", &["pdf"])],
            Self::OpenSearch | Self::SaveSearch(_) => vec![("Searches", &["json"])],
        }
    }

    pub fn extensions(&self) -> Vec<&'static str> {
        self.filters()
            .into_iter()
            .flat_map(|(_, extensions)| extensions)
            .copied()
            .collect()
    }

    /// Adds the usual extension to the name of a file to be written, unless it has a fitting one.
    pub fn completed(&self, mut path: PathBuf) -> PathBuf {
        let extensions = self.extensions();
        if !self.reads() && !has_extension(&path, &extensions) {
            path.add_extension(extensions[0]);
        }
        path
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|extension| own.eq_ignore_ascii_case(extension))
    })
}
