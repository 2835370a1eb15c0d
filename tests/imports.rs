//! Imports point one way.
//!
//! Each source file is a module. One uses another if it names an item that the other defines, whatever
//! re-exports lie between. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

/// Such as `["app", "ui"]`. The crate's root is empty.
type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// In the order of their `mod` lines.
    children: Vec<String>,
    /// What each name that a `use` brings in stands for, as it is written there.
    imported: BTreeMap<String, ItemPath>,
    /// Every path that its own code names, as it is written.
    named: Vec<ItemPath>,
}

#[derive(Default)]
struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    fn read(source_of: &dyn Fn(&[String]) -> String) -> Self {
        let mut modules = Self::default();
        let mut unread = vec![ItemPath::new()];
        while let Some(path) = unread.pop() {
            let module = Module::parse(&source_of(&path));
            unread.extend(module.children.iter().map(|child| joined(&path, child)));
            modules.0.insert(path, module);
        }
        modules
    }

    /// The module that defines what `path` means in `module`. `None` for another crate's item.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<ItemPath> {
        let mut at = module.to_vec();
        for (index, name) in path.iter().enumerate() {
            let here = &self.0[&at];
            match name.as_str() {
                "crate" => at.clear(),
                "self" => {}
                "super" => {
                    at.pop();
                }
                _ if here.children.contains(name) => at.push(name.clone()),
                _ => {
                    return match here.imported.get(name) {
                        Some(original) if original[0] != *name => {
                            self.resolve(&at, &[original, &path[index + 1..]].concat())
                        }
                        None if index > 0 => Some(at),
                        _ => None,
                    };
                }
            }
        }
        Some(at)
    }

    fn used_by(&self, module: &ItemPath) -> BTreeSet<ItemPath> {
        let used = self.0[module]
            .named
            .iter()
            .filter_map(|path| self.resolve(module, path));
        used.filter(|used| used != module).collect()
    }

    /// The uses of one of `parent`'s children by another that is declared before it.
    fn upward_uses(&self, parent: &[String]) -> Vec<String> {
        let floor_of = |module: &ItemPath| {
            let child = module.strip_prefix(parent)?.first()?;
            self.0[parent]
                .children
                .iter()
                .position(|name| name == child)
        };
        let mut faults = Vec::new();
        for module in self.0.keys() {
            let Some(floor) = floor_of(module) else {
                continue;
            };
            for used in self.used_by(module) {
                if floor_of(&used).is_some_and(|used_floor| used_floor > floor) {
                    faults.push(format!("{} uses {}", module.join("::"), used.join("::")));
                }
            }
        }
        faults
    }

    /// The uses that are part of a circle.
    fn circular_uses(&self) -> Vec<String> {
        let uses = BTreeMap::from_iter(self.0.keys().map(|module| (module, self.used_by(module))));
        let leads_to = |from: &ItemPath, goal: &ItemPath| {
            let mut seen = BTreeSet::new();
            let mut frontier = Vec::from_iter(&uses[from]);
            while let Some(module) = frontier.pop() {
                if seen.insert(module) {
                    frontier.extend(&uses[module]);
                }
            }
            seen.contains(goal)
        };
        let mut faults = Vec::new();
        for (module, used) in &uses {
            for used in used.iter().filter(|used| leads_to(used, module)) {
                faults.push(format!("{} uses {}", module.join("::"), used.join("::")));
            }
        }
        faults
    }
}

impl Module {
    fn parse(source: &str) -> Self {
        let mut module = Self::default();
        for item in syn::parse_file(source).expect("the source is Rust").items {
            let tokens = item.to_token_stream();
            if is_for_tests(&tokens) {
                continue;
            }
            match item {
                Item::Mod(child) if child.content.is_none() => {
                    module.children.push(child.ident.to_string())
                }
                Item::Use(import) => {
                    let is_reexport = !matches!(import.vis, Visibility::Inherited);
                    module.add_import(&[], &import.tree, is_reexport);
                }
                _ => module.add_paths(tokens),
            }
        }
        module
    }

