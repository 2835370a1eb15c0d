//! Documents on their own, with no window.

use std::task::Waker;
use std::time::{Duration, Instant};

use super::*;
use crate::app::document::{AfterSave, CaptureUse, DocumentEvent, Environment};
use crate::app::settings::Settings;
use crate::field::{Ink, Region, Run};
use crate::formats::Notes;

fn open(home: &Path, name: &str, pattern: &str) -> Document {
    let path = home.join(name);
    fs::write(&path, pattern).unwrap();
    let opening = opening_of(path);
    let environment = Environment {
        window_id: rand::random(),
        gpu: None,
        engine: EngineChoice::Cpu,
        recovery_folder: Some(home.join("recovery")),
        rule_folders: Default::default(),
        waker: Waker::noop().clone(),
    };
    Document::open(opening, &Settings::default(), environment).unwrap()
}

/// Applies an action, and returns what came of it.
fn run(document: &mut Document, action: DocumentAction) -> Vec<DocumentEvent> {
    document.apply(action);
    document.update();
    let deadline = Instant::now() + Duration::from_secs(120);
    while !document.is_idle() {
        assert!(Instant::now() < deadline, "the document never came to rest");
        std::thread::yield_now();
        document.update();
    }
    document.take_events()
}

fn draw(x: i64, y: i64) -> DocumentAction {
    let runs = vec![Run::cell(Point::new(x, y))];
    DocumentAction::Request(Request::Edit(CellEdit::Paint {
        origin: Position::default(),
        runs,
        ink: Ink::Alive,
    }))
}

#[test]
fn two_documents_stand_side_by_side_and_share_nothing() {
    let home = new_home();
    let mut first = open(home.path(), "first.rle", EMPTY);
    let mut second = open(home.path(), "second.rle", FAVOURITE);
    let selection = Some(Region {
        corner: Point::ZERO,
        size: size(3, 3),
    });
    run(&mut first, draw(1, 1));
    run(
        &mut first,
        DocumentAction::Select(selection.map(Rect::from)),
    );
    run(
        &mut second,
        DocumentAction::Request(Request::GoTo(80.into())),
    );
    run(
        &mut second,
        DocumentAction::SetNotes(Notes {
            author: "Me".to_owned(),
            ..Notes::default()
        }),
    );
    assert_eq!(
        [&first, &second].map(|document| document.snapshot().counts.population.to_string()),
        ["1", "140"]
    );
    assert_eq!(
        [&first, &second].map(Document::selection),
        [selection.map(Rect::from).as_ref(), None]
    );
    assert_eq!(
        [&first, &second].map(|document| document.about().notes.author.as_str()),
        ["", "Me"]
    );
    assert_eq!(recovery_copies(home.path()).len(), 2);

    run(
        &mut first,
        DocumentAction::Save {
            then: AfterSave::Stay,
        },
    );
    assert_eq!([&first, &second].map(Document::is_changed), [false, true]);
    assert_eq!(
        read_start(&home.path().join("first.rle"))
            .field
            .population(),
        1
    );
    assert_eq!(
        fs::read_to_string(home.path().join("second.rle")).unwrap(),
        FAVOURITE
    );

    first.close(UnsavedWork::Discard);
    let copies = recovery_copies(home.path());
    assert_eq!(
        Vec::from_iter(copies.iter().map(|copy| copy.generation)),
        [80]
    );
}

#[test]
fn an_answer_says_which_document_and_which_edit_it_is_about() {
    let home = new_home();
    let mut first = open(home.path(), "first.rle", EMPTY);
    let mut second = open(home.path(), "second.rle", EMPTY);
    run(&mut first, draw(1, 1));
    run(&mut second, draw(2, 2));
    let asked_at = first.stamp();
    first.apply(DocumentAction::Capture(CaptureUse::SaveAs {
        then: AfterSave::Stay,
    }));
    let Some(DocumentEvent::Captured(_, work)) = run(&mut first, draw(3, 3)).pop() else {
        panic!("no capture")
    };
    assert_eq!(*work.stamp(), asked_at);
    assert_ne!(*work.stamp(), first.stamp());
    assert_ne!(*work.stamp(), second.stamp());

    // One document's work, saved through another, leaves that one unsaved.
    run(
        &mut second,
        DocumentAction::SaveTo {
            work,
            path: home.path().join("copy.rle"),
            then: AfterSave::Stay,
        },
    );
    assert!(second.is_changed());
    assert_eq!(second.name(), "second.rle");
}
