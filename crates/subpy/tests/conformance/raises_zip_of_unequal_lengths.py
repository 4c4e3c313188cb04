# raises: ValueError
for pair in zip("ab", [1], strict=True):
    print(pair)
