//! A post holds the cells, and nothing that a user's text could break out with.

use proptest::prelude::*;

use super::forum::PostError;
use super::*;
use crate::field::{Field, Point, Surface};
use crate::geometry::{Position, Rect};
use crate::rule::Rule;
use crate::simulation::{AnyStart, PlaneStart, Start};
use crate::testing::*;

fn on_field(field: Field) -> AnyStart {
    AnyStart::Field(Start::new(field, Rule::default()))
}

fn on_plane(start: Start) -> AnyStart {
    AnyStart::Plane(Box::new(
        PlaneStart::of_field(start, DEFAULT_BUDGET).unwrap(),
    ))
}

fn post(
    start: AnyStart,
    selection: Option<Rect>,
    name: &str,
    zoom: f32,
) -> Result<String, PostError> {
    let mut about = About::default();
    about.notes.name = name.to_owned();
    about.notes.text = "[[ AUTOSTART ]]".to_owned();
    let post = ForumPost {
        about: &about,
        zoom,
        theme: "THEME Mono",
    };
    post.text(start, selection.as_ref())
}

#[test]
fn a_glider_is_posted_alike_from_the_plane_a_selection_and_across_the_seam() {
    let expected = "[code]\n#N Glider\n#C [[ ZOOM 16 THEME Mono ]]\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n[/code]\n";
    let mut over_seam = Field::empty(Surface::default());
    over_seam.paste(&piece(GLIDER), Point::new(799, 598), Default::default());
    let mut two = centred(GLIDER, torus(40, 30));
    two.set(1, 1, true);
    let selection = Rect::new(Position::new(10, 5), size(20, 20));
    for (start, selection) in [
        (
            on_plane(Start::new(over_seam.clone(), Rule::default())),
            None,
        ),
        (on_field(over_seam), None),
        (on_field(two), Some(selection)),
    ] {
        assert_eq!(post(start, selection, "Glider", 16.0).unwrap(), expected);
    }
}

#[test]
fn a_field_that_was_chosen_is_posted_with_the_cells_in_their_place() {
    for suffix in ["P20,12", "K20*,12"] {
        let mut field = Field::empty(surface(suffix));
        field.paste(&piece(GLIDER), Point::new(16, 1), Default::default());
        let text = post(on_field(field.clone()), None, "", 8.0).unwrap();
        assert_eq!(
            Pattern::from_text(&text).unwrap().to_start().unwrap().field,
            field,
            "{text}"
        );
    }
    let text = post(on_field(centred(GLIDER, torus(9, 8))), None, "", 8.0).unwrap();
    assert!(text.contains("rule = B3/S23:T9,8\n"), "{text}");
}

#[test]
fn the_zoom_is_one_that_lifeviewer_has_and_is_read_back() {
    for (zoom, written, read) in [
        (2.5, "2.5", 2.5),
        (0.25, "-4", 0.25),
        (0.0, "-16", 0.0625),
        (256.0, "64", 64.0),
    ] {
        let text = post(on_field(piece(GLIDER)), None, "", zoom).unwrap();
        assert!(text.contains(&format!("[[ ZOOM {written} ")), "{text}");
        let notes = Pattern::from_text(&text).unwrap().about.notes;
        assert_eq!(Script::in_notes(&notes.text).zoom, Some(read));
    }
}

#[test]
fn a_rule_file_is_posted_without_its_tags_and_scripts() {
    let file = "@RULE Fade\nSee [/code] and [[ PASTE o! ]]\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let start = Start::new(
        piece("x = 3, y = 1, rule = /2/3\nA.B!"),
        rule_of_text(file).unwrap(),
    );
    let text = post(
        AnyStart::Field(start.clone()),
        Some(Rect::cell(Position::default())),
        "",
        8.0,
    )
    .unwrap();
    assert_eq!(
        (text.matches("[/code]").count(), text.matches("[[").count()),
        (1, 1),
        "{text}"
    );
    let pasted = Pattern::from_text(&text).unwrap().to_start().unwrap();
    assert_eq!(
        (pasted.rule.to_string(), pasted.rule.states()),
        ("Fade".to_owned(), 3)
    );
}

#[test]
fn no_cells_and_too_many_are_refused() {
    let refusal = |field| {
        post(on_field(field), None, "", 1.0)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Field::empty(torus(9, 9))).contains("no live cells"));
    assert!(
        refusal(piece(&format!("{}!", "1000o$".repeat(501)))).contains("at most 500,000 cells")
    );
}

fn awkward_name() -> impl Strategy<Value = String> {
    let traps = [
        "[/code]",
        "[/CODE]",
        "[code]",
        "[[ ",
        " ]]",
        "\n",
        "\r",
        "\u{2028}",
        "```",
        "3o$3o!",
        "x = 3, y = 3",
        "xq4_153",
        "@RULE A",
        "[torus-life 1] {",
    ];
    let trap = prop::sample::select(traps.to_vec()).prop_map(str::to_owned);
    let parts = prop_oneof![3 => trap, 1 => "(?s).{0,4}"];
    prop::collection::vec(parts, 0..6).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_post_of_any_name_has_one_block_and_one_script_and_gives_the_same_cells(
        (field, rule) in any_run(any_surface(30, 12)),
        name in awkward_name(),
    ) {
        let bounds = field.wrapped_bounds();
        prop_assume!(bounds.is_some());
        let cells = field.part(bounds);
        let text = post(AnyStart::Field(Start::new(field, rule.clone())), None, &name, 8.0).unwrap();
        prop_assert!(text.starts_with("[code]\n") && text.ends_with("\n[/code]\n"));
        prop_assert_eq!(text.matches(['[', ']']).count(), 8);

        let patterns = Collection::of_text(text)?;
        prop_assert_eq!(patterns.count(), 1);
        let pasted = patterns.pattern(0)?.to_pattern().unwrap();
        prop_assert_eq!(pasted.cells(), &cells);
        prop_assert_eq!(pasted.to_start()?.rule, rule);
    }
}
