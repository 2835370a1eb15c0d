//! What a file says besides its cells and their place: its notes, its record and its rule.

use super::about::{About, Notes};
use super::error::ReadError;
use super::file_rule::FileRule;
use super::page::Surroundings;
use super::reader::Header;
use super::record;
use super::script::Script;
use super::stated_rule::StatedRule;
use crate::rule::{Family, Marks, Rule, RuleError, RuleFinder, RuleText, StateNotInRule};

pub(super) struct Description {
    pub rule: Option<FileRule>,
    pub about: About,
    pub seed: Option<u64>,
    pub notices: Vec<String>,
    /// Whether the file holds something that is not kept.
    pub is_partial: bool,
}

impl Description {
    pub fn read(header: &Header<'_>, surroundings: Surroundings<'_>, finder: &RuleFinder) -> Self {
        let lines = [
            &surroundings.above[..],
            &header.comments,
            &surroundings.below,
        ]
        .concat();
        let mut notices = header.notices.clone();
        let mut recorded = record::read(&lines, &mut notices);
        if surroundings.is_shortened {
            notices
                .push("Only the words nearest to the pattern were kept as its notes.".to_owned());
        }
        if lines
            .iter()
            .any(|line| line.contains(char::REPLACEMENT_CHARACTER))
        {
            notices.push(
                "The notes are not all UTF-8, so some of their letters were lost.".to_owned(),
            );
            let Notes { name, author, text } = &mut recorded.about.notes;
            for part in [name, author, text] {
                *part = part.replace(char::REPLACEMENT_CHARACTER, "?");
            }
        }
        // The notices so far each tell of a loss. Those that follow do not.
        let is_partial = !notices.is_empty();
        notices.extend_from_slice(&header.remarks);
        notices.extend(Script::in_notes(&recorded.about.notes.text).notice());

        let mut finder = finder.clone();
        let own_files = [recorded.rule_file, header.rule_file.clone()];
        for text in own_files.into_iter().flatten() {
            finder.texts.push(RuleText {
                text,
                lines_before: 0,
            });
        }
        let mut text = header.rule.clone();
        if text.is_none() {
            let stated = StatedRule::among(&lines, header.implies_life, &finder);
            notices.extend(stated.notice);
            text = stated.rule;
        }
        let rule = text.map(|text| FileRule::find(&text, &finder));
        recorded.about.rule_name = rule.as_ref().and_then(name_to_keep);
        Self {
            rule,
            about: recorded.about,
            seed: recorded.seed,
            notices,
            is_partial,
        }
    }

    /// For cells up to the `highest` state that name no rule. In a post, those are nearly always marks.
    pub fn guess_rule(&mut self, highest: u8, present: Option<&Rule>) -> Result<(), ReadError> {
        let has_the_states = |rule: &Rule| u16::from(highest) < rule.states();
        if let Some(present) = present.filter(|rule| has_the_states(rule)) {
            self.rule = Some(FileRule::new(present, None));
            return Ok(());
        }
        let mut marked = [Marks::History, Marks::Super]
            .into_iter()
            .filter_map(|marks| Rule::default().with_marks(Some(marks)));
        let Some(rule) = marked.find(has_the_states) else {
            let reason = format!("the pattern has cells in state {highest}, and names no rule");
            return Err(RuleError::because("B3/S23", reason).into());
        };
        self.notices.push(format!(
            "It has several states and names no rule, so it was read under {rule}."
        ));
        self.rule = Some(FileRule::new(&rule, None));
        Ok(())
    }

    pub fn check_states(&self, highest: u8) -> Result<(), StateNotInRule> {
        match self.rule.as_ref().and_then(FileRule::rule) {
            Some(rule) if u16::from(highest) >= rule.states() => Err(StateNotInRule {
                state: highest,
                rule: rule.clone(),
            }),
            _ => Ok(()),
        }
    }
}

/// Golly may know a rule file by a name with `_`, and knows some rules only as a `MAP`.
fn name_to_keep(rule: &FileRule) -> Option<String> {
    let name = RuleFinder::without_suffix(rule.text());
    let family = rule.rule()?.block().map(|rule| rule.family());
    let is_totalistic = matches!(family, Some(Family::Totalistic(_)));
    let may_name_a_file = name.contains('_') && !is_totalistic;
    (may_name_a_file || family == Some(Family::HexagonalClasses)).then(|| name.to_owned())
}
