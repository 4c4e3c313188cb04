"""Print how Python classes, cases and shows every character, for `.ci/unicode` to compare.

It is also Sub-Python. A run of characters that are treated alike takes one line.
"""


def treatment(c: str) -> str:
    """All that can be seen of `c`, without `c` itself where it stays as it is."""
    classes = (c.isalnum(), c.isalpha(), c.isdigit(), c.islower(), c.isspace(), c.isupper())
    rarer = (c.isdecimal(), c.isnumeric(), c.isprintable(), c.isascii(), c.isidentifier())
    within = (f"a{c}".isidentifier(), c.istitle(), f"A{c}".istitle(), f"{c}a".istitle())
    # A sigma is final or not by the characters around it.
    cases = (c.lower(), c.upper(), c.capitalize(), f"A{c}\u03a3".lower(), f"{c}\u03a3".lower())
    after = (f"A\u03a3{c}".lower(), f"A\u03a3{c}a".capitalize(), f"{c}\u03a3".capitalize())
    others = (c.casefold(), c.swapcase(), f"{c}a{c}\u03a3".title(), f"A\u03a3{c}".swapcase())
    texts = [[ord(d) if d != c else -1 for d in text] for text in cases + after + others]
    return f"{classes + rarer + within} {texts} {c in repr(c)} {len(f'a{c}b'.splitlines())}"


before = ""
for code in range(0x110000):
    now = "a surrogate" if 0xD800 <= code < 0xE000 else treatment(chr(code))
    if now != before:
        print(hex(code), now)
    before = now
