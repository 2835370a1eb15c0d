//! Naming what a pattern is, what it leaves, and what comes of its collisions, on an open plane.

mod aftermath;
mod analyst;
mod apgcode;
mod ash;
mod cell;
mod cell_list;
mod census;
mod cluster;
mod collision;
mod disjoint_sets;
mod emitter;
mod evolution;
mod facts;
mod figures;
mod fit;
mod forecast;
#[cfg(test)]
mod forecast_tests;
mod growth;
mod heading;
mod identity;
#[cfg(test)]
mod identity_tests;
mod inventory;
mod names;
mod object;
mod object_kind;
mod obstacle;
mod orbit;
mod period_map;
mod plane;
mod repetition;
mod sort;
mod speed;
mod split;
#[cfg(test)]
mod stepping_tests;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use self::analyst::Analyst;
pub(crate) use self::cell_list::CellList;
pub(crate) use self::census::Census;
pub(crate) use self::collision::{Collider, Collision, End, Fate, Outcome};
pub(crate) use self::emitter::Emitter;
pub(crate) use self::evolution::{Ending, Evolution, Limits};
pub(crate) use self::fit::Fit;
pub(crate) use self::forecast::Forecast;
pub(crate) use self::identity::Identity;
pub(crate) use self::names::name_of;
pub(crate) use self::object::Namer;
pub(crate) use self::object_kind::{ObjectKind, is_spaceship};
pub(crate) use self::obstacle::Obstacle;
pub(crate) use self::period_map::PeriodMap;
pub(crate) use self::repetition::Repetition;
