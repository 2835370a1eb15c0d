//! `life collide`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::input::{Input, is_standard_stream};
use super::input_flags::InputFlags;
use super::memory::MemoryFlag;
use super::messages::{Failure, WrongCall, warn};
use super::progress::Progress;
use super::rules::RulesFlag;
use super::stdout::{StandardOutput, write_json};
use super::subject::{cells_of, read_subject};
use crate::analysis::{CellList, Collider, End, Outcome};
use crate::cancel::CancelToken;
use crate::formats::to_clipboard_text;
use crate::library::glider;
use crate::rule::Rule;
use crate::text::grouped;

#[derive(clap::Args)]
pub(super) struct CollideCommand {
    /// A still life, an oscillator or a spaceship: a pattern file, or - for standard input. It gives the rule
    target: PathBuf,
    /// A spaceship, likewise [default: a glider]
    shot: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Such as B36/S23 [default: the target's]
    #[arg(long)]
    rule: Option<Rule>,
    #[command(flatten)]
    memory: MemoryFlag,
    #[command(flatten)]
    rules: RulesFlag,
}

impl CollideCommand {
    pub fn execute(self) -> Result<(), Failure> {
        if is_standard_stream(&self.target) && self.shot.as_deref().is_some_and(is_standard_stream)
        {
            return Err(
                WrongCall("only one of TARGET and SHOT can be standard input".to_owned()).into(),
            );
        }
        let (target, own_rule) = self.read(&self.target)?;
        let rule = self.rule.clone().unwrap_or(own_rule);
        let shot = match &self.shot {
            Some(path) => self.read_shot(path, &rule)?,
            None => cells_of(&glider())?,
        };

        let cancel = CancelToken::default();
        let collider = Collider::new(&target, &shot, &rule, &cancel)?;
        let progress = Mutex::new(None);
        let report = |done: u64, total: u64| {
            let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
            progress
                .get_or_insert_with(|| Progress::new(total, "approaches"))
                .set(done);
        };
        let outcomes = collider.search(&report, &cancel)?;
        // The bar must be gone before the result is printed.
        drop(progress);
        if self.json {
            print_json(&outcomes, &collider, &rule)
        } else {
            print_table(&outcomes, &collider, &rule)
        }
    }

    /// Any field that the file names is ignored.
    fn read(&self, path: &Path) -> Result<(CellList, Rule), Failure> {
        let input = Input::read(path, &InputFlags::default(), &self.rules.finder())?;
        let (subject, rule) = read_subject(input, None, self.memory)?;
        Ok((subject.into_cells()?, rule))
    }

    fn read_shot(&self, path: &Path, rule: &Rule) -> Result<CellList, Failure> {
        let (shot, own_rule) = self.read(path)?;
        if own_rule.has_chance() && self.rule.is_none() {
            return Err(format!(
                "collisions cannot be searched: the shot's rule {own_rule} has probabilities"
            )
            .into());
        }
        if own_rule != *rule && own_rule != Rule::default() && self.rule.is_none() {
            warn([format!(
                "The shot is for the rule {own_rule}, and is run under the target's, {rule}."
            )]);
        }
        Ok(shot)
    }
}

/// A whole RLE file of an outcome's shortest collision.
fn rle_of(outcome: &Outcome, collider: &Collider, rule: &Rule) -> Result<String, Failure> {
    let (cells, _) = collider.start_of(&outcome.collisions[0]).to_field()?;
    Ok(to_clipboard_text(&cells, rule))
}

fn print_json(outcomes: &[Outcome], collider: &Collider, rule: &Rule) -> Result<(), Failure> {
    let mut list = Vec::new();
    for outcome in outcomes {
        list.push(json!({
            "objects": BTreeMap::from_iter(outcome.objects.counts()),
            "lifespan": outcome.collisions[0].lifespan,
            "settles": outcome.end == End::Settles,
            "grows": outcome.end == End::Grows,
            "ways": outcome.collisions.len(),
            "rle": rle_of(outcome, collider, rule)?,
        }));
    }
    Ok(write_json(
        &mut StandardOutput,
        &json!({ "outcomes": list }),
    )?)
}

fn print_table(outcomes: &[Outcome], collider: &Collider, rule: &Rule) -> Result<(), Failure> {
    let mut out = StandardOutput;
    if outcomes.is_empty() {
        return Ok(writeln!(out, "The shot never hits the target")?);
    }
    let words = Vec::from_iter(outcomes.iter().map(|outcome| outcome.in_words(rule)));
    let width = words
        .iter()
        .map(String::len)
        .max()
        .unwrap_or(0)
        .max("Outcome".len());
    writeln!(out, "  Ways  Lifespan  {:<width$}  Example", "Outcome")?;
    for (outcome, words) in outcomes.iter().zip(words) {
        let ways = grouped(outcome.collisions.len() as u64);
        let lifespan = outcome.collisions[0].lifespan;
        let lifespan = lifespan.map_or("-".to_owned(), |lifespan| grouped(lifespan as u64));
        let rle = rle_of(outcome, collider, rule)?;
        let without_header = String::from_iter(rle.lines().skip(1));
        writeln!(
            out,
            "{ways:>6}  {lifespan:>8}  {words:<width$}  {without_header}"
        )?;
    }
    Ok(())
}
