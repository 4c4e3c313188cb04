//! The folders of the crate depend one way: each uses only those before it in [`LAYERS`].
//!
//! A use is a `crate::` path, or a call of a method that another folder has added to `Machine`,
//! which needs no import.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::{ImplItem, Item, UseTree};

/// Every folder and loose file of `src`, from the bottom up.
const LAYERS: &[&str] = &[
    "price",
    "value",
    "types",
    "text",
    "source",
    "advice",
    "error",
    "arity",
    "signature",
    "heap",
    "runtime",
    "ops",
    "stdlib",
    "stub",
    "resolve",
    "check",
    "project",
    "ir",
    "optimise",
    "lower",
    "program",
    "session",
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn leaves(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => leaves(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Rename(_) | UseTree::Glob(_) => Vec::new(),
    }
}

/// The first name of each `crate::` path, and `.name` for each method called on a machine. It reads
/// tokens, so that it sees into macros.
fn gather_uses(tokens: TokenStream, is_machines: bool, found: &mut BTreeSet<String>) {
    let trees: Vec<_> = tokens.into_iter().collect();
    let words: Vec<_> = (trees.iter())
        .map(|tree| if let TokenTree::Group(_) = tree { "(".into() } else { tree.to_string() })
        .collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    for (at, tree) in trees.iter().enumerate() {
        match (&words[at..], trees.get(at + 3)) {
            (["crate", ":", ":", ..], Some(TokenTree::Group(list))) => {
                let list = list.stream().to_string();
                let firsts = list
                    .split(',')
                    .filter_map(|path| path.split([':', ' ']).find(|w| !w.is_empty()));
                found.extend(firsts.map(str::to_owned));
            }
            (["crate", ":", ":", name, ..], _) => found.extend([name.to_string()]),
            (["m", ".", name, "(", ..], _) => found.extend([format!(".{name}")]),
            (["self", ".", name, "(", ..], _) if is_machines => found.extend([format!(".{name}")]),
            _ => {}
        }
        if let TokenTree::Group(group) = tree {
            let is_machines = is_machines || words[..at].ends_with(&["impl", "Machine"]);
            gather_uses(group.stream(), is_machines, found);
        }
    }
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut homes: BTreeMap<String, String> =
        LAYERS.iter().map(|layer| (layer.to_string(), layer.to_string())).collect();
    let mut uses = Vec::new();
    for path in rust_files(&src) {
        let (text, file) = (fs::read_to_string(&path).unwrap(), path.strip_prefix(&src).unwrap());
        let layer = Path::new(file.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        for item in syn::parse_file(&text).unwrap().items {
            match item {
                Item::Use(export) if layer == "lib" => {
                    let UseTree::Path(from) = &export.tree else { continue };
                    homes.extend(
                        leaves(&from.tree).into_iter().map(|name| (name, from.ident.to_string())),
                    );
                }
                Item::Impl(block) if matches!(&*block.self_ty, syn::Type::Path(ty) if ty.path.is_ident("Machine")) =>
                {
                    homes.extend(block.items.iter().filter_map(|item| match item {
                        ImplItem::Fn(method) => {
                            Some((format!(".{}", method.sig.ident), layer.to_owned()))
                        }
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        let mut found = BTreeSet::new();
        gather_uses(text.parse().unwrap(), false, &mut found);
        uses.extend(found.into_iter().map(|name| (layer.to_owned(), file.to_owned(), name)));
    }
    let height = |layer: &str| LAYERS.iter().position(|known| *known == layer);
    let mut checked = 0;
    let mut upward = Vec::new();
    for (layer, file, name) in uses {
        let own = height(&layer).unwrap_or_else(|| panic!("`{layer}` has no place in LAYERS"));
        let Some(used) = homes.get(&name).and_then(|home| height(home)) else { continue };
        checked += 1;
        if used > own {
            upward.push(format!("{} uses `{name}` of `{}`", file.display(), LAYERS[used]));
        }
    }
    assert!(checked > 1000, "only {checked} uses were seen");
    assert!(upward.is_empty(), "{upward:#?}");
}
