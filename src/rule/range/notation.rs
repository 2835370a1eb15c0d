//! Reading the three notations of range rules, here each with Bosco's rule:
//!
//! ```text
//! R5,C0,M1,S34..58,B34..45,NM     Larger than Life
//! 5,34,45,34,58                   Kellie Evans'
//! R5,C0,S33-57,B34-45             HROT
//! ```

use super::shape::{Kernel, MAX_RANGE, Shape, Stencil, Tiling};
use super::{Interval, RangeNotation, RangeRule, normalised};
use crate::rule::mistake::Mistake;

const LARGER_THAN_LIFE: &str = "a Larger than Life rule is like R5,C0,M1,S34..58,B34..45,NM";
const EVANS: &str =
    "Kellie Evans' notation is the range, two birth and two survival limits, like 5,34,45,34,58";
const HROT: &str = "an HROT rule is like R5,C0,S33-57,B34-45 or R2,C0,S4,6-9,B5,NN";

impl RangeRule {
    /// Whether a text without spaces is an attempt at one of the notations.
    pub fn is_like_notation(text: &str) -> bool {
        let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let rule = text.split_once(':').map_or(text, |(rule, _grid)| rule);
        let Some((first, rest)) = rule.split_once(',') else {
            return false;
        };
        match first.strip_prefix(['r', 'R']) {
            Some(range) => is_number(range),
            None => rest.contains(',') && rule.split(',').all(is_number),
        }
    }

    /// Reads a text without spaces or a grid suffix, in any case.
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let text = text.to_ascii_uppercase();
        let mut reader = RangeReader {
            text: &text,
            at: 0,
            example: HROT,
        };
        let draft = if reader.is_at_digit() {
            reader.evans()?
        } else {
            reader.lettered()?
        };
        if let Some(extra) = reader.peek() {
            return Err(Mistake::at(
                reader.at,
                format!("'{extra}' follows the end of the rule; {}", reader.example),
            ));
        }
        draft.checked()
    }
}

/// A number, and where the text has it.
#[derive(Clone, Copy)]
struct Number {
    /// `i32::MAX`, which is beyond every limit, if it is larger than that.
    value: i32,
    at: usize,
}

/// The first and the last count of an interval.
type Limits = (Number, Number);

/// A rule whose counts are yet to be checked: the neighbourhood that limits them comes last.
struct Draft {
    range: u16,
    states: u16,
    notation: RangeNotation,
    kernel: Kernel,
    births: Vec<Limits>,
    survivals: Vec<Limits>,
}

impl Draft {
    fn checked(self) -> Result<RangeRule, Mistake> {
        let mut rule = RangeRule {
            range: self.range,
            states: self.states,
            notation: self.notation,
            kernel: self.kernel,
            births: Vec::new(),
            survivals: Vec::new(),
        };
        let most = rule.most_count();
        rule.survivals = checked_counts(&self.survivals, "survival", most)?;
        rule.births = checked_counts(&self.births, "birth", most)?;
        match self.survivals.first() {
            Some((first, _)) if first.value == 0 && rule.has_middle() => Err(Mistake::at(
                first.at,
                "survival begins at 1 where a live cell counts itself",
            )),
            _ => Ok(rule),
        }
    }
}

fn checked_counts(list: &[Limits], cause: &str, most: i32) -> Result<Vec<Interval>, Mistake> {
    for &(first, last) in list {
        if let Some(count) = [first, last].iter().find(|count| count.value > most) {
            return Err(Mistake::at(
                count.at,
                format!("this {cause} count is too high: the neighbourhood counts at most {most}"),
            ));
        }
        if first.value > last.value {
            return Err(Mistake::at(
                first.at,
                format!(
                    "{cause} from {} to {} runs backwards; the lower count comes first",
                    first.value, last.value
                ),
            ));
        }
    }
    let intervals = list.iter().map(|(first, last)| first.value..=last.value);
    Ok(normalised(intervals, 0..=most))
}

/// A place in a rule's text, which is in upper case.
struct RangeReader<'a> {
    text: &'a str,
    /// The reader moves over nothing but ASCII, so this counts both bytes and characters.
    at: usize,
    /// The notation that the text seems to be in, for messages.
    example: &'static str,
}

