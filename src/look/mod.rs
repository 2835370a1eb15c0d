//! How cells look, in the window and in exports alike: their colours, and their shape.

mod ages;
mod colouring;
pub(crate) mod hexagon;
#[cfg(test)]
mod tests;
mod theme;

pub(crate) use self::ages::{Ages, Tint};
pub(crate) use self::colouring::{Look, mixed, on_paper};
pub(crate) use self::theme::CellTheme;
