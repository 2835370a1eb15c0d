//! A swatch that opens sliders for its colour. egui's own needs an emoji font, which not every system has.

use egui::ecolor::HsvaGamma;
use egui::{Button, Color32, Popup, PopupCloseBehavior, Slider, TextEdit, Ui, vec2};

use crate::app::view::opaque;
use crate::rule::Colour;

pub fn colour_button(ui: &mut Ui, name: &str, colour: &mut Colour) {
    let outline = (1.0, ui.visuals().weak_text_color());
    let swatch = Button::new("").fill(opaque(*colour)).stroke(outline);
    let swatch = ui
        .add_sized(vec2(42.0, 22.0), swatch)
        .accessible_name(format!("{name} colour"));
    Popup::menu(&swatch)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            sliders(ui, colour);
            hex_box(ui, colour);
        });
}

fn sliders(ui: &mut Ui, colour: &mut Colour) {
    // A grey has no hue of its own, so the sliders are remembered for as long as they give the colour.
    let id = ui.scope_id().with("sliders");
    let kept: Option<HsvaGamma> = ui.data(|data| data.get_temp(id));
    let mut hsv = match kept {
        Some(kept) if rgb_of(kept.into()) == *colour => kept,
        _ => opaque(*colour).into(),
    };
    let mut has_changed = false;
    for (name, part) in [
        ("Hue", &mut hsv.h),
        ("Saturation", &mut hsv.s),
        ("Brightness", &mut hsv.v),
    ] {
        let slider = Slider::new(part, 0.0..=1.0).show_value(false).text(name);
        has_changed |= ui.add(slider).changed();
    }
    if has_changed {
        *colour = rgb_of(hsv.into());
        ui.data_mut(|data| data.insert_temp(id, hsv));
    }
}

/// For a colour such as `#7fd8ff`.
fn hex_box(ui: &mut Ui, colour: &mut Colour) {
    let id = ui.scope_id().with("typed");
    let [red, green, blue] = *colour;
    let typed: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = typed.unwrap_or(format!("#{red:02x}{green:02x}{blue:02x}"));
    let text_box = ui.add(TextEdit::singleline(&mut text).desired_width(92.0));
    let text_box = text_box.accessible_name("Colour in hexadecimal");
    let digits = text.trim().trim_start_matches('#');
    if text_box.changed()
        && digits.len() == 6
        && let Ok(typed) = Color32::from_hex(&format!("#{digits}"))
    {
        *colour = rgb_of(typed);
    }
    if text_box.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}

fn rgb_of(colour: Color32) -> Colour {
    [colour.r(), colour.g(), colour.b()]
}
