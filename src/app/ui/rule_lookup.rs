//! Finding the rule that a typed text stands for, once for each text.

use super::State;
use crate::app::job::Job;
use crate::rule::{Rule, RuleAndSurface, RuleError, RuleFinder};

type Found = Result<RuleAndSurface, RuleError>;

pub struct RuleLookup {
    pub text: String,
    /// `None` while the folders are searched.
    pub found: Option<Found>,
    /// Whether it is to be applied as soon as it is found.
    pub is_entered: bool,
    job: Option<Job<Found>>,
}

impl RuleLookup {
    /// Notation is read at once. A name is the present rule's or that of one which the user has
    /// kept, or else is looked for beside the open file and in the folders.
    pub fn start(text: &str, state: &State<'_>) -> Self {
        let mut lookup = Self {
            text: text.to_owned(),
            found: None,
            is_entered: false,
            job: None,
        };
        let present = state.document.rule();
        let mut finder = state.document.rule_folders().finder().clone();
        if let Some(file) = state.document.path() {
            finder = finder.beside(file);
        }
        let name = RuleFinder::without_suffix(text);
        let mut kept = state.settings.rules.iter();
        if name == present.to_string() {
            lookup.found = Some(RuleAndSurface::with_suffix_of(present.clone(), text));
        } else if let Some(own) = kept.find(|own| own.name.eq_ignore_ascii_case(name))
            && Rule::states_in_notation(name).is_none()
        {
            lookup.found = Some(RuleAndSurface::with_suffix_of(own.rule.clone(), text));
        } else if RuleFinder::is_name(text) {
            let text = text.to_owned();
            lookup.job = Some(Job::start(state.waker, move |_| finder.find(&text)));
        } else {
            lookup.found = Some(finder.find(text));
        }
        lookup
    }

    pub fn update(&mut self) {
        if let Some(outcome) = Job::take_outcome(&mut self.job) {
            let failure = |error| Err(RuleError::because(&self.text, format!("{error}")));
            self.found = Some(outcome.unwrap_or_else(failure));
        }
    }
}
