match x:
    case LOW: pass
    case > 3: pass
    case [a, a]: pass
    case [a] | [b]: pass
    case [*a, *b]: pass
    case {1: a, 1.0: b}: pass
    case {key: a}: pass
    case {**rest, "a": 1}: pass
    case P(x=1, 2): pass
    case P(x=1, x=2): pass
    case 1 as _: pass
    case f"{x}": pass
    case *a: pass
