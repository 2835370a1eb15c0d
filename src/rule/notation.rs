//! Rules as text, with Golly's suffix for the field: `B3/S23:T800,600`.

use std::fmt;
use std::str::FromStr;

use super::Rule;
use crate::field::{Edges, Size, Surface};

/// Why a text is no [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the rule '{text}': {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

impl RuleError {
    fn new(text: &str, reason: String) -> Self {
        Self { text: text.trim().to_owned(), reason }
    }

    /// What is wrong, without repeating the rule.
    pub(crate) fn reason(&self) -> &str {
        &self.reason
    }
}

/// A rule, and the field that its suffix names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleAndSurface {
    pub rule: Rule,
    pub surface: Option<Surface>,
}

impl RuleAndSurface {
    /// Reads the suffix alone, whatever the rule before it.
    pub fn surface_of(text: &str) -> Result<Option<Surface>, RuleError> {
        let suffix = text.split_once(':').map(|(_, suffix)| without_spaces(suffix));
        suffix.map(|suffix| read_surface(&suffix)).transpose().map_err(|reason| RuleError::new(text, reason))
    }
}

impl FromStr for RuleAndSurface {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let rule = text.split_once(':').map_or(text, |(rule, _)| rule);
        let rule = read_rule(rule).map_err(|reason| RuleError::new(text, reason))?;
        Ok(Self { rule, surface: Self::surface_of(text)? })
    }
}

impl fmt::Display for RuleAndSurface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        let Some(Surface { size, edges }) = self.surface else { return Ok(()) };
        let letter = match edges {
            Edges::Wrap => 'T',
            Edges::Dead => 'P',
        };
        write!(f, ":{letter}{},{}", size.width(), size.height())
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        read_rule(text).map_err(|reason| RuleError::new(text, reason))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |counts: u16| ('0'..='8').zip(0..).filter(move |(_, n)| counts >> n & 1 == 1).map(|(c, _)| c);
        write!(f, "B{}/S{}", String::from_iter(digits(self.birth)), String::from_iter(digits(self.survival)))
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn read_rule(text: &str) -> Result<Rule, String> {
    const EXPECTED: &str = "a rule lists the neighbour counts for birth and survival, like B3/S23";
    let text = without_spaces(text).to_ascii_lowercase();
    if ["life", "conway"].contains(&text.as_str()) {
        return Ok(Rule::CONWAY);
    }
    // The slash is optional between lettered halves.
    let (first, second) = text.split_once('/').unwrap_or_else(|| {
        let second_letter = text.match_indices(['b', 's']).nth(1).map_or(text.len(), |(index, _)| index);
        text.split_at(second_letter)
    });
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else if first.starts_with('s') || text.contains('/') {
        // Without letters, survival comes first: 23/3.
        (second, first)
    } else {
        return Err(EXPECTED.to_owned());
    };
    let counts = |half: &str, letter: char| {
        let digits = half.strip_prefix(letter).unwrap_or(half);
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Err(EXPECTED.to_owned())
        } else if digits.contains('9') {
            Err("9 neighbours: a cell has at most 8".to_owned())
        } else {
            Ok(digits.bytes().fold(0, |counts: u16, digit| counts | 1 << (digit - b'0')))
        }
    };
    Ok(Rule { birth: counts(birth, 'b')?, survival: counts(survival, 's')? })
}

fn read_surface(suffix: &str) -> Result<Surface, String> {
    let refuse = |what: &str| {
        format!("':{suffix}' is {what}; a field is a torus, like :T800,600, or has dead edges, like :P800,600")
    };
    let mut characters = suffix.chars();
    let edges = match characters.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('T') if suffix.contains(['+', '-']) => return Err(refuse("a shifted torus")),
        Some('T') => Edges::Wrap,
        Some('P') => Edges::Dead,
        Some('K') => return Err(refuse("a Klein bottle")),
        Some('C') => return Err(refuse("a cross-surface")),
        Some('S') => return Err(refuse("a sphere")),
        _ => return Err(refuse("not a known surface")),
    };
    let numbers = characters.as_str();
    let (width, height) = numbers.split_once(',').unwrap_or((numbers, numbers));
    match (width.parse(), height.parse()) {
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => Err(refuse("endless in one direction")),
        (Ok(width), Ok(height)) => {
            Ok(Surface { size: Size::new(width, height).map_err(|error| error.to_string())?, edges })
        }
        _ => Err(refuse("not a known surface")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_spelling_gives_the_canonical_rule() {
        for text in ["B3/S23", "b3/s23", "b3s23", "23/3", "S23/B3", "s32b3", "Life", " B3 / S23 ", "B3/23"] {
            assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
        }
        for (text, canonical) in [("B2/S", "B2/S"), ("/2", "B2/S"), ("B234", "B234/S"), ("8/0", "B0/S8")] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn a_suffix_reads_back_as_written() {
        for text in ["B3/S23", "B36/S23:T800,600", "B/S:P1,7"] {
            assert_eq!(text.parse::<RuleAndSurface>().unwrap().to_string(), text);
        }
        assert_eq!("life:t40".parse::<RuleAndSurface>().unwrap().to_string(), "B3/S23:T40,40");
    }

    #[test]
    fn a_refusal_names_the_rule_and_the_cause() {
        for (text, cause) in [
            ("B39/S23", "at most 8"),
            ("", "like B3/S23"),
            ("23", "like B3/S23"),
            ("WireWorld", "like B3/S23"),
            ("B3/B3", "like B3/S23"),
            ("345/2/4", "like B3/S23"),
            ("Bé/S", "like B3/S23"),
            ("B3/S23:K40*,20", "Klein bottle"),
            ("B3/S23:T30+5,20", "shifted torus"),
            ("B3/S23:T0,20", "endless"),
            ("B3/S23:", "not a known surface"),
            ("B3/S23:T999999,999999", "too large"),
        ] {
            let message = text.parse::<RuleAndSurface>().unwrap_err().to_string();
            assert!(message.contains(text) && message.contains(cause), "{message}");
        }
    }
}
