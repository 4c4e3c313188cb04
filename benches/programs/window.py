# Statistics of a sliding window.
def main():
    hist, t = [], 0.0
    for i in range(60000):
        hist.append((i * 37 % 101) / 10)
        hist = hist[-20:]
        mean = sum(hist) / len(hist)
        var = sum((x - mean) ** 2 for x in hist) / len(hist)
        med = sorted(hist)[len(hist) // 2]
        t += var**0.5 + med + max(hist) - min(hist)
        best = min(range(len(hist)), key=lambda k: abs(hist[k] - mean))
        t += best
    print(round(t, 2))


main()
