//! Sizes never wrap, and memory is asked for before it is taken.

use subpy::ErrorKind;

use crate::{FUEL, MEMORY, end, end_within, hold, machine};

/// Each makes something of about `n` items or bytes in one step.
const GREEDY: &[&str] = &[
    "[0] * n",
    "n * (1, 2, 3, 4)",
    "xs = [1, 2, 3, 4]; xs *= n",
    "deque('abcd') * n",
    "'abcd' * n",
    "'あ' * n",
    "list(range(n))",
    "[*range(n)]",
    "(0, *range(n))",
    "print(*range(n))",
    "[].extend(range(n))",
    "xs = []; xs[:] = range(n)",
    "sorted(range(n))",
    "''.join(range(n))",
    "math.dist(range(n), range(n))",
    "random.choices('a', k=n)",
    "random.sample(range(n), n)",
    "'a'.center(n)",
    "'a'.ljust(n, '😀')",
    "'a'.rjust(n)",
    "'-1'.zfill(n)",
    "f'{1:{n}}'",
    "f'{1:0{n},}'",
    "f'{1.5:😀^{n}}'",
    "format('a', str(n))",
    "'{:{}}'.format(True, n)",
];

#[test]
fn one_greedy_step_runs_out_of_fuel_or_of_memory() {
    // Sizes that would wrap to something small in 32 bits, and in 64.
    for n in [(1 << 32) + 1, 1 << 62, i64::MAX] {
        end(&format!("n = {n}"), "OutOfFuel", GREEDY);
    }
    end_within(u64::MAX, MEMORY, "n = 2 ** 32 + 1", "MemoryError", GREEDY);
}

#[test]
fn a_huge_precision_is_paid_for_or_refused() {
    let wide = ["f'{1.5:.{n}f}'", "f'{1.5:.{n}e}'", "f'{1:#.{n}g}'", "f'{1.5:.{n}_%}'"];
    end("n = 2 ** 31 - 1", "OutOfFuel", &wide);
    end_within(u64::MAX, MEMORY, "n = 2 ** 31 - 1", "MemoryError", &wide);
    end("n = 2 ** 31", "ValueError", &wide);
    end("", "ValueError", &["format(1, '9' * 30)", "format('a', '.' + '9' * 30)"]);
    hold("n = 2 ** 31 - 1", &["f'{1.5:.{n}g}' == '1.5' and f'{\"ab\":.{n * n}}' == 'ab'"]);
}

#[test]
fn text_that_multiplies_is_stopped_as_it_grows() {
    let products = [
        "s.join([''] * 20000)",
        "''.join([s] * 20000)",
        "s.replace('a', s)",
        "s.replace('', s)",
        "repr([s] * 20000)",
        "print(*[s] * 20000)",
        "print(*range(20000), sep=s)",
        "('{0}' * 20000).format(s)",
        "t = s\nwhile True: t += t",
        "t = s\nwhile True: t = f'{t}{t}'",
        "t = '\\\\'\nwhile True: t = repr(t)",
    ];
    end_within(u64::MAX, MEMORY, "s = 'a' * 100000", "MemoryError", &products);
}

#[test]
fn huge_counts_of_nothing_are_free() {
    let n = "n = 2 ** 32; r = range(10 ** 18)";
    let free = [
        "[] * n == [] and '' * n == '' and not deque() * n and [1] * -n == []",
        "1 ** n == 1 and 0 << n == 0 and -1 >> n == -1 and (-1) ** (n + 1) == -1",
        "round(1.5, n) == 1.5 and round(15, -n) == 0 and round(1.5, -n) == 0",
        "len(r[::2]) == 5 * 10 ** 17 and r[-1] in r and r[n] == next(reversed(r[:n + 1]))",
        "[1, 2][::n] == [1] and 'aé'[::-n] == 'é' and 'ab'[n:] == '' and 'ab'.find('a', n) == -1",
        "'a a'.split(' ', n) == 'a a'.rsplit(' ', n) == ['a', 'a']",
        "'aa'.replace('a', '', n) == '' and len(deque('ab', n)) == 2",
    ];
    for test in free {
        end_within(2000, MEMORY, n, "ok", &[&format!("assert {test}")]);
    }
    end(
        n,
        "IndexError",
        &["[1][n]", "'a'[-n]", "deque('a')[n]", "[1].pop(n)", "xs = [1]; xs[n] = 1"],
    );
    end(
        n,
        "ok",
        &["q = deque('abc'); q.rotate(n); q.insert(n, 'd'); assert list(q) == list('cabd')"],
    );
}

