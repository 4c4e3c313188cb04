def plan():
    try: yield
    finally: pass
    try: yield
    except (KeyError, BaseException): pass
    f = lambda: (yield)
    1 < (yield) < 3
    1 + 2 + 3 + 4 + 5 + 6 + 7 + (yield)
    assert (yield)
    def g(a=(yield)): pass
    xs[(yield)] = 1
    while (yield): pass
    else: pass
    try: pass
    except (yield): pass
    match 1:
        case _ if (yield): pass
