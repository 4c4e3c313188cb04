# raises: RuntimeError
empty = iter([])
print("before")
print(list(next(empty) for _ in range(2)))
