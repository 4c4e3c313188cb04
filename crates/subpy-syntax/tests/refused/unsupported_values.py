# coding: shift_jis
a = (n := len("あ"))
b = {**base, "fire": True}
c = [*row for row in rows]
d = a @ b
e = b"abc"
f = 1j
g = t"{a}"
h = 9223372036854775808
i = -9223372036854775808 ** 1
j = "\N{DEGREE SIGN} \ud83d"
k = f"{a!a}"
l = ...
m = grid[1:2, 3]
n = "hp %d" % hp
o = a is 1
p = type(a).__name__
