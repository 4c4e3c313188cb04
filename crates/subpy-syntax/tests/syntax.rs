//! Snapshots of trees and diagnostics, the limits, and what must hold for any text at all.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use subpy_syntax::ast::{Expr, ExprKind, Stmt, StmtKind};
use subpy_syntax::{Code, LineIndex, Span, Speller, limits, nearest, parse, render, render_error};

fn codes(source: &str) -> Vec<Code> {
    parse(source).diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

/// A line for each node: its kind, what it holds besides other nodes, and its text.
struct Outline<'a> {
    source: &'a str,
    text: String,
}

impl Outline<'_> {
    fn line(&mut self, depth: usize, kind: &dyn std::fmt::Debug, detail: String, span: Span) {
        let kind: String =
            format!("{kind:?}").chars().take_while(char::is_ascii_alphabetic).collect();
        let label = format!("{}{kind} {detail}", "  ".repeat(depth));
        let source = self.source[span.range()].lines().next().unwrap_or("");
        writeln!(self.text, "{label:<44} {source}").unwrap();
    }

    fn block(&mut self, depth: usize, block: &[Stmt]) {
        for stmt in block {
            let mut bound = Vec::new();
            stmt.each_name(&mut |name| bound.push(name));
            stmt.targets().iter().for_each(|it| it.each_attribute(&mut |_, name| bound.push(name)));
            match &stmt.kind {
                StmtKind::Def { params, .. } => bound.extend(params.names()),
                StmtKind::Class(class) => bound.extend(class.annotated.iter().map(|it| &it.0)),
                StmtKind::Global(names) => bound.extend(names),
                _ => {}
            }
            let bound: Vec<&str> = bound.iter().map(|name| &*name.text).collect();
            self.line(depth, &stmt.kind, bound.join(" "), stmt.span);
            stmt.each_expr(&mut |expr| self.expr(depth + 1, expr));
            stmt.each_block(&mut |block| self.block(depth + 1, block));
        }
    }

    fn expr(&mut self, depth: usize, expr: &Expr) {
        let detail = match &expr.kind {
            ExprKind::Int(value) => value.to_string(),
            ExprKind::Float(value) => format!("{value:?}"),
            ExprKind::Str(value) => format!("{value:?}"),
            ExprKind::FString(parts) => template(parts),
            ExprKind::Name(name) | ExprKind::Attribute { name, .. } => name.text.to_string(),
            ExprKind::Unary { op, .. } => format!("{op:?}"),
            ExprKind::Logic { op, .. } => format!("{op:?}"),
            ExprKind::Binary { rest, .. } => {
                rest.iter().map(|(op, _)| format!("{op:?} ")).collect()
            }
            ExprKind::Compare { rest, .. } => {
                rest.iter().map(|(op, _)| format!("{op:?} ")).collect()
            }
            _ => String::new(),
        };
        self.line(depth, &expr.kind, detail, expr.span);
        expr.each_child(&mut |child| self.expr(depth + 1, child));
    }
}

fn template(parts: &[subpy_syntax::ast::FStringPart]) -> String {
    use subpy_syntax::ast::FStringPart::{Field, Text};
    let show = |part: &_| match part {
        Text(text) => format!("{text:?}"),
        Field { conversion, spec, .. } => format!("<{conversion:?} {}>", template(spec)),
    };
    parts.iter().map(show).collect()
}

#[test]
fn trees() {
    insta::glob!("trees/*.py", |path| {
        let source = std::fs::read_to_string(path).unwrap();
        let parsed = parse(&source);
        assert_eq!(parsed.diagnostics, []);
        let mut outline = Outline { source: &source, text: String::new() };
        outline.block(0, &parsed.module.body);
        insta::assert_snapshot!(outline.text);
    });
}

#[test]
fn diagnostics() {
    insta::glob!("refused/*.py", |path| {
        let source = std::fs::read_to_string(path).unwrap();
        let diagnostics = parse(&source).diagnostics;
        insta::assert_snapshot!(render(&diagnostics, "bot.py", &source, false));

        let saved_on_windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
        assert_eq!(
            render(&parse(&saved_on_windows).diagnostics, "bot.py", &saved_on_windows, false),
            render(&diagnostics, "bot.py", &source, false)
        );
    });
}

#[test]
fn every_code_is_explained() {
    for &code in Code::ALL {
        let explanation = code.explanation();
        assert!(explanation.summary().ends_with('.'), "{code:?}");
        let is_about_the_file =
            matches!(code, Code::UnreadableFile | Code::SourceTooLarge | Code::MissingModule);
        assert_eq!(explanation.right().is_none(), is_about_the_file, "{code:?}");
        assert_eq!(Code::from_name(code.name()), Some(code));
    }
}

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("x = {}1{}\n", open.repeat(depth), close.repeat(depth))
}

