"""Texts in which ⟦ ⟧ mark values. ⏎ is a line break, ⇥ a tab and ␛ the escape character.

‹40› stands for 40 random letters and digits, and ‹16 A-Z0-9› for 16 of that class, so that no file holds anything that
looks like a key."""

import random
import re
import string

_SIGNS = str.maketrans("⏎⇥␛", "\n\t\x1b")


def expanded(line):
    rng = random.Random(line)

    def noise(match):
        alphabet = re.findall(f"[{match[2] or 'A-Za-z0-9'}]", string.printable)
        return "".join(rng.choices(alphabet, k=int(match[1])))

    return re.sub(r"‹(\d+)(?: (.+?))?›", noise, line).translate(_SIGNS)


def lines(text):
    return [expanded(line) for line in text.split("\n") if line and not line.startswith("# ")]


def read(path):
    return lines(path.read_text(encoding="utf-8"))


def unmarked(line):
    return re.sub("[⟦⟧]", "", line)


def marked(text, ranges):
    for start, end, *_ in sorted(ranges, reverse=True):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text
