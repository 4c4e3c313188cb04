from collections import namedtuple

p = namedtuple("Point", "x y")(1, 2.5)
print("{} {} {{}}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{name!r:>6}|{0!s:<5}|".format(None, name="é"))
print("{0.y:.2f} {0[0]} {d[a b]} {d[1]} {d[-1]}".format(p, d={"a b": 1, 1: 2, "-1": 3}), "".format(1))
print("{:{}.{}f}|{:{fill}^7}".format(3.14159, 8, 2, "x", fill="*"), "{[:]}".format({":": "colon"}))
print(list(map("{:+}".format, [1, -1.0])), "{self}".format(self=1), "{0.stop}".format(range(4)))
width, name = 6, "é"
print(f"{width=} {name = !s:>3} {name=:^5} {width:{'0'}{width}} {f'{name!r}':>{width}} {{{width}}}")
print(f"{'a' "b"}" "c" f"{1:}", rf"\n{1}", f"{(lambda: 1)()}{1 != 2}{ {1: 2}[1] }", f"""{
    width
}""")
