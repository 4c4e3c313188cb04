def note(x):
    print("note", x)
    return x

def run(g):
    try:
        while True:
            print("got", next(g))
    except StopIteration as stop:
        print("returned", stop.value)

def give(x):
    yield ("giving", x)
    return x

def operands():
    xs = [1, 2]
    print(note(1) + (yield from give(2)) * note(3) - (yield from give(4)))
    print([*xs, xs.append(3), (yield "a"), *xs], {note("k"): (yield from give(5)), "z": note(6)})
    d = {"a": 1}
    print({**d, "b": d.update(c=2), "d": (yield "b")}, dict(**d, e=(yield from give(7))))
    print(note(0) or (yield from give([])) or (yield from give(8)) or note("never"))
    print(note(1) and (yield from give(0)) and note("never"))
    print((yield from give(1)) if note(xs) else (yield "no"), (yield "no") if note(0) else (yield from give(2)))
    print(not (yield from give(0)), note(1) < (yield from give(2)), (n := note(4)) + (yield from give(n)))
    n += yield from give(10)
    xs[note(0)] += yield from give(10)
    xs[note(1):] += yield from give([9])
    print(n, xs, "-".join([str(x) for x in (yield from give(xs))]))
    yield (yield (yield 1))
    return note(1), (yield from give(2))

run(operands())

class Box:
    def __init__(self):
        self.n = 0
    def add(self, k):
        self.n += k
        return self
    def steps(self):
        self.n += yield from give(3)
        print(note(self.n), self.add(1).add((yield from give(2))).n)

run(Box().steps())

def statements():
    for i in range(note(3)):
        if note(i) == 0:
            yield "zero"
        elif (yield from give(i)) == 1:
            yield "one"
            continue
        else:
            yield "other"
        yield "end"
    else:
        yield "else"
        yield "else again"
    n = 2
    while (yield from give(n)):
        n -= 1
        yield "body"
    while note(n) < 2:
        n += 1
        for a, b in zip("xy", (yield from give([1, 2]))):
            yield a, b
            if b == n:
                break
        else:
            yield "never"
    else:
        yield "done"
    for value in (1, [2, 3], "s"):
        match (yield from give(value)):
            case int(k) if note(k):
                yield k
                yield -k
            case [first, *rest]:
                yield first
                yield rest
            case _:
                yield "any"
    for bad in (0, 1, "a"):
        try:
            yield "before"
            yield 1 // bad
        except ZeroDivisionError as error:
            yield "caught"
            try:
                raise
            except ArithmeticError as again:
                yield again is error
        except TypeError:
            yield "type"
            yield "type again"
        else:
            yield "fine"
            yield "fine again"
    try:
        print(error)
    except NameError:
        yield "unbound"

run(statements())

def shared():
    total = 0
    def add(k):
        nonlocal total
        total += k
    yield add
    yield total
    yield [lambda: total + i for i in range(2)]

g = shared()
next(g)(5)
print(next(g), [f() for f in next(g)], list(g), next(g, "over"))

def tree(n):
    if n:
        yield from tree(n - 1)
        yield n
        yield from tree(n - 1)

print(list(tree(4)), sum(tree(10)))

def wide(a, b=2, *c, d=4, **e):
    v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12 = range(12)
    yield a, b, c, d, e
    yield v1 + v12 + v7

print(list(wide(1)), list(wide(1, 3, 5, d=6, f=7)))

def own_step():
    yield next(me)

me = own_step()
try:
    next(me)
except ValueError:
    print("already running", list(me))
