//! The tables that are made from the declarations.
//!
//! `UPDATE_DOCS=1 cargo test --test manual` writes them anew.

use std::fs;

use arena_bot::{ACTION_KEYS, LIBRARY};
use subpy::price::{self, Rate};
use subpy::stdlib::Owner;
use subpy::{Constant, Field, Function, Library, Type, stdlib};
use subpy_syntax::{Code, EXPLANATIONS, limits};

use crate::{Page, pages};

fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let row = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let body: String = rows.into_iter().map(row).collect();
    format!("{}{}|\n{body}", row(headings.map(String::from)), "|---".repeat(N))
}

fn functions<'a>(functions: impl IntoIterator<Item = &'a Function>) -> String {
    let row = |function: &Function| {
        let signature =
            function.signature.text.replace("self, ", "").replace("(/, ", "(").replace("(/)", "()");
        [format!("`{signature}`"), function.doc.into(), function.price_text()]
    };
    table(["Function", "Meaning", "Fuel"], functions.into_iter().map(row))
}

fn sorted<'a>(all: impl Iterator<Item = &'a Function>) -> String {
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|function| function.name());
    functions(all)
}

fn constants(constants: &[Constant]) -> String {
    let row = |constant: &Constant| {
        [format!("`{}`", constant.name), constant.doc.into(), constant.value_text()]
    };
    table(["Name", "Meaning", "Value"], constants.iter().map(row))
}

fn fields(fields: &[Field]) -> String {
    let row =
        |field: &Field| [format!("`{}`", field.name), field.doc.into(), format!("`{}`", field.ty)];
    table(["Attribute", "Meaning", "Type"], fields.iter().map(row))
}

fn rates(unit: &str, rates: &[Rate]) -> String {
    table([unit, "For"], rates.iter().map(|rate| [rate.amount.to_string(), rate.what.into()]))
}

fn amounts(rows: &[(&str, String)]) -> String {
    table(["Limit", "On"], rows.iter().map(|(what, amount)| [amount.clone(), what.to_string()]))
}

fn owned_by(owner: Owner) -> impl Iterator<Item = &'static Function> {
    let groups = stdlib::GROUPS.iter().filter(move |(other, _)| *other == owner);
    groups.flat_map(|&(_, functions)| functions)
}

fn library() -> String {
    let script = &Library::SCRIPT;
    let declared = |members: Vec<(_, _)>| {
        sorted(members.into_iter().filter_map(|(_, value)| stdlib::function(script, value)))
    };
    let mut sections = vec![format!(
        "## Builtins\n\nThe functions and types that need no import.\n\n{}",
        declared(stdlib::builtins(script).collect())
    )];
    for ty in [
        Type::Int,
        Type::Float,
        Type::Str,
        Type::List,
        Type::Tuple,
        Type::Dict,
        Type::Set,
        Type::FrozenSet,
        Type::Slice,
        Type::Deque,
        Type::Counter,
        Type::OrderedDict,
    ] {
        let make = stdlib::constructor(ty).unwrap();
        let (name, call) = (make.name(), make.signature.plain());
        let methods = sorted(owned_by(Owner::Methods(ty)).chain(owned_by(Owner::Statics(ty))));
        let besides = match ty {
            Type::Counter | Type::OrderedDict => " that differ from a dict's",
            _ => "",
        };
        sections.push(format!(
            "## {name}\n\nThe methods of `{name}`{besides}.\n\n`{call}`: {}\n\n{methods}",
            make.doc
        ));
    }
    for name in stdlib::module_names(script) {
        let members = declared(stdlib::members(script, stdlib::module(script, name).unwrap()));
        let mut more = String::new();
        for (_, values) in stdlib::CONSTANTS.iter().filter(|(module, _)| *module == name) {
            more += &format!("\n{}", constants(values));
        }
        let mut calls = Vec::new();
        for &ty in Type::ALL {
            let Some((_, own)) = ty.name().split_once('.').filter(|part| part.0 == name) else {
                continue;
            };
            calls.extend(owned_by(Owner::Calls).filter(|call| call.name() == own));
            if name != "collections" && stdlib::methods(ty).next().is_some() {
                let title = if ty == Type::Cached { "A cached function" } else { own };
                more += &format!("\n### {title}\n\n{}", sorted(stdlib::methods(ty)));
            }
        }
        if !calls.is_empty() {
            more += &format!("\n### Calling what `{name}` makes\n\n{}", functions(calls));
        }
        sections.push(format!("## {name}\n\nWhat `import {name}` brings.\n\n{members}{more}"));
    }
    sections.join("\n")
}

