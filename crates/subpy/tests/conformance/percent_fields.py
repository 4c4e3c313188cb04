# raises: TypeError
from collections import defaultdict, namedtuple

print("%s and %r, 100%%" % ("a", "b"), "%s" % [1], "%s" % ((1, 2),), "%s" % None, "plain" % (), "" % [])
print("%(a)s %(b(c))05.1f %(a)r" % {"a": "x", "b(c)": 2}, "%s" % {"a": 1}, "%(new)d" % defaultdict(int))
print("%s %(a)s" % {"a": 1}, "%d,%d" % namedtuple("P", "x y")(1, 2), "%ld %hi %Lu" % (1, 2.9, -2.9))
print("%*d|%-*d|%*d|%.*f|%.*s|" % (4, 1, 4, 2, -4, 3, 2, 0.125, -1, "abc"), "%c%c%3c" % (26085, "é", 65))
for flags in ["", "-", "+", " ", "#", "0", "+0", "-0", "#0", " +", "#- "]:
    for size in ["", "9", ".0", "9.3", "2."]:
        line = []
        for kind, values in [
            ("dxXo", [0, -255, True, -(2**62) * 2]),
            ("eEfFgG", [-0.0, 1234.5678, 1e-7, 3, float("inf"), float("nan")]),
            ("sr", ["日本語です", 1.5]),
            ("c", [65]),
        ]:
            line += [("%" + flags + size + k) % value for k in kind for value in values]
        print("|".join(line))
text = "%s!"
text %= "done"
print(text)
print("%s" % (1, 2))
