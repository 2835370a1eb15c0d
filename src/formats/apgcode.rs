//! Reading an apgcode such as `xq4_153`, perhaps with the rule that follows it in an address of Catagolue.
//!
//! After the prefix, the cells are cut into strips five high, with `z` between them. Each column of
//! a strip is a digit in base 32, top cell lowest. Runs of zeros are `w` (2), `x` (3), or `y` and a
//! digit in base 36 (4 more than that), and are left out at the end of a strip.
//!
//! That is the layer of the live cells. Dying cells add one for each bit of their ages, lowest first,
//! each after a `_` and from the same corner. An empty layer is `0`, or is left out at the end.

use std::collections::BTreeMap;

use super::error::{ReadError, quoted};
use super::reader::{Header, Passage};
use super::sink::Sink;
use crate::field::{Field, Point, Run, Size};

pub(crate) const STRIP_HEIGHT: i32 = 5;
/// The codes of objects that grow, or are too large, have no cells in them.
const PREFIXES_WITHOUT_CELLS: [&str; 3] = ["yl", "ov_", "methuselah_"];

/// Whether a word begins as an apgcode does.
pub(super) fn is_like_code(word: &str) -> bool {
    let Some((prefix, rest)) = word.split_once('_') else {
        return false;
    };
    let is_numbered = |kind: &str| {
        let number = prefix.strip_prefix(kind);
        number.is_some_and(|number| number.parse::<u64>().is_ok())
    };
    let is_oversized = prefix == "ov"
        && rest
            .get(1..)
            .is_some_and(|number| number.parse::<u64>().is_ok());
    !rest.is_empty() && (["xs", "xp", "xq", "yl"].into_iter().any(is_numbered) || is_oversized)
}

pub(super) fn read<'a>(passage: Passage<'a>, sink: &mut dyn Sink) -> Result<Header<'a>, ReadError> {
    let mut steps = passage.text.split('/');
    let code = steps
        .next()
        .unwrap_or_default()
        .trim_end_matches(['_', '-']);
    let refusal =
        |reason: &str| ReadError::at(passage.first_line, format!("{} {reason}", quoted(code)));
    if holds_no_cells(code) {
        return Err(refusal(
            "names a kind of object, and holds no cells; copy its RLE instead",
        ));
    }
    let cells = states_of(code)
        .ok_or_else(|| refusal("is no apgcode; one has only digits, small letters and _"))?;
    // The prefix of a still life is its population, which shows up a code that was cut short.
    if let Some((prefix, layers)) = code.split_once('_')
        && let Some(population) = prefix.strip_prefix("xs")
        && !layers.contains('_')
        && population.parse() != Ok(cells.len())
    {
        return Err(refusal(&format!(
            "should have {population} cells, and has {}",
            cells.len()
        )));
    }
    for (&(y, x), &state) in &cells {
        sink.run(Run::cell(Point::new(x, y)), state);
    }
    // Catagolue puts an x before the name of a rule file.
    let rule = steps.next().filter(|rule| !rule.is_empty());
    Ok(Header {
        rule: rule.map(|rule| rule.strip_prefix('x').unwrap_or(rule).to_owned()),
        comments: vec![code],
        ..Header::default()
    })
}

/// Whether an apgcode names only a kind of object.
pub(crate) fn holds_no_cells(apgcode: &str) -> bool {
    PREFIXES_WITHOUT_CELLS
        .iter()
        .any(|prefix| apgcode.starts_with(prefix))
}

/// The cells that an apgcode stands for, unless they are too many or too far apart to be made at once.
pub(crate) fn picture_of(apgcode: &str) -> Option<Field> {
    const LONGEST_CODE: usize = 100_000;
    const LARGEST_AREA: u64 = 1 << 26;
    if holds_no_cells(apgcode) || apgcode.len() > LONGEST_CODE {
        return None;
    }
    let cells = states_of(apgcode)?;
    let right = cells.keys().map(|&(_, x)| x).max()?;
    let bottom = cells.keys().map(|&(y, _)| y).max()?;
    let size = Size::new(right as u64 + 1, bottom as u64 + 1).ok()?;
    if size.cells() > LARGEST_AREA {
        return None;
    }
    let mut field = Field::piece(size);
    for ((y, x), state) in cells {
        field.paint_state(Run::cell(Point::new(x, y)), state);
    }
    Some(field)
}

/// The state of each cell that is not dead, by its y and x.
fn states_of(apgcode: &str) -> Option<BTreeMap<(i64, i64), u8>> {
    let mut cells = BTreeMap::<_, u8>::new();
    for (layer, code) in (0u32..).zip(apgcode.split('_').skip(1)) {
        // The map holds ages until all layers are read. A live cell has age 0, and state 1.
        let bit = match layer {
            0 => 0,
            _ => 1u8.checked_shl(layer - 1)?,
        };
        for cell in decode_layer(code)? {
            *cells.entry(cell).or_default() |= bit;
        }
    }
    for age in cells.values_mut() {
        *age = age.checked_add(1)?;
    }
    Some(cells)
}

/// The y and x of each cell.
fn decode_layer(code: &str) -> Option<Vec<(i64, i64)>> {
    let mut cells = Vec::new();
    let mut x = 0;
    let mut top = 0;
    let mut characters = code.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(characters.next()?.to_digit(36)?),
            'z' => {
                x = 0;
                top += i64::from(STRIP_HEIGHT);
            }
            _ => {
                let column = character.to_digit(32)?;
                for y in 0..i64::from(STRIP_HEIGHT) {
                    if column >> y & 1 == 1 {
                        cells.push((top + y, x));
                    }
                }
                x += 1;
            }
        }
    }
    Some(cells)
}
