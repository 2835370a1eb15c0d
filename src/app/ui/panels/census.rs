//! The objects on the field, counted. A click shows where they are.

use egui::{RichText, Ui};

use super::object_table::ObjectTable;
use crate::analysis::Obstacle;
use crate::app::command::Command;
use crate::app::document::{DocumentAction, Survey};
use crate::app::ui::widgets::offer_to_drop_marks;
use crate::app::ui::{Actions, State};
use crate::geometry::abridged;
use crate::text::counted;

#[derive(Default)]
pub struct CensusPanel {
    table: ObjectTable,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
        let document = state.document;
        if let Some(obstacle @ Obstacle::Kind) = Obstacle::of(document.rule()) {
            ui.weak(format!("There are no apgcodes and no census: {obstacle}."));
            offer_to_drop_marks(ui, state, actions);
            return;
        }
        if ui.button("Take census").clicked() {
            actions.push(Command::TakeCensus);
        }
        let Some(survey) = document.survey() else {
            ui.weak(
                "Run the pattern until only ash is left, then take a census to count and name its \
                 objects.",
            );
            return;
        };
        if let Some(obstacle) = Obstacle::of(&survey.rule) {
            ui.weak(format!("Nothing to count: {obstacle}."));
            return;
        }
        let counts = survey.census.counts();
        let counts = Vec::from_iter(
            counts
                .iter()
                .map(|(apgcode, count)| (apgcode.as_ref(), *count)),
        );
        let objects = counts.iter().map(|(_, count)| count).sum();
        ui.label(RichText::new(summary(survey, objects)).small().weak());
        if let Some(apgcode) = self
            .table
            .show(ui, &counts, &survey.rule, survey.marked.as_deref())
        {
            actions.push(DocumentAction::MarkObjects(apgcode.into()));
        }
    }
}

fn summary(survey: &Survey, objects: u64) -> String {
    let restless = survey.census.restless;
    let mut summary = format!(
        "{} at generation {}",
        counted(objects, "object"),
        abridged(&survey.moment.generation.0)
    );
    if restless > 0 {
        summary += &format!(", and {} still changing", counted(restless, "cell"));
    }
    let hint = match (objects, restless) {
        (0, 0) => "",
        (0, _) => "Run it further, and count again.",
        _ => "Click a row to mark them, and again for the next.",
    };
    format!("{summary}. {hint}")
}
