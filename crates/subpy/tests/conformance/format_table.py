def row(value, kinds, options):
    for kind in kinds:
        print(repr(value), kind, [format(value, option + kind) for option in options])


layouts = ["", "9", "<9", "^9", "é>9", "=+9", " ", "-", "09", "0<9", "#", "+#012"]
for n in (0, -1234567, True):
    row(n, ["", "d", "b", "o", "x", "X"], layouts + ["_", "#013_"])
    row(n, ["", "d", "f"], [",", "09,", "010,", "*=12,"])
row(12354, "c", ["", "3", "<3"])
row(1234, "n", ["", "+7"])
for x in (0.0, -0.004, 2.5, 0.0001, 999999.5, 1e16, -1.5e-300, float("inf"), float("nan")):
    row(x, ["", "f", "e", "g", "%"], layouts + [".0", "#.0", ".1", "z.1", ".17", "015,.2", ".7_"])
    row(x, "FEGn", ["", "#.3"])
row("aé😀", ["", "s"], ["", "5", ">5", "*^6", ".2", "4.1", ".0", "05"])
