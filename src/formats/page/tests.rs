use proptest::prelude::*;

use crate::formats::plaintext::is_row;
use crate::formats::{Collection, Format, Pattern, ReadError, Script, to_clipboard_text};
use crate::rule::Rule;
use crate::testing::*;

fn all(text: &str) -> Result<Vec<Pattern>, ReadError> {
    let patterns = Collection::of_text(text.to_owned())?;
    let read = |index| Ok(patterns.pattern(index)?.to_pattern()?);
    (0..patterns.count().max(1)).map(read).collect()
}

fn only(text: &str) -> Pattern {
    let mut patterns = all(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(patterns.len(), 1, "{text:?}");
    patterns.remove(0)
}

fn rule_of(pattern: &Pattern) -> String {
    pattern.to_start().unwrap().rule.to_string()
}

fn assert_gliders(rule: &str, texts: &[&str]) {
    for text in texts {
        let pattern = only(text);
        assert_eq!(live_cells(pattern.cells()), GLIDER_CELLS, "{text:?}");
        assert_eq!(rule_of(&pattern), rule, "{text:?}");
    }
}

#[test]
fn words_and_markup_round_a_header_cost_neither_cells_nor_rule() {
    assert_gliders(
        "B36/S23",
        &[
            "RLE: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
            "x = 3, y = 3, rule = B36/S23 (a glider)\nbo$2bo$3o!",
            "x = 3, y = 3, rule = B36/S23 4 gliders make it\nbo$2bo$3o!",
            "x = 3, y = 3, rule = B36 / S23 a glider\nbo$2bo$3o!",
            "x = 3, y = 3, h = 0, v = 0, rule = B36/S23, skip = 2\nbo$2bo$3o!",
            "Look [code]x = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code] at it",
            "Code: Select allx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
            "```rle\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o\n```\n2 of them",
            "`x = 3, y = 3, rule = B36/S23`\n`bo$2bo$3o!`",
            "{{EmbedViewer|rle = x = 3, y = 3, rule = B36/S23 bo$2bo$3o!|caption = Wow!}}",
            "{{Pattern\n|rule = B36/S23\n|rle = bo$2bo$3o!\n}}",
            "Bob wrote:\n> > x = 3, y = 3, rule = B36/S23\n> > bo$2b\n> > o$3o!\n> Nice\nThanks",
            "<pre><code>x = 3, y = 3, rule = B36/S23<br>bo$2bo$<br />3o!</code></pre>",
            r#"{"rle": "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"}"#,
            r"x = 3, y = 3, rule = B36/S23 bo\$2bo\$3o\!",
            "#N Glider #C Small x = 3, y = 3, rule = B36/S23 bo$2b o$3o! Enjoy",
            "At x = 1, y = 2 it turns: x = 3, y = 3, rule = HighLife bo$2bo$3o!",
            "[[ RLE g\n2o$2o!\n]]\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
            "[[ never closed\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n#C [[ ZOOM 4 ]]",
            "#r 23/36\n#P 4 5\nx = 3, y = 3\n// rows\nbo$2bo$\n; last\n3o!",
        ],
    );
}

#[test]
fn cells_need_no_header() {
    assert_gliders(
        "B3/S23",
        &[
            "Try bo$2bo$3o! and see.",
            "Try bo$2bo$3o and see",
            "It is ...bo$2bo$3o!",
            "RLE:\"bo$2bo$3o!\"",
            "[code]bx$2by$o2z!",
            "**bo$2bo$3o!**",
            "Made in 1998 bo$2bo$3o!",
            ".A$2.A$3A!",
            "Room 3A! It costs US$5! Here: .A$2.A$3A!",
            ".x.\n..x\nxxx",
            ".#.\n..#\n###",
            " #\n  #\n###",
            "-O-\n--O\nOOO",
            "·■·\n··■\n■■■",
            "Glider: .O.\n..O <- front\nOOO and so on",
            "Look: [code].*.\n..*\n***[/code] Nice...",
            "A glider: .O. ..O OOO in one line",
            "####\n# Title\n####\n.O.\n..O\nOOO\n\n***\n\n---\nBob",
            "> .O.\n> ..O\n> OOO\n\nThanks!",
            "! \"main\" (cells 5)\n4k2h@!\n13.O\n14.O\n12.3O",
            "Here:\n```\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n```\n3 gliders",
            "[code][M2]\n.*$..*$***$\n4 0 0 0 1[/code]",
            "[M2]\n.*$..*$***$\n4 0 0 0 1\n\nThanks, that works.",
        ],
    );
    assert_eq!(rule_of(&only("BA$2BA$3A!")), "LifeHistory");
}

#[test]
fn prose_is_no_pattern() {
    for text in [
        "boo!",
        "Dear Bob,\nboo!\nxoxo",
        "It costs $5, or US$7! A$AP! Room 3A!",
        "Hello\n...\nthere\n***\nand\n---\n* one\n* two\no\n",
        "x = 10, y = 20\nis where they meet",
        "Scores:\n1 2",
        "# It is not equal to x.\n#\n# So it goes.\nstop()",
        "# Title\n## Part\nbox by box\n1998",
        "rule = B36/S23 is HighLife",
        "See my_file and xs_small.",
        "import os\n########\n# Section\n########\nfoo()",
        "Terms\n*****\n*   *\n* No warranty *",
    ] {
        assert!(matches!(all(text), Err(ReadError::NoPattern)), "{text:?}");
    }
}

#[test]
fn what_could_be_read_two_ways_is_refused_by_its_line() {
    for (text, expected) in [
        (
            "Hi\nx = 3, y = 3, rule = 23/3bo$2bo$3o!",
            "line 2: the header runs into the cells",
        ),
        (
            "x = 3, y = 3bo$2bo$3o!",
            "line 1: the header runs into the cells",
        ),
        (
            "x = 3, y = 3, rule = Life bo\n$2bo$3o!",
            "line 1: 'bo' could be a word or cells",
        ),
        (
            "a [code]x = 3, y = 3[/code] b<br>c\n> x = 3, y = 3\n> bo$2q$3o!",
            "line 3: 'q' is not a cell",
        ),
        (
            "Look:\n2oq$3bo$\n2bo$3o!",
            "line 2: '2oq$3bo$' looks like the first of the cells",
        ),
        (
            "x = 3, y = 3\nbo$\nand then\n2bo$3o!",
            "line 3: 'a' is not a cell",
        ),
        ("+O+\n..O\nOOO", "line 1: '+' is not a cell"),
        (
            "glider: b o $ 2b o $ 3o !",
            "looks like the first of the cells",
        ),
        ("bo$2bo$3o\n\n2o$2o", "one pattern or several"),
        (
            ".*.\n..*\n***\n\n***\nSent from my phone",
            "could be cells or a ruled line",
        ),
        (
            "#MCell 4.20\n#L .A$..A\n$3A",
            "line 3: '$3A' is no line of MCell",
        ),
        ("xs8_33", "'xs8_33' should have 8 cells, and has 4"),
        (
            "https://catagolue.hatsya.com/object/yl144_1_16_afb5/b3s23",
            "holds no cells",
        ),
    ] {
        let refusal = all(text).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal} for {text:?}");
    }
}

