//! Copying an apgcode, and following a ship. Both must identify some cells first, so they run in jobs.

use crate::analysis::name_of;
use crate::app::document::{Course, DocumentAction, Work};
use crate::app::ui::{Action, Actions, Notice};
use crate::app::view::ViewAction;
use crate::cancel::CancelToken;
use crate::formats::holds_no_cells;
use crate::geometry::{Rect, Space};

/// A longer apgcode is left out of the notice.
const READABLE_LENGTH: usize = 40;

/// Of a selection, or else of all the live cells.
pub fn copy_apgcode(work: &Work, selection: Option<&Rect>, token: &CancelToken) -> Actions {
    let refusal = |text: String| Actions::of(Notice::new(text).about(work.stamp().clone()));
    let found = match work.identify(selection, token) {
        Ok(found) => found,
        Err(error) => return refusal(format!("No apgcode was copied: {error}.")),
    };
    if found.bounds.is_none() {
        return refusal("There are no live cells to copy.".to_owned());
    }
    let Some(object) = found.identity.object() else {
        return refusal(format!("There is no apgcode to copy. {}", found.words));
    };
    if holds_no_cells(&object.apgcode) {
        return refusal("The cells are too far apart for an apgcode.".to_owned());
    }
    let apgcode = object.apgcode.to_string();
    let notice = if apgcode.len() <= READABLE_LENGTH {
        format!("Copied {apgcode}.")
    } else {
        "Copied the apgcode.".to_owned()
    };
    Actions::of(Action::CopyText(apgcode)).then(Notice::new(notice))
}

/// Follows the ship that is selected, or else the whole pattern.
pub fn follow_ship(work: &Work, selection: &Rect, token: &CancelToken) -> Actions {
    let whole_pattern = |reason: &str| {
        let notice = Notice::new(format!("{reason}, so the view follows the whole pattern."));
        Actions::of(ViewAction::Follow(true)).then(notice)
    };
    let is_straight = match work.space() {
        Space::Field(surface) => !surface.is_twisted(),
        Space::Plane(tube) => tube.is_none_or(|tube| !tube.wraps),
    };
    if !is_straight {
        return whole_pattern("One ship cannot be followed over these edges");
    }
    if let Ok(found) = work.identify(Some(selection), token)
        && let Some(bounds) = found.bounds
        && let Some(ship) = found.identity.object()
        && ship.shift != [0, 0]
    {
        let stamp = work.stamp();
        let course = Course {
            chapter: stamp.chapter,
            generation: stamp.moment.generation.clone(),
            bounds,
            period: ship.period,
            shift: ship.shift,
        };
        let name = name_of(&ship.apgcode, &found.rule).unwrap_or("spaceship");
        let notice = Notice::new(format!("Following the selected {name}."));
        // The ship will leave the selection behind.
        return Actions::of(ViewAction::FollowShip(stamp.document, course))
            .then(DocumentAction::Select(None))
            .then(notice);
    }
    whole_pattern("The selection is no spaceship")
}
