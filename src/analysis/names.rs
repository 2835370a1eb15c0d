//! The common names of objects of Conway's rule.

use crate::rule::Rule;

/// Under another rule the same shape may be another thing, and has no name.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static CONWAY: std::sync::LazyLock<Rule> = std::sync::LazyLock::new(Rule::default);
    all().find(|&(code, _)| code == apgcode).filter(|_| *rule == *CONWAY).map(|(_, name)| name)
}

pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../assets/objects.tsv").lines().filter_map(|line| line.split_once('\t'))
}
