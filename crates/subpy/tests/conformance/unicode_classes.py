def report(codes):
    for code in codes:
        c = chr(code)
        tests = (c.isalnum(), c.isalpha(), c.isdigit(), c.islower(), c.isspace(), c.isupper())
        cases = [[ord(d) for d in text] for text in (c.lower(), c.upper(), c.capitalize())]
        print(hex(code), repr(c), *map(int, tests), len(f"a{c}b".splitlines()), cases != [[code]] * 3 and cases)


report([*range(9, 14), *range(28, 33), 48, 65, 95, 97, 127, 133, 160, 170, 173, 178, 181, 189, 223, 255])
report([0x130, 0x131, 0x149, 0x1C4, 0x1C5, 0x1C6, 0x2B0, 0x301, 0x345, 0x378, 0x390, 0x3A3, 0x3C2, 0x587])
report([0x663, 0x93E, 0x10D0, 0x1369, 0x13F8, 0x1680, 0x180E, 0x1E9E, 0x1F80, 0x1F88, 0x1FB3, 0x200B, 0x2028])
report([0x2160, 0x2170, 0x2460, 0x2469, 0x24B6, 0x3000, 0x3007, 0x3042, 0x4E00, 0xE000, 0xFB01, 0xFEFF, 0xFF11])
report([0xFFFF, 0x10400, 0x10D50, 0x16EA0, 0x1D7FF, 0x1F600, 0xE0001, 0x10FFFF])
print(["ΑΣ".lower(), "Σ".lower(), "ΑΣ.Α".lower(), "Α.Σ Α".lower(), "ΑΣ".capitalize(), "ǅa".islower(), "1A".isupper()])