fn blocks(header: &str, depth: usize) -> String {
    let headers: String =
        (0..depth).map(|level| format!("{}{header}\n", " ".repeat(level))).collect();
    format!("{headers}{}pass\n", " ".repeat(depth))
}

/// Test threads have 2 MiB of stack, so this also shows that parsing at the limits fits in that.
#[test]
fn nesting_is_accepted_up_to_each_limit_and_refused_past_it() {
    let shapes = [
        ("(", ")", 200),
        ("[", "]", 200),
        ("f(", ")", 200),
        ("[0 for a in ", "]", 200),
        ("-", "", 200),
        ("not ", "", 200),
        ("2 ** ", "", 200),
        ("lambda: ", "", 200),
        ("lambda a=", ": 0", 200),
        ("0 if a else ", "", 200),
        ("", " .a", 200),
        ("", "[0]", 200),
        ("(", " .a.a)", 100),
        ("f'{", "}'", 100),
        ("(a := ", ")", 100),
    ];
    for (open, close, limit) in shapes {
        assert_eq!(codes(&nested(open, close, limit)), [], "{open}{close}");
        for depth in [limit + 1, 2_000] {
            assert_eq!(
                codes(&nested(open, close, depth)),
                [Code::TooDeeplyNested],
                "{open}{close}"
            );
        }
    }
    for (header, limit) in [("if a:", 99), ("class A:", 99), ("while a:", 20)] {
        assert_eq!(codes(&blocks(header, limit)), []);
        assert_eq!(codes(&blocks(header, limit + 1)), [Code::TooDeeplyNested]);
    }
}

#[test]
fn patterns_and_handlers_are_nested_up_to_their_limits() {
    for (open, close, limit) in [("[", "]", 200), ("A(a=", ")", 200), ("[1 | ", "]", 100)] {
        let case =
            |depth| format!("match x:\n case {}1{}: pass", open.repeat(depth), close.repeat(depth));
        assert_eq!(codes(&case(limit)), [], "{open}");
        assert_eq!(codes(&case(limit + 1)), [Code::TooDeeplyNested], "{open}");
    }
    let handlers = |depth: usize| {
        let level = |at| format!("{0}try: pass\n{0}except A:\n", " ".repeat(at));
        (0..depth).map(level).collect::<String>() + &" ".repeat(depth) + "pass"
    };
    assert_eq!(codes(&handlers(10)), []);
    assert_eq!(codes(&handlers(11)), [Code::TooDeeplyNested]);
}

#[test]
fn a_long_name_of_a_class_cannot_multiply_a_file() {
    let class = |uses| format!("class {}:\n {}", "A".repeat(10_000), "__a;".repeat(uses));
    assert_eq!(codes(&class(20)), []);
    assert_eq!(codes(&class(30))[0], Code::SourceTooLarge);
}

#[test]
fn flat_chains_are_not_nested() {
    for link in [" + 1", " and 1", " < 1", ", 1"] {
        assert_eq!(codes(&nested("", link, 10_000)), []);
    }
    assert_eq!(codes(&format!("{}def f(): pass", "@a\n".repeat(5_000))), []);
    assert_eq!(codes(&format!("try: pass\n{}", "except A: pass\n".repeat(5_000))), []);
    assert_eq!(codes(&format!("if a: pass\n{}", "elif a: pass\n".repeat(5_000))), []);
}

#[test]
fn a_source_past_the_limit_is_refused() {
    assert_eq!(codes(&"#".repeat(1 << 20)), []);
    assert_eq!(codes(&"#".repeat((1 << 20) + 1)), [Code::SourceTooLarge]);
}

#[test]
fn tokens_are_accepted_up_to_the_limit_and_refused_past_it() {
    // Each with what it counts as.
    let lines = [
        ("a\n\n# note\n\n", 2),
        ("[-1.5, 2,\n3]\n", 6),
        ("a - 1\n", 4),
        ("lambda: a\n", 15),
        ("from math import *\n", 104),
    ];
    for (line, tokens) in lines {
        let most = limits::TOKENS / tokens;
        assert_eq!(codes(&line.repeat(most)), [], "{line}");
        assert_eq!(codes(&line.repeat(most + 1)), [Code::SourceTooLarge], "{line}");
    }
    assert_eq!(codes(&"a.b\n".repeat(4_000)), []);
    let attributes: String = (0..4_000).map(|n| format!("a.b{n}\n")).collect();
    insta::assert_snapshot!(render(&parse(&attributes).diagnostics, "bot.py", &attributes, false));
}

