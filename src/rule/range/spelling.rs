//! Writing a range rule.

use std::fmt;

use super::shape::{Kernel, Shape, Tiling};
use super::{Interval, RangeNotation, RangeRule};

/// Golly's canonical form.
impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.states == 2 { 0 } else { self.states };
        write!(f, "R{},C{states}", self.range)?;
        match (self.notation, &self.survivals[..], &self.births[..]) {
            (RangeNotation::LargerThanLife { has_middle }, [survival], [birth]) => {
                write!(f, ",M{}", u8::from(has_middle))?;
                write!(f, ",S{}..{}", survival.start(), survival.end())?;
                write!(f, ",B{}..{}", birth.start(), birth.end())?;
            }
            _ => {
                let rule = self.to_hrot();
                write!(f, ",S{},B{}", listed(&rule.survivals), listed(&rule.births))?;
                if self.kernel == Kernel::Named(Shape::Moore) {
                    return Ok(());
                }
            }
        }
        write_kernel(&self.kernel, f)
    }
}

fn listed(intervals: &[Interval]) -> String {
    let mut terms = Vec::new();
    for interval in intervals {
        terms.push(if interval.start() == interval.end() {
            interval.start().to_string()
        } else {
            format!("{}-{}", interval.start(), interval.end())
        });
    }
    terms.join(",")
}

fn write_kernel(kernel: &Kernel, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match kernel {
        Kernel::Named(shape) => write!(f, ",N{}", shape.letter())?,
        Kernel::Custom(stencil) => write!(f, ",N@{}", stencil.digits)?,
        Kernel::Weighted(stencil, _) => write!(f, ",NW{}", stencil.digits)?,
    }
    if let Some(weights) = kernel.state_weights() {
        f.write_str(",")?;
        for weight in weights {
            write!(f, "{weight:X}")?;
        }
    }
    match kernel.stencil().map(|stencil| stencil.tiling) {
        Some(Tiling::Hexagons) => f.write_str("H"),
        Some(Tiling::Triangles) => f.write_str("L"),
        Some(Tiling::Squares) | None => Ok(()),
    }
}
