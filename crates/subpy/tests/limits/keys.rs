//! The quick ways to order and to find keys agree with the operators, in their answers and fuel.

use subpy::{ErrorKind, Machine, Value};

use crate::{FUEL, MEMORY, machine};

const SAMPLES: &str = "
import bisect
from dataclasses import dataclass, field
Point = namedtuple('Point', 'x y')
@dataclass(order=True, frozen=True)
class Job:
    note: str = field(compare=False)
    rank: int
    serial: int
class Own:
    def __init__(self, n): self.n = n
    def __lt__(self, other): return [NotImplemented, True, [], 1][self.n]
    def __gt__(self, other): return [NotImplemented, False, [0], 0][self.n]
plain = [0, -1, 2 ** 31, True, 0.0, -0.0, 1.0, math.nan, None, 'a', 'b', 'a' * 17, 'a' * 16 + 'b', 'a' * 300, (0, 1), (0, -1), (-1, 0)]
samples = plain + [(), (0,) * 9, (0,) * 9 + (1,), (0,) * 20, Point(0, 1), Point(0, 0.5)]
for x in plain:
    samples += [(x,), (x, 'a' * 17), (0, x), (x, 0, 1), (0, 0, x), (0, (0, 1), x), Job('', x, 0), Job('', 0, x)]
samples += [Own(n) for n in range(4)]
count = len(samples)
def by_operator(a, b): return 1 if samples[a] < samples[b] else 0
def by_ranking(a, b): return bisect.bisect_left([samples[a]], samples[b])
def is_equal(a, b): return int([samples[a]] == [samples[b]])
def is_found(a, b): return int(samples[b] in {samples[a]})
def is_found_among(a, b): return int(samples[b] in {samples[a], *range(5, 25)})
";

/// What each of two functions gives for each pair of samples, with its fuel.
fn agree(names: [&str; 2], check: impl Fn([(i64, u64); 2]) -> bool) {
    let mut machine = machine(SAMPLES, MEMORY);
    machine.run(FUEL).unwrap();
    let count = machine.global("count").and_then(Value::as_int).unwrap();
    for (a, b) in (0..count * count).map(|n| (n / count, n % count)) {
        match names.map(|name| outcome(&mut machine, name, [a, b])) {
            [Ok(one), Ok(other)] => assert!(check([one, other]), "{a}, {b}: {one:?}, {other:?}"),
            [one, other] => assert_eq!(one, other, "{a}, {b}"),
        }
    }
}

fn outcome(machine: &mut Machine, name: &str, pair: [i64; 2]) -> Result<(i64, u64), ErrorKind> {
    let function = machine.global(name).unwrap();
    let answer = machine.enter(FUEL, |m| m.call(function, &pair.map(Value::int)));
    Ok((answer.map_err(|error| error.kind)?.as_int().unwrap(), machine.fuel_used()))
}

#[test]
fn sorts_and_heaps_compare_as_the_operator_does() {
    let surcharge = std::cell::OnceCell::new();
    agree(["by_operator", "by_ranking"], |[(one, low), (other, high)]| {
        one == other && high - low == *surcharge.get_or_init(|| high - low)
    });
}

#[test]
fn a_set_finds_just_the_keys_that_are_equal() {
    for finder in ["is_found", "is_found_among"] {
        agree(["is_equal", finder], |[(one, _), (other, _)]| one == other);
    }
}

#[test]
fn a_key_beside_one_with_its_own_hash_costs_the_same_wherever_it_is() {
    let source = "class Key:\n    def __hash__(self): return 10 ** 6\n\
                  d = dict.fromkeys([*range(3000), Key()], 0)\n\
                  def add(at, n): d[at] += n; return 0";
    let mut machine = machine(source, MEMORY);
    machine.run(FUEL).unwrap();
    let first = outcome(&mut machine, "add", [0, 1]);
    (1..3000).for_each(|at| assert_eq!(outcome(&mut machine, "add", [at, 1]), first));
}
