//! The content of a pattern file, whatever its format.

use std::borrow::Cow;

use super::about::About;
use super::error::ReadError;
use super::file_rule::{FileRule, conversion};
use super::heading::Heading;
use crate::field::{Field, Living, Point, Region, Size};
use crate::rule::{Rule, RuleAndSurface, RuleError, Suffix};
use crate::simulation::Start;

/// Live cells with their place, rule, generation and notes, as a file holds them.
///
/// ```
/// use torus_life::Pattern;
///
/// let start = Pattern::read("x = 3, y = 3, rule = B3/S23:T35,40\nbo$2bo$3o!".as_bytes())?.to_start()?;
/// assert_eq!((start.field.size().width(), start.field.population()), (35, 5));
///
/// let mut file = Vec::new();
/// Pattern::from(&start).write_rle(&mut file)?;
/// assert_eq!(Pattern::read(file.as_slice())?.to_start()?, start);
/// # Ok::<(), torus_life::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    /// With no margin; one dead cell if none is alive.
    pub(super) cells: Field,
    /// The top left of `cells`, in Golly's coordinates: (0, 0) is the middle of a field.
    pub(super) corner: Point,
    pub(super) rule: Option<FileRule>,
    pub(super) generation: u64,
    pub(super) seed: Option<u64>,
    pub(crate) about: About,
    /// What the user should be told of how the file was read.
    pub(crate) notices: Vec<String>,
    /// Whether its file holds something that it does not.
    pub(super) is_partial: bool,
}

impl Pattern {
    /// Cells that belong to no field.
    pub(crate) fn unbounded(piece: &Field, rule: &Rule) -> Self {
        Self {
            rule: Some(FileRule::new(rule, None)),
            seed: None,
            ..Self::from(&Start::new(piece.clone(), rule.clone()))
        }
    }

    pub(crate) fn with_about(self, about: About) -> Self {
        Self { about, ..self }
    }

    pub(crate) fn cells(&self) -> &Field {
        &self.cells
    }

    /// For a format that has only two states.
    pub(super) fn living_cells(&self) -> Cow<'_, Field> {
        match self.heading().living() {
            Living::One => Cow::Borrowed(&self.cells),
            living => Cow::Owned(self.cells.living_cells(living)),
        }
    }

    /// On the same field under another rule, whose states the cells are given.
    pub(crate) fn under(mut self, rule: &Rule) -> Result<Self, ReadError> {
        let own = self.rule.as_ref();
        let suffix = own.map(FileRule::suffix).transpose()?.flatten();
        if let Some(conversion) = conversion(own, rule, self.cells.highest_state())? {
            self.cells = self.cells.with_states_mapped(&conversion.map);
            self.notices.push(conversion.notice);
        }
        self.rule = Some(FileRule::new(rule, suffix));
        Ok(self)
    }

    /// Under History or Super, its live cells under the rule beneath the marks.
    pub(crate) fn without_marks(mut self) -> Self {
        if let Ok(Some(own)) = self.rule_and_surface()
            && let Some(base) = own.rule.beneath_marks()
        {
            self.cells = self.cells.living_cells(Living::Odd);
            self.notices.push(format!(
                "{} was read as {base}; its markings were dropped.",
                own.rule
            ));
            self.rule = Some(FileRule::new(&base, own.suffix));
        }
        self
    }

    pub(crate) fn rule_and_surface(&self) -> Result<Option<RuleAndSurface>, RuleError> {
        self.rule.as_ref().map(FileRule::found).transpose()
    }

    /// Whether the rule has a suffix.
    pub(crate) fn names_a_field(&self) -> bool {
        self.rule
            .as_ref()
            .is_some_and(|rule| rule.text().contains(':'))
    }

    /// Spells the rule as every program reads it, or refuses it.
    pub(crate) fn with_canonical_rule(mut self) -> Result<Self, ReadError> {
        self.rule = self.rule.as_ref().map(FileRule::canonical).transpose()?;
        Ok(self)
    }

    /// Drops the rule's suffix, if that names the endless plane.
    pub(crate) fn without_endless_suffix(mut self) -> Self {
        if let Some(rule) = &mut self.rule
            && rule.suffix() == Ok(Some(Suffix::Plane(None)))
        {
            rule.drop_suffix();
        }
        self
    }

    pub(super) fn heading(&self) -> Heading<'_> {
        Heading {
            rule: self.rule.as_ref(),
            generation: self.generation.into(),
            seed: self.seed,
            about: &self.about,
        }
    }
}

impl From<&Start> for Pattern {
    fn from(start: &Start) -> Self {
        let middle = Point::middle_of(start.field.size());
        let bounds = start.field.bounds().unwrap_or(Region {
            corner: middle,
            size: Size::ONE_CELL,
        });
        let rule = RuleAndSurface::on_field(start.rule.clone(), start.field.surface());
        Self {
            cells: start.field.copy(bounds),
            corner: bounds.corner - middle,
            rule: Some(rule.into()),
            generation: start.generation,
            seed: Some(start.seed),
            about: About::default(),
            notices: Vec::new(),
            is_partial: false,
        }
    }
}
