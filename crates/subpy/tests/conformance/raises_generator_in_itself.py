# raises: ValueError
again = (next(again) for _ in range(2))
print("before")
next(again)
