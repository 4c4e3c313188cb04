//! The limits of `itertools`, `functools`, frozen sets, counters and `%`.

use subpy::{ErrorKind, Library, Machine, Program, Settings};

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
        "deque(map(cache(abs), count()), 0)",
        "f = dict\nfor _ in range(500): f = lru_cache(0)(f)\nf(**{'a' * 100000: 1})",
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
fn what_python_would_run_is_refused_and_cannot_be_caught() {
    let refused = |ending, statement: &str| {
        end(IMPORTS, ending, &[&format!("try:\n    {statement}\nexcept Exception: pass")])
    };
    refused("ValueError", "'%a' % 1");
    refused("TypeError", "repr(Counter(a='x', b='y'))");
    refused("TypeError", "wraps(namedtuple('Spot', 'x'))");
    refused("TypeError", "wraps(len)(partial(len))");
    refused("AttributeError", "cache(len).cache_parameters()");
    refused("AttributeError", "getattr(defaultdict(), 'fromkeys')");
    refused("RuntimeError", "o = OrderedDict(a=1)\n    for key in o: del o[key]");
    refused("OverflowError", "math.factorial(21)");
    let lent = "g = (n for n in 'ab')\n    def plan(): yield from g\n    next(plan())";
    refused("RuntimeError", &format!("{lent}; next(g)"));
    refused("RuntimeError", &format!("{lent}; next(plan())"));
    for (object, name) in [
        ("range(3)", "index"),
        ("range", "step"),
        ("{}.keys()", "mapping"),
        ("KeyError", "args"),
        ("namedtuple('Spot', 'x')", "x"),
        ("partial", "func"),
    ] {
        refused("AttributeError", &format!("hasattr({object}, '{name}')"));
    }
    for statement in [
        "[partial][0](len, **{1: 2})",
        "[heapq.nsmallest][0](1.0, [])",
        "random.uniform([object()][0], 1)",
        "[random.sample][0]('ab', 1, counts=[1, 2])",
        "[Counter][0].update(1)",
        "class A: __slots__ = 'n'\n    class B(A): __slots__ = (); n = 1",
        "import copy; copy.deepcopy(1, 2)",
        "[type][0]('A', (), {})",
        "import enum; [enum.Enum][0]('Mode', 'A B', start=0)",
        "import dataclasses; [dataclasses.field][0](metadata={})",
        "import enum\n    class Mode(enum.Enum): A = print(); A = 2",
        "import enum\n    class Mode(enum.Enum):\n        for n in 1, 2: pass",
        "import enum\n    class Mode(enum.Enum): A = enum.auto(); B = A; C = B + 1",
        "from enum import Enum, auto as n\n    class Mode(Enum): A = n(); B = [A]",
        "import typing\n    class Spot(typing.NamedTuple): n: typing.ClassVar[int] = 1",
        "import copy, dataclasses\n    @dataclasses.dataclass(frozen=True, slots=True)\n    \
         class A: pass\n    class B(A): pass\n    b = B(); b.n = 1; copy.copy(b)",
    ] {
        refused("TypeError", statement);
    }
    refused("AttributeError", "class A: __slots__ = 'n'\n    hasattr(A, 'n')");
    refused("TypeError", "operator.concat(object(), [])");
    refused("AttributeError", "class A: __slots__ = 'n'\n    A.n = 1");
    refused(
        "TypeError",
        "import copy\n    class A(KeyError): __init__ = print\n    copy.copy(A())",
    );
}

#[test]
fn containers_that_their_own_items_change_stay_whole() {
    let statements = "counts + counts | counts == Counter(counts) | -counts | counts.most_common() \
        | counts.update(keys) | counts.subtract(counts) | list(counts.elements()) | repr(counts) \
        | operator.ixor(counts, Counter(keys)) | recent.move_to_end(Key(), False) | repr(recent) \
        | recent == recent.copy() | recent.pop(Key(), 0) | hash(frozenset(keys)) \
        | members in {frozenset(members)} | bisect.insort(keys, Key()) | heapq.nsmallest(2, keys) \
        | heapq.heappushpop(keys, Key()) | heapq.heapreplace(keys, Key()) | '%s%r' % (keys, recent) \
        | [list(run) for _, run in runs] | [kept(key) for key in keys * 2] \
        | sorted(keys, key=cmp_to_key(operator.lt)) | repr(partial(len, keys, x=Key()))";
    for statement in statements.split(" | ") {
        for calm in 0..12 {
            let source = format!(
                "{IMPORTS}\ncalm = 1000\nclass Key:\n    def __hash__(self): return stir() * 0\n    \
                 def __eq__(self, other): return stir() % 3 == 0\n    \
                 def __lt__(self, other): return stir() % 2\n    \
                 def __repr__(self): return str(stir())\n\
                 def stir():\n    global calm\n    calm -= 1\n    if calm == -1:\n        \
                 next(runs, 0), kept.cache_clear()\n        \
                 for it in (keys, counts, recent, members): it.clear()\n    return calm\n\
                 keys = [Key() for _ in range(5)]\nkept = lru_cache(2)(repr)\n\
                 counts, recent, members = Counter(keys), OrderedDict.fromkeys(keys), set(keys)\n\
                 runs = groupby(keys[:])\ncalm = {calm}\n\
                 try: {statement}\nexcept (RuntimeError, LookupError): pass\n\
                 for it in (keys, counts, recent, members): assert len(it) == len(list(it))"
            );
            let program =
                Program::compile(&format!("{}{source}", crate::IMPORTS), &Library::SCRIPT);
            let settings = Settings { stress_collector: true, ..Settings::default() };
            let ending = Machine::new(&program.unwrap(), settings, String::new()).run(100_000);
            let kind = ending.err().map(|error| error.kind);
            assert!(matches!(kind, None | Some(ErrorKind::RuntimeError)), "{statement}: {kind:?}");
        }
    }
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
        ("int", "cache(a)", "a()"),
        ("int", "partial(map, a)", "repr(a)"),
        ("0", "cmp_to_key(operator.lt)(a)", "a < b"),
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
