//! Any table, under any symmetry, against one that is run by trying everything in order.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::testing::seeded;

/// Each symmetry, by the rearrangements that generate it, with the neighbours counted from 1.
/// `permute` has none here: it is checked by a search.
const SYMMETRIES: &[(&str, &[Input], &str, &[&str])] = &[
    ("oneDimensional", LINE, "none", &[]),
    ("oneDimensional", LINE, "reflect", &["21"]),
    ("oneDimensional", LINE, "permute", &[]),
    ("vonNeumann", VON_NEUMANN, "none", &[]),
    ("vonNeumann", VON_NEUMANN, "rotate4", &["2341"]),
    (
        "vonNeumann",
        VON_NEUMANN,
        "rotate4reflect",
        &["2341", "1432"],
    ),
    ("vonNeumann", VON_NEUMANN, "reflect_horizontal", &["1432"]),
    ("vonNeumann", VON_NEUMANN, "permute", &[]),
    ("hexagonal", HEXAGONAL, "none", &[]),
    ("hexagonal", HEXAGONAL, "rotate2", &["456123"]),
    ("hexagonal", HEXAGONAL, "rotate3", &["345612"]),
    ("hexagonal", HEXAGONAL, "rotate6", &["234561"]),
    (
        "hexagonal",
        HEXAGONAL,
        "rotate6reflect",
        &["234561", "654321"],
    ),
    ("hexagonal", HEXAGONAL, "permute", &[]),
    ("Moore", MOORE, "none", &[]),
    ("Moore", MOORE, "rotate4", &["34567812"]),
    ("Moore", MOORE, "rotate8", &["23456781"]),
    ("Moore", MOORE, "rotate4reflect", &["34567812", "18765432"]),
    ("Moore", MOORE, "rotate8reflect", &["23456781", "18765432"]),
    ("Moore", MOORE, "reflect_horizontal", &["18765432"]),
    ("Moore", MOORE, "permute", &[]),
];

/// A table of three states and four variables, run by trying everything in order.
struct NaiveTable {
    variables: Vec<Vec<u8>>,
    /// The inputs and then the output, as indices into [`Self::WORDS`].
    lines: Vec<Vec<usize>>,
    generators: &'static [&'static str],
    permute: bool,
}

impl NaiveTable {
    const WORDS: [&str; 7] = ["0", "1", "2", "a", "b", "c", "d"];

    fn text(&self) -> String {
        let mut text = String::new();
        for (name, states) in Self::WORDS[3..].iter().zip(&self.variables) {
            let states: Vec<_> = states.iter().map(u8::to_string).collect();
            text += &format!("var {name}={{{}}}\n", states.join(","));
        }
        for line in &self.lines {
            let words: Vec<_> = line.iter().map(|&word| Self::WORDS[word]).collect();
            text += &(words.join(",") + "\n");
        }
        text
    }

    fn next(&self, cells: &[u8]) -> u8 {
        let images = self.images(&cells[1..]);
        for line in &self.lines {
            for sets in self.bindings(line) {
                let neighbours = &sets[1..cells.len()];
                if sets[0].contains(&cells[0])
                    && images.iter().any(|image| self.fit(neighbours, image))
                {
                    return sets[cells.len()][0];
                }
            }
        }
        cells[0]
    }

    fn images(&self, neighbours: &[u8]) -> Vec<Vec<u8>> {
        let mut images = vec![neighbours.to_vec()];
        let mut done = 0;
        while done < images.len() {
            for generator in self.generators {
                let places = generator.bytes().map(|digit| usize::from(digit - b'1'));
                let image = places.map(|place| images[done][place]).collect();
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }

    /// The states that each entry of the line allows, for each binding in turn.
    fn bindings(&self, line: &[usize]) -> Vec<Vec<&[u8]>> {
        let mut meanings: Vec<&[u8]> = vec![&[0], &[1], &[2]];
        meanings.extend(self.variables.iter().map(Vec::as_slice));
        let mut bindings = vec![meanings];
        for word in (3..Self::WORDS.len()).rev() {
            if line.iter().filter(|&&other| other == word).count() > 1 {
                for meanings in std::mem::take(&mut bindings) {
                    for state in meanings[word].chunks(1) {
                        let mut bound = meanings.clone();
                        bound[word] = state;
                        bindings.push(bound);
                    }
                }
            }
        }
        bindings
            .iter()
            .map(|meanings| line.iter().map(|&word| meanings[word]).collect())
            .collect()
    }

    fn fit(&self, sets: &[&[u8]], cells: &[u8]) -> bool {
        let Some((set, other_sets)) = sets.split_first() else {
            return true;
        };
        let choices = if self.permute { cells.len() } else { 1 };
        (0..choices).any(|i| {
            set.contains(&cells[i])
                && !cells[..i].contains(&cells[i])
                && self.fit(other_sets, &[&cells[..i], &cells[i + 1..]].concat())
        })
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_table_gives_the_state_of_its_first_line_that_matches(
        variables in prop::collection::vec(prop::collection::vec(0..3_u8, 2..5), 4),
        lines in prop::collection::vec(any::<([Index; 9], Index)>(), 1..7),
        soups in prop::collection::vec(prop::array::uniform9(0..3_u8), 20),
    ) {
        for &(neighbourhood, order, symmetry, generators) in SYMMETRIES {
            let mut naive = NaiveTable {
                variables: variables.clone(),
                lines: Vec::new(),
                generators,
                permute: symmetry == "permute",
            };
            for (inputs, output) in &lines {
                let mut line: Vec<_> = inputs[..order.len()].iter().map(|i| i.index(7)).collect();
                line.push(*output.get(&[&[0, 1, 2], &line[..]].concat()));
                naive.lines.push(line);
            }
            let text = table(3, neighbourhood, symmetry, &naive.text());
            let rule = tree(&text);
            for (i, soup) in soups.iter().enumerate() {
                // Random cells seldom match a long line, so also take cells that one describes.
                let bindings = naive.bindings(&naive.lines[i % lines.len()]);
                let sets = bindings[i % bindings.len()].iter().zip(&soup[..order.len()]);
                let mut described: Vec<_> = sets.map(|(set, &n)| set[usize::from(n) % set.len()]).collect();
                described[1..].rotate_left(i % (order.len() - 1));
                if i % 3 == 0 {
                    described[1..].reverse();
                }
                for cells in [&soup[..order.len()], &described] {
                    let expected = naive.next(cells);
                    prop_assert_eq!(next(&rule, order, cells), expected, "{:?}\n{}", cells, text);
                }
            }
        }
    }
}
