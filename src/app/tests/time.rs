//! Moving through generations: steps, jumps, the timeline, the chart and the history.

use super::*;

fn run_until_paused(rig: &mut Rig, control: &str) {
    rig.act(SettingsChange::Speed(Speed::at(Speed::FASTEST)));
    rig.click(control);
    rig.wait_for_document(|document| document.snapshot().play.is_none());
    rig.settle();
}

#[test]
fn status_follows_steps_forward_and_back() {
    let mut rig = Rig::with(FAVOURITE);
    rig.go_to("26");
    rig.key(Key::Space);
    assert_eq!(rig.status(), ["27", "72", "25", "20"]);
    rig.click("Step");
    rig.click("Step back");
    assert_eq!(rig.status(), ["27", "72", "25", "20"]);
    rig.ctrl(Key::R);
    assert_eq!(rig.status(), ["0", "7", "0", "0"]);
}

#[test]
fn the_slider_and_the_chart_go_to_a_generation_and_discard_nothing() {
    let mut rig = Rig::with(FAVOURITE);
    rig.go_to("160");
    let slider = rig.harness.get_by_label("Timeline").rect();
    rig.drag_through(
        PointerButton::Primary,
        &[slider.left_center(), slider.center()],
    );
    assert_eq!((rig.generation(), rig.field().population()), (80, 140));

    let tap = [true, false].map(|pressed| Event::PointerButton {
        pos: slider.right_center() - vec2(2.0, 0.0),
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    rig.harness.input_mut().events.extend(tap);
    rig.settle();
    assert_eq!(rig.generation(), 160);

    let chart = rig.harness.get_by_label("Chart plot").rect();
    rig.drag_through(
        PointerButton::Primary,
        &[chart.lerp_inside(vec2(0.25, 0.5))],
    );
    assert_eq!(rig.generation(), 40);
    assert_eq!(rig.snapshot().field_span(), 0..=160);
}

#[test]
fn the_history_panel_returns_to_a_future_that_was_left() {
    let mut rig = Rig::with(FAVOURITE);
    rig.go_to("1,204");
    let future = rig.field();
    rig.go_to("4");
    rig.enter("Rule as text", "b36s23");
    rig.ctrl(Key::Delete);
    assert_eq!(
        rig.history(),
        [
            "Opened start.rle",
            "Ran 0 → 4",
            "Ran 4 → 1,204",
            "Rule B36/S23",
            "Cleared the field"
        ]
    );
    rig.reveal(Panel::History);
    rig.click("Ran 4 → 1,204");
    assert_eq!(rig.field(), future);
    assert_eq!(rig.snapshot().rule.to_string(), "B3/S23");
}

#[test]
fn a_run_pauses_where_it_settles_and_plays_backwards_to_its_start() {
    let mut rig = Rig::with(FAVOURITE);
    rig.click("Run");
    rig.click("Pause when settled");
    run_until_paused(&mut rig, "Run or pause");
    assert!(rig.shows("Settled at generation 172, period 2"));
    assert_eq!((rig.generation(), rig.field().population()), (172, 55));
    run_until_paused(&mut rig, "Run backwards");
    assert_eq!((rig.generation(), rig.field().population()), (0, 7));
}

#[test]
fn a_long_jump_can_be_cancelled() {
    let mut rig = Rig::with("x = 2, y = 2, rule = B0@30/S:T400,400\n2o$2o!");
    rig.ctrl(Key::Num5);
    rig.act(Request::GoTo((1 << 50).into()));
    rig.wait_for_document(|document| document.snapshot().progress.is_some());
    rig.click("Cancel");
    assert!(rig.snapshot().progress.is_none());
    assert!(rig.generation() < 1 << 40);
}

#[test]
fn a_new_field_and_a_resize_are_undone() {
    let mut rig = Rig::with(GLIDER);
    let start = rig.field();
    for command in [Command::ResizeField, Command::NewField] {
        rig.command(command);
        rig.type_text("0");
        assert!(rig.shows("at least 1 cell"));
        rig.type_text("64");
        rig.click("Dead edges");
        rig.key(Key::Enter);
        assert_eq!(rig.surface().to_string(), "64 × 600, dead edges");
        assert_eq!(
            rig.field().population(),
            if command == Command::NewField { 0 } else { 5 }
        );
    }
    rig.ctrl(Key::Z);
    rig.ctrl(Key::Z);
    assert_eq!(rig.field(), start);
}

#[test]
fn zooming_the_chart_recovers_exact_values_and_curves_can_be_pinned() {
    let mut rig = Rig::with("x = 3, y = 3, rule = B3/S23:T800,600\nb2o$2o$bo!");
    rig.go_to("100000");
    rig.act(DocumentAction::SetChartWindow(ChartWindow::Range(0..=10)));
    rig.settle();
    assert!(rig.snapshot().details.curves.is_coarse());
    let chart = rig.harness.get_by_label("Chart plot").rect();
    rig.event(Event::PointerMoved(chart.lerp_inside(vec2(0.3, 0.5))));
    assert!(rig.shows("Generation 3") && rig.shows("Population: 9"));

    rig.click("Pin curves");
    rig.ctrl(Key::Delete);
    rig.event(Event::PointerMoved(chart.lerp_inside(vec2(0.3, 0.5))));
    assert!(rig.shows("(pinned: 9)"));
}

#[test]
fn status_leads_back_to_the_cells_that_died_last() {
    let mut rig = Rig::with("x = 3, y = 3, rule = B3/S23:T40,30\no$bo$2bo!");
    assert!(!rig.shows("See why"));
    rig.keys(Modifiers::SHIFT, Key::Space);
    rig.click("See why");
    assert_eq!(rig.cells().len(), 1);
    assert_eq!(rig.generation(), 1);
    assert!(rig.app().model.settings.view.next);
    assert!(!rig.shows("See why"));
}

#[test]
fn a_generation_with_a_sign_is_counted_from_the_present_one() {
    let mut rig = Rig::with(GLIDER);
    for (typed, generation) in [("100", 100), ("+9", 109), ("-1e1", 99), ("-500", 0)] {
        rig.go_to(typed);
        assert_eq!(rig.generation(), generation, "{typed}");
    }
}