#[test]
fn several_patterns_come_in_order_with_their_own_rules_and_notes() {
    let patterns = all(
        "Like xq4_153:\nx = 2, y = 2, rule = B36/S23\n2o$2o!\n#C [[ ZOOM 9 ]]\n#N Second\nx = 3, y = 1, rule = B2/S\n3o\n\
         x = 1, y = 1, rule = B1/S\no! or 2o$o! or 3o$3o!\n```\nO.\n.O\n```\n```\nOO.OO\nOOO..\n```\n#Life 1.06\n0 0\n",
    )
    .unwrap();
    let populations = Vec::from_iter(patterns.iter().map(|pattern| pattern.cells().population()));
    assert_eq!(populations, [4, 3, 1, 3, 6, 2, 7, 1, 5]);
    assert_eq!(
        Vec::from_iter(patterns[..4].iter().map(rule_of)),
        ["B36/S23", "B2/S", "B1/S", "B3/S23"]
    );
    assert!(patterns[0].about.notes.text.ends_with("[[ ZOOM 9 ]]"));
    assert_eq!(patterns[1].about.notes.name, "Second");
    assert!(patterns[3].notices[0].contains("no rule of its own"));
    assert!(patterns.iter().all(|pattern| pattern.is_partial));
}

#[test]
fn small_pictures_count_beside_larger_ones_and_keep_their_gaps() {
    let patterns =
        all("Blinker:\n.....\n.OOO.\n\nBlock:\n##\n##\n\nRow:\nOOO\n\nPair:\n.O  O.\nO.  .O")
            .unwrap();
    let widths = Vec::from_iter(
        patterns
            .iter()
            .map(|pattern| pattern.cells().size().width()),
    );
    assert_eq!(widths, [3, 2, 3, 6]);

    let patterns = all("2o$2o!\nRule: B36/S23\n\n3o$o!\nRule: B2/S").unwrap();
    assert_eq!(
        Vec::from_iter(patterns.iter().map(rule_of)),
        ["B36/S23", "B2/S"]
    );
}

