//! The Rule panel.

use super::*;

#[test]
fn toggles_percentages_and_text_follow_each_other_and_are_undone() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    rig.click("Birth 6");
    assert_eq!(rig.rule(), "B36/S23");
    rig.enter("Chance of Birth 6", "2.5");
    assert_eq!(rig.rule(), "B3,6@2.5/S23");
    assert!(
        rig.shows("Born with 3 neighbours, or with 6 (2.5% of the time). Survives with 2 or 3.")
    );
    rig.click("Arrangements of Survival 2");
    rig.click("Survival 2i");
    rig.enter("States", "4");
    assert_eq!(rig.rule(), "2-i3/3,6@2.5/4");
    rig.click("Hex 6");
    assert_eq!(rig.rule(), "23/3,6@2.5/4H");
    for _ in 0..5 {
        rig.ctrl(Key::Z);
    }
    assert_eq!(rig.rule(), "B3/S23");
}

#[test]
fn dragging_a_percentage_is_one_entry_in_the_history() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    let start = rig
        .harness
        .get_by_label("Chance of Birth 6")
        .rect()
        .center();
    rig.drag_through(
        PointerButton::Primary,
        &[0.0, 20.0, 40.0, 60.0].map(|x| start + vec2(x, 0.0)),
    );
    assert!(rig.snapshot().rule.has_chance());
    assert_eq!(rig.history().len(), 2);
}

#[test]
fn a_mistake_is_pointed_at_and_a_half_typed_rule_is_not_applied() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    rig.enter("Rule as text", "B39/S23");
    assert!(rig.shows("9 neighbours: a cell has at most 8") && rig.shows("B39/S23\n  ^"));
    rig.ctrl(Key::A);
    rig.type_text("B36/S");
    rig.click("Step");
    assert_eq!(rig.rule(), "B3/S23");
}

#[test]
fn chance_gives_the_same_future_after_going_back_and_another_with_a_new_seed() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    rig.enter("Rule as text", "B1@30/S23");
    let future = |rig: &mut Rig| {
        rig.keys(Modifiers::SHIFT, Key::Space);
        let field = rig.field();
        rig.ctrl(Key::R);
        field
    };
    let first = future(&mut rig);
    assert!(future(&mut rig) == first);
    rig.click("New seed");
    assert!(future(&mut rig) != first);
}

#[test]
fn a_flashing_rule_is_applied_only_after_a_warning() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    for (answer, rule) in [("Cancel", "B3/S23"), ("Use it", "B03/S23")] {
        rig.click("Birth 0");
        assert!(rig.shows("flash"));
        rig.click(answer);
        assert_eq!(rig.rule(), rule);
    }
}

#[test]
fn presets_neighbours_and_surprises_are_one_click_away() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    rig.click("Nearby rules");
    rig.click("+ Birth 6");
    assert_eq!(rig.rule(), "B36/S23");
    rig.click("Presets");
    rig.click("Try Day & Night");
    assert_eq!(rig.rule(), "B3678/S34678");
    assert!(rig.snapshot().play.is_some());
    rig.click("Surprise me");
    assert_ne!(rig.rule(), "B3678/S34678");
}

#[test]
fn a_named_rule_is_kept_between_starts() {
    let mut rig = Rig::with_rule_panel("B3/S23", GLIDER);
    rig.enter("Rule as text", "B2@7/S1V");
    rig.click("Presets");
    rig.enter("Name of the rule", "Drizzle");
    rig.app().close();
    let mut again = Rig::start(rig.home.clone(), Some(EMPTY), None);
    again.click("Named rules");
    again.click("Drizzle");
    assert_eq!(again.rule(), "B2@7/S1V");
}

#[test]
fn one_undo_takes_back_a_new_field_and_its_rule() {
    let mut rig = Rig::with(GLIDER);
    rig.act(Request::New(NewField {
        rule: "B36/S23".parse().ok(),
        ..NewField::default()
    }));
    rig.command(Command::Undo);
    assert_eq!((rig.rule().as_str(), rig.population()), ("B3/S23", 5));
}

#[test]
fn a_kept_rule_is_found_by_its_name() {
    let mut rig = Rig::with(EMPTY);
    rig.act(SettingsChange::KeepRule(crate::app::settings::NamedRule {
        name: "Quokka".to_owned(),
        rule: "B35/S236".parse().unwrap(),
        density: crate::field::Chance::SOUP,
    }));
    rig.enter("Rule as text", "quokka");
    assert_eq!(rig.rule(), "B35/S236");
}
