//! Plaintext (`.cells`): a picture in `.` and `O`, with comments after `!`. People type other signs too.

use std::io::{self, Read, Write};

use super::comments;
use super::error::{ReadError, quoted};
use super::heading::Heading;
use super::reader::{Header, Passage, is_comment};
use super::sink::Sink;
use crate::field::{Field, Point, Run};

pub(super) fn is_alive(character: char) -> bool {
    matches!(
        character,
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●'
    )
}

pub(super) fn is_dead(character: char) -> bool {
    matches!(character, '.' | '-' | '_' | '·' | '□' | '○')
}

fn is_cell(character: char) -> bool {
    is_alive(character) || is_dead(character)
}

/// Hashes go with no other live cells: `#O` is a comment.
pub(super) fn is_row(line: &str) -> bool {
    let has_only_cells = line
        .chars()
        .all(|character| is_cell(character) || character.is_whitespace());
    has_only_cells && !(line.contains('#') && line.contains(|c| is_alive(c) && c != '#'))
}

/// What the spaces in a picture are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spaces {
    DeadCells,
    Ignored,
}

/// Reads one row of a picture.
pub(super) fn read_row(row: &str, start: Point, spaces: Spaces, sink: &mut dyn Sink) {
    let mut at = start;
    // Wide gaps set pictures side by side, unless every cell has spaces round it.
    let has_gaps =
        row.trim().contains("  ") && row.split_whitespace().any(|word| word.chars().count() > 1);
    let row = if has_gaps && spaces == Spaces::Ignored {
        row.trim_start()
    } else {
        row
    };
    for character in row.chars() {
        if is_alive(character) {
            sink.run(Run::cell(at), 1);
        }
        if spaces == Spaces::DeadCells || has_gaps || !character.is_whitespace() {
            at.x += 1;
        }
    }
}

/// The error for a line that is no row.
pub(super) fn not_a_row(number: usize, line: &str) -> ReadError {
    let stray = line
        .chars()
        .find(|&character| !is_cell(character) && !character.is_whitespace());
    let stray = quoted(&stray.unwrap_or('#').to_string());
    ReadError::at(
        number,
        format!("{stray} is not a cell; a picture uses . and O, and a comment begins with ! or #"),
    )
}

pub(super) fn read<'a>(passage: Passage<'a>, sink: &mut dyn Sink) -> Result<Header<'a>, ReadError> {
    let mut header = Header::default();
    let mut rows = passage.text.lines().filter(|line| is_row(line));
    let is_in_hashes = !rows
        .clone()
        .any(|row| row.contains(|c| is_alive(c) && c != '#'));
    let is_note = |line: &str| is_comment(line) && !(is_in_hashes && is_row(line));
    // Without a single dot, only spaces can be the dead cells.
    let spaces = if rows.any(|row| !is_note(row.trim()) && row.contains(is_dead)) {
        Spaces::Ignored
    } else {
        Spaces::DeadCells
    };
    let mut y = 0;
    for (number, untrimmed) in (passage.first_line..).zip(passage.text.lines()) {
        let line = untrimmed.trim();
        if is_note(line) {
            header.comments.push(line);
        } else if is_row(line) {
            read_row(untrimmed, Point::new(0, y), spaces, sink);
            y += 1;
        } else {
            return Err(not_a_row(number, line));
        }
    }
    Ok(header)
}

pub(super) fn write(heading: &Heading<'_>, cells: &Field, out: &mut dyn Write) -> io::Result<()> {
    for line in comments::lines_of(&heading.about.notes, &comments::PLAINTEXT) {
        writeln!(out, "{line}")?;
    }
    let end = cells.region().end();
    let mut runs = cells.runs().peekable();
    for y in 0..end.y {
        let mut x = 0;
        while let Some(run) = runs.next_if(|run| run.start.y == y) {
            write_many(b'.', run.start.x - x, out)?;
            write_many(b'O', run.length.into(), out)?;
            x = run.start.x + i64::from(run.length);
        }
        write_many(b'.', end.x - x, out)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// A row may have a billion cells, so none is held in memory.
fn write_many(sign: u8, count: i64, out: &mut dyn Write) -> io::Result<()> {
    io::copy(&mut io::repeat(sign).take(count.unsigned_abs()), out)?;
    Ok(())
}
