[a, *b], (), (a,), {a}, {}, {a: b}
[x for x, y in ps if x if y for z in x]
{k: v for k in d}
f(x for x in xs)
f(a, key=1, *rest).name[1][a:][::2][a, b]
