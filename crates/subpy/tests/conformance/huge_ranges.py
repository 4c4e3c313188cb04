most, least = 9223372036854775807, -9223372036854775807 - 1
r = range(least, most)
print(r[0], r[-1], r[most], most - 1 in r, most in r, bool(r), next(reversed(r)), r[5:7])
print(list(range(most - 2, most)), list(range(least + 1, least, -1)), list(range(least, most, most)))
print(len(range(most)), range(0, 10**18, 7)[::-10**17], range(0) == range(5, 2), {range(1, 2): 1}[range(1, 3, 9)])
print([1, 2, 3][least:most], "aéb"[most:least:-1], "aéb"[::least], (1, 2)[::most], least // 2, least % -1)
