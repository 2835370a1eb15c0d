//! What wrapping into comment lines takes from the text of the notes, so that a file need not hold it twice.

#[derive(Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub(super) struct Wrapping {
    /// The lines, counted from 0 and in order, that go on in the next after a space.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    joins: Vec<usize>,
    /// The spaces and line breaks at the end.
    #[serde(skip_serializing_if = "String::is_empty")]
    ending: String,
}

impl Wrapping {
    /// `None` if more than wrapping tells the two apart.
    pub fn between(text: &str, wrapped: &str) -> Option<Self> {
        let mut joins = Vec::new();
        for (line, (at, _)) in wrapped.match_indices('\n').enumerate() {
            if text.as_bytes().get(at) == Some(&b' ') {
                joins.push(line);
            }
        }
        let ending = text.get(wrapped.len()..)?.to_owned();
        let wrapping = Self { joins, ending };
        (wrapping.ending.trim().is_empty() && wrapping.undo(wrapped) == text).then_some(wrapping)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn undo(&self, wrapped: &str) -> String {
        let mut text = String::new();
        for (number, line) in wrapped.split_inclusive('\n').enumerate() {
            if self.joins.binary_search(&number).is_ok() {
                text += &line.replace('\n', " ");
            } else {
                text += line;
            }
        }
        text + &self.ending
    }
}
