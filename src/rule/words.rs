//! A rule in plain words.

use std::collections::BTreeMap;

use super::notation::terms;
use super::{BlockRule, Cause, Family, Neighbourhood};
use crate::field::Chance;
use crate::text::counted;

impl BlockRule {
    /// "Born with 3 neighbours, or with 6 (2.5% of the time). Survives with 2 or 3."
    pub(crate) fn in_words(&self) -> String {
        let family = self.family();
        let mut sentences = match family {
            Family::Map => {
                vec![
                    "A table says what becomes of each arrangement of a cell and its neighbours."
                        .to_owned(),
                ]
            }
            _ => Cause::ALL.map(|cause| self.cause_in_words(cause)).to_vec(),
        };
        sentences.extend(match family {
            Family::Totalistic(Neighbourhood::VonNeumann) => {
                Some("Only the four neighbours that share a side count.".to_owned())
            }
            Family::Totalistic(Neighbourhood::Hexagonal) => {
                Some("The top right and bottom left neighbours do not count.".to_owned())
            }
            Family::HexagonalClasses => Some(
                "Letters name arrangements of the six neighbours, which are all but the top right \
                 and bottom left."
                    .to_owned(),
            ),
            Family::Hensel => Some("Letters name arrangements of the neighbours.".to_owned()),
            _ => None,
        });
        if self.states > 2 {
            sentences.push(format!(
                "A cell that dies takes {} to make room.",
                counted((self.states - 2).into(), "generation")
            ));
        }
        sentences.join(" ")
    }

    fn cause_in_words(&self, cause: Cause) -> String {
        let mut counts_by_chance: BTreeMap<Chance, Vec<String>> = BTreeMap::new();
        for (counts, chance) in terms(self, cause) {
            counts_by_chance.entry(chance).or_default().push(counts);
        }
        let mut phrases = Vec::new();
        for (chance, counts) in counts_by_chance.into_iter().rev() {
            let mut phrase = match &counts[..] {
                [others @ .., last] if !others.is_empty() => {
                    format!("with {} or {last}", others.join(", "))
                }
                _ => format!("with {}", counts.concat()),
            };
            // Only the first phrase of all says what is counted.
            if cause == Cause::Birth && phrases.is_empty() {
                phrase += if counts == ["1"] {
                    " neighbour"
                } else {
                    " neighbours"
                };
            }
            if chance.is_uncertain() {
                phrase += &format!(" ({chance} of the time)");
            }
            phrases.push(phrase);
        }
        let (verb, never) = match cause {
            Cause::Birth => ("Born", "Never born."),
            Cause::Survival => ("Survives", "Never survives."),
        };
        if phrases.is_empty() {
            never.to_owned()
        } else {
            format!("{verb} {}.", phrases.join(", or "))
        }
    }
}