impl<'a> RangeReader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn is_at_digit(&self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    /// Moves over `wanted` if it comes next.
    fn skip(&mut self, wanted: &str) -> bool {
        let is_next = self.rest().starts_with(wanted);
        if is_next {
            self.at += wanted.len();
        }
        is_next
    }

    fn take(&mut self, wanted: fn(&u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(wanted).count();
        self.at += length;
        &rest[..length]
    }

    fn missing(&self, what: &str) -> Mistake {
        let example = self.example;
        match self.peek() {
            Some(found) => Mistake::at(
                self.at,
                format!("'{found}' stands where {what} should; {example}"),
            ),
            None => Mistake::new(format!("the rule ends before {what}; {example}")),
        }
    }

    fn expect(&mut self, wanted: &str) -> Result<(), Mistake> {
        let pairs = self.rest().bytes().zip(wanted.bytes());
        let length = pairs.take_while(|(found, wanted)| found == wanted).count();
        self.at += length;
        if length == wanted.len() {
            Ok(())
        } else {
            Err(self.missing(&format!("'{}'", &wanted[length..])))
        }
    }

    fn number(&mut self, what: &str) -> Result<Number, Mistake> {
        let at = self.at;
        match self.take(u8::is_ascii_digit) {
            "" => Err(self.missing(what)),
            digits => Ok(Number {
                value: digits.parse().unwrap_or(i32::MAX),
                at,
            }),
        }
    }

    fn range(&mut self) -> Result<u16, Mistake> {
        let range = self.number("the range")?;
        match u16::try_from(range.value) {
            Ok(range @ 1..=MAX_RANGE) => Ok(range),
            _ => Err(Mistake::at(
                range.at,
                format!("the range is from 1 to {MAX_RANGE}"),
            )),
        }
    }

    fn states(&mut self) -> Result<u16, Mistake> {
        let states = self.number("the number of states")?;
        match u16::try_from(states.value) {
            // C0 and C1 mean two states.
            Ok(states @ ..=RangeRule::MAX_STATES) => Ok(states.max(2)),
            _ => Err(Mistake::at(
                states.at,
                format!("the number of states is at most {}", RangeRule::MAX_STATES),
            )),
        }
    }

    /// Two counts, with what comes before them and between them.
    fn limits(&mut self, before: &str, between: &str) -> Result<Vec<Limits>, Mistake> {
        self.expect(before)?;
        let first = self.number("a count")?;
        self.expect(between)?;
        Ok(vec![(first, self.number("a count")?)])
    }

    /// `4,6-9` or nothing. A comma that no digit follows is left.
    fn list(&mut self) -> Result<Vec<Limits>, Mistake> {
        let mut list = Vec::new();
        while self.is_at_digit() {
            let first = self.number("a count")?;
            let last = if self.skip("-") {
                self.number("a count")?
            } else {
                first
            };
            list.push((first, last));
            if let [b',', b'0'..=b'9', ..] = self.rest().as_bytes() {
                self.at += 1;
            }
        }
        Ok(list)
    }

    fn evans(&mut self) -> Result<Draft, Mistake> {
        self.example = EVANS;
        Ok(Draft {
            range: self.range()?,
            states: 2,
            notation: RangeNotation::LargerThanLife { has_middle: true },
            kernel: Kernel::Named(Shape::Moore),
            births: self.limits(",", ",")?,
            survivals: self.limits(",", ",")?,
        })
    }

    /// The two notations that begin with `R`.
    fn lettered(&mut self) -> Result<Draft, Mistake> {
        let is_larger_than_life = self.text.contains("..") || self.text.contains(",M");
        if is_larger_than_life {
            self.example = LARGER_THAN_LIFE;
        }
        self.expect("R")?;
        let range = self.range()?;
        self.expect(",C")?;
        let states = self.states()?;
        if is_larger_than_life {
            self.larger_than_life(range, states)
        } else {
            self.hrot(range, states)
        }
    }

    fn larger_than_life(&mut self, range: u16, states: u16) -> Result<Draft, Mistake> {
        self.expect(",M")?;
        let middle = self.number("0 or 1")?;
        if middle.value > 1 {
            return Err(Mistake::at(
                middle.at,
                "M is 1 if a cell counts itself, and else 0",
            ));
        }
        let survivals = self.limits(",S", "..")?;
        let births = self.limits(",B", "..")?;
        self.expect(",N")?;
        Ok(Draft {
            range,
            states,
            notation: RangeNotation::LargerThanLife {
                has_middle: middle.value == 1,
            },
            kernel: self.kernel(range, states)?,
            births,
            survivals,
        })
    }

    fn hrot(&mut self, range: u16, states: u16) -> Result<Draft, Mistake> {
        self.expect(",S")?;
        let survivals = self.list()?;
        self.expect(",B")?;
        let births = self.list()?;
        // Golly lets a comma end the rule.
        let kernel = if self.skip(",") && self.peek().is_some() {
            self.expect("N")?;
            self.kernel(range, states)?
        } else {
            Kernel::Named(Shape::Moore)
        };
        Ok(Draft {
            range,
            states,
            notation: RangeNotation::Hrot,
            kernel,
            births,
            survivals,
        })
    }

    /// What follows the `N`.
    fn kernel(&mut self, range: u16, states: u16) -> Result<Kernel, Mistake> {
        if self.skip("@") {
            return self.custom(range);
        }
        if self.skip("W") {
            return self.weighted(range, states);
        }
        let Some(letter) = self.peek() else {
            return Err(self.missing("the letter of the neighbourhood"));
        };
        let Some(shape) = Shape::ALL
            .into_iter()
            .find(|shape| shape.letter() == letter)
        else {
            let known: String = Shape::ALL
                .map(|shape| format!("{} ", shape.letter()))
                .concat();
            return Err(Mistake::at(
                self.at,
                format!("'{letter}' is no neighbourhood; N is followed by one of {known}W @"),
            ));
        };
        if range > shape.most_range() {
            return Err(Mistake::at(
                "R".len(),
                format!(
                    "the range of the {} neighbourhood is at most {}",
                    shape.name(),
                    shape.most_range()
                ),
            ));
        }
        self.at += 1;
        Ok(Kernel::Named(shape))
    }

    /// A bit for each cell but the middle, the highest first.
    fn custom(&mut self, range: u16) -> Result<Kernel, Mistake> {
        let at = self.at;
        let digits = self.take(u8::is_ascii_hexdigit);
        let needed = square_size(range) / 4;
        if digits.len() != needed {
            return Err(Mistake::at(
                at,
                format!(
                    "a custom neighbourhood of range {range} has {needed} hexadecimal digits, not \
                     {}",
                    digits.len()
                ),
            ));
        }
        let mut weights = Vec::new();
        for value in hex_values(digits) {
            weights.extend([3, 2, 1, 0].map(|bit| ((value >> bit) & 1) as i8));
        }
        weights.insert(weights.len() / 2, 0);
        Ok(Kernel::Custom(Stencil::new(digits, weights, self.tiling())))
    }

    /// One or two digits for each cell, whose highest bit is the sign, and any state weights.
    fn weighted(&mut self, range: u16, states: u16) -> Result<Kernel, Mistake> {
        let at = self.at;
        let digits = self.take(u8::is_ascii_hexdigit);
        let values = hex_values(digits);
        let cells = square_size(range);
        let signed = |value: u8, sign: u8| {
            let size = (value & !sign) as i8;
            if value & sign == 0 { size } else { -size }
        };
        let weights = if values.len() == cells {
            values.iter().map(|&value| signed(value, 0x8)).collect()
        } else if values.len() == 2 * cells {
            values
                .chunks_exact(2)
                .map(|pair| signed(16 * pair[0] + pair[1], 0x80))
                .collect()
        } else {
            return Err(Mistake::at(
                at,
                format!(
                    "the weights of range {range} have {cells} or {} hexadecimal digits, not {}",
                    2 * cells,
                    values.len()
                ),
            ));
        };
        let state_weights = self.state_weights(states)?;
        let stencil = Stencil::new(digits, weights, self.tiling());
        Ok(Kernel::Weighted(stencil, state_weights))
    }

    fn state_weights(&mut self, states: u16) -> Result<Option<Vec<u8>>, Mistake> {
        if !self.skip(",") || self.peek().is_none() {
            return Ok(None);
        }
        let at = self.at;
        let weights = hex_values(self.take(u8::is_ascii_hexdigit));
        if weights.len() != usize::from(states) {
            return Err(Mistake::at(
                at,
                format!(
                    "{states} states have {states} state weights of one hexadecimal digit, not {}",
                    weights.len()
                ),
            ));
        }
        Ok(Some(weights))
    }

    fn tiling(&mut self) -> Tiling {
        if self.skip("H") {
            Tiling::Hexagons
        } else if self.skip("L") {
            Tiling::Triangles
        } else {
            Tiling::Squares
        }
    }
}

/// The cells within a range along both axes, with the middle.
fn square_size(range: u16) -> usize {
    (2 * usize::from(range) + 1).pow(2)
}

fn hex_values(digits: &str) -> Vec<u8> {
    let values = digits.chars().filter_map(|digit| digit.to_digit(16));
    values.map(|value| value as u8).collect()
}
