//! The counts, the rule, the speed and the engine.

use egui::{ComboBox, Grid, Label, Response, RichText, Sense, Ui};
use num_bigint::BigUint;

use super::state_counts;
use crate::app::command::{Command, Spec, Switch};
use crate::app::document::{Request, Snapshot};
use crate::app::ui::commands::set_switch;
use crate::app::ui::{Action, Actions, Notice, State};
use crate::app::view::Palette;
use crate::geometry::{Population, Space, grouped_wide, shortened};
use crate::text::grouped;

/// A longer number is shortened.
const MOST_DIGITS: usize = 19;

const HOW_TO_READ_FATES: &str = "Crossed cells are about to die: point at one to read why. B \
                                 steps further back, and N hides the marks.";

/// Returns whether counts by state are in sight.
pub fn show(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) -> bool {
    let snapshot = state.snapshot();
    counts(ui, snapshot, actions);
    let shows_state_counts = state_counts::show(ui, state);
    ui.separator();
    facts(ui, state, actions);
    shows_state_counts
}

fn facts(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    let snapshot = state.snapshot();
    Grid::new("facts")
        .num_columns(2)
        .min_row_height(20.0)
        .spacing([16.0, 2.0])
        .show(ui, |ui| {
            if !snapshot.space().is_endless() {
                fact(ui, "Cycle", Label::new(cycle(snapshot)).wrap());
            }
            offer_to_explain(ui, state, actions);
            fact(ui, "Rule", Label::new(rule(snapshot)).truncate());
            fact(
                ui,
                "Field",
                Label::new(snapshot.space().to_string()).truncate(),
            );
            fact(ui, "Speed", Label::new(speed(snapshot)).truncate());
            ui.weak("Engine");
            match snapshot.space() {
                Space::Field(_) => engine(ui, state, actions),
                Space::Plane(_) => {
                    ui.label(&snapshot.details.engine).on_hover_text(
                        "Whichever is measured to be faster: sparse tiles for chaos, and HashLife \
                         for what repeats itself",
                    );
                }
            }
        });
}

fn counts(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    let palette = Palette::of(ui.visuals());
    let is_counted = snapshot.known_counts().is_some();
    let known = &snapshot.counts;
    let mut counts = [
        ("Generation", Some(&snapshot.generation().0), palette.alive),
        ("Population", Some(&known.population.0), palette.alive),
        (
            "Births",
            known.births.as_ref().map(|births| &births.0),
            palette.births,
        ),
        (
            "Deaths",
            known.deaths.as_ref().map(|deaths| &deaths.0),
            palette.deaths,
        ),
    ];
    if !is_counted {
        for (_, number, _) in &mut counts[1..] {
            *number = None;
        }
    }
    let text_of = |number: Option<&BigUint>| match number {
        Some(number) => shortened(number, MOST_DIGITS),
        None if is_counted => "–".to_owned(),
        None => "…".to_owned(),
    };
    // Each number has a column of its own and digits of one width, so nothing moves as it changes.
    let longest = counts
        .iter()
        .map(|(_, number, _)| text_of(*number).len())
        .max()
        .unwrap_or(0);
    let column_width = longest.max(9) as f32 * 9.7 + 8.0;
    let across = [4, 2]
        .into_iter()
        .find(|&across| across as f32 * column_width <= ui.available_width())
        .unwrap_or(1);
    for row in counts.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, (name, number, colour)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(RichText::new(*name).small().weak());
                let text = RichText::new(text_of(*number))
                    .monospace()
                    .size(16.0)
                    .color(*colour);
                let label = ui.add(
                    Label::new(text)
                        .extend()
                        .selectable(false)
                        .sense(Sense::CLICK),
                );
                match number {
                    Some(number) => offer_to_copy(&label, name, number, actions),
                    None if is_counted => {
                        label.on_hover_text("Counted after a single step, and not after a jump");
                    }
                    None => {}
                }
            }
        });
    }
}

fn offer_to_copy(label: &Response, name: &str, number: &BigUint, actions: &mut Actions) {
    label.clone().on_hover_ui(|ui| {
        ui.add(Label::new(grouped_wide(number)).wrap());
        ui.weak("Click to copy it");
    });
    if label.clicked() {
        actions.push(Action::CopyText(number.to_string()));
        actions.push(Notice::new(format!("Copied the {}.", name.to_lowercase())));
    }
}

fn fact(ui: &mut Ui, name: &str, fact: Label) {
    ui.weak(name);
    ui.add(fact);
    ui.end_row();
}

fn engine(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    let width = ui.available_width().min(220.0);
    let engines = ComboBox::from_id_salt("engine")
        .selected_text(&state.snapshot().details.engine)
        .width(width)
        .truncate();
    let list = engines.show_ui(ui, |ui| {
        for spec in Spec::all().filter(|spec| matches!(spec.command, Command::Engine(_))) {
            if ui
                .selectable_label(state.is_on(spec.command), spec.label)
                .on_hover_text(spec.help)
                .clicked()
            {
                actions.push(spec.command);
            }
        }
    });
    list.response.accessible_name("Engine");
}

/// Once the field has died out, a way back to its last cells, with their fates marked.
fn offer_to_explain(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    let snapshot = state.snapshot();
    let Some(cycle) = snapshot.details.cycle else {
        return;
    };
    let seen = snapshot.span.start().narrow() + 1..=snapshot.generation().narrow();
    if !cycle.is_empty || !seen.contains(&cycle.start) {
        return;
    }
    ui.label("");
    if ui
        .button("See why")
        .on_hover_text("Go back to the last cells, and mark what happens to each")
        .clicked()
    {
        actions.append(set_switch(Switch::Next, true, state));
        actions.push(Request::GoTo((cycle.start - 1).into()));
        actions.push(Command::FitPattern);
        actions.push(Notice::new(HOW_TO_READ_FATES).about(state.document.stamp()));
    }
    ui.end_row();
}

fn cycle(snapshot: &Snapshot) -> String {
    if let Some(cycle) = snapshot.details.cycle {
        cycle.in_words()
    } else if snapshot.counts.population == Population::default() && snapshot.progress.is_none() {
        "No live cells".to_owned()
    } else if snapshot.rule.has_chance() {
        "None: under chance, only a frozen field counts".to_owned()
    } else if let Some(since) = snapshot.details.calm_since {
        format!(
            "Only ash and spaceships since generation {}",
            grouped(since)
        )
    } else {
        "None found yet".to_owned()
    }
}

fn rule(snapshot: &Snapshot) -> String {
    let notation = snapshot.rule.to_string();
    match snapshot.rule.name() {
        Some(name) if name != notation => format!("{name}, {notation}"),
        _ => notation,
    }
}

fn speed(snapshot: &Snapshot) -> String {
    match snapshot.rate {
        Some(rate) if rate < 9.95 => format!("{rate:.1} generations a second"),
        Some(rate) if rate >= 1e12 => format!("{rate:.2e} generations a second"),
        Some(rate) => format!("{} generations a second", grouped(rate.round() as u64)),
        None if snapshot.play.is_some() || snapshot.progress.is_some() => "Running".to_owned(),
        None => "Paused".to_owned(),
    }
}
