//! The listed differences from CPython.

use crate::{end, hold};

#[test]
fn integers_never_wrap() {
    let setup = "top = 9223372036854775807; low = -9223372036854775808";
    let overflows = "top + 1 | low - 1 | top * 2 | -low | abs(low) | low // -1 | divmod(low, -1) \
        | 2 ** 63 | 9 ** 9 ** 9 | pow(3, 40) | 1 << 63 | 1 << 2 ** 32 | top + True | n = top; n \
        += 1 \
        | sum([top, 1]) | math.prod([top, 2]) | math.lcm(top, 2) | math.gcd(low) | int(1e19) \
        | round(1e19) | round(top, -1) | math.floor(-1e19) | math.ceil(2.0 ** 63) \
        | math.trunc(1e19) | int('9223372036854775808') | int('f' * 99, 16) \
        | len(range(low, top)) | list(enumerate('ab', top))";
    end(setup, "OverflowError", &overflows.split(" | ").collect::<Vec<_>>());
    hold(
        setup,
        &[
            "low % -1 == 0 and (-2) ** 63 == -1 << 63 == ~top == int(str(low)) == int(-2.0 ** 63)",
            "list(range(top - 1, top, 5)) == [top - 1] and list(range(low + 1, low, -9)) == [-top]",
            "list(enumerate('a', top)) == [(top, 'a')] and pow(top, top, top - 1) == 1",
        ],
    );
}

#[test]
fn sets_keep_the_order_of_insertion() {
    hold(
        "a, b = {9, 3, 7, 1}, {8, 1, 2, 9}",
        &[
            "list(a) == [9, 3, 7, 1] and repr(b) == '{8, 1, 2, 9}'",
            "list(a | b) == [9, 3, 7, 1, 8, 2] and list(a ^ b) == [3, 7, 8, 2]",
            "list(a & b) == [9, 1] and list(b & a) == [1, 9] and list(a - b) == [3, 7]",
            "list(dict.fromkeys(a).keys() & b) == list(a.intersection([1, 9])) == [9, 1]",
        ],
    );
}

#[test]
fn the_random_sequence_is_fixed() {
    hold("", &["[random.randrange(1000) for _ in range(4)] == [856, 137, 470, 726]"]);
}

#[test]
fn a_complex_result_is_an_error() {
    end("x = -8", "ValueError", &["x ** 0.5", "pow(x, 1 / 3)", "math.pow(x, 1.5)", "math.sqrt(x)"]);
}

#[test]
fn all_nans_are_alike() {
    hold(
        "a, b = math.inf - math.inf, -math.nan",
        &[
            "a != a and [a] == [b] and a in (b,) and len({a, b, (a,), (b,)}) == 2",
            "math.copysign(1, a) == math.copysign(1, b) == 1 and f'{a:+} {b:+}' == '+nan +nan'",
        ],
    );
}

#[test]
fn is_needs_something_with_an_identity() {
    let setup = "n, x, s, t, p = 1, 0.5, 'a', (), namedtuple('P', 'x')(1); xs = []";
    end(setup, "TypeError", &["n is n", "x is not n", "s is s", "t is t", "p is p", "t is s"]);
    hold(setup, &["n is not True and s is not None and type(n) is int and xs is xs is not t"]);
}

#[test]
fn strings_hold_no_surrogates() {
    end("", "ValueError", &["chr(0xd800)", "f'{0xdfff:c}'"]);
}

#[test]
fn nothing_prints_an_address() {
    let shown = "[<function f>, <function <lambda>>, <map object>, <generator object>, \
        <built-in method pop of list object>]";
    let values = "[f, lambda: 0, map(f, ''), (n for n in ''), [].pop]";
    hold("def f(): pass", &[&format!("repr({values}) == '{shown}'")]);
}

#[test]
fn what_only_a_value_shows_to_be_left_out_raises() {
    let setup = "def same(x): return x\ns = same(same)('%d')";
    end(setup, "ValueError", &["'%a' % 1"]);
    end(
        setup,
        "AttributeError",
        &["s.encode()", "'{0.__dict__}'.format(1)", "'{0.real}'.format(1)"],
    );
}
