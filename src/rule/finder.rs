//! Finding the rule that a name stands for.

use std::path::{Path, PathBuf};

use super::files::{RuleText, is_file_name, read_table};
use super::notation::read_notation;
use super::table::Table;
use super::{RangeRule, Rule, RuleAndSurface, RuleError};
use crate::folders::{self, OwnFolders};

/// Where the user's own rules are installed.
fn user_rules_folder() -> Option<PathBuf> {
    Some(OwnFolders::find()?.data.join(folders::RULES))
}

/// The places to look in, in their order. The built-in rules come after them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleFinder {
    pub texts: Vec<RuleText>,
    pub folders: Vec<PathBuf>,
}

impl RuleFinder {
    /// One that looks in some folders, and then in the user's.
    pub fn with_folders(folders: &[PathBuf]) -> Self {
        Self {
            texts: Vec::new(),
            folders: folders.iter().cloned().chain(user_rules_folder()).collect(),
        }
    }

    /// Puts the folder of a file before the others. A collection that is laid out like Golly's has
    /// `Rules` beside `Patterns`, and that comes next.
    pub fn beside(mut self, file: &Path) -> Self {
        let whole_path = std::path::absolute(file).unwrap_or_default();
        if let Some(patterns) = whole_path
            .ancestors()
            .find(|folder| folder.ends_with("Patterns"))
            && let rules = patterns.with_file_name("Rules")
            && rules.is_dir()
        {
            self.folders.insert(0, rules);
        }
        let folder = file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        self.folders
            .insert(0, folder.unwrap_or(Path::new(".")).to_owned());
        self
    }

    /// A rule's name or notation, without the `:T80,60` that may follow.
    pub fn without_suffix(text: &str) -> &str {
        text.split(':').next().unwrap_or(text).trim()
    }

    /// Whether finding a rule may take reading files, or building a large tree.
    pub fn is_name(text: &str) -> bool {
        let name = Self::without_suffix(text);
        is_file_name(name) && Rule::states_in_notation(name).is_none()
    }

    /// Reads a rule with any suffix. Notation comes before every file, as in Golly.
    pub fn find(&self, text: &str) -> Result<RuleAndSurface, RuleError> {
        let name = Self::without_suffix(text);
        let mistake = match read_notation(text) {
            Ok(rule) => return RuleAndSurface::with_suffix_of(rule, text),
            Err(mistake) => mistake,
        };
        if is_file_name(name)
            && let Some(table) = self
                .table(name)
                .map_err(|reason| RuleError::because(text, reason))?
        {
            return RuleAndSurface::with_suffix_of(table.into(), text);
        }
        match Rule::named(name) {
            Some(rule) => RuleAndSurface::with_suffix_of(rule, text),
            None if is_file_name(name) && !is_like_notation(name) => {
                Err(RuleError::because(text, self.places_tried(name)))
            }
            None => Err(mistake),
        }
    }

    fn table(&self, name: &str) -> Result<Option<Table>, String> {
        for own in self.texts.iter().filter(|own| own.name() == Some(name)) {
            let table = own.table(name, "the pattern's own text")?;
            if table.is_some() {
                return Ok(table);
            }
        }
        for folder in &self.folders {
            for extension in Rule::FILE_EXTENSIONS {
                let path = folder.join(format!("{name}.{extension}"));
                if path.is_file()
                    && let Some(table) = read_table(name, &path)?
                {
                    return Ok(Some(table));
                }
            }
        }
        Ok(None)
    }

    fn places_tried(&self, name: &str) -> String {
        let mut places = Vec::new();
        if !self.texts.is_empty() {
            places.push("the pattern's own text".to_owned());
        }
        for folder in &self.folders {
            places.push(folder.display().to_string());
        }
        if places.is_empty() {
            return format!("it is not built in, and no {name}.rule came with it");
        }
        format!(
            "it is not built in, and no table for {name}.rule was found in {}",
            places.join(" or ")
        )
    }
}

/// Whether a text that is no rule is more likely mistyped notation than the name of a missing file.
fn is_like_notation(text: &str) -> bool {
    let has_only_counts = text
        .chars()
        .all(|c| !c.is_ascii_uppercase() || "BSVHC".contains(c));
    let begins_with_count = text
        .trim_start_matches(['B', 'b', 'S', 's', 'W', 'w'])
        .starts_with(|c: char| c.is_ascii_digit());
    begins_with_count && (has_only_counts || text.starts_with('W'))
        || text.starts_with("MAP")
        || RangeRule::is_like_notation(text)
}
