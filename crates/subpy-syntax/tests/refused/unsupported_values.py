# coding: shift_jis
a = "あ"
b = {**row for row in rows}
c = [*row for row in rows]
d = a @ b
e = b"abc"
f = 1j
g = t"{a}"
h = 9223372036854775808
i = -9223372036854775808 ** 1
j = "\N{DEGREE SIGN} \ud83d"
k = f"{a!a}"
m = grid[1:2, 3]
o = a is 1
p = a.__dict__
