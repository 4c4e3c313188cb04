//! Classes, errors and generators leave the sandbox whole.

use crate::{MEMORY, end, end_within, machine};

const IMPORTS: &str = "from copy import *\nfrom dataclasses import *\nfrom enum import *";

#[test]
fn no_limit_or_refusal_can_be_caught() {
    let setup = "def guarded(work):
    try:
        work()
    except BaseException:
        assert False
    finally:
        assert False
def forever():
    while True: pass
def deeper(): deeper()
class A: pass
big, name = 2 ** 62, 'encode'";
    end(setup, "OutOfFuel", &["guarded(forever)"]);
    end(setup, "RecursionError", &["guarded(deeper)"]);
    end(setup, "MemoryError", &["guarded(lambda: [0] * 200000)"]);
    end(setup, "OverflowError", &["guarded(lambda: big * 2)"]);
    let refused = [
        "guarded(lambda: hasattr('', name))",
        "guarded(lambda: getattr(A(), '__di' + 'ct__', 0))",
        "guarded(lambda: setattr(forever, 'calls', 0))",
        "guarded(lambda: setattr(A(), '', 0))",
    ];
    end(setup, "AttributeError", &refused);
}

#[test]
fn recursion_that_the_interpreter_carries_is_bounded() {
    let setup = format!(
        "{IMPORTS}
class A:
    def __init__(self, again=False):
        if again: A(True)
    def __add__(self, other): return self + other
    def __eq__(self, other): return [self] == [other]
    def __hash__(self): return hash((self,))
    def __repr__(self): return f'{{[A()]}}'
    def __iter__(self): return iter(self)
    def __deepcopy__(self, memo): return deepcopy(A())
    @property
    def hp(self): return self.hp
class Echo: pass
Echo.__call__ = Echo()
def walk(): yield from walk()
@dataclass(frozen=True)
class Link:
    inner: object
def chain():
    link = None
    for i in range(3000): link = Link(link)
    return link"
    );
    let endless = [
        "A(True)",
        "A() + 1",
        "A() == A()",
        "{A()}",
        "repr(A())",
        "list(A())",
        "deepcopy(A())",
        "A().hp",
        "Echo()()",
        "next(walk())",
        "chain() == chain()",
        "hash(chain())",
        "repr(chain())",
        "asdict(chain())",
        "deepcopy(chain())",
        "B = A\nfor i in range(200):\n    class B(B): pass",
    ];
    end_within(3_000_000, 16 * MEMORY, &setup, "RecursionError", &endless);
}

#[test]
fn shared_parts_are_paid_for_each_time_that_they_are_walked() {
    let setup = format!(
        "{IMPORTS}\n@dataclass(frozen=True)\nclass N:\n    a: object\n    b: object\n\
         p = q = 0\nfor i in range(70): p, q = N(p, p), N(q, q)"
    );
    end_within(
        100_000,
        16 * MEMORY,
        &setup,
        "OutOfFuel",
        &["p == q", "hash(p)", "repr(p)", "astuple(p)"],
    );
    end_within(100_000, MEMORY, &setup, "ok", &["deepcopy(p)"]);
}

#[test]
fn a_container_may_be_changed_by_its_own_items() {
    let setup = "class Wrecker:
    def __hash__(self):
        wreck()
        return 1
    def __eq__(self, other):
        wreck()
        return False
    def __lt__(self, other):
        wreck()
        return True
victim = []
def wreck(): victim.clear()
def filled(container, add):
    global victim
    victim = []
    for i in range(20): add(container, Wrecker())
    victim = container
    return container";
    let uses = [
        "Wrecker() in filled([], list.append)",
        "filled([], list.append).count(1)",
        "filled([], list.append) == [1] * 20",
        "max(filled([], list.append))",
        "Wrecker() in filled(set(), set.add)",
        "filled({}, dict.setdefault)[Wrecker()] = 1",
        "filled({}, dict.setdefault).pop(Wrecker(), 0)",
    ];
    end(setup, "ok", &uses);
}

#[test]
fn the_slots_that_the_interpreter_keeps_cannot_be_spoilt() {
    let setup = format!(
        "{IMPORTS}
class Side(IntEnum):
    __slots__ = ('note',)
    LEFT = 1
@dataclass
class Odd(Exception):
    args: object
five = 5"
    );
    end(
        &setup,
        "ok",
        &[
            "Side.LEFT.note = 5\nassert Side.LEFT.name == 'LEFT'",
            "str(Odd(5)), repr(Odd(5))",
            "assert not hasattr(Side.LEFT, '')",
        ],
    );
    end(
        &setup,
        "TypeError",
        &["object.__str__(five)", "Exception.__init__(five)", "property.setter(five, len)"],
    );
    end(&setup, "AssertionError", &["Odd.__repr__ = object.__repr__\nassert False, [Odd(5)]"]);
}

#[test]
fn the_hint_of_a_running_script_takes_a_short_look_at_spellings() {
    let hint = |length: usize| {
        let source = format!(
            "d = {{'x' * {length} + str(i): 1 for i in range(10, 40)}}\nd['x' * {length} + 'a1']"
        );
        machine(&source, MEMORY).run(10_000).unwrap_err().hint.unwrap().to_string()
    };
    assert!(hint(10).starts_with("did you mean"));
    assert!(!hint(60).starts_with("did you mean"));
}
