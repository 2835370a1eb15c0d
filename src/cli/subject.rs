//! What `life identify`, `life census` and `life collide` analyse.

use std::path::PathBuf;

use super::input::Input;
use super::input_flags::InputFlags;
use super::memory::MemoryFlag;
use super::messages::{Failure, warn};
use super::rules::RulesFlag;
use crate::analysis::CellList;
use crate::field::{Field, Living};
use crate::formats::{FieldRefusal, OpenError, Pattern};
use crate::rule::Rule;

#[derive(clap::Args)]
pub(super) struct SubjectFlags {
    /// A pattern file, or - for standard input
    file: PathBuf,
    /// Such as B36/S23 [default: the file's]
    #[arg(long)]
    rule: Option<Rule>,
    #[command(flatten)]
    memory: MemoryFlag,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    reading: InputFlags,
}

impl SubjectFlags {
    pub fn read(&self) -> Result<(Subject, Rule), Failure> {
        let input = Input::read(&self.file, &self.reading, &self.rules.finder())?;
        read_subject(input, self.rule.as_ref(), self.memory)
    }
}

pub(super) enum Subject {
    /// A pattern whose rule names its field.
    Bounded(Box<Pattern>),
    /// Cells on the open plane.
    Open(CellList),
}

impl Subject {
    /// Its cells on the open plane. What lies over the seam of a torus stays in one piece.
    pub fn into_cells(self) -> Result<CellList, Failure> {
        match self {
            Self::Open(cells) => Ok(cells),
            Self::Bounded(pattern) => {
                CellList::check_count(pattern.cells().population())?;
                let field = pattern.to_start()?.field;
                cells_of(&field.part(field.wrapped_bounds()))
            }
        }
    }
}

/// Reads a pattern and its rule, and shows any notices. The rule is the `chosen` one, or else the
/// file's, or else Life.
pub(super) fn read_subject(
    input: Input,
    chosen: Option<&Rule>,
    memory: MemoryFlag,
) -> Result<(Subject, Rule), Failure> {
    let mut pattern = match input.to_pattern() {
        Ok(pattern) => pattern,
        Err(FieldRefusal::Unreadable(error)) => return Err(input.error(error).into()),
        Err(FieldRefusal::NeedsPlane(error)) => {
            return read_from_plane(&input, chosen, memory, input.error(error));
        }
    };
    if let Some(rule) = chosen {
        pattern = pattern.under(rule).map_err(|error| input.error(error))?;
    }
    let pattern = pattern.without_marks();
    let rule = match pattern.rule_and_surface() {
        Ok(own) => own.map(|own| own.rule).unwrap_or_default(),
        Err(error) => return Err(input.error(error.into()).into()),
    };
    warn(pattern.notices.clone());
    if pattern.names_a_field() {
        return Ok((Subject::Bounded(Box::new(pattern)), rule));
    }
    Ok((Subject::Open(cells_of(pattern.cells())?), rule))
}

/// For a file that no field holds. If it names a field all the same, the `refusal` stands.
fn read_from_plane(
    input: &Input,
    chosen: Option<&Rule>,
    memory: MemoryFlag,
    refusal: OpenError,
) -> Result<(Subject, Rule), Failure> {
    let mut store = memory.new_store();
    let pattern = input.to_plane(&mut store, chosen)?;
    let own = pattern
        .rule_and_surface()
        .map_err(|error| input.error(error.into()))?;
    if own.surface().is_some() || own.tube().is_some() {
        return Err(refusal.into());
    }
    warn(pattern.notices);
    let rule = chosen.cloned().unwrap_or(own.rule);
    let (root, rule) = match rule.beneath_marks() {
        Some(base) => (store.living_cells(&pattern.root, Living::Odd)?, base),
        None => (pattern.root, rule),
    };
    Ok((Subject::Open(CellList::of_root(&store, &root)?), rule))
}

/// As [`CellList::of`], but too many live cells are refused before anything is copied.
pub(super) fn cells_of(field: &Field) -> Result<CellList, Failure> {
    CellList::check_count(field.population())?;
    Ok(CellList::of(field)?)
}
