//! Frames as the view's shader takes them.

use super::uploads::{Texture, Uploads};
use crate::engine::{EngineError, Frame};
use crate::field::planes_for;
use crate::look::{Ages, Tint};

pub struct Textures {
    pub now: Texture,
    pub before: Texture,
    /// Laid out like `now`, and the same texture if that is in tiles: a number for each cell, with a
    /// bit in each of the `planes`. Beside shades, under a rule with colours of its own, it has a
    /// byte of state for each instead.
    pub numbers: Option<Texture>,
    pub planes: u32,
    /// What the numbers count. With none, each is a state less one.
    pub tint: Option<Tint>,
}

impl Textures {
    /// Without `changes`, the generation before is not needed, and may be given as this one.
    pub(super) fn new(
        uploads: &mut Uploads,
        frame: &Frame,
        states: u16,
        ages: Option<&Ages>,
        changes: bool,
    ) -> Result<Self, EngineError> {
        let planes = if ages.is_some() {
            Ages::PLANES
        } else {
            planes_for(states)
        };
        let (now, numbers) = match (ages.map(Ages::counted), frame) {
            (Some(cells), _) | (None, Frame::Host { now: cells, .. }) => {
                let texture = uploads.texture_of(cells, 1 + planes)?;
                (texture.clone(), Some(texture))
            }
            (None, Frame::Device { now, ages, .. }) => {
                (Texture::of_rows(now), ages.as_deref().map(Texture::of_rows))
            }
        };
        let before = match frame {
            Frame::Host { before, .. } if changes => uploads.texture_of(before, 1)?,
            Frame::Host { .. } => now.clone(),
            Frame::Device { before, .. } => Texture::of_rows(before),
        };
        Ok(Self {
            now,
            before,
            numbers,
            planes: planes as u32,
            tint: ages.map(Ages::tint),
        })
    }
}
