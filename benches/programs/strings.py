# Slicing and comparing strings, character by character.
TEXT = "the quick level tank refers to a civic radar and a kayak near the racecar rotor"


def is_palindrome(word):
    return word == word[::-1]


def shift(text, by):
    out = ""
    for c in text:
        if "a" <= c <= "z":
            out += chr((ord(c) - 97 + by) % 26 + 97)
        else:
            out += c
    return out


def common_prefix(a, b):
    n = 0
    while n < len(a) and n < len(b) and a[n] == b[n]:
        n += 1
    return a[:n]


def main():
    score = 0
    for turn in range(7000):
        words = shift(TEXT, turn % 26).split()
        for i in range(1, len(words)):
            word = words[i]
            if is_palindrome(word) or word.startswith("ra") or word[1:3] < "ev":
                score += 1
            score += len(common_prefix(word, words[i - 1]))
        line = " ".join(words).replace("a", "4").upper()
        score += (
            line.count("E")
            + line.find("Z")
            + sum(1 for i in range(0, 70, 5) if line[i : i + 10] > "M")
        )
    print(score)


main()
