//! Copying a pattern for a forum. This is for a job.

use crate::app::document::Work;
use crate::app::ui::{Action, Actions, Notice};
use crate::cancel::CancelToken;
use crate::formats::ForumPost;
use crate::geometry::Rect;
use crate::text::sentence;

/// `zoom` is in points to a cell, and `theme` is LifeViewer's commands for the colours.
pub fn copy_for_forum(
    work: &Work,
    selection: Option<&Rect>,
    zoom: f32,
    theme: &str,
    token: &CancelToken,
) -> Actions {
    let mut about = work.about.clone();
    if about.notes.name.trim().is_empty() && work.path.is_some() {
        about.notes.name = work.stem.clone();
    }
    let post = ForumPost {
        about: &about,
        zoom,
        theme,
    };
    let text = match work.start(token) {
        Ok(start) => post
            .text(start, selection)
            .map_err(|error| sentence(&error)),
        Err(error) => Err(sentence(&error)),
    };
    match text {
        Ok(text) => {
            let subject = if selection.is_some() {
                "selection"
            } else {
                "pattern"
            };
            let notice =
                format!("Copied the {subject} in a block of code, ready to paste into a post.");
            Actions::of(Action::CopyText(text)).then(Notice::new(notice))
        }
        Err(refusal) => Actions::of(Notice::new(refusal)),
    }
}
