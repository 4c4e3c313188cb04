//! Source that is as deep or as long as it may be also compiles and runs.

use subpy::syntax::{Code, limits};
use subpy::{Library, Program};

use crate::end;

const PARTS: usize = 10_000;

#[test]
fn flat_chains_of_ten_thousand_parts_work() {
    let chains = [
        ("x", " + x", " == 10001"),
        ("x", " * x - x", " == -9999"),
        ("x", " | x", ""),
        ("x", " and x", ""),
        ("0", " or 0", " or x"),
        ("x", " <= x", ""),
        ("len([x", ", x", "]) == 10001"),
        ("{0: 0", ", x: x", "}[x]"),
        ("max(x", ", x", ")"),
        ("len(''", " 'a'", ") == 10000"),
        ("len(f'", "{x}", "') == 10000"),
        ("[x for _ in 'a'", " if x", "]"),
        ("list(x for _ in 'a'", " if x", ")"),
    ];
    for (first, link, last) in chains {
        end("x = 1", "ok", &[&format!("assert {first}{}{last}", link.repeat(PARTS))]);
    }
    let statements = [
        format!("{}1; assert x", "x = ".repeat(PARTS)),
        format!("{} = range({PARTS}); assert x == {PARTS} - 1", "x,".repeat(PARTS)),
        format!("x = 0{}; assert x == {PARTS}", "; x += 1".repeat(PARTS)),
        format!("xs = [0] * {PARTS}; del {}; assert not xs", "xs[-1],".repeat(PARTS)),
    ];
    end("", "ok", &statements.each_ref().map(String::as_str));
}

#[test]
fn five_thousand_elifs_work() {
    let arms: String = (1..5000).map(|n| format!("elif x == {n}: y = {n}\n")).collect();
    end("x = 4999", "ok", &[&format!("if x == 0: y = 0\n{arms}assert y == x")]);
}

#[test]
fn thousands_of_variables_and_parameters_work() {
    let names: String = (0..3000).map(|n| format!("v{n},")).collect();
    let setup = format!("{names} = range(3000)\ndef f({names}): return lambda: sum([{names}])");
    end(&setup, "ok", &[&format!("assert f({names})() == sum(range(3000))")]);
    end(&format!("def f({names}): f({names})"), "MemoryError", &["f(*range(3000))"]);
}

#[test]
fn the_deepest_expressions_run() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("abs(", ")"),
        ("-", ""),
        ("not ", ""),
        ("x ** ", ""),
        ("lambda: ", ""),
        ("0 if 0 else ", ""),
        ("[", " for _ in 'a']"),
        ("(", " for _ in 'a')"),
    ];
    for (open, close) in shapes {
        end("x = 1", "ok", &[&format!("{}x{}", open.repeat(200), close.repeat(200))]);
    }
    let target = format!("{}x{}", "[".repeat(199), "]".repeat(199));
    end("", "ok", &[&format!("{target} = {}; assert x == 1", target.replace('x', "1"))]);
}

#[test]
fn the_deepest_blocks_run() {
    let nest = |header: &str, depth: usize| {
        let headers: String = (0..depth).map(|level| " ".repeat(level) + header + "\n").collect();
        format!("{headers}{:depth$}assert False", "")
    };
    end("", "AssertionError", &[&nest("if True:", 98), &nest("for _ in 'a':", 20)]);
    end("", "ok", &[&nest("def f():", 98)]);
}

#[test]
fn the_loops_of_a_comprehension_weigh_as_calls_do() {
    for (open, close) in [("[", "]"), ("list(", ")"), ("next(iter(", "))")] {
        let source = |loops| format!("{open}1{}{close}", " for _ in 'a'".repeat(loops));
        end("", "ok", &[&source(9000)]);
        end("", "RecursionError", &[&format!("{}; case()", source(9000))]);
    }
}

#[test]
fn captures_count_for_each_function_that_they_pass_through() {
    let source = |variables: usize, depth| {
        let names: String = (0..variables).map(|n| format!("v{n},")).collect();
        format!("def f({names}): return {}[{names}{names}]", "lambda: ".repeat(depth))
    };
    let compile = |source: String| Program::compile(&source, &Library::SCRIPT).map(drop);
    assert_eq!(compile(source(limits::CAPTURES / 100, 100)), Ok(()));
    let refusal = compile(source(limits::CAPTURES / 100 + 1, 100)).unwrap_err();
    assert_eq!(refusal.iter().map(|found| found.code).collect::<Vec<_>>(), [Code::SourceTooLarge]);
}
