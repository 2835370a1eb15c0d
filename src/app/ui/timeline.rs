//! The bar along the bottom of the window: a slider that reaches every generation since the start, and
//! the generation and the population, which no closing of panels can hide.

use egui::text::LayoutJob;
use egui::{
    Align, Button, FontSelection, Label, Layout, ProgressBar, RichText, Slider, Stroke, TextStyle,
    TextWrapMode, Ui, UiBuilder, lerp, vec2,
};

use super::widgets::slider;
use super::{Actions, State};
use crate::app::command::Command;
use crate::app::document::{Request, Snapshot};
use crate::app::view::Palette;
use crate::geometry::{Generation, shortened};

/// Longer numbers are shortened.
const MOST_DIGITS: usize = 12;
/// The width of a bar that has room for whole words, and for the last generation.
const ROOMY: f32 = 760.0;
/// The characters that are kept free for a number, so that the slider does not change length with it.
const LEAST_CHARACTERS: usize = 7;

pub fn show(ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    let snapshot = state.snapshot();
    let is_roomy = ui.available_width() >= ROOMY;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        population(ui, snapshot, is_roomy, actions);
        generation(ui, snapshot, is_roomy, actions);
        if snapshot.progress.is_some() && snapshot.known_counts().is_some() {
            slot(ui, 16, |ui| progress(ui, snapshot, actions));
        }
        generations(ui, snapshot, actions);
    });
}

/// The population or, while that is not known, the progress.
fn population(ui: &mut Ui, snapshot: &Snapshot, is_roomy: bool, actions: &mut Actions) {
    let name = if is_roomy { "Population" } else { "Pop" };
    let counts = snapshot.known_counts();
    let number = counts.map_or(String::new(), |counts| shortened(&counts.population.0, 7));
    slot(ui, name.len() + number.len().max(9) + 1, |ui| {
        if counts.is_none() {
            return progress(ui, snapshot, actions);
        }
        ui.add(Label::new(named(ui, name, &number, "")).extend());
    });
}

fn generation(ui: &mut Ui, snapshot: &Snapshot, is_roomy: bool, actions: &mut Actions) {
    let digits = if is_roomy { MOST_DIGITS } else { 6 };
    let number = shortened(&snapshot.generation().0, digits);
    let last = shortened(&snapshot.span.end().0, digits);
    // Any generation on the slider fits.
    let longest = if last.contains('e') {
        (digits + (digits - 1) / 3).max(last.len())
    } else {
        last.len().max(LEAST_CHARACTERS)
    };
    let (name, rest, characters) = if is_roomy {
        (
            "Generation",
            format!(" / {last}"),
            longest + last.len().max(LEAST_CHARACTERS) + 3,
        )
    } else {
        ("Gen", String::new(), longest)
    };
    slot(ui, name.len() + characters + 2, |ui| {
        let button = Button::new(named(ui, name, &number, &rest))
            .frame_when_inactive(false)
            .wrap_mode(TextWrapMode::Extend);
        let response = ui.add(button).accessible_name("Go to a generation");
        if response.on_hover_text("Go to a generation").clicked() {
            actions.push(Command::GoTo);
        }
    });
}

/// Of a replay or a jump.
fn progress(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let cancel = ui.button("Cancel");
        if cancel
            .on_hover_text("Stop the replay or the jump (Escape)")
            .clicked()
        {
            actions.push(Request::Cancel);
        }
        let done = snapshot.progress.unwrap_or(0.0);
        ui.add(
            ProgressBar::new(done)
                .desired_width(ui.available_width())
                .desired_height(8.0),
        );
    });
}

/// Room for so many digits, whatever is put in it.
fn slot(ui: &mut Ui, digits: usize, contents: impl FnOnce(&mut Ui)) {
    let font = TextStyle::Monospace.resolve(ui.style());
    let width = digits as f32 * ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
    let (_, rect) = ui.allocate_space(vec2(width, 24.0));
    let layout = Layout::left_to_right(Align::Center);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)));
}

/// A number between quieter words.
fn named(ui: &Ui, name: &str, number: &str, rest: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for text in [
        RichText::new(format!("{name}  ")).weak(),
        RichText::new(number).monospace().strong(),
        RichText::new(rest).monospace().weak(),
    ] {
        text.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    job
}

fn generations(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    /// The slider has at most this many places, whatever the generations.
    const MOST_PLACES: u64 = 1 << 32;
    let (first, last) = (snapshot.span.start(), snapshot.span.end());
    let length = last.minus(first);
    let places = length.narrow().clamp(1, MOST_PLACES);
    let go_to = |place: u64| Request::GoTo(Generation(&first.0 + &length.0 * place / places));
    let mut place = (snapshot.generation().part_of_way(first, last) * places as f64).round() as u64;
    ui.spacing_mut().slider_width = ui.available_width().max(20.0);
    let control = Slider::new(&mut place, 0..=places).smart_aim(false);
    let response = slider(ui, first < last, control).accessible_name("Timeline");
    let rail = response
        .rect
        .shrink2(vec2(response.rect.height() / 2.5, 0.0));

    // The slider only knows drags, and misses a tap that begins and ends within one frame.
    let is_tap =
        ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_released());
    if is_tap
        && response.enabled()
        && let Some(pos) = response.hover_pos()
    {
        let part = f64::from(egui::remap_clamp(pos.x, rail.x_range(), 0.0..=1.0));
        actions.push(go_to((part * places as f64).round() as u64));
    } else if response.changed() {
        actions.push(go_to(place));
    }

    let x_of = |generation: &Generation| {
        lerp(rail.x_range(), generation.part_of_way(first, last) as f32).round()
    };
    let mut ticks = Vec::from_iter(snapshot.marks.iter().map(|mark| x_of(&mark.generation)));
    ticks.dedup();
    let stroke = Stroke::new(1.0, Palette::of(ui.visuals()).accent);
    for x in ticks {
        ui.painter().vline(x, rail.top()..=rail.top() + 4.0, stroke);
    }
}
