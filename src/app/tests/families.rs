//! Tables, marks, long ranges and hexagonal classes in the window.

use super::*;
use crate::library::SHOWPIECES;

/// Each state becomes the next: 1, 2, and round again.
const CYCLE: &str = "@RULE Cycle\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                     1,0,0,0,0,2\n2,0,0,0,0,1\n";
const IN_CYCLE: &str = "x = 3, y = 1, rule = Cycle:T40,30\nA.B!\n";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

impl Rig {
    fn open_text(&mut self, name: &str, text: &str) {
        self.write(name, text);
        self.open(name);
    }

    /// Those that are not 0, in reading order.
    fn states(&self) -> Vec<u8> {
        let field = self.field();
        let all = (0..30).flat_map(|y| (0..40).map(move |x| (x, y)));
        all.map(|(x, y)| field.state(x, y))
            .filter(|&state| state != 0)
            .collect()
    }

    fn installed(&self) -> String {
        fs::read_to_string(self.path("rules/Cycle.rule")).unwrap_or_default()
    }
}

#[test]
fn a_missing_rule_names_the_places_tried_and_is_found_once_it_is_installed() {
    let mut rig = Rig::with_rule_panel("Life", GLIDER);
    rig.open_text("patterns/a.rle", IN_CYCLE);
    let places = format!(
        "{} or {}",
        rig.path("patterns").display(),
        rig.path("rules").display()
    );
    assert!(rig.shows(&places));
    rig.click("Cancel");

    rig.open_text("downloads/Cycle.rule", CYCLE);
    assert_eq!(rig.rule(), "Cycle");
    rig.click("Install Cycle");
    assert_eq!(rig.installed(), CYCLE);
    rig.open_text("patterns/a.rle", IN_CYCLE);
    assert_eq!(rig.states(), [1, 2]);
    rig.open_text("downloads/Cycle.rule", CYCLE);
    assert!(!rig.shows("Install Cycle"));

    let again = Rig::start(rig.home.clone(), Some(IN_CYCLE), None);
    assert_eq!(again.rule(), "Cycle");
}

#[test]
fn a_different_rule_is_replaced_only_after_saying_so() {
    let mut rig = Rig::with_rule_panel("Life", GLIDER);
    let other = CYCLE.replace("2,0,0,0,0,1", "2,0,0,0,0,0");
    rig.open_text("a.rle", &format!("{IN_CYCLE}{CYCLE}"));
    rig.write("rules/Cycle.rule", &other);
    rig.click("Install Cycle");
    assert!(rig.shows("A different Cycle is installed"));
    assert_eq!(rig.installed(), other);
    rig.click("Replace Cycle");
    assert_eq!(rig.installed(), CYCLE);
}

#[test]
fn a_pasted_rule_is_offered_unless_its_name_is_no_file_name() {
    let mut rig = Rig::with_rule_panel("Life", GLIDER);
    rig.paste_text(&CYCLE.replace("Cycle", "../Cycle"));
    assert!(rig.shows("a name has only letters") && !rig.shows("Install"));
    rig.click("Close notice");
    rig.paste_text(&CYCLE.replace("0,2\n", "0,7\n"));
    assert!(rig.shows("line 6"));
    rig.paste_text(&format!("Try this one:\n\n{CYCLE}"));
    assert_eq!(rig.rule(), "B3/S23");
    assert!(rig.shows("Install Cycle"));
    rig.click("Switch to Cycle");
    assert_eq!(rig.rule(), "Cycle");
}

#[test]
fn the_rule_box_finds_a_file_and_the_present_rule_by_name_and_takes_any_suffix() {
    let mut rig = Rig::with_rule_panel("B3@50/S23", GLIDER);
    let file = rig.write("Cycle.rule", CYCLE);
    rig.enter("Rule as text", "Cycle:T0,20");
    assert_eq!(rig.rule(), "Cycle");
    assert!(rig.document().is_on_plane());
    fs::remove_file(file).unwrap();
    rig.enter("Rule as text", "Cycle:K20*,10");
    assert_eq!(rig.surface(), surface("K20*,10"));
    rig.enter("Rule as text", "Unheard");
    assert!(rig.shows("no table for Unheard.rule was found in"));
}

#[test]
fn a_table_follows_its_file_and_a_faulty_edit_loses_nothing() {
    let mut rig = Rig::with_rule_panel("Life", "o!");
    rig.open_text("Cycle.rule", CYCLE);
    assert!(rig.shows("From Cycle.rule") && rig.shows("2,0,0,0,0,1"));
    rig.write("Cycle.rule", &format!("{CYCLE}1,2,3\n"));
    rig.wait_for_document(|document| document.fault_of_rule_file().is_some());
    rig.settle();
    assert!(rig.shows("Cycle.rule, line 8"));
    rig.click("Step");
    assert_eq!(rig.states(), [2]);

    let first = rig.snapshot().rule.clone();
    rig.write("Cycle.rule", &CYCLE.replace("2,0,0,0,0,1", "2,0,0,0,0,0"));
    rig.wait_for_document(|document| document.snapshot().rule != first);
    rig.click("Step");
    assert!(rig.states().is_empty());
}