    fn add_import(&mut self, prefix: &[String], tree: &UseTree, is_reexport: bool) {
        let (name, path) = match tree {
            UseTree::Path(step) => {
                return self.add_import(&joined(prefix, &step.ident), &step.tree, is_reexport);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_import(prefix, tree, is_reexport);
                }
                return;
            }
            UseTree::Name(name) => (name.ident.to_string(), joined(prefix, &name.ident)),
            UseTree::Rename(name) => (name.rename.to_string(), joined(prefix, &name.ident)),
            UseTree::Glob(_) => ("*".to_owned(), prefix.to_vec()),
        };
        if !is_reexport {
            self.named.push(path.clone());
        }
        self.imported.insert(name, path);
    }

    /// Finds each `a::b::c`, in macros too. A `use` within a function counts for the module it leads to.
    fn add_paths(&mut self, tokens: TokenStream) {
        let mut path = ItemPath::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) if colons == 2 && !path.is_empty() => {
                    path.push(name.to_string());
                    colons = 0;
                }
                other => {
                    self.add_path(std::mem::take(&mut path));
                    colons = 0;
                    match other {
                        TokenTree::Ident(name) => path.push(name.to_string()),
                        // `pub(super)` and `pub(in crate::app)` use nothing.
                        TokenTree::Group(group)
                            if !group.stream().to_string().starts_with("in ") =>
                        {
                            self.add_paths(group.stream())
                        }
                        _ => {}
                    }
                }
            }
        }
        self.add_path(path);
    }

    fn add_path(&mut self, path: ItemPath) {
        if path.len() > 1 {
            self.named.push(path);
        }
    }
}

/// Whether `#[cfg(test)]` is among an item's attributes.
fn is_for_tests(item: &TokenStream) -> bool {
    let tokens = Vec::from_iter(
        item.clone()
            .into_iter()
            .map(|token| token.to_string().replace(' ', "")),
    );
    let mut attributes = tokens.chunks(2).take_while(|pair| pair[0] == "#");
    attributes.any(|pair| pair[1] == "[cfg(test)]")
}

fn joined(path: &[String], name: &impl ToString) -> ItemPath {
    [path, &[name.to_string()]].concat()
}

fn this_crate() -> Crate {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    Crate::read(&|module| {
        let path = root.join(module.join("/"));
        let files = [
            path.join("lib.rs"),
            path.join("mod.rs"),
            path.with_extension("rs"),
        ];
        files
            .iter()
            .find_map(|file| fs::read_to_string(file).ok())
            .expect("each module has a file")
    })
}

#[test]
fn a_top_module_uses_only_those_declared_before_it() {
    assert_eq!(this_crate().upward_uses(&[]), [""; 0]);
}

#[test]
fn a_floor_of_the_window_uses_only_those_below_it() {
    let modules = this_crate();
    let app = vec!["app".to_owned()];
    assert_eq!(
        modules.0[&app].children,
        [
            "job", "settings", "command", "document", "view", "ui", "shell"
        ]
    );
    assert_eq!(modules.upward_uses(&app), [""; 0]);
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(this_crate().circular_uses(), [""; 0]);
}

#[test]
fn an_upward_use_is_found_however_it_is_written() {
    let lower_floors = [
        ("use crate::high::Thing;", true),
        ("use super::{high::inner::Thing as Other};", true),
        ("use crate::Thing;", true),
        (
            "fn f() { println!(\"{}\", crate::high::Thing::NAME); }",
            true,
        ),
        ("#[cfg(test)] mod tests { use crate::high::Thing; }", false),
        (
            "use std::fs; /** [`crate::high::Thing`] */ pub(in crate::high) fn f() {}",
            false,
        ),
    ];
    for (low, is_upward) in lower_floors {
        let modules = Crate::read(&|module| {
            let source = match module.join("::").as_str() {
                "" => "mod low; mod high; pub use high::Thing;",
                "low" => low,
                "high" => "mod inner; pub use self::inner::Thing;",
                _ => "pub struct Thing(crate::low::Part);",
            };
            source.to_owned()
        });
        let expected = if is_upward {
            vec!["low uses high::inner"]
        } else {
            vec![]
        };
        assert_eq!(modules.upward_uses(&[]), expected, "{low}");
        assert_eq!(modules.circular_uses().len(), 2 * expected.len(), "{low}");
    }
}
