Def update(state):
    whlie state:
        break
    retrun None
class = 1
from = 2
def f(in, out):
    return a AND b
x = state.from
def pass():
    pass
