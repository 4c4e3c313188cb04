def sources():
    return [iter([1]), iter([]), iter([3])]


def deep(source):
    return [f"<{next(source)}>" for _ in range(1)]


print(list(map(next, sources())), len(list(filter(next, sources()))))
print(f"a{list(map(deep, sources()))}b", [n for n in zip("abc", map(next, sources()))])
steps = map(next, sources())
print(next(steps), next(steps, "a gap"), next(steps))
source = iter([1, 2])
calls = iter(lambda: next(source), None)
print(list(calls), list(calls))
