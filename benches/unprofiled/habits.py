# Learning an enemy's habits: n-grams of its moves, and statistics for each situation.
from collections import Counter, defaultdict, deque

MOVES = ["forward", "backward", "left", "right", "stop"]
memory = {
    "recent": deque(maxlen=4),
    "grams": defaultdict(Counter),
    "situations": {},
    "scores": {"grams": 0.0, "situation": 0.0, "repeat": 0.0},
}


def enemy_frames(count):
    seed, move = 99, "stop"
    for frame in range(count):
        seed = (seed * 69069 + 1) & 0xFFFFFFFF
        gap = 2 + (seed >> 8) % 140 / 10
        threatened = frame % 30 < 8
        if threatened and gap < 8:
            move = "left" if move != "left" else "backward"
        elif (seed >> 20) % 4 == 0:
            move = MOVES[(MOVES.index(move) + (seed >> 24) % 2 + 1) % len(MOVES)]
        yield {"gap": gap, "threatened": threatened, "wall": frame % 7 == 0, "move": move}


def situation(seen):
    band = "near" if seen["gap"] < 5 else "mid" if seen["gap"] < 10 else "far"
    return f"{band}:{int(seen['threatened'])}:{'wall' if seen['wall'] else 'open'}"


def guesses(seen):
    recent = tuple(memory["recent"])
    result = {"repeat": recent[-1] if recent else "stop"}
    for n in range(len(recent), 0, -1):
        counts = memory["grams"].get(recent[-n:])
        if counts and sum(counts.values()) >= 5:
            result["grams"] = counts.most_common(1)[0][0]
            break
    stats = memory["situations"].get(situation(seen))
    if stats is not None:
        result["situation"] = max(stats["moves"], key=stats["moves"].get)
    return result


def learn(seen, guessed):
    move = seen["move"]
    for name in memory["scores"]:
        memory["scores"][name] *= 0.98
        if guessed.get(name) == move:
            memory["scores"][name] += 1
    recent = tuple(memory["recent"])
    for n in range(1, len(recent) + 1):
        memory["grams"][recent[-n:]][move] += 1
    stats = memory["situations"].setdefault(situation(seen), {"n": 0, "gap": 0.0, "moves": {}})
    stats["n"] += 1
    stats["gap"] += (seen["gap"] - stats["gap"]) / stats["n"]
    stats["moves"][move] = stats["moves"].get(move, 0) + 1
    memory["recent"].append(move)


def main():
    right = 0
    for seen in enemy_frames(160000):
        guessed = guesses(seen)
        ranked = sorted(memory["scores"].items(), key=lambda item: -item[1])
        trusted = next(name for name, _ in ranked if name in guessed)
        right += guessed[trusted] == seen["move"]
        learn(seen, guessed)
    gaps = sum(stats["gap"] for stats in memory["situations"].values())
    print(right, len(memory["grams"]), f"{gaps:.3f}")


main()
