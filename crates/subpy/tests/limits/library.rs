//! The limits of `itertools`, `functools`, frozen sets, counters and `%`.

use crate::{MEMORY, end, end_within, machine};

const IMPORTS: &str = "from itertools import *\nfrom functools import *\nimport bisect, operator";

#[test]
fn importing_all_of_a_module_costs_what_it_did_before_the_module_grew() {
    let fuel = |source: &str| {
        let mut machine = machine(source, MEMORY);
        machine.run(1000).unwrap();
        machine.fuel_used()
    };
    let modules = ["math", "random", "heapq", "collections"];
    let prices = modules.map(|name| fuel(&format!("from {name} import *")) - fuel(""));
    assert_eq!(prices, [39, 11, 4, 4]);
}

#[test]
fn nothing_runs_without_end() {
    let endless = [
        "next(islice(count(), 10 ** 17, None))",
        "next(chain.from_iterable(repeat(())))",
        "next(dropwhile(bool, repeat(1)))",
        "list(groupby(repeat(1)))",
        "deque(cycle('a'), 0)",
        "deque(permutations(range(30)), 0)",
        "deque(product('ab', repeat=99), 0)",
        "deque(Counter(a=10 ** 18).elements(), 0)",
        "Counter(repeat(1))",
        "reduce(max, count())",
        "math.fsum(count())",
        "heapq.nsmallest(1, count())",
    ];
    end_within(20_000, MEMORY, IMPORTS, "OutOfFuel", &endless);
}

#[test]
fn what_is_too_large_fails_before_it_is_made() {
    let greedy = [
        "product('ab', repeat=10 ** 7)",
        "combinations_with_replacement('a', 10 ** 7)",
        "next(batched(count(), 10 ** 15))",
        "deque(cycle(count()), 0)",
        "heapq.nlargest(10 ** 15, count())",
        "'%*d' % (10 ** 8, 1)",
        "'%.*d' % (10 ** 8, 1)",
        "'%.*f' % (10 ** 8, 1)",
        "'%s' * 1000 % (('a' * 10000,) * 1000)",
        "'\\t'.expandtabs(10 ** 8)",
        "('a' * 10000).translate({97: 'b' * 10000})",
    ];
    end_within(1 << 30, MEMORY, IMPORTS, "MemoryError", &greedy);
    end(IMPORTS, "OutOfFuel", &["product('ab', 'cd', 'ef', repeat=2 ** 62 + 2 ** 61)"]);
    let large = ["math.factorial(21)", "math.comb(10 ** 18, 10 ** 17)", "math.perm(10 ** 15)"];
    end(IMPORTS, "OverflowError", &large);
    end(
        IMPORTS,
        "ok",
        &["list(permutations('a', 10 ** 18))", "list(product('', repeat=10 ** 18))"],
    );
}

#[test]
fn deep_chains_end_with_a_recursion_error() {
    let chains = [
        ("[1]", "chain(a)", "list(a)"),
        ("[1]", "islice(a, 1)", "list(a)"),
        ("[1]", "next(groupby(chain([1], a)))[1]", "list(a)"),
        ("0", "slice(a)", "hash(a)"),
        ("0", "slice(a)", "a == b"),
        ("0", "slice(a)", "a < b"),
        ("0", "Counter(x=a)", "a == b"),
        ("0", "Counter(x=a)", "a <= b"),
        ("Counter()", "Counter(x=a)", "a + b"),
        ("0", "OrderedDict(x=a)", "a == b"),
        ("0", "repeat(a)", "repr(a)"),
        ("0", "operator.itemgetter(a)", "repr(a)"),
    ];
    for (first, step, last) in chains {
        let setup = format!(
            "{IMPORTS}\ndef made():\n    a = {first}\n    for _ in range(5000): a = {step}\n    \
             return a\na, b = made(), made()"
        );
        end_within(1 << 24, 64 << 20, &setup, "RecursionError", &[last]);
    }
}

#[test]
fn small_data_that_is_huge_when_walked_runs_out_of_fuel() {
    let shared = |pair| format!("a = b = 0\nfor _ in range(80): a, b = [{pair} for x in (a, b)]");
    let walks = ["hash(a)", "{a}", "a == b", "repr(a)"];
    end_within(20_000, MEMORY, &shared("slice(x, x)"), "OutOfFuel", &walks);
    end_within(20_000, MEMORY, &shared("Counter(p=x, q=x)"), "OutOfFuel", &["a == b"]);
    let doubling = "a = 0\nwhile True: a = frozenset([(a, 1), (a, 2)])";
    end_within(200_000, MEMORY, "", "OutOfFuel", &[doubling]);
}
