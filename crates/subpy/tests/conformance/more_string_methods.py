# raises: ValueError
from collections import Counter, defaultdict

for text in ["", "it's a-b 3rd", "Two Words", "ǆ ß ŉx", "ΑΣ ΑΣΑ Σ", "ǅa", "²", "½", "四", "٣", "a\n", "_é1", "1a"]:
    print([text.title(), text.swapcase(), text.casefold()], text.istitle(), text.isascii(), end=" ")
    print(text.isdecimal(), text.isnumeric(), text.isidentifier(), text.isprintable())
print(["a\tbc\t日\n\td\r\t".expandtabs(size) for size in (-1, 0, 1, 4)], repr("\t".expandtabs()))
print("a.b.c".rpartition("."), "abc".rpartition("."), "日本日本".rindex("本"), "abab".rindex("a", 0, 2), oct(8), oct(-1))
table = str.maketrans("abca", "xy日z", "b")
print(table, "abcd".translate(table), "".maketrans({"a": "a long text", 98: None, "c": 65}))
print("abcd".translate({97: "a long text", 98: None, 99: 65}), "\0\1a".translate(["x", None]), "\0a".translate("y"))
print("ab".translate(defaultdict(lambda: "?", {97: "A"})), repr("a".translate(Counter())), "".translate(1))
print("{a} {b[0]:>{w}}".format_map({"a": 1, "b": "xy", "w": 3}), "{missing}".format_map(defaultdict(list)))
"abc".rindex("d")
