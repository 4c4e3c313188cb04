# What was worked out before a `yield` keeps its value, whatever changes during the pause.
total = 1
cells = [1, 2]


def say(value):
    print("say", value)
    return value


def paused():
    global total
    total += (yield "augmented") or 10
    print(total)
    print([*cells, (yield "display"), *cells])
    print(f"{cells}{(yield 'field')}{cells}")
    cells[say(0)] += (yield "item") or 100
    print(cells)
    print({say("key"): (yield "value"), (yield "key"): say("value")})
    print(max(*cells, (yield "argument") or 0, key=say))
    print(say(0) and (yield "skipped"), (yield "taken") if say(1) else (yield "not taken"))
    print((yield (yield "inner")))
    cells.append((yield "method"))
    return (yield from [n for n in (yield "iterable") or "ab"])


for step in paused():
    print("paused at", step)
    total += 1000
    cells = cells[-2:]
    cells.append(len(str(step)))
print(total, cells)
