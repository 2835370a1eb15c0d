//! Life 1.05: pictures in `.` and `*`, each after a `#P x y` line that places it.

use super::{Header, ReadError, Sink, after, lines, plaintext, read_point};
use crate::field::Point;

pub(super) fn block_position(line: &str) -> Option<Point> {
    after(line, "#P").and_then(read_point)
}

pub(super) fn read<'a>(text: &'a str, sink: Sink<'_>) -> Result<Header<'a>, ReadError> {
    let mut header = Header::default();
    // Where the next row begins, once the cells have.
    let mut next_row: Option<Point> = None;
    let has_blocks = lines(text).any(|(_, line)| block_position(line).is_some());
    let mut prose_below = None;
    for (number, line) in lines(text) {
        if let Some(position) = block_position(line) {
            (next_row, prose_below) = (Some(position), None);
        } else if after(line, "#P").is_some_and(|rest| rest.starts_with(char::is_whitespace)) {
            return Err(ReadError::at(number, "#P needs two whole numbers, x and y"));
        } else if let Some(rule) = after(line, "#R ") {
            header.rule = Some(rule.trim().to_owned());
        } else if line.is_empty() {
            // The format writes an empty row as a dot, so a blank line is none.
        } else if plaintext::is_row(line) && (next_row.is_some() || !has_blocks) {
            if let Some((number, prose)) = prose_below {
                return Err(plaintext::not_a_row(number, prose));
            }
            let start = next_row.get_or_insert_default();
            plaintext::read_row(line, *start, false, sink);
            start.y += 1;
        } else if line.starts_with('#') || next_row.is_none() {
            header.comments.push(line);
        } else if plaintext::is_damaged_row(line) {
            return Err(plaintext::not_a_row(number, line));
        } else {
            header.comments.push(line);
            prose_below.get_or_insert((number, line));
        }
    }
    Ok(header)
}
