# raises: RuntimeError
empty = iter([])
kept = (next(empty) for _ in range(2))
print("before")
print(list(map(abs, kept)))
