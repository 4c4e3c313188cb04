"""The shapes of source that cost the most memory to compile, for `memory.py`.

Each makes a bot out of `n` parts. Most put them in a function that is never called, so that the
bot loads and stays in memory.
"""

from collections.abc import Callable

Shape = Callable[[int], str]

UPDATE = "def update(state):\n    return None\n"


def numbered(part: str, n: int) -> str:
    """`n` copies of `part`, each with its own number in place of `#`."""
    # A list of the copies would raise this process's peak, which its children inherit.
    text = bytearray()
    for number in range(n):
        text += part.replace("#", str(number)).encode()
    return text.decode()


def top(part: str, before: str = "", after: str = "") -> Shape:
    return lambda n: f"{UPDATE}{before}{numbered(part, n)}{after}\n"


def body(part: str, before: str = "", after: str = "") -> Shape:
    return top(part, f"def never(a):\n {before}", after)


def items(part: str) -> Shape:
    return body(part + ",", "return [", "]")


def captures(inner: str, depth: int, closer: str = "") -> Shape:
    def shape(n: int) -> str:
        names = numbered("v#,", n)
        return f"{UPDATE}def never({names}):\n return {inner * depth}[{names}]{closer * depth}\n"

    return shape


SHAPES: dict[str, Shape] = {
    "a table of digits": items("1"),
    "a table of floats": items("0.#"),
    "a table of negative numbers": items("-1"),
    "a table of strings": items("'string #'"),
    "a table of pairs": items("(1,2)"),
    "a table of rows of one": items("[1]"),
    "a table of empty lists": items("[]"),
    "a table of small dicts": items("{1:2}"),
    "a table of nested brackets": items("[" * 190 + "]" * 190),
    "one dict": body("#:1,", "return {", "}"),
    "one set": body("#,", "return {", "}"),
    "names": items("a"),
    "stars": items("*a"),
    "calls": items("a()"),
    "calls with an argument": items("a(1)"),
    "calls with keywords": items("a(k#=1)"),
    "chained calls": items("a" + "()" * 190),
    "calls of methods": items("a.m#()"),
    "attributes": items("a.b#"),
    "chained attributes": items("a" + ".b" * 190),
    "chained items": items("a" + "[0]" * 190),
    "slices": items("a[:]"),
    "signs": items("-" * 190 + "a"),
    "powers": items("a**" * 190 + "a"),
    "small sums": items("a+a"),
    "small comparisons": items("a<a"),
    "conditionals": items("a if a else a"),
    "one sum": body("+a", "return a"),
    "one sum of numbers": body("+1", "return 1"),
    "one sum of products": body("+a*a", "return a"),
    "one comparison": body("<a", "return a"),
    "one `or`": body(" or a", "return a"),
    "one call": body("a,", "a(", ")"),
    "adjacent strings": body("'a' ", "return "),
    "f-strings": items("f'{a}'"),
    "one f-string": body("{a}", "return f'", "'"),
    "an f-string of specs": body("{a:{a}}", "return f'", "'"),
    "an f-string of braces": body("{{", "return f'", "'"),
    "nested echoes": items("f'{" * 90 + "'" + "x" * 2000 + "'" + "=}'" * 90),
    "lambdas": items("lambda:a"),
    "nested lambdas": items("lambda:" * 190 + "a"),
    "functions": top("def f#(a):a\n"),
    "parameters": top("v#,", "def never(", "):0"),
    "comprehensions": items("[a for a in a]"),
    "generators": items("(a for a in a)"),
    "one comprehension": body(" for a in a", "return [a", "]"),
    "one generator": body(" for a in a", "return (a", ")"),
    "captures through one lambda": captures("lambda:", 1),
    "captures through nested lambdas": captures("lambda:", 190),
    "captures through nested generators": captures("(", 90, "for _ in 'a')"),
    "statements of a number": body("1;"),
    "statements of a name": body("a;"),
    "lines of a name": body("a\n "),
    "assignments": body("v#=a;"),
    "augmented assignments": body("a+=a;"),
    "assignments to items": body("a[a]=a;"),
    "one chain of assignments": body("v#=", "", "a"),
    "one unpacking": body("v#,", "", "=a"),
    "nested unpackings": body("[" * 190 + "a" + "]" * 190 + "=a;"),
    "globals": body("v#,", "global ", "w"),
    "deletions": body("a[0],", "del "),
    "asserts": body("assert a;"),
    "ifs": body("if a:a\n "),
    "elifs": body("elif a:a\n ", "if a:a\n "),
    "for loops": body("for a in a:a\n "),
    "while loops": body("while a:a\n "),
    "imports": body("math,", "import ", "math"),
    "imports of names": body("pi,", "from math import ", "e"),
    "imports of all": top("from math import*\n"),
    "blank lines": top("\n"),
    "a string of blank lines": top("\n", "'''", "'''"),
    "long names": items("lambda " + "v" * 200 + "#:0"),
    "unknown escapes": top("\\d", "'", "'"),
    "invalid escapes": top("\\x", "'", "'"),
    "stray characters": top("$\n"),
    "unclosed brackets": top("("),
    "refused values": items("1j"),
    "undefined names": items("u#"),
    "unknown modules": top("m#,", "import ", "m"),
    "unknown attributes": items("''.b"),
    "wrong calls": items("len()"),
    "wrong actions": lambda n: "def update(s):return{" + numbered("'k#':1,", n) + "}\n",
}
