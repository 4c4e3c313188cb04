# A state machine: a dict of functions, long keys and a counting closure.
def make_counter():
    n = 0

    def inc(by=1):
        nonlocal n
        n += by
        return n

    return inc


def hunt(s):
    s["energy"] -= 1
    return "flee" if s["energy"] < 3 else "hunting"


def flee(s):
    s["position"] += 2
    return "resting" if s["position"] % 5 == 0 else "flee"


def rest(s):
    s["energy"] += 4
    return "hunting" if s["energy"] > 20 else "resting"


TABLE = {"hunting": hunt, "flee": flee, "resting": rest}


def main():
    s = {"energy": 10, "position": 1, "history_of_modes": [], "transitions": 0}
    mode, c = "hunting", make_counter()
    for i in range(1200000):
        new = TABLE[mode](s)
        if new != mode:
            s["transitions"] += 1
            s["history_of_modes"].append(new)
            if len(s["history_of_modes"]) > 10:
                s["history_of_modes"].pop(0)
        mode = new
        c()
    print(s["transitions"], c())


main()
