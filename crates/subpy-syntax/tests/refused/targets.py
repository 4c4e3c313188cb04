1 = x
f(x) = 1
a + b = c
True = 1
a, b += 1
*a, *b = xs
x = *xs
del f(x)
