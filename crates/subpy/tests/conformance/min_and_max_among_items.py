def gather(*values):
    return values


near, far = (1, 2), (2, 3)
print([1, 2, 3, 4, 5, 6, max(near, far), 7])
print({min("a", "b"): max([1], [2]), 3: 4})
print(sorted({"c", min("a", "b"), "d"}))
print(gather(*near, min(near, far), 5))
print(1, min("a", "b"), 2, sep="-")
