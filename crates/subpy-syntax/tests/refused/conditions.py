if hp = 0:
    pass
elif:
    pass
else hp > 1:
    pass
while (hp = 1):
    pass
if hp > = 1:
    pass
if hp > 1 and < 5:
    pass
if x is not in xs:
    pass
if x not y:
    pass
if x == not y:
    pass
x = 1 if a
y = [x for x in xs if x else 0]
z = [x if x for x in xs]
