def plan():
    try:
        x = yield 1, 2
    except KeyError, IndexError:
        raise
    except (A, B) as error:
        raise C from error
    else:
        print((yield from y), n := 1)
try: pass
finally: pass
match a, b:
    case [1 | -2.5, *rest] if rest: pass
    case {"k": None, Mode.HUNT: P(x, y=_) as p, **others}: pass
    case _: match = case = 1
