//! The two panels that show the field and can be drawn in: Field and the zoom editor.
//!
//! The pointer's events are read one by one, not as they stand at the end of a frame, so that a
//! fast stroke keeps its curves and a click between two frames is not lost.

use egui::{
    Context, Event, Id, Label, LayerId, MouseWheelUnit, Pos2, Rect, RichText, Role, Sense, Ui,
    UiBuilder, Vec2, WidgetInfo, vec2,
};

use crate::app::ui::{Action, Actions, State, Tab, TabAction};
use crate::app::view::{Overlay, Palette, PointerInput, Projection, Style, ViewAction, Viewport};
use crate::geometry::abridged;
use crate::text::printable;

/// How far a notch of the wheel pans sideways, in points.
const NOTCH: f32 = 40.0;
/// A pinch this large is one stop of zoom.
const PINCH_PER_STOP: f32 = 1.3;

#[derive(Default)]
pub struct Canvases {
    /// Those that were on the screen in the last frame, which is what the pointer was aimed at.
    shown: Vec<Canvas>,
    hovered: Option<Viewport>,
    /// Fine wheels and pinches come in fractions of a stop, which add up here.
    stops: f32,
    /// In this frame.
    pan: Vec2,
}

struct Canvas {
    viewport: Viewport,
    id: Id,
    layer: LayerId,
    rect: Rect,
}

impl Canvas {
    fn takes_press_at(&self, pos: Pos2, ctx: &Context) -> bool {
        self.rect.shrink(1.0).contains(pos)
            && ctx.layer_id_at(pos).is_none_or(|layer| layer == self.layer)
            && ctx.dragged_id().is_none_or(|id| id == self.id)
    }
}

impl Canvases {
    /// With a second tab beside the current one, each has half.
    pub fn show_field(&mut self, ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
        let Some((beside, is_left)) = state.tabs.beside() else {
            return self.show(Viewport::Field, ui, state, actions);
        };
        let (left, right) = ui
            .available_rect_before_wrap()
            .split_left_right_at_fraction(0.5);
        let [left, right] = [
            left.with_max_x(left.right() - 2.0),
            right.with_min_x(right.left() + 2.0),
        ];
        let [own, other] = if is_left {
            [right, left]
        } else {
            [left, right]
        };
        let mut half = |tab: &Tab, rect: Rect| {
            let mut half = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(tab.id()));
            half.spacing_mut().item_spacing.y = 2.0;
            title(&mut half, tab, state);
            half
        };
        self.show(
            Viewport::Field,
            &mut half(&state.tabs.current, own),
            state,
            actions,
        );
        show_beside(beside, &mut half(beside, other), state, actions);
    }

    pub fn show(
        &mut self,
        viewport: Viewport,
        ui: &mut Ui,
        state: &State<'_>,
        actions: &mut Actions,
    ) {
        let (rect, response) = ui.allocate_exact_size(
            ui.available_size().max(Vec2::ZERO),
            Sense::CLICK | Sense::DRAG,
        );
        let name = match viewport {
            Viewport::Field => "Field view",
            Viewport::ZoomEditor => "Zoom editor view",
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        if rect.width().min(rect.height()) < 4.0 {
            return;
        }
        self.shown.push(Canvas {
            viewport,
            id: response.id,
            layer: ui.layer_id(),
            rect,
        });
        let (projection, palette) = paint_cells(&state.tabs.current, viewport, rect, ui, state);
        actions.push(laid_out(viewport, &projection));
        let painter = ui.painter_at(rect).with_clip_rect(projection.clip());
        let overlay = Overlay {
            painter,
            projection,
            palette,
            viewport,
            view: state.view,
            document: state.document,
            options: state.settings.view,
        };
        overlay.paint(ui, &response);
        // The words of a paste, and the counts of full screen, need the same corner.
        let has_room = state.view.paste.is_none() && !state.is_full_screen;
        if viewport == Viewport::Field && state.settings.view.heat && has_room {
            overlay.heat_key(ui, rect, &state.look());
        }
        if let Some(pos) = response.hover_pos()
            && state.view.paste.is_some()
        {
            let cell = overlay.projection.cell_at(pos);
            if cell != state.view.pointed {
                actions.push(ViewAction::PointAt(cell));
            }
        }
    }

    pub fn begin_input(&mut self, ctx: &Context, actions: &mut Actions) {
        let is_hovered = |canvas: &&Canvas| {
            ctx.read_response(canvas.id)
                .is_some_and(|response| response.contains_pointer())
        };
        self.hovered = self
            .shown
            .iter()
            .find(is_hovered)
            .map(|canvas| canvas.viewport);
        actions.push(ViewAction::Hover(self.hovered));
    }

    /// `is_covered` says that a menu or a dialog is open.
    pub fn read_event(
        &mut self,
        ctx: &Context,
        event: &Event,
        is_covered: bool,
        actions: &mut Actions,
    ) {
        match *event {
            Event::PointerMoved(pos) => add_movement(pos, ctx, actions),
            Event::PointerButton {
                pos,
                button,
                pressed: false,
                modifiers,
            } => {
                actions.push(ViewAction::Pointer(PointerInput::Release {
                    pos,
                    button,
                    modifiers,
                }));
            }
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if !is_covered && !ctx.any_popup_open() => {
                if let Some(canvas) = self
                    .shown
                    .iter()
                    .find(|canvas| canvas.takes_press_at(pos, ctx))
                {
                    actions.push(ViewAction::Pointer(PointerInput::Press {
                        viewport: canvas.viewport,
                        pos,
                        button,
                        modifiers,
                    }));
                }
            }
            _ if self.hovered.is_some() => self.scroll(event),
            _ => {}
        }
    }

    /// The wheel and a pinch zoom. Two fingers, or the wheel with Shift, pan.
    fn scroll(&mut self, event: &Event) {
        match *event {
            Event::Zoom(factor) => self.stops += factor.log(PINCH_PER_STOP),
            Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta,
                modifiers,
                ..
            } if modifiers.command => {
                self.stops += delta.y / NOTCH;
            }
            Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta,
                ..
            } => self.pan -= delta,
            Event::MouseWheel {
                delta, modifiers, ..
            } if modifiers.shift => self.pan.x -= (delta.x + delta.y) * NOTCH,
            Event::MouseWheel { delta, .. } => {
                self.stops += delta.y;
                self.pan -= vec2(delta.x * NOTCH, 0.0);
            }
            _ => {}
        }
    }

    pub fn end_input(&mut self, ctx: &Context, actions: &mut Actions) {
        self.shown.clear();
        if !ctx.input(|input| input.pointer.any_down()) {
            actions.push(ViewAction::Pointer(PointerInput::AllReleased));
        }
        let Some(viewport) = self.hovered else { return };
        let stops = self.stops.clamp(-32.0, 32.0) as i32;
        self.stops = self.stops.fract();
        if stops != 0 {
            actions.push(ViewAction::Zoom {
                viewport,
                stops,
                fixed: ctx.input(|input| input.pointer.latest_pos()),
            });
        }
        let pan = std::mem::take(&mut self.pan);
        if pan != Vec2::ZERO {
            actions.push(ViewAction::Pan(viewport, pan));
        }
    }
}

