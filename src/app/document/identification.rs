//! What the selection, or else the whole pattern, is.

use std::error::Error;

use super::worker::Capture;
use crate::analysis::{CellList, Identity};
use crate::cancel::CancelToken;
use crate::geometry::Rect;
use crate::plane::{PlaneError, Tree};
use crate::rule::Rule;
use crate::simulation::{AnyStart, Moment};

/// What some cells were at one moment.
pub struct Identification {
    pub identity: Identity,
    /// The identity as a sentence.
    pub words: String,
    pub moment: Moment,
    pub rule: Rule,
    /// `None` if there are no cells.
    pub bounds: Option<Rect>,
}

impl Identification {
    pub(super) fn of(
        capture: &Capture,
        selection: Option<&Rect>,
        token: &CancelToken,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let start = capture.start(token)?.without_marks()?;
        let rule = start.rule().clone();
        let (cells, bounds) = match start {
            AnyStart::Field(start) => {
                let region = match selection.and_then(Rect::region) {
                    Some(region) if region.size != start.field.size() => region,
                    _ => start.field.wrapped_bounds().unwrap_or(start.field.region()),
                };
                let piece = start.field.part(Some(region));
                let bounds = piece
                    .bounds()
                    .map(|inner| Rect::new((region.corner + inner.corner).into(), inner.size));
                (CellList::of(&piece)?, bounds)
            }
            AnyStart::Plane(start) => selected_cells(start.tree, selection)?,
        };
        let identity = Identity::of_until(&cells, &rule, token)?;
        Ok(Self {
            words: identity.in_words(&rule),
            identity,
            moment: capture.stamp.moment.clone(),
            rule,
            bounds,
        })
    }
}

/// The cells of a selection, or else all of them, and their bounds. They count from the corner of those.
pub(super) fn selected_cells(
    tree: Tree,
    selection: Option<&Rect>,
) -> Result<(CellList, Option<Rect>), Box<dyn Error + Send + Sync>> {
    let tree = cropped(tree, selection)?;
    let cells = CellList::of_root(&tree.store, &tree.root)
        .map_err(|refusal| format!("{refusal}; select a part of it"))?;
    Ok((cells, tree.bounds()))
}

pub(super) fn cropped(mut tree: Tree, selection: Option<&Rect>) -> Result<Tree, PlaneError> {
    if let Some(rect) = selection {
        tree.crop(rect)?;
    }
    Ok(tree)
}
