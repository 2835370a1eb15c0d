//! Pattern files: one module for each format, and what they share. `docs/formats.md` describes them.
//!
//! `contents` tells text from a zip and a picture, and `page` finds the patterns in a text. A reader
//! is a function from the lines of one pattern to cells, which it hands to a sink, and a header. It never
//! allocates for cells. One sink paints a field, for a [`Pattern`], and another builds the tree of a
//! [`PlanePattern`]. Macrocell is a tree already, and is expanded only if a field is asked for.

mod about;
mod any_space;
mod apgcode;
mod archive;
#[cfg(test)]
mod archive_tests;
mod collection;
mod comments;
mod contents;
mod dblife;
mod description;
mod error;
#[cfg(test)]
mod family_tests;
mod file_rule;
mod file_type;
mod format;
mod forum;
#[cfg(test)]
mod forum_tests;
mod heading;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod onto_field;
mod onto_plane;
mod packed;
mod page;
mod pattern;
mod pattern_text;
mod picture;
mod placement;
mod plaintext;
mod plane_export;
mod plane_pattern;
#[cfg(test)]
mod plane_tests;
mod reader;
mod record;
mod rle;
mod save;
mod saved_chart;
#[cfg(test)]
mod saved_tests;
mod script;
mod sink;
mod stated_rule;
mod states;
#[cfg(test)]
mod tests;
mod unpack;
mod wrapping;
#[cfg(test)]
mod writing_tests;

pub(crate) use self::about::{About, Notes};
pub(crate) use self::any_space::{Opened, PlaneOptions};
pub(crate) use self::apgcode::{STRIP_HEIGHT, holds_no_cells, picture_of};
pub(crate) use self::collection::Collection;
pub(crate) use self::contents::Contents;
pub use self::error::ReadError;
pub(crate) use self::error::{FieldRefusal, OpenError};
pub(crate) use self::file_rule::FileRule;
pub(crate) use self::file_type::FileType;
pub(crate) use self::format::Format;
pub(crate) use self::forum::ForumPost;
pub use self::pattern::Pattern;
pub(crate) use self::pattern_text::PatternText;
pub(crate) use self::picture::{Bitmap, Tracing, TracingChoices};
pub(crate) use self::placement::Placement;
pub(crate) use self::plane_export::{PlaneExport, TooLargeToExport, tree_to_clipboard_text};
pub(crate) use self::plane_pattern::{DEFAULT_BUDGET, PlanePattern};
pub(crate) use self::rle::{field_to_clipboard_text, to_clipboard_text};
pub(crate) use self::save::{
    SaveError, check_writable, is_stream, save_atomically, stop_saving, would_overwrite,
};
pub(crate) use self::script::Script;
