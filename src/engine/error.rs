//! The limits of a run, and what can go wrong in one.

use super::Vectors;
use crate::field::{Size, Surface};

/// Generation numbers stop here, well short of any overflow.
pub(crate) const LAST_GENERATION: u64 = 1_000_000_000_000_000_000;

const WHAT_TO_INSTALL: &str = if cfg!(target_os = "macos") {
    "Torus Life needs a Mac that supports Metal."
} else if cfg!(windows) {
    "Install the graphics driver from your card's maker; Torus Life needs DirectX 12 or Vulkan."
} else {
    "Install the Vulkan driver for your graphics card, or Mesa's software one (Debian and Ubuntu: \
     sudo apt install mesa-vulkan-drivers)."
};

/// Why a field could not be stepped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The GPU engine was asked for, and the machine has no adapter that runs compute shaders.
    #[error("no usable graphics adapter was found. {}", WHAT_TO_INSTALL)]
    NoAdapter,
    /// The field is beyond the adapter's limits.
    #[error("the GPU cannot hold a field of {0}")]
    TooLargeForGpu(Size),
    /// The adapter reported an error, or was lost.
    #[error("the GPU failed: {0}")]
    Gpu(String),
    /// The system refused the memory.
    #[error("there is not enough memory for a field of {0}")]
    OutOfMemory(Size),
    /// The processor lacks the instructions asked for.
    #[error("this processor has no {0} instructions")]
    Unsupported(Vectors),
    /// The edges of a sphere cannot be joined.
    #[error("a sphere is as wide as it is high, and this field is {0}")]
    SphereNotSquare(Size),
    /// The run would pass the last generation that can be numbered.
    #[error(
        "generations cannot be counted beyond 10¹⁸ ({})",
        crate::text::grouped(LAST_GENERATION)
    )]
    EndOfTime,
}

/// Refuses a field that exists, but whose run could outgrow the memory under a rule with this many
/// states.
pub(crate) fn check_room(surface: Surface, states: u16) -> Result<(), EngineError> {
    if surface.has_room_to_run(states) {
        Ok(())
    } else {
        Err(EngineError::OutOfMemory(surface.size))
    }
}

/// The same for a field that is still to be built. Ask first: an allocation that fails ends the
/// program.
pub(crate) fn check_room_to_build(surface: Surface, states: u16) -> Result<(), EngineError> {
    if surface.has_room_to_build_and_run(states) {
        Ok(())
    } else {
        Err(EngineError::OutOfMemory(surface.size))
    }
}
