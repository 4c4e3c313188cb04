a = f"hp {hp"
b = f"hp }"
c = f"{}"
d = f"{a b}"
e = f"{a!x}"
f = f"{a:{b:{c:{d}}}}"
g = f"{a}
h = f"{a + }"