#[test]
fn a_rule_is_read_as_people_write_it() {
    for (written, rule) in [
        ("LeapLife", "B2n3/S23-q"),
        ("pedestrian life", "B38/S23"),
        ("Day & Night", "B3678/S34678"),
        ("DAY AND NIGHT (symmetric)", "B3678/S34678"),
        ("Life without Death", "B3/S012345678"),
        ("HighLifeHistory", "B36/S23History"),
        ("B3_S23", "B3/S23"),
        ("B33/S223", "B3/S23"),
        ("b2-as12", "B2-a/S12"),
        ("g4b2s345", "345/2/4"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g3r2b0000e0s000168z", "R2,C3,S0,4,6-7,9,B6-8"),
    ] {
        let pattern = only(&format!("x = 1, y = 1, rule = {written}\no!"));
        assert_eq!(
            pattern.to_start().unwrap().rule,
            rule.parse().unwrap(),
            "{written}"
        );
    }
    let cut = only("x = 1, y = 1, rule = Life without deth\no!");
    assert!(cut.notices[0].contains("without the words 'without deth'"));
}

#[test]
fn a_rule_that_is_stated_elsewhere_is_used_or_named() {
    assert_gliders(
        "B36/S23",
        &[
            "!Rule: B36/S23\n.O\n..O\nOOO",
            "! rule = HighLife\n.O\n..O\nOOO",
            "!A glider in B36/S23.\n.O\n..O\nOOO",
            "#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2",
            "#Life 1.05\n#D Rule: 23/36\n#P 0 0\n.*\n..*\n***",
            "#C Rule: b36s23\nx = 3, y = 3\nbo$2bo$3o!",
            "In the rule 23/36, bo$2bo$3o! glides",
            "Found today. The rule is HighLife.\nbo$2bo$3o!",
            "[b]Rule:[/b] HighLife\nbo$2bo$3o!",
            "**Rule:** HighLife\nbo$2bo$3o!",
            "In “B36/S23”, it does not die:\nbo$2bo$3o!",
            "rule=B36/S23: bo$2bo$3o!",
            "https://example.org/?rle=bo$2bo$3o!&rule=B36/S23",
        ],
    );
    for (text, named) in [
        ("!It works in B36/S23 too.\n.O\n..O\nOOO", "B36/S23"),
        ("!Rule: Mine\n.O\n..O\nOOO", "Mine"),
        ("#C Found in B36/S23\nx = 3, y = 3\nbo$2bo$3o!", "B36/S23"),
        ("A HighLife glider: bo$2bo$3o!", "HighLife"),
        ("!Also in Day & Night\n.O\n..O\nOOO", "Day & Night"),
        ("bo$2bo$3o!\n-- \nBob, explorer of B2/S at 56 b/s", "B2/S"),
    ] {
        assert_gliders("B3/S23", &[text]);
        assert!(only(text).notices[0].contains(named), "{text:?}");
    }
}

#[test]
fn a_code_gives_its_object_under_its_rule() {
    for (text, cells, rule) in [
        ("xq4_153", "3o$2bo$bo!", "B3/S23"),
        (
            "[url=https://catagolue.hatsya.com/object/xp2_7/b36s23]xp2_7[/url]",
            "o$o$o!",
            "B36/S23",
        ),
        (
            "catagolue.hatsya.com/object?apgcode=xp2_7&rule=b36s23",
            "o$o$o!",
            "B36/S23",
        ),
        ("See (xs4_33).", "2o$2o!", "B3/S23"),
        (
            "https://catagolue.hatsya.com/object/xp2_7/b36s23",
            "o$o$o!",
            "B36/S23",
        ),
        (
            "catagolue.appspot.com/object/xq1_3_03/g3b2s",
            "x = 0, y = 0, rule = /2/3\nAB$AB!",
            "/2/3",
        ),
    ] {
        let pattern = only(text);
        assert_eq!(pattern.cells(), &piece(cells), "{text}");
        assert_eq!(rule_of(&pattern), rule, "{text}");
    }
}

#[test]
fn a_rule_file_in_a_post_serves_the_pattern_after_it() {
    let rule = "@RULE Grow\nLike x = 1, y = 1\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2";
    let cells = "x = 2, y = 1, rule = Grow\nAB!";
    for text in [
        format!("Mine: [code]{rule}[/code]\nAnd a seed [code]{cells}[/code]"),
        format!("Code: Select all\n{rule}\n\nAnd a seed:\nCode: Select all\n{cells}"),
        format!("```\n{cells}\n```\n```\n{rule}\n```\nEnjoy, all"),
        format!(
            "> {}\nThanks, Bob",
            format!("{rule}\n{cells}").replace('\n', "\n> ")
        ),
    ] {
        assert_eq!(only(&text).to_start().unwrap().rule.states(), 3, "{text}");
    }
}

#[test]
fn a_script_survives_a_save_and_names_what_it_would_change() {
    let script = format!(
        "[[ ZOOM -4 X 7 AUTOSTART LABEL 0 0 4 \"{}\" PASTE 2o$2o! 4 4 T 9 Y 3 ]]",
        "RANDOMIZE it ".repeat(20)
    );
    let pattern = only(&format!("x = 3, y = 3\n{GLIDER}\n{script}"));
    assert_eq!(pattern.cells().population(), 5);
    assert!(pattern.notices[0].ends_with("the effect of PASTE."));
    let read = Script::in_notes(&pattern.about.notes.text);
    assert_eq!(
        (read.zoom, read.offset, read.starts_running),
        (Some(0.25), [7, 0], true)
    );

    let saved = file_text(&pattern, Format::Rle);
    assert!(saved.contains(&format!("\n#C {script}\n")));
    assert!(!only(&saved).is_partial);
    assert!(
        only("#C [[ COLOR PASTE 0 0 0 ]]\nx = 1, y = 1\no!")
            .notices
            .is_empty()
    );
}

#[test]
fn a_script_can_turn_following_off() {
    assert!(Script::in_notes("[[ AUTOFIT ]]").follows_pattern);
    assert!(!Script::in_notes("[[ AUTOFIT OFF ]]").follows_pattern);
}

#[test]
fn a_long_page_keeps_only_the_words_near_its_pattern() {
    let pattern = only(&format!(
        "{}Here: {GLIDER}",
        "Some words of a post.\n".repeat(10_000)
    ));
    assert!(pattern.about.notes.text.len() < 70_000 && pattern.about.notes.text.ends_with("Here:"));
    assert!(pattern.notices[0].contains("nearest"));
}

/// Many have the letters of cells, or look like some part of a format.
const WORDS: [&str; 40] = [
    "the",
    "glider",
    "Bob",
    "bob",
    "boo!",
    "box",
    "by",
    "oxo",
    "I",
    "A",
    "OK!",
    "LWSS",
    "1998",
    "3",
    "2x",
    "3D",
    "$5",
    "US$20",
    "...",
    "so...",
    "x",
    "o",
    "*",
    "-",
    "**bold**",
    "(see",
    "below)",
    "x = 4",
    "(at x = 4, y = 7)",
    "rule",
    "Wow!",
    "[[glider]]",
    "https://example.org/a_b?x=1&y=2",
    "café",
    "滑翔机",
    ":)",
    "<3",
    "c/4",
    "p30",
    "RLE:",
];

fn prose() -> impl Strategy<Value = String> {
    let word = prop::sample::select(&WORDS[..]);
    let line = prop::collection::vec(word, 0..7).prop_map(|words| words.join(" "));
    // A line with only the signs of cells is cells, for all that anyone can tell.
    let line = line.prop_map(|line| {
        if line.contains(['x', '*']) && is_row(&line) {
            line + " hm"
        } else {
            line
        }
    });
    prop::collection::vec(line, 0..4).prop_map(|lines| lines.join("\n"))
}

/// What goes before and after a pattern.
const MARKUP: [(&str, &str); 9] = [
    ("\n", "\n"),
    (" Pattern: ", " "),
    ("[code]", "[/code]"),
    ("[quote=\"Bob\"][code]\n", "\n[/code][/quote]"),
    ("\n```text\n", "\n```\n"),
    ("\nCode: Select all\n", "\n"),
    (" Code: Select all ", "\n\n"),
    ("{{EmbedViewer\n|rle = ", "\n|caption = It }}"),
    ("<pre>", "</pre>"),
];

/// With the markup, and then on one line, quoted, or with the line ends of Windows.
fn post(pattern: &str, [before, after]: &[String; 2], markup: (&str, &str), style: u8) -> String {
    let text = format!(
        "{before}{}{}{}{after}",
        markup.0,
        pattern.trim_end(),
        markup.1
    );
    match style {
        0 => text.replace('\n', " "),
        1 => format!("> {}", text.replace('\n', "\n> ")),
        2 => text.replace('\n', "\r\n"),
        _ => text,
    }
}

proptest! {
    #![proptest_config(seeded(scaled(1_500)))]

    #[test]
    fn rle_in_any_post_gives_its_cells_and_rule(
        (field, rule) in any_run(any_surface(60, 12)),
        words in [prose(), prose()],
        markup in prop::sample::select(&MARKUP[..]),
        style in 0..5u8,
    ) {
        let clean = to_clipboard_text(&field, &rule);
        let expected = only(&clean);
        let text = post(&clean, &words, markup, style);
        match all(&text) {
            Ok(found) => {
                prop_assert_eq!(found[0].cells(), expected.cells(), "{}", text);
                prop_assert_eq!(found[0].rule_and_surface()?, Some(rule.into()), "{}", text);
            }
            // Only where its lines were run together can a short one be taken for a word.
            Err(error) => prop_assert!(style == 0 && matches!(error, ReadError::Line { .. }), "{}: {}", error, text),
        }
    }

    #[test]
    fn bare_cells_in_any_post_give_their_cells_or_name_the_line_in_doubt(
        seed: u64,
        side in 4..30u64,
        ink in prop::sample::select(&["", "O", "*", "x", "#"][..]),
        words in [prose(), prose()],
        markup in prop::sample::select(&MARKUP[..]),
        style in 1..5u8,
    ) {
        let soup = Rule::default().soup(torus(side, 6), crate::field::Chance::SOUP, seed);
        prop_assume!(soup.population() > 5);
        let expected = Pattern::unbounded(&soup, &Rule::default());
        let format = if ink.is_empty() { Format::Rle } else { Format::Plaintext };
        let clean = file_text(&expected, format);
        let cells = Vec::from_iter(clean.lines().filter(|line| !line.contains('='))).join("\n").replace('O', ink);
        let text = post(&cells, &words, markup, style);
        match all(&text) {
            Ok(found) => prop_assert_eq!(found[0].cells(), expected.cells(), "{}", text),
            Err(error) => prop_assert!(matches!(error, ReadError::Line { .. }), "{}: {}", error, text),
        }
    }

    #[test]
    fn words_alone_are_refused(words in prose()) {
        let text = format!("Hello there\n{words}");
        prop_assert!(all(&text).is_err(), "{}", text);
    }
}
