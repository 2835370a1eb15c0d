//! What can be done to a view.

use egui::{Modifiers, PointerButton, Pos2, Rect, Vec2};

use super::{Lettering, Piece, ToolOptions, Viewport};
use crate::app::command::{Direction, Tool};
use crate::app::document::{Course, DocumentId};
use crate::field::Turn;
use crate::geometry;

pub enum ViewAction {
    /// Where a viewport is in this frame.
    LaidOut {
        viewport: Viewport,
        rect: Rect,
        pixels_per_point: f32,
        is_hexagonal: bool,
    },
    /// It is no longer on the screen.
    Hidden(Viewport),
    /// The viewport under the pointer.
    Hover(Option<Viewport>),
    /// The cell under it.
    PointAt(geometry::Position),
    Pointer(PointerInput),

    /// Keeps what is at `fixed`, or in the middle, where it is.
    Zoom {
        viewport: Viewport,
        stops: i32,
        fixed: Option<Pos2>,
    },
    /// By so many points.
    Pan(Viewport, Vec2),
    FitField,
    /// Shows a pattern in both viewports. With no live cells, the whole field.
    Fit(Option<geometry::Rect>),
    /// The same, for one that has just been opened.
    FitOpened(Option<geometry::Rect>),
    /// Brings a place into both viewports, without zooming.
    Reveal(geometry::Rect),
    /// Puts a cell in the middle of the Field panel, at a scale.
    LookAt {
        cell: geometry::Position,
        cell_points: f32,
    },
    Follow(bool),
    /// Follows one ship rather than all the cells.
    FollowShip(DocumentId, Course),
    /// Starts again in another space.
    Reset,

    ChooseTool(Tool),
    SetToolOptions(ToolOptions),
    /// For the tools to draw with.
    ChooseState(u8),
    /// What the Text tool spells.
    SetLettering(Lettering),
    PickUp(Piece),
    TurnPaste(Turn),
    /// By so many generations.
    StepPaste(i64),
    NudgePaste(Direction),
    MoveCursor(Direction),
    PressCursor,
    DropDrag,
    DropPaste,
    DropCursor,
}

pub enum PointerInput {
    Press {
        viewport: Viewport,
        pos: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    },
    /// Every position on the way, so that a fast stroke keeps its curves.
    Move {
        path: Vec<Pos2>,
        modifiers: Modifiers,
    },
    Release {
        pos: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    },
    /// No button is down, so a release went to another window.
    AllReleased,
}
