# A tokeniser and a recursive parser made of closures.
def tokens(s):
    out, i = [], 0
    while i < len(s):
        c = s[i]
        if c.isspace():
            i += 1
        elif c.isdigit():
            j = i
            while j < len(s) and s[j].isdigit():
                j += 1
            out.append(("number", int(s[i:j])))
            i = j
        elif c in "+-*()":
            out.append(("operator", c))
            i += 1
    return out


def ev(ts):
    pos = 0

    def atom():
        nonlocal pos
        kind, v = ts[pos]
        pos += 1
        if kind == "number":
            return v
        v = expr()
        pos += 1
        return v

    def expr():
        nonlocal pos
        v = atom()
        while pos < len(ts) and ts[pos][1] in ("+", "-", "*"):
            op = ts[pos][1]
            pos += 1
            r = atom()
            v = v + r if op == "+" else v - r if op == "-" else v * r
        return v

    return expr()


print(sum(ev(tokens("(12 + " + str(i) + ") * (345 - 6 * (7 + 8)) - 1000")) for i in range(30000)))