#[test]
fn many_things_that_are_each_under_the_limit_add_up() {
    let things = [
        "'a' * 900000",
        "[0] * 50000",
        "str(10 ** 9 + len(keep))",
        "[]",
        "(0.5,)",
        "{}",
        "{1}",
        "deque()",
        "range(1)",
        "iter('')",
        "keep.pop",
        "lambda: 0",
        "(n for n in '')",
        "namedtuple('P', 'x')",
    ];
    for thing in things {
        end("", "MemoryError", &[&format!("keep = []\nwhile True: keep.append({thing})")]);
        end("", "ok", &[&format!("keep = []\nfor _ in range(10): keep = [0]; {thing}")]);
    }
    let hoards = [
        "d = {}\nwhile True: d[len(d)] = 0",
        "set(range(10 ** 9))",
        "a, *b = range(10 ** 9)",
        "deque(range(10 ** 9))",
        "xs = [0]\nfor x in xs: xs.append(x)",
        "xs = [0]; xs.extend(iter(xs))",
        "list(iter(int, 1))",
        "(',' * 500000).split(',')",
        "[s * 9, s * 9, s * 9]",
        "def f(*xs): f(*xs)\nf(*range(5000))",
        "def f(): return f'{s}{f()}'\nf()",
    ];
    end("s = 'a' * 100000", "MemoryError", &hoards);
}

#[test]
fn garbage_counts_for_nothing() {
    let churns = [
        "for n in range(3000): a = [n] * 50; a.append(a)",
        "def f():\n    cells = [0] * 100\n    def g(): return cells, g\nfor _ in range(3000): f()",
        "assert sum(len('a' * 10000) for _ in range(500))",
        "assert max(range(500), key=lambda n: len('a' * 10000)) == 0",
        "q = deque(maxlen=3)\nfor n in range(500): q.append('a' * 10000)",
        "d = {}\nfor n in range(50000): d[n] = n; del d[n]",
        "deque(range(200000), 1)",
    ];
    end("", "ok", &churns);
}

#[test]
fn a_script_that_lets_go_of_its_data_recovers() {
    let source = "keep = []\ndef grow():\n    while True: keep.append([0] * 100)\n\
        def work():\n    keep.clear()\n    return len([0] * 10000)";
    let mut machine = machine(source, MEMORY);
    machine.run(FUEL).unwrap();
    let mut call = |name| {
        let function = machine.global(name).unwrap();
        machine.enter(FUEL, |m| m.call(function, &[])).err().map(|error| error.kind)
    };
    for _ in 0..3 {
        assert_eq!((call("grow"), call("work")), (Some(ErrorKind::MemoryError), None));
    }
    (0..50).for_each(|_| assert_eq!(call("grow"), Some(ErrorKind::MemoryError)));
    assert!((0..50).any(|_| call("work").is_none()));
}

#[test]
fn garbage_is_collected_in_whatever_an_operator_runs() {
    let setup = "def churn():\n    for i in range(40000): row = [i, i, i]\n    return [7]\n\
                 def rows(): return (len([i] * 50) for i in range(6000))\n\
                 def fresh(): return [str(10**12)]";
    hold(
        setup,
        &[
            "fresh() + defaultdict(churn)[str(10**13)] == ['1000000000000', 7]",
            "'{0[key]}{1}'.format(defaultdict(churn), fresh()) == \"[7]['1000000000000']\"",
            "[fresh(), {50: 0}.keys() & rows()] == [['1000000000000'], {50}]",
            "(fresh(), rows() | {1: 0}.keys()) == (['1000000000000'], {1, 50})",
            "{1: 0, 50: 0}.keys() - rows() == {1}",
            "{1: 0}.items() ^ rows() == {(1, 0), 50}",
        ],
    );
}
