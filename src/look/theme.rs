//! The themes of the cells.

use crate::rule::Colour;

/// Six colours, which a cell goes through from its birth to long after its death.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct CellTheme {
    pub name: String,
    pub born: Colour,
    pub grown: Colour,
    pub old: Colour,
    pub died: Colour,
    pub faded: Colour,
    pub ground: Colour,
    /// Without it, every live cell is `grown`.
    pub has_ages: bool,
}

impl CellTheme {
    pub const USUAL: &str = "Aurora";

    /// The first two have a form for each style of the window.
    pub fn built_in(is_dark: bool) -> Vec<Self> {
        let usual = if is_dark {
            [0xf4fcff, 0x7fd8ff, 0x8c9cff, 0x17607f, 0x211a48, 0x0d1017]
        } else {
            [0x0092a8, 0x1a5fc4, 0x232a66, 0xa4e2e4, 0xe6e2fa, 0xffffff]
        };
        vec![
            Self::aged(Self::USUAL, usual),
            Self::plain(is_dark),
            Self::aged(
                "Ember",
                [0xfff6d8, 0xffbe3d, 0xff7a3d, 0x93230f, 0x36101a, 0x0e0707],
            ),
            Self::aged(
                "Lagoon",
                [0xe4fff8, 0x4df0cf, 0x2cb5e8, 0x0a5c6b, 0x072a45, 0x03121d],
            ),
            Self::aged(
                "Orchid",
                [0xfff2fb, 0xff7ad9, 0xb995ff, 0x66208a, 0x1f1450, 0x0e0819],
            ),
            Self::aged(
                "Moss",
                [0xf8ffd0, 0xb2ea62, 0x4cc48c, 0x39601f, 0x132b1e, 0x09120c],
            ),
            Self::aged(
                "Parchment",
                [0xc2401b, 0x7d3b22, 0x2e2722, 0xe6bd80, 0xf0e2c4, 0xf9f3e6],
            ),
            // From yellow to blue, and ever darker: both survive every common colour blindness.
            Self::aged(
                "Colour-blind",
                [0xfff7a8, 0xf0c020, 0x56b4e9, 0x0b4f80, 0x0c2038, 0x05070c],
            ),
            Self::flat("Print", 0x000000, [0x9a9a9a, 0xe2e2e2, 0xffffff]),
        ]
    }

    pub fn plain(is_dark: bool) -> Self {
        if is_dark {
            Self::flat("Plain", 0xe8ecf2, [0xb87a10, 0x45205c, 0x0d1017])
        } else {
            Self::flat("Plain", 0x282e3a, [0xeca34a, 0xf0def6, 0xffffff])
        }
    }

    fn aged(name: &str, colours: [u32; 6]) -> Self {
        let [born, grown, old, died, faded, ground] = colours.map(|hex| {
            let [_, red, green, blue] = hex.to_be_bytes();
            [red, green, blue]
        });
        Self {
            name: name.to_owned(),
            born,
            grown,
            old,
            died,
            faded,
            ground,
            has_ages: true,
        }
    }

    fn flat(name: &str, alive: u32, [died, faded, ground]: [u32; 3]) -> Self {
        Self {
            has_ages: false,
            ..Self::aged(name, [alive, alive, alive, died, faded, ground])
        }
    }
}
