return 1
break
def f():
    from math import *
    for x in xs:
        def g():
            continue
    else:
        break
except:
    pass
def count():
    global shots
    shots: int = 1
