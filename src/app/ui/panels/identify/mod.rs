//! What the pattern or the selection is: its figures, and a map of its periods or what it emits.

mod period_map;

use std::sync::{Arc, Weak};

use egui::{Grid, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use self::period_map::MapView;
use super::object_table::ObjectTable;
use crate::analysis::{Emitter, Identity, Obstacle};
use crate::app::command::Command;
use crate::app::document::Identification;
use crate::app::ui::widgets::thumbnail;
use crate::app::ui::{Actions, State};
use crate::app::view::ViewAction;
use crate::geometry::abridged;

/// With less room beside the figures, the picture goes beneath them.
const LEAST_PICTURE_WIDTH: f32 = 190.0;
/// Of the picture of a still life or a spaceship.
const PORTRAIT: f32 = 112.0;

#[derive(Default)]
pub struct IdentifyPanel {
    table: ObjectTable,
    map: MapView,
    /// What the map is of.
    shown: Weak<Identification>,
}

impl IdentifyPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
        let document = state.document;
        ui.horizontal(|ui| {
            let label = if document.selection().is_some() {
                "Identify selection"
            } else {
                "Identify pattern"
            };
            if ui.button(label).clicked() {
                actions.push(Command::Identify);
            }
            if let Some(found) = document.identity() {
                let generation = abridged(&found.moment.generation.0);
                ui.label(
                    RichText::new(format!("As it was at generation {generation}"))
                        .small()
                        .weak(),
                );
            }
        });
        let Some(found) = document.identity() else {
            let rule = document.rule();
            match Obstacle::of(rule) {
                _ if document.is_analysing() => ui.weak("Working…"),
                Some(obstacle) if rule.marks().is_none() => {
                    ui.weak(format!("Nothing can be identified: {obstacle}."))
                }
                _ => ui.weak(
                    "Select a still life, oscillator, spaceship, gun or puffer, and identify it \
                     to see its period, speed and heat.",
                ),
            };
            return;
        };
        if !self.shown.ptr_eq(&Arc::downgrade(found)) {
            self.shown = Arc::downgrade(found);
            self.map = MapView::default();
        }
        let height = ui.available_height();
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(20.0)
            .show(ui, |ui| {
                let top = ui.cursor().top();

                ui.label(&found.words);
                let height_left = height - (ui.cursor().top() - top);
                self.details(ui, found, height_left, actions);
            });
    }

    fn details(&mut self, ui: &mut Ui, found: &Identification, height: f32, actions: &mut Actions) {
        if let Some(emitter) = found.identity.emitter() {
            facts(ui, &found.identity);
            self.products(ui, emitter, found, actions);
            return;
        }
        let is_beside = ui.horizontal_top(|ui| {
            ui.vertical(|ui| facts(ui, &found.identity));
            ui.add_space(8.0);
            let fits = ui.available_width() >= LEAST_PICTURE_WIDTH;
            if fits {
                self.picture(ui, found, vec2(ui.available_width(), height));
            }
            fits
        });
        if !is_beside.inner {
            self.picture(ui, found, Vec2::splat(ui.available_width()));
        }
    }

    fn picture(&mut self, ui: &mut Ui, found: &Identification, room: Vec2) {
        let identity = &found.identity;
        if let Some(map) = identity.period_map()
            && map.rotor() > 0
        {
            self.map.show(ui, map, room);
        } else if let Some(object) = identity.object()
            && let Some(piece) = self.table.picture(ui, &object.apgcode, &found.rule)
        {
            let (square, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT), Sense::hover());
            thumbnail(ui, square, &piece);
        }
    }

    /// A click picks one up.
    fn products(
        &mut self,
        ui: &mut Ui,
        emitter: &Emitter,
        found: &Identification,
        actions: &mut Actions,
    ) {
        let mut counts = Vec::from_iter(emitter.counts());
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        ui.separator();
        if let Some(apgcode) = self.table.rows(ui, &counts, &found.rule, None)
            && let Some(piece) = self.table.picture(ui, apgcode, &found.rule)
        {
            actions.push(ViewAction::PickUp(piece));
        }
    }
}

fn facts(ui: &mut Ui, identity: &Identity) {
    Grid::new("figures")
        .num_columns(2)
        .min_row_height(16.0)
        .spacing([12.0, 0.0])
        .show(ui, |ui| {
            for fact in identity.facts() {
                ui.weak(fact.label).on_hover_text(fact.meaning);
                ui.label(fact.value);
                ui.end_row();
            }
        });
}
