def update(state):
    if state.me.can_fire:
    fire = True
def aim(state):
    a = 1
        b = 2
        c = 3
    if a:
        a = 2
      a = 3
      a = 4
    return a
def tabs():
        a = 1
	b = 2
if x:
    a = 1
b = 2
else:
    a = 2
def last():
