//! Data that changes while it is in use, and orders that contradict themselves.

use crate::{end, hold};

#[test]
fn a_key_function_sees_an_empty_list_and_may_not_fill_it() {
    let setup = "xs = [3, 1, 2]";
    end(setup, "ok", &["xs.sort(key=lambda x: xs.clear() or x + len(xs)); assert xs == [1, 2, 3]"]);
    end(setup, "ValueError", &["xs.sort(key=lambda x: xs.append(x) or x)"]);
    end(setup, "IndexError", &["xs.sort(key=xs.pop)"]);
    hold(
        setup,
        &[
            "sorted(xs, key=lambda x: xs.clear() or x) == [1, 2, 3]",
            "min(xs, key=lambda x: xs.clear() or x) == 3",
            "sorted(range(20), key=lambda x: xs.append(x) or xs) == list(range(20))",
        ],
    );
}

#[test]
fn a_list_may_be_emptied_by_what_it_is_given() {
    let setup = "xs = list(range(20)); emptying = (xs.clear() or n for n in [7, 8])";
    let changes = [
        "xs[10:15] = emptying; assert xs == [7, 8]",
        "xs.extend(emptying); assert xs == [8]",
        "assert list(zip(xs, emptying)) == [(0, 7)]",
        "assert [x for x in reversed(xs) if not xs.clear()] == [19]",
        "assert xs[5:next(emptying)] == []",
        "assert [*xs, *emptying, *xs][-3:] == [19, 7, 8]",
    ];
    end(setup, "ok", &changes);
    end(setup, "ValueError", &["xs[::10] = emptying", "math.dist(xs, emptying)"]);
    let stale =
        ["xs[next(emptying)]", "xs[5] += next(emptying)", "random.choices(xs[:2], emptying)[1]"];
    end(setup, "IndexError", &stale);
}

#[test]
fn adding_or_removing_a_key_in_a_loop_always_raises() {
    let loops = [
        "for k in d: d[-1] = 0",
        "for k in d.items(): d.clear()",
        "for k in reversed(d.values()): d.popitem()",
        "for k in d: d[k] = d.pop(k)",
        "for k in e: e.remove(k); e.add(k)",
        "for k in e: e.intersection_update([k])",
        "[d.pop(k) for k in d]",
        "max(d, key=d.pop)",
        "e.update(n + 100 for n in e)",
        "e.difference_update(iter(e))",
        "d.update((k + 100, 0) for k in d)",
        "for k in q: q.append(q.pop())",
        "q.extend(iter(q))",
    ];
    let setup = "d = dict.fromkeys(range(20), 0); e = set(d); q = deque(d)";
    end(setup, "RuntimeError", &loops);
    end(setup, "ok", &["for k in d: d[k] = 1", "for k in e: e.add(k)", "d.update(d); q.extend(q)"]);
}

#[test]
fn sorting_without_a_total_order_gives_a_permutation() {
    let keys = ["math.nan if n % 3 else n", "(math.nan, n) if n % 2 else (n, n)", "{n % 7, n % 5}"];
    for key in keys {
        let check = format!(
            "for size in range(0, 200, 13):\n    xs = random.sample(range(size), size)\n    \
             xs.sort(key=lambda n: {key}, reverse=size % 2)\n    \
             assert sorted(xs) == list(range(size))"
        );
        end("", "ok", &[&check]);
    }
    // Which one it is must never change.
    let order = "sorted(range(12), key=lambda n: math.nan if n % 4 == 1 else -n)";
    hold("", &[&format!("{order} == [0, 1, 4, 3, 2, 5, 8, 7, 6, 9, 11, 10]")]);
}
