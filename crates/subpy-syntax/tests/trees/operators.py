a or b and not c < d <= e | f ^ g & h << 1 + 2 - 3 * 4 // 5
-a ** -b ** c
(a + b) + c
a not in b is not None
x if a else y if b else lambda p, q=1, *r: p
-9223372036854775808
