for s in ("", "a", " Ab, ab,,c\n", "-12", "ǆΣ ßİΣ", "あ　あい\r\n\x1c"):
    print(repr(s), [s.lower(), s.upper(), s.capitalize(), s.strip(), s.lstrip(" A-"), s.rstrip(None)])
    print(s.isalnum(), s.isalpha(), s.isdigit(), s.islower(), s.isspace(), s.isupper())
    print([s.center(6), s.center(7, "é"), s.ljust(4, "."), s.rjust(-1), s.zfill(5), s.join("xy")])
    print(s.split(), s.split(None, 1), s.rsplit(maxsplit=1), s.splitlines(), s.splitlines(keepends=True))
    for part in ("a", "ab", ",", "あ"):
        print(s.split(part), s.rsplit(sep=part, maxsplit=1), s.partition(part), part in s)
        print([s.removeprefix(part), s.removesuffix(part), s.replace(part, "é"), s.replace("", part, count=2)])
    for part in ("", "b", "あ"):
        for bounds in ((), (1,), (-3, None), (2, 1), (99,), (None, -1)):
            print(s.find(part, *bounds), s.rfind(part, *bounds), s.count(part, *bounds), end=" ")
            print(int(s.startswith(part, *bounds)), int(s.endswith((part, "2"), *bounds)), end="|")
        print(s.index(""))
    print([s[::-1], s[1::2], s[-2::-3], s[5:0:-2], s[9:], s[::99], s[::-99]])
