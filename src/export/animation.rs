//! A run as an animated GIF.

use std::io::{self, Write};
use std::path::Path;

use super::{Carry, Picture, Progress, cancelled};
use crate::field::{Field, Region};
use crate::formats::{SaveError, save_atomically};
use crate::simulation::Trace;

const WANTED_PIXELS: u32 = 800;
const LONGEST_PIXELS: u32 = 2048;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Animation {
    /// At least 1.
    pub frames: u64,
    /// The generations from one frame to the next.
    pub every: u64,
    pub frames_a_second: u16,
    /// The whole field if `None`.
    pub region: Option<Region>,
}

impl Animation {
    /// The whole field over some generations, in at most 200 frames.
    pub fn over(generations: u64) -> Self {
        let every = generations.div_ceil(199).max(1);
        Self { frames: generations / every + 1, every, frames_a_second: 10, region: None }
    }

    pub fn save(self, trace: Trace, path: &Path, progress: Progress<'_>) -> Result<(), SaveError> {
        save_atomically(path, |out| self.write(trace, out, progress))
    }

    fn picture(self, field: &Field) -> Picture {
        let cells = field.part(self.region);
        Picture::new(&cells, LONGEST_PIXELS).magnified(Picture::magnification(cells.size(), WANTED_PIXELS))
    }

    fn write(self, trace: Trace, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
        let palette: Vec<u8> = (0..=Picture::FULL).flat_map(Picture::colour).collect();
        let blank = self.picture(&Field::empty(trace.surface()));
        let (width, height) = (blank.width as u16, blank.height as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

        // In hundredths of a second. Browsers slow down anything shorter than 2.
        let delay = (100 / self.frames_a_second.max(1)).max(2);
        let (mut written, mut result) = (0, Ok(()));
        let add_frame = |cells: Option<Field>| {
            if let Some(cells) = cells {
                let frame = gif::Frame {
                    width,
                    height,
                    delay,
                    buffer: self.picture(&cells).shades.into(),
                    ..gif::Frame::default()
                };
                result = encoder.write_frame(&frame).map_err(io::Error::other);
                written += 1;
            }
            if result.is_err() || written >= self.frames {
                Carry::Break(())
            } else {
                progress(written as f32 / self.frames as f32)
            }
        };
        trace.film(self.every, add_frame).map_err(io::Error::other)?;
        result?;
        if written < self.frames {
            return Err(cancelled());
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
