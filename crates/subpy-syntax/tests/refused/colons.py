def update(state)
    if state.me.hp < 2  # hurt
        return {"fire" True}
    else
        return None
for x in xs print(x)
while True;
    break
y = {"a": 1, "b"}
print(x):
hp < 2:
    pass
