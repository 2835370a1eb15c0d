//! The three kinds of object, and what the prefix of an apgcode says about one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObjectKind {
    StillLife,
    Oscillator,
    Spaceship,
}

impl ObjectKind {
    /// The kind that an apgcode begins with: `xs`, `xp` or `xq`, or for an oversized object `ov_s`,
    /// `ov_p` or `ov_q`.
    pub fn of(apgcode: &str) -> Option<Self> {
        let (kind, _) = Self::with_number(apgcode)?;
        Some(kind)
    }

    /// The same, and the digits after it: the cells of a still life, or else the period.
    pub fn with_number(apgcode: &str) -> Option<(Self, &str)> {
        let rest = apgcode.strip_prefix('x').or(apgcode.strip_prefix("ov_"))?;
        let (letter, rest) = rest.split_at_checked(1)?;
        let kind = match letter {
            "s" => Self::StillLife,
            "p" => Self::Oscillator,
            "q" => Self::Spaceship,
            _ => return None,
        };
        let number = rest.split('_').next()?;
        Some((kind, number))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        }
    }
}

pub(crate) fn is_spaceship(apgcode: &str) -> bool {
    ObjectKind::of(apgcode) == Some(ObjectKind::Spaceship)
}

/// The period that an apgcode's prefix states.
pub(super) fn period_of(apgcode: &str) -> Option<usize> {
    match ObjectKind::with_number(apgcode)? {
        (ObjectKind::StillLife, _) => Some(1),
        (ObjectKind::Oscillator | ObjectKind::Spaceship, period) => period.parse().ok(),
    }
}
