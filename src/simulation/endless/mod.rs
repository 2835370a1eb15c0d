//! A run on the endless plane, with the same history as one on a field.
//!
//! Each segment of the timeline keeps its first cells as a root, so a replay never crosses an edit.
//! It starts from the nearest checkpoint, which is a root too, and takes the same jumps as any run.

mod checkpoints;
mod editing;
mod simulation;
mod start;
mod trace;
mod travel;

pub(crate) use self::simulation::PlaneSimulation;
pub(super) use self::start::PlaneRecollection;
pub(crate) use self::start::PlaneStart;
pub(super) use self::trace::PlaneTrace;
