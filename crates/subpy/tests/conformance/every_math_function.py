import math
from math import *


def near(*values):
    print([format(value, ".12g") for value in values])


print(pi, e, tau, inf, -inf, nan, math.pi is not None)
for x in (0.0, -0.0, 0.3, -1, True):
    near(sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), tanh(x), exp(x), cbrt(x), atan2(x, -1))
for x in (5e-324, 0.5, 1, 1000, 1e308, inf, nan):
    near(log(x), log2(x), log10(x), log(x, 3), sqrt(x), pow(x, 0.5), pow(1, x), hypot(x, 1))
    print(degrees(x), radians(x), fabs(-x), isfinite(x), isinf(x), isnan(x), fmod(7.5, x), copysign(x, -0.0))
for x in (-2.5, -0.0, 2.5, 7, True, 9007199254740993):
    print(floor(x), ceil(x), trunc(x))
print(isqrt(0), isqrt(99), isqrt(9223372036854775807), gcd(), gcd(-12, 18, 0), lcm(), lcm(4, -6), lcm(0, 5))
print(prod([]), prod([2, 2.5]), prod([2], start="ab"), hypot(), hypot(-2), hypot(3, 4), hypot(inf, nan, 1))
print(hypot(2, 3, 6), hypot(1, 4, 8), hypot(2, 10, 11), dist((1, 2, 3), [5, 6, 10]), dist((), ()), hypot(0, 0, 0))
near(hypot(1e300, 1e300, 1e300), hypot(1e-300, 1e-300, 0), hypot(nan, 1, 2))
print(isclose(1, 1 + 1e-10), isclose(0, 1e-12), isclose(a=0, b=1e-12, abs_tol=1e-9), isclose(9, 10, rel_tol=0.1))