#[test]
fn a_table_of_numbers_can_nearly_fill_a_file() {
    assert_eq!(codes(&format!("TABLE = [\n{}]", "-0.123456789, ".repeat(70_000))), []);
}

#[test]
fn nested_echoes_cannot_multiply_a_file() {
    let echoes = |depth| format!("{}'{:2000}'{}", "f'{".repeat(depth), "", "=}'".repeat(depth));
    assert_eq!(codes(&echoes(90)), []);
    assert!(codes(&format!("{0}\n{0}", echoes(90))).contains(&Code::SourceTooLarge));
}

#[test]
fn only_so_many_diagnostics_are_kept_and_warnings_crowd_out_no_error() {
    let found = codes(&format!("'{}\\x'", "\\d".repeat(5_000)));
    assert_eq!((found.len(), found.last()), (limits::DIAGNOSTICS + 1, Some(&Code::InvalidEscape)));
    assert_eq!(codes(&"$\n".repeat(5_000)).len(), limits::DIAGNOSTICS);
}

#[test]
fn a_speller_looks_at_a_bounded_number_of_names_in_all() {
    let (known, misspelt) = ("a".repeat(60), "a".repeat(59));
    let (speller, mut looked_at) = (Speller::default(), 0);
    assert_eq!(speller.nearest(&misspelt, [&*known]), Some(&*known));
    for _ in 0..50 {
        speller
            .nearest(&misspelt, std::iter::repeat_n(&*known, 16_000).inspect(|_| looked_at += 1));
    }
    assert!(looked_at < 2_000, "{looked_at}");
}

#[test]
fn at_most_twenty_are_shown_and_warnings_hide_no_error() {
    let source = format!("{}x = $\n", "'\\d'\n".repeat(30));
    let text = render(&parse(&source).diagnostics, "bot.py", &source, false);
    assert_eq!((text.matches("warning[").count(), text.matches("error[").count()), (19, 1));
    assert!(text.ends_with("... and 11 more\n"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let source = "print('\x1b[2J\u{9b}\u{202e}', 1 / 0)";
    let span = Span::new(source.len() - 6, source.len() - 1);
    let text = render_error("\x1b[2J", span, Some("\x07"), "\x1b.py", source, false);
    assert!(!text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{text}");
    assert!(text.contains(":1:17"), "{text}");
}

#[test]
fn lines_and_columns_count_characters() {
    let source = "\u{feff}あ = 1\r\nb\rc\n";
    let index = LineIndex::new(source);
    let place = |text| {
        let offset = source.find(text).unwrap() as u32;
        (index.line(offset), index.column(source, offset))
    };
    assert_eq!(["あ", "=", "b", "c"].map(place), [(1, 1), (1, 3), (2, 1), (3, 1)]);
}

#[test]
fn only_near_names_are_suggested() {
    let names = ["forward", "backward", "stop", "x", "True"];
    let suggested = ["fowrard", "STOP", "true", "y", "left"].map(|name| nearest(name, names));
    assert_eq!(suggested, [Some("forward"), Some("stop"), Some("True"), None, None]);
}

const PIECES: &[&str] = &[
    "a",
    "1",
    "1.",
    "あ",
    " ",
    "    ",
    "\t",
    "\n",
    "\n",
    "\r",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    ";",
    ".",
    "=",
    "+=",
    ":=",
    "*",
    "**",
    "-",
    "!",
    "@",
    "#",
    "\"",
    "'''",
    "f\"",
    "\\N",
    "\\x",
    "if ",
    "else",
    "elif ",
    "for ",
    " in ",
    "def ",
    "lambda ",
    "not ",
    " is ",
    "del ",
    "import ",
    "from ",
    "class ",
    "try",
    "except",
    "match ",
    "async ",
    "（",
    "　",
    "“",
    "＝",
    "...",
    "case ",
    "yield ",
    "finally",
    "raise ",
    " as ",
    "|",
    "/",
    "_",
    "match a:\n case ",
];

proptest! {
    #![proptest_config(Config {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_gives_a_whole_tree_or_errors_with_help(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)
    ) {
        let source = pieces.concat();
        let parsed = parse(&source);
        for diagnostic in &parsed.diagnostics {
            prop_assert!(source.get(diagnostic.span.range()).is_some());
            prop_assert!(!diagnostic.help.is_empty());
        }
        render(&parsed.diagnostics, "bot.py", &source, false);
        if !parsed.diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
            let tree = format!("{:?}", parsed.module);
            prop_assert!(!tree.contains("Refused"));
        }
    }
}