/// Above each half of a pair.
fn title(ui: &mut Ui, tab: &Tab, state: &State<'_>) {
    let snapshot = tab.document.snapshot();
    let words = format!(
        "  {}  ·  generation {}  ·  population {}",
        printable(&state.tabs.name_of(tab)),
        abridged(&snapshot.generation().0),
        abridged(&snapshot.counts.population.0)
    );
    let words = RichText::new(words).small();
    let is_current = tab.id() == state.document.id();
    let words = if is_current {
        words.color(Palette::of(ui.visuals()).accent)
    } else {
        words.weak()
    };
    ui.add(Label::new(words).truncate().selectable(false));
}

/// It is only looked at. A click makes it the current tab.
fn show_beside(tab: &Tab, ui: &mut Ui, state: &State<'_>, actions: &mut Actions) {
    let (rect, response) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::click());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Field view of the second tab"));
    if rect.width().min(rect.height()) < 4.0 {
        return;
    }
    let (projection, _) = paint_cells(tab, Viewport::Field, rect, ui, state);
    actions.push(TabAction::LayOutBeside(laid_out(
        Viewport::Field,
        &projection,
    )));
    if response
        .on_hover_text("Click to work in this one")
        .clicked()
    {
        actions.push(TabAction::Select(tab.id()));
    }
}

/// Returns where the cells are, and the colours that they have.
fn paint_cells(
    tab: &Tab,
    viewport: Viewport,
    rect: Rect,
    ui: &Ui,
    state: &State<'_>,
) -> (Projection, Palette) {
    let snapshot = tab.document.snapshot();
    let look = state.look();
    let mut camera = tab.view.camera(viewport).clone();
    camera.is_slanted = look.is_hexagonal(&snapshot.rule);
    let projection = camera.project(rect, ui.pixels_per_point(), snapshot.space());
    let palette = Palette::under(&snapshot.rule, &look, ui.visuals());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, palette.surround);
    if let Some(renderer) = state.renderer {
        let style = Style {
            options: state.settings.view,
            look: &look,
            palette: &palette,
        };
        renderer.paint(&painter, snapshot, viewport, &projection, style);
    }
    (projection, palette)
}

/// It brings the tab's own camera to where the copy that was painted with is.
fn laid_out(viewport: Viewport, projection: &Projection) -> ViewAction {
    ViewAction::LaidOut {
        viewport,
        rect: projection.screen,
        pixels_per_point: projection.pixels_per_point,
        is_hexagonal: projection.is_slanted,
    }
}

/// Movements in a row are one action, and so one request to the worker.
fn add_movement(pos: Pos2, ctx: &Context, actions: &mut Actions) {
    if let Some(Action::View(ViewAction::Pointer(PointerInput::Move { path, .. }))) =
        actions.last_mut()
    {
        path.push(pos);
    } else {
        let modifiers = ctx.input(|input| input.modifiers);
        actions.push(ViewAction::Pointer(PointerInput::Move {
            path: vec![pos],
            modifiers,
        }));
    }
}
