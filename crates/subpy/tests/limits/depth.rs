//! Deep data, calls and iterators never overflow the native stack.

use crate::{FUEL, end, end_within, hold};

/// Makes `a` and `b` by applying `wrap` to `x` again and again.
fn nested(first: &str, wrap: &str, depth: u32) -> String {
    format!(
        "P = namedtuple('P', 'x')\ndef make():\n    x = {first}\n    \
         for _ in range({depth}): x = {wrap}\n    return x\na, b = make(), make()"
    )
}

const CONTAINERS: [&str; 6] = ["[x]", "(x,)", "P(x)", "{1: x}", "deque([x])", "{1: x}.items()"];
const ITERATORS: [&str; 7] = [
    "map(abs, x)",
    "filter(None, x)",
    "zip(x)",
    "enumerate(x)",
    "(n for n in x)",
    "(lambda y: (n for _ in 'a' for n in y))(x)",
    "iter(lambda y=iter(x): next(y), 0)",
];

#[test]
fn data_within_the_limit_is_compared_printed_and_hashed() {
    for wrap in CONTAINERS {
        hold(&nested("0", wrap, 990), &["a == b and repr(a) == str(b)"]);
    }
    hold(&nested("0", "(x,)", 990), &["{a: 1}[b] and a <= b and not a < b"]);
}

#[test]
fn deeper_data_raises() {
    let walks = ["a == b", "a in [b]", "[a].count(b)", "print(a)", "f'{a}'", "'{!r}'.format(a)"];
    for wrap in CONTAINERS {
        end(&nested("0", wrap, 1010), "RecursionError", &walks);
    }
    for wrap in ["(x,)", "P(x)"] {
        let walks = ["{a}", "a in {}", "a < b", "sorted([a, b])", "heapq.heapify([a, b])"];
        end(&nested("0", wrap, 1010), "RecursionError", &walks);
    }
    end(&nested("str", "(x,)", 1010), "RecursionError", &["isinstance(1, a)"]);
    end(&nested("int", "defaultdict(x).get", 1010), "ok", &["repr(a); a == b; {a}"]);
}

#[test]
fn an_error_about_deep_data_is_still_short() {
    let setup = nested("0", "[x]", 5000);
    end(&setup, "TypeError", &["a + 1", "a()"]);
    end(&setup, "ValueError", &["[].index(a)"]);
}

#[test]
fn data_that_contains_itself_prints_but_cannot_be_compared() {
    let setup = "a, b, d, e = [], [], {}, {}\na.append(a); b.append(b); d[0] = d; e[0] = e";
    hold(setup, &["repr([a, d]) == '[[[...]], {0: {...}}]' and a == a and d in [d]"]);
    end(setup, "RecursionError", &["a == b", "a < b", "d == e", "d.items() == e.items()"]);
}

#[test]
fn freeing_data_has_no_limit() {
    let holders = ["(lambda y: lambda: y)(x)", "lambda y=x: y", "[x].pop", "map(abs, [x])"];
    for wrap in CONTAINERS.into_iter().chain(holders) {
        // The machine is dropped on the test's small stack, with the last chain still in it.
        let again = "global a, b; a = b = None; a = make()";
        end_within(FUEL, 16 << 20, &nested("0", wrap, 15_000), "ok", &[again]);
    }
}

#[test]
fn iterators_nest_up_to_the_limit() {
    for wrap in ITERATORS {
        hold(&nested("[1]", wrap, 300), &["len(list(a)) == 1"]);
        end_within(FUEL, 4 << 20, &nested("[1]", wrap, 1010), "RecursionError", &["list(a)"]);
    }
    hold(&nested("[1]", "map(abs, x)", 990), &["next(a) == 1"]);
}

#[test]
fn calls_nest_a_thousand_deep() {
    let setup = "def f(n): return n and f(n - 1)";
    end(setup, "ok", &["f(999)"]);
    end(setup, "RecursionError", &["f(1000)"]);
}

#[test]
fn endless_recursion_raises_by_every_route() {
    let routes = [
        "f(x)",
        "f(x=x)",
        "f(*[x])",
        "sorted([x, x], key=f)",
        "[x].sort(key=f)",
        "min([x], key=f)",
        "list(map(f, [x]))",
        "next(filter(f, [x]))",
        "sum(f(n) for n in [x])",
        "[f(n) for n in [x]]",
        "''.join(map(f, 'a'))",
        "f'{f(x)}'",
        "defaultdict(lambda: f(x))[0]",
        "'{0[0]}'.format(defaultdict(lambda: f(x)))",
        "dict(map(f, [x]))",
        "{}.keys() | map(f, [x])",
        "x in map(f, [x])",
    ];
    for route in routes {
        end(&format!("def f(x): return {route}"), "RecursionError", &["f(1)"]);
    }
}

#[test]
fn built_ins_that_call_each_other_raise_with_no_function_between() {
    let cycles = [
        "xs = []; it = map(next, xs); xs.extend([it] * 2000); next(it)",
        "xs = []; it = map(list, xs); xs.extend([it] * 2000); next(it)",
        "xs = []; it = filter(sorted, xs); xs.extend([it] * 2000); next(it)",
        "xs = []; it = map(max, xs); xs.extend([it] * 2000); next(it)",
    ];
    end("", "RecursionError", &cycles);
}

#[test]
fn recursion_inside_the_deepest_source_raises() {
    let shapes = [
        ("-", ""),
        ("[", "]"),
        ("1 + (", ")"),
        ("abs(", ")"),
        ("{1: ", "}"),
        ("[", " for n in 'a']"),
        ("sum(", " for n in 'a')"),
        ("sorted([", "], key=abs)"),
        ("0 if x == 0 else ", ""),
        ("f'{", "}'"),
    ];
    let blocks: String = (1..98).map(|level| " ".repeat(level) + "if x:\n").collect();
    for (open, close) in shapes {
        let value = format!("{}f(x){}", open.repeat(60), close.repeat(60));
        end(&format!("def f(x): return {value}"), "RecursionError", &["f(1)"]);
        end(&format!("def f(x):\n{blocks}{:98}return {value}", ""), "RecursionError", &["f(1)"]);
    }
}

#[test]
fn the_deepest_data_can_be_walked_from_the_deepest_call() {
    let setup = nested("0", "{1: x}", 990)
        + "\ndef f(n): return max([n - 1], key=f) if n else a == b and repr(a)";
    end(&setup, "ok", &["f(790)"]);
}
