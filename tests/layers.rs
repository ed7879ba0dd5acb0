//! Imports point one way: down the layers, and never in a circle inside a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// From the bottom. A layer may import only those before it.
const LAYERS: [&str; 19] = [
    "text",
    "prefetch",
    "session",
    "store",
    "runtime",
    "collection",
    "ui",
    "output",
    "ssh",
    "screen",
    "table",
    "plugin",
    "review",
    "controller",
    "study",
    "samples",
    "app",
    "games",
    "cli",
];

/// What a game's `rules` must do without: the terminal, the clock, threads and files.
const IMPURE: [&str; 9] = [
    "ratatui",
    "crossterm",
    "std::fs",
    "std::io",
    "std::net",
    "std::time",
    "std::thread",
    "crate::runtime",
    "crate::store",
];

type ModulePath = Vec<String>;

/// The paths that one source file names, outside its tests.
#[derive(Default)]
struct Imports {
    paths: BTreeSet<ModulePath>,
    /// What each `use` brings into the module, by name.
    names: BTreeMap<String, ModulePath>,
    children: Vec<String>,
}

impl Imports {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |ident: &syn::Ident| [prefix, &[ident.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.add_tree(&extended(&path.ident), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_tree(prefix, tree));
            }
            UseTree::Name(name) => (name.ident.to_string(), extended(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), extended(&rename.ident)),
            UseTree::Glob(_) => ("*".to_owned(), prefix.to_vec()),
        };
        self.paths.insert(path.clone());
        self.names.insert(name, path);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions =
        attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    conditions.any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

impl Visit<'_> for Imports {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Mod(module) if module.content.is_none() => {
                self.children.push(module.ident.to_string());
            }
            Item::Use(import) if is_for_tests(&import.attrs) => {}
            Item::Use(import) => self.add_tree(&[], &import.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.insert(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// Every module of a crate, by its path, which starts with `crate`.
struct Modules(BTreeMap<ModulePath, Imports>);

impl Modules {
    fn read(source_of: impl Fn(&[String]) -> String) -> Self {
        let mut modules = BTreeMap::new();
        let mut waiting = vec![vec!["crate".to_owned()]];
        while let Some(path) = waiting.pop() {
            let mut imports = Imports::default();
            imports.visit_file(&syn::parse_file(&source_of(&path)).unwrap());
            waiting.extend(
                imports
                    .children
                    .iter()
                    .map(|child| [&path[..], std::slice::from_ref(child)].concat()),
            );
            modules.insert(path, imports);
        }
        Self(modules)
    }

    /// The module that defines what `path` names in `module`, following re-exports. `None` for another crate.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let Some((first, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let imports = &self.0[module];
        match first.as_str() {
            "crate" => self.resolve(&module[..1], rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            "self" => self.resolve(module, rest),
            _ if imports.children.contains(first) => {
                self.resolve(&[module, &path[..1]].concat(), rest)
            }
            _ => match imports.names.get(first) {
                Some(source) if source[0] != *first => {
                    self.resolve(module, &[source, rest].concat())
                }
                _ => Some(module.to_vec()),
            },
        }
    }

    /// Each import as the two sibling modules that it leads from and to.
    fn sibling_imports(&self) -> BTreeMap<(String, String), String> {
        let mut found = BTreeMap::new();
        for (module, imports) in &self.0 {
            for path in &imports.paths {
                let Some(target) = self.resolve(module, path) else { continue };
                if let Some(fork) = module.iter().zip(&target).position(|(a, b)| a != b) {
                    let ends = (module[..=fork].join("::"), target[..=fork].join("::"));
                    found.insert(ends, format!("{} uses {}", module.join("::"), path.join("::")));
                }
            }
        }
        found
    }

    fn faults(&self) -> Vec<String> {
        let imports = self.sibling_imports();
        let layer =
            |module: &str| LAYERS.iter().position(|layer| module == format!("crate::{layer}"));
        let is_game = |module: &str| {
            module.strip_prefix("crate::games::").is_some_and(|name| !name.contains("::"))
        };
        let mut faults = Vec::new();
        for ((from, to), example) in &imports {
            if layer(from) < layer(to) {
                faults.push(format!("up the layers: {example}"));
            } else if is_game(from) && is_game(to) {
                faults.push(format!("from game to game: {example}"));
            } else if leads_to(&imports, to, from) {
                faults.push(format!("in a cycle: {example}"));
            }
        }
        for (module, imports) in
            self.0.iter().filter(|(path, _)| path.get(3).is_some_and(|name| name == "rules"))
        {
            let paths = imports.paths.iter().map(|path| path.join("::"));
            // A length of time is a number, and reads no clock.
            let paths = paths.filter(|path| path != "std::time::Duration");
            let impure = paths.filter(|path| IMPURE.iter().any(|impure| path.starts_with(impure)));
            faults.extend(
                impure.map(|path| format!("not for rules: {} uses {path}", module.join("::"))),
            );
        }
        faults
    }
}

fn leads_to(imports: &BTreeMap<(String, String), String>, start: &str, goal: &str) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(module) = waiting.pop() {
        if seen.insert(module) {
            waiting.extend(
                imports.keys().filter(|(from, _)| from == module).map(|(_, to)| to.as_str()),
            );
        }
    }
    seen.contains(goal)
}

#[test]
fn imports_point_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modules = Modules::read(|path| {
        let file = if path.len() == 1 { "lib".to_owned() } else { path[1..].join("/") };
        fs::read_to_string(source.join(file).with_extension("rs")).unwrap()
    });
    let faults = modules.faults();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    let top_level = &modules.0[&vec!["crate".to_owned()]].children;
    assert_eq!(BTreeSet::from_iter(top_level.iter().map(String::as_str)), BTreeSet::from(LAYERS));
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let modules = Modules::read(|path| {
        match path.join("::").as_str() {
            "crate" => "mod ui; mod app; mod games;",
            "crate::ui" => "fn draw(_: crate::app::App) {}",
            "crate::app" => "mod a; mod b; pub use b::B;",
            "crate::app::a" => "use super::B;",
            "crate::app::b" => "use super::a::A;",
            "crate::games" => "mod go; mod chess;",
            "crate::games::go" => "mod rules; use crate::games::chess::Board;",
            "crate::games::go::rules" => "use std::time::Instant;",
            _ => "#[cfg(test)] use super::go::Stone;",
        }
        .to_owned()
    });
    let expected = [
        "in a cycle: crate::app::a uses super::B",
        "in a cycle: crate::app::b uses super::a::A",
        "from game to game: crate::games::go uses crate::games::chess::Board",
        "up the layers: crate::ui uses crate::app::App",
        "not for rules: crate::games::go::rules uses std::time::Instant",
    ];
    assert_eq!(modules.faults(), expected);
}
