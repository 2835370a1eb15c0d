//! Reading a `@TREE` section: three parameters, then a node to a line, children first.
//!
//! ```text
//! num_states=2
//! num_neighbors=4
//! num_nodes=5
//! 1 0 1    # depth 1: a next state for each state
//! 2 0 0    # greater depths: a node of the depth below for each state, counted from 0
//! ```

use super::super::tree::{Input, Tree, TreeBuilder};
use super::error::{TableError, quoted};
use super::sections::Section;
use super::state_set::{read_state, read_state_count};

const FOUR_NEIGHBOURS: &[Input] = &[Input::N, Input::W, Input::E, Input::S, Input::MIDDLE];
const EIGHT_NEIGHBOURS: &[Input] = &[
    Input::NW,
    Input::NE,
    Input::SW,
    Input::SE,
    Input::N,
    Input::W,
    Input::E,
    Input::S,
    Input::MIDDLE,
];

pub(super) fn read(section: &Section) -> Result<Tree, TableError> {
    let mut lines = section.lines().peekable();
    let mut parameters = Parameters::default();
    while let Some(line) = lines.peek()
        && let Some((key, value)) = line.without_comment().split_once('=')
    {
        parameters
            .set(key.trim(), value.trim())
            .map_err(|error| error.at(line.number))?;
        lines.next();
    }
    let mut last_line = lines.peek().map_or(section.start, |line| line.number);
    let mut reader = TreeReader::new(parameters).map_err(|error| error.at(last_line))?;
    for line in lines {
        last_line = line.number;
        reader
            .read_node(line.without_comment())
            .map_err(|error| error.at(last_line))?;
    }
    reader.finish().map_err(|error| error.at(last_line))
}

#[derive(Default)]
struct Parameters {
    states: Option<u16>,
    inputs: Option<&'static [Input]>,
    nodes: Option<usize>,
}

impl Parameters {
    fn set(&mut self, key: &str, value: &str) -> Result<(), TableError> {
        let value = value.split_whitespace().next().unwrap_or_default();
        match (key, value.parse::<usize>()) {
            ("num_states", _) => self.states = Some(read_state_count(value)?),
            ("num_neighbors", Ok(4)) => self.inputs = Some(FOUR_NEIGHBOURS),
            ("num_neighbors", Ok(8)) => self.inputs = Some(EIGHT_NEIGHBOURS),
            ("num_neighbors", _) => {
                return Err(TableError::new(format!(
                    "a tree cannot have {} neighbours; give 4 or 8",
                    quoted(value)
                )));
            }
            ("num_nodes", Ok(nodes @ 1..=Tree::MAX_BRANCHES)) => self.nodes = Some(nodes),
            ("num_nodes", _) => {
                return Err(TableError::new(format!(
                    "a tree cannot have {} nodes; give the number of its lines, at most {}",
                    quoted(value),
                    Tree::MAX_BRANCHES
                )));
            }
            _ => {
                return Err(TableError::new(format!(
                    "{} is not a parameter of a tree; use num_states, num_neighbors and num_nodes",
                    quoted(key)
                )));
            }
        }
        Ok(())
    }
}

struct TreeReader {
    states: u16,
    inputs: &'static [Input],
    declared_nodes: usize,
    builder: TreeBuilder,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    depth: u8,
    /// The branch that leads to it.
    branch: u32,
}

impl TreeReader {
    fn new(parameters: Parameters) -> Result<Self, TableError> {
        let missing = |key| {
            TableError::new(format!(
                "the tree has not given its {key}; put a line {key}=… above its nodes"
            ))
        };
        let states = parameters.states.ok_or_else(|| missing("num_states"))?;
        Ok(Self {
            states,
            inputs: parameters.inputs.ok_or_else(|| missing("num_neighbors"))?,
            declared_nodes: parameters.nodes.ok_or_else(|| missing("num_nodes"))?,
            builder: TreeBuilder::new(states),
            nodes: Vec::new(),
        })
    }

    fn read_node(&mut self, text: &str) -> Result<(), TableError> {
        if self.nodes.len() == self.declared_nodes {
            return Err(TableError::new(format!(
                "num_nodes is {} but the tree goes on; correct it, or remove this line",
                self.declared_nodes
            )));
        }
        let mut words = text.split_whitespace();
        let depth = self.depth(words.next().unwrap_or_default())?;
        let states = usize::from(self.states);
        let mut branches = Vec::with_capacity(states);
        for word in words.by_ref().take(states) {
            branches.push(self.branch(word, depth)?);
        }
        let count = branches.len() + words.count();
        if count != states {
            return Err(TableError::new(format!(
                "the node has {count} branches; after its depth, give one for each of the \
                 {states} states"
            )));
        }
        let branch = self.builder.node(branches)?;
        self.nodes.push(Node { depth, branch });
        Ok(())
    }

    fn depth(&self, word: &str) -> Result<u8, TableError> {
        match word.parse::<u8>() {
            Ok(depth) if (1..=self.inputs.len()).contains(&depth.into()) => Ok(depth),
            _ => Err(TableError::new(format!(
                "{} is not a depth; begin a node with a number from 1 to {}",
                quoted(word),
                self.inputs.len()
            ))),
        }
    }

    fn branch(&self, word: &str, depth: u8) -> Result<u32, TableError> {
        if depth == 1 {
            return read_state(word, self.states).map(u32::from);
        }
        match word.parse().ok().and_then(|i: usize| self.nodes.get(i)) {
            Some(child) if child.depth == depth - 1 => Ok(child.branch),
            _ => Err(TableError::new(format!(
                "{} is not a node of depth {}; name one from an earlier line, counting from 0",
                quoted(word),
                depth - 1
            ))),
        }
    }

    fn finish(self) -> Result<Tree, TableError> {
        if self.nodes.len() < self.declared_nodes {
            return Err(TableError::new(format!(
                "the tree ends after {} of its {} nodes; add the rest, or correct num_nodes",
                self.nodes.len(),
                self.declared_nodes
            )));
        }
        match self.nodes.last() {
            Some(root) if usize::from(root.depth) == self.inputs.len() => {
                Ok(self.builder.finish(self.inputs, root.branch))
            }
            _ => Err(TableError::new(format!(
                "the last node is not the root; end the tree with a node of depth {}",
                self.inputs.len()
            ))),
        }
    }
}