fn generated(region: &str) -> String {
    match region {
        "actions" => table(
            ["Key", "Value"],
            ACTION_KEYS.iter().map(|key| [format!("`\"{}\"`", key.name), key.doc.into()]),
        ),
        "allowances" => amounts(&[
            ("fuel for each call of `update`", arena_bot::CALL_FUEL.to_string()),
            ("fuel for the top level, which runs once", arena_bot::LOAD_FUEL.to_string()),
            ("memory", format!("{} MiB", arena_bot::MEMORY >> 20)),
            (
                "printed text in a frame; more is cut",
                format!("{} KiB", arena_bot::FRAME_PRINT_BYTES >> 10),
            ),
            ("printed text in a match", format!("{} MiB", arena_bot::MATCH_PRINT_BYTES >> 20)),
            ("shapes drawn in a frame; more are cut", arena_bot::MAX_SHAPES.to_string()),
        ]),
        "bulk" => rates("So many", price::BULK),
        "constants" => constants(LIBRARY.constants),
        "explanations" => EXPLANATIONS.join("\n"),
        "helpers" => functions(LIBRARY.functions.iter().copied().flatten()),
        "library" => library(),
        "limits" => amounts(&[
            ("the size of all of a program's files", format!("{} MiB", limits::SOURCE_BYTES >> 20)),
            ("the tokens in them, counted as below", limits::TOKENS.to_string()),
            ("its files and packages", limits::FILES.to_string()),
            ("folders between the main file and another", limits::FOLDER_DEPTH.to_string()),
            ("names that `import *` brings from own files", limits::STARRED_NAMES.to_string()),
            (
                "variables that inner functions take from outer ones, counted for each function \
                 that they pass through",
                limits::CAPTURES.to_string(),
            ),
            (
                "the text that `{value=}` repeats, in all the f-strings of a file",
                format!("{} KiB", limits::ECHOED_BYTES >> 10),
            ),
            (
                "brackets, operators, calls, lookups and patterns inside one another",
                limits::EXPRESSION_DEPTH.to_string(),
            ),
            (
                "the text that the names of classes add to `__private` names, in all",
                format!("{} KiB", limits::MANGLED_BYTES >> 10),
            ),
            ("blocks inside one another", limits::BLOCK_DEPTH.to_string()),
            (
                "loops and `try` blocks inside one another; an `except` block counts twice, and a `finally` adds one",
                limits::LOOP_DEPTH.to_string(),
            ),
            ("f-strings inside one another", limits::FSTRING_DEPTH.to_string()),
            (
                "calls or iterators inside one another, and the depth of data that is compared, \
                 printed or hashed; past it is a `RecursionError`",
                price::MAX_DEPTH.to_string(),
            ),
        ]),
        "tokens" => table(
            ["Tokens", "For"],
            [
                (1, "a number, with its sign and the `,` or `:` after it"),
                (1, "a name, keyword, string, operator or bracket, or the end of a statement"),
                (limits::TOKENS_OF_FOR, "`for`"),
                (limits::TOKENS_OF_FUNCTION, "`def`, `lambda` or `class`"),
                (limits::TOKENS_OF_NEW_ATTRIBUTE, "a name after a dot, the first time"),
                (limits::TOKENS_OF_STAR_IMPORT, "the `*` of an import"),
            ]
            .map(|(count, what)| [count.to_string(), what.to_owned()]),
        ),
        "prices" => rates("Fuel", price::PRICES),
        "records" => {
            let section = |record: &&subpy::RecordType| {
                format!("### {}\n\n{}\n\n{}", record.name, record.doc, fields(record.fields))
            };
            LIBRARY.records.iter().map(section).collect::<Vec<_>>().join("\n")
        }
        "sizes" => rates("Bytes", price::SIZES),
        "unsupported" => {
            let codes = Code::ALL.iter().filter(|code| code.is_unsupported());
            table(
                ["Code", "Meaning"],
                codes.map(|code| [format!("`{}`", code.name()), code.explanation().summary()]),
            )
        }
        _ => panic!("no generator for {region}"),
    }
}

/// The page with each generated region filled in.
fn regenerated(page: &str) -> String {
    let mut parts = page.split("<!-- generated: ");
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (region, rest) = part.split_once(" -->").unwrap();
        let (_, after) = rest.split_once("<!-- end -->").unwrap();
        text +=
            &format!("<!-- generated: {region} -->\n\n{}\n<!-- end -->{after}", generated(region));
    }
    text
}

#[test]
fn generated_text_is_current() {
    for Page { path, text } in pages() {
        let current = regenerated(&text);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, current).unwrap();
        } else {
            assert!(
                text == current,
                "{path:?} is stale: run UPDATE_DOCS=1 cargo test --test manual"
            );
        }
    }
}
