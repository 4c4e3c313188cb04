# raises: StopIteration
print("before")
print(max((iter([]) for _ in range(2)), key=next))
