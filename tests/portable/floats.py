# Every float function on awkward numbers. Each last bit shows in the output.
import math
import random

ONE = [math.sin, math.cos, math.tan, math.atan, math.tanh, math.cbrt, math.degrees, math.radians]
POSITIVE = [math.sqrt, math.log, math.log2, math.log10]
TWO = [math.atan2, math.hypot, math.fmod, math.copysign, divmod, min, max]
numbers = [random.uniform(-1, 1) * 10.0 ** random.randint(-12, 15) for _ in range(400)]
numbers += [5e-324, -2.2250738585072014e-308, 1e300, 0.5, -1.5, 2.5, 2.0**53 + 2]

for x, y in zip(numbers, reversed(numbers), strict=True):
    unit = math.fmod(x, 1)
    print([f(x) for f in ONE], [f(abs(x)) for f in POSITIVE], [f(x, y) for f in TWO])
    print(math.asin(unit), math.acos(unit), math.exp(unit * 700), abs(x) ** unit, x * unit + y)
    print(round(x, 3), round(x, -2), f"{x:.3e} {x:,.7f} {x:g}", float(repr(x)), random.gauss(0, 1))
print(sum(numbers), math.prod(numbers[:9]), math.dist(numbers[:5], numbers[5:10]))

# A NaN that the CPU makes has its sign set on x86-64 and clear on aarch64.
for nan in [math.inf - math.inf, math.inf * 0, -(math.inf - math.inf), float("-nan")]:
    print(nan, f"{nan:+}", math.copysign(1, nan), min(nan, 1), max(1, nan), sorted([2, nan, 1]))
    print({nan: 1, math.nan: 2}, [nan] == [math.nan], math.atan2(nan, 1), math.hypot(nan, math.inf))
print(min(0.0, -0.0), max(-0.0, 0.0), -0.0 % 1, 0.0 // -1, int(2.0**62), (2**62 + 1) / 3)
print(hex(2**62 - 1), list(range(2**40, 2**40 + 9))[:: 2**33], len(range(2**62)), "ab"[-(2**35) :])
