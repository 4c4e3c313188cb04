//! Work is paid for by its size, and what an `OutOfFuel` interrupts is left whole.

use subpy::ErrorKind;

use crate::{FUEL, MEMORY, call, end_within, machine};

#[test]
fn nothing_runs_without_end() {
    let endless = [
        "while True: pass",
        "for _ in iter(int, 1): pass",
        "sum(range(10 ** 15))",
        "max(range(10 ** 15))",
        "any(iter(int, 1))",
        "1 in iter(int, 1)",
        "next(filter(None, iter(int, 1)))",
        "next(n for n in range(10 ** 15) if n < 0)",
        "[0 for _ in range(10 ** 15) for _ in ()]",
        "deque(range(10 ** 15), 0)",
        "set(iter(int, 1))",
        "{1}.isdisjoint(iter(int, 1))",
        "math.prod(iter(int, 1))",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(100)",
    ];
    end_within(20_000, MEMORY, "", "OutOfFuel", &endless);
}

#[test]
fn small_data_that_is_huge_when_walked_runs_out_of_fuel() {
    let shared =
        |pair| format!("a, b = int, int\nfor _ in range(80): a, b = [{pair} for x in (a, b)]");
    let walks = ["a == b", "a in [b]", "[a].index(b)", "repr(a)", "print(a)", "f'{a}'"];
    for pair in ["[x, x]", "(x, x)", "{1: x, 2: x}", "deque([x, x])"] {
        end_within(20_000, MEMORY, &shared(pair), "OutOfFuel", &walks);
        end_within(20_000, MEMORY, &shared(pair), "TypeError", &["a + 1"]);
    }
    let walks = ["{a}", "a <= b", "sorted([a, b])", "isinstance('', a)"];
    end_within(20_000, MEMORY, &shared("(x, x)"), "OutOfFuel", &walks);
}

/// The fuel that `statement` uses on data of `n` items.
fn price(statement: &str, n: u32) -> u64 {
    let mut machine = machine(
        &format!(
            "n = {n}; xs = list(range(n)); t = tuple(xs); q = deque(xs); e = set(xs)\n\
             d = dict.fromkeys(xs); s = 'a' * n; other = 'a' * n; u = 'あ' * n\n\
             def case(): {statement}"
        ),
        MEMORY,
    );
    machine.run(FUEL).unwrap();
    call(&mut machine, "case", FUEL).unwrap_or_else(|kind| panic!("{statement}: {kind}"));
    machine.fuel_used()
}

#[test]
fn work_on_many_items_costs_in_proportion() {
    let statements = "-1 in xs | -1 in q | xs == xs[:] | t < t | {t} | xs[1:] | xs * 2 | t + t \
        | xs.insert(0, 1) | xs.pop(0) | del xs[0] | del xs[:1] | xs[:0] = [1] | xs.reverse() \
        | xs.sort() | xs.count(1) | xs.remove(0) | q.rotate(n // 2) | del q[n // 2] | d.copy() \
        | d == dict(d) | e - e | e <= e | d.keys() & e | list(range(n)) | max(*xs) | a, *b = xs \
        | heapq.heapify(xs) | random.shuffle(xs) | repr(xs) | print(s) | s == other | s < other \
        | {s} | 'b' in s | s + s | s[1:] | s.upper() | s.split() | s.strip('a') | s.isalpha() \
        | s.replace('b', '') | '-'.join(s) | f'{s}!' | f'{1:{n}}' | s.format() | u[n // 2] \
        | u[-1:] | u.find('b', -1) | float('1' * n) | 2.0 ** (n // 2) % 3";
    for statement in statements.split(" | ") {
        let [small, large] = [1000, 2000].map(|n| price(statement, n));
        assert!(large >= small + 60, "{statement} costs {small}, and then {large}");
    }
}

#[test]
fn work_on_one_item_costs_the_same_in_any_amount_of_data() {
    let statements = "len(u) | xs[-1] | s[-1] | q[n // 2] | xs.append(1) | xs.pop() | q.popleft() \
        | q.appendleft(1) | d[7] | 7 in e | del d[7] | d[-1] = 1 | e.pop() | d.popitem() \
        | next(iter(d)) | next(reversed(d)) | 7 in range(n) | 7 in d.keys() | random.choice(xs)";
    for statement in statements.split(" | ") {
        assert_eq!(price(statement, 1000), price(statement, 2000), "{statement}");
    }
}

/// Runs out of fuel at every point of `work`, and then has `check` look at what is left.
fn interrupt(setup: &str, work: &str, check: &str) {
    let source = format!(
        "def start():\n    global x\n    {setup}\ndef work(): {work}\ndef check(): {check}"
    );
    let mut machine = machine(&source, MEMORY);
    machine.run(FUEL).unwrap();
    for fuel in 0.. {
        call(&mut machine, "start", FUEL).unwrap();
        let ending = call(&mut machine, "work", fuel);
        let used = machine.fuel_used();
        assert_eq!(call(&mut machine, "check", FUEL), Ok(()), "{work} with {fuel} fuel");
        match ending {
            Ok(()) => return assert!(fuel > 15),
            Err(kind) => assert_eq!((kind, used), (ErrorKind::OutOfFuel, fuel)),
        }
    }
}

#[test]
fn an_interrupted_sort_keeps_every_item() {
    let works = [
        "x.sort()",
        "x.sort(key=lambda p: [p], reverse=True)",
        "heapq.heapify(x)",
        "random.shuffle(x)",
    ];
    for work in works {
        let check = "assert sorted(x) == [(0.5, n) for n in range(13)]";
        interrupt("x = [(0.5, n * 5 % 13) for n in range(13)]", work, check);
    }
}

#[test]
fn an_interrupted_generator_is_finished() {
    let source = "def spin(n):\n    while n: pass\ng = (spin(n) for n in [0, 1, 0])\n\
        def work(): list(g)\ndef check(): assert list(g) == []";
    let mut machine = machine(source, MEMORY);
    machine.run(FUEL).unwrap();
    assert_eq!(call(&mut machine, "work", 1000), Err(ErrorKind::OutOfFuel));
    assert_eq!(call(&mut machine, "check", 1000), Ok(()));
}

#[test]
fn an_interrupted_change_leaves_a_working_collection() {
    let check = "assert len(x) == len(list(x)) and all(k in x for k in x)";
    interrupt("x = set(range(12))", "x.symmetric_difference_update(range(6, 18))", check);
    interrupt("x = set(range(12))", "x.intersection_update(range(6, 18))", check);
    interrupt("x = {}", "x.update(zip(range(12), 'a' * 12))", check);
    interrupt("x = [1]", "x.extend(dict.fromkeys('abc').items())", "assert x[0] == 1");
    interrupt("x = deque('ab', 3)", "x.extendleft(n for n in 'cdef')", check);
}