#[test]
fn life_history_pasted_into_life_gives_the_live_cells_or_else_brings_its_rule() {
    let marked = "x = 4, y = 1, rule = LifeHistory\nABCF!";
    let mut rig = Rig::with_rule_panel("Life", "!");
    rig.paste_text(marked);
    assert!(rig.shows("Marks that B3/S23 lacks were dropped."));
    rig.drag(&[(20, 5)]);
    assert_eq!(rig.states(), [1, 1]);
    rig.ctrl(Key::Z);
    rig.paste_text(marked);
    rig.click("Switch to LifeHistory");
    rig.drag(&[(20, 5)]);
    assert_eq!(rig.states(), [1, 2, 3, 6]);
}

#[test]
fn a_state_that_a_table_lacks_is_never_pasted() {
    let mut rig = Rig::with_rule_panel("Langtons-Ant", "!");
    let ant = "x = 2, y = 1, rule = Langtons-Ant\nAI!";
    rig.paste_text(ant);
    rig.enter("Rule as text", "WireWorld");
    rig.drag(&[(20, 5)]);
    assert!(rig.states().is_empty());
    assert!(rig.shows("the last state of WireWorld is 3"));
    rig.act(ViewAction::DropPaste);
    rig.paste_text(ant);
    assert!(rig.shows("Nothing was pasted"));
    assert!(rig.tab().view.paste.is_none());
}

#[test]
fn one_key_turns_life_into_life_history_and_back() {
    let mut rig = Rig::with_rule_panel("Life", "3o!");
    rig.keys(Modifiers::ALT, Key::H);
    rig.click("Step");
    assert_eq!(rig.rule(), "LifeHistory");
    assert_eq!(rig.states(), [1, 2, 1, 2, 1]);
    rig.keys(Modifiers::ALT, Key::H);
    assert_eq!((rig.rule().as_str(), rig.states()), ("B3/S23", vec![1; 3]));
    rig.enter("Rule as text", "/2/3");
    rig.keys(Modifiers::ALT, Key::H);
    assert!(rig.shows("marks need a rule with two states"));
}

#[test]
fn marks_stay_on_while_the_rule_under_them_is_changed() {
    let mut rig = Rig::with_rule_panel("Life", GLIDER);
    rig.click("Super");
    rig.click("Birth 6");
    assert_eq!(rig.rule(), "B36/S23Super");
    rig.click("Nearby rules");
    rig.click("+ Survival 8");
    assert_eq!(rig.rule(), "B36/S238Super");
}

#[test]
fn hexagonal_classes_are_clicked_as_hensels_are() {
    let mut rig = Rig::with_rule_panel("B2/S34H", GLIDER);
    rig.click("Arrangements of Birth 2");
    rig.click("Birth 2m");
    rig.click("Birth 2p");
    rig.click("Arrangements of Survival 2");
    rig.click("Survival 2m");
    assert_eq!(rig.rule(), "B2o/S2m34H");
}

#[test]
fn a_long_range_has_sliders_whose_drag_is_one_entry_and_rules_nearby() {
    let mut rig = Rig::with_rule_panel(BOSCO, GLIDER);
    let rail = rig.harness.get_by_label("Range slider").rect();
    let path = [0.1, 0.2, 0.3, 0.4].map(|along| rail.lerp_inside(vec2(along, 0.5)));
    rig.drag_through(PointerButton::Primary, &path);
    assert!(rig.snapshot().rule.reach() > 5);
    assert_eq!(rig.history().len(), 2);
    rig.ctrl(Key::Z);
    assert_eq!(rig.rule(), BOSCO);

    rig.enter("Birth up to", "47");
    rig.click("Nearby rules");
    rig.click("Survival up to 59");
    assert_eq!(rig.rule(), "R5,C0,M1,S34..59,B34..47,NM");
    rig.enter("Rule as text", "R30,C0,M1,S900..1500,B900..1200,NM");
    assert!(rig.shows("have no previews"));
}

#[test]
fn what_does_not_apply_to_a_table_says_so() {
    let mut rig = Rig::with_rule_panel("WireWorld", "ABC!");
    rig.click("Nearby rules");
    assert!(rig.shows("it has no nearby rules"));
    rig.reveal(Panel::Census);
    assert!(rig.shows("There are no apgcodes and no census"));
    rig.command(Command::Find);
    assert!(rig.shows("There is nothing to search for"));
    assert!(!rig.app().model.finder.is_running());
    rig.open_text("Cycle.rule", &CYCLE.replace("n_states:3", "n_states:4"));
    rig.reveal(Panel::Rule);
    rig.click("Presets");
    assert_eq!(rig.rule(), "Cycle");
    assert!(!rig.shows("Name of the rule"));
}

#[test]
fn a_new_soup_takes_its_rule_whatever_states_were_on_the_field() {
    let mut rig = Rig::with_rule_panel("Langtons-Ant", "AI!");
    rig.act(Action::TryRule(
        "WireWorld".parse().unwrap(),
        crate::field::Chance::SOUP,
    ));
    rig.settle();
    assert_eq!(rig.rule(), "WireWorld");
    rig.click("Surprise me");
    assert!(rig.snapshot().rule.block().is_some());
}

#[test]
fn wireworld_and_boscos_rule_run_from_the_library() {
    let mut rig = Rig::with_rule_panel("Life", GLIDER);
    for (name, rule) in [("Bosco's rule", BOSCO), ("WireWorld", "WireWorld")] {
        rig.reveal(Panel::Library);
        rig.click_button(name);
        let showpiece = SHOWPIECES.iter().find(|showpiece| showpiece.group == name);
        rig.click(showpiece.unwrap().name);
        assert_eq!(rig.rule(), rule);
        assert!(rig.snapshot().play.is_some());
    }
}
