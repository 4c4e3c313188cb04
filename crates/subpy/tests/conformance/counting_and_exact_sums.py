# raises: ValueError
import math

print([math.factorial(n) for n in (0, 1, 5, 20)], math.perm(4), math.perm(4, None), math.perm(10**9, 2))
print([[math.comb(n, k), math.perm(n, k)] for n in range(5) for k in range(6)])
print(math.comb(66, 33), math.comb(10**18, 10**18 - 1), math.comb(2**32, 2), math.comb(True, True))
inf = math.inf
for numbers in [[], [-0.0], [0.1] * 10, [1e100, 1, -1e100], [1e-16, 1, 1e16], [2.0**53, 1, 2.0**-99],
                [2.0**53, 1, -(2.0**-99)], [2.0**53, -0.5, -(2.0**-54)], [inf, 1, inf], [math.nan, inf],
                [2.0**n - 2.0 ** (n + 50) + 2.0 ** (n + 52) for n in range(-1074, 972, 2)],
                [(-1) ** n / n for n in range(1, 300)]]:
    print(math.fsum(numbers), math.fsum(reversed(numbers)))
math.fsum([inf, -inf])
