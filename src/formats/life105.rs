//! Life 1.05: pictures in `.` and `*`, each after a `#P x y` line that places it.

use super::error::ReadError;
use super::plaintext::{self, Spaces};
use super::reader::{COORDINATE_LIMIT, Header, Passage, after_prefix, block_position, is_comment};
use super::sink::Sink;
use crate::field::Point;

pub(super) fn read<'a>(passage: Passage<'a>, sink: &mut dyn Sink) -> Result<Header<'a>, ReadError> {
    let mut header = Header::default();
    // Where the next row begins, once the cells have.
    let mut next_row: Option<Point> = None;
    let has_blocks = passage
        .lines()
        .any(|(_, line)| block_position(line).is_some());
    // The first prose below the rows of this block, which is an error if more rows follow.
    let mut prose_below = None;
    // The format writes an empty row as a dot, so a blank line is none.
    for (number, line) in passage.lines().filter(|(_, line)| !line.is_empty()) {
        if let Some(position) = block_position(line) {
            next_row = Some(position);
            prose_below = None;
        } else if after_prefix(line, "#P").is_some_and(|rest| rest.starts_with(char::is_whitespace))
        {
            let reason = format!("#P needs two whole numbers, x and y; {COORDINATE_LIMIT}");
            return Err(ReadError::at(number, reason));
        } else if line.starts_with("#I ") {
            let reason = "XLife's #I includes another pattern, which is not done here; save it \
                          from XLife as one pattern";
            return Err(ReadError::at(number, reason));
        } else if let Some(rule) = after_prefix(line, "#R ") {
            header.rule = Some(rule.trim().to_owned());
        } else if is_comment(line) {
            header.implies_life |= line == "#N";
            header.comments.push(line);
        } else if plaintext::is_row(line) && (next_row.is_some() || !has_blocks) {
            if let Some((number, prose)) = prose_below {
                return Err(plaintext::not_a_row(number, prose));
            }
            let start = next_row.get_or_insert_default();
            plaintext::read_row(line, *start, Spaces::Ignored, sink);
            start.y += 1;
        } else if next_row.is_none() {
            header.comments.push(line);
        } else if is_like_row(line) {
            return Err(plaintext::not_a_row(number, line));
        } else {
            header.comments.push(line);
            prose_below.get_or_insert((number, line));
        }
    }
    Ok(header)
}

/// Whether a line is a row, perhaps with a slip in it.
pub(super) fn is_like_row(line: &str) -> bool {
    let is_mostly_cells = line.matches(['.', '*', 'O']).count() * 2 > line.len();
    !is_comment(line)
        && (is_mostly_cells || plaintext::is_row(line) && line.contains(plaintext::is_alive))
}
