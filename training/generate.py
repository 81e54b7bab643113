"""Labelled text from the templates in text/."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from string import ascii_uppercase

from training.labelled import Labelled

TEXT = Path(__file__).with_name("text")
Slots = Mapping[str, Callable[[], str]]

_CHOICE = re.compile(r"⟨([^⟨⟩]*)⟩")
_SLOT = re.compile(r"\{(\w+)\}")
_PARTICLE = re.compile(r"\[([가-힣]*)/([가-힣]*)\]")
_MARK = re.compile("[«»]")


def marked(name: str) -> str:
    return f"«{name}»"


def read_lines(name: str) -> list[str]:
    lines = (TEXT / name).read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n").replace("\\t", "\t") for line in lines if line and not line.startswith("# ")]


def read_phrases(name: str) -> dict[str, list[str]]:
    pairs = (line.split(": ", 1) for line in read_lines(name))
    return {slot: [each.replace("␣", " ") for each in choices.split("; ")] for slot, choices in pairs}


def ends_in_consonant(text: str) -> bool:
    return "가" <= text[-1:] <= "힣" and (ord(text[-1]) - ord("가")) % 28 > 0


def common_slots(rng: Random) -> dict[str, Callable[[], str]]:
    def digits(count: int) -> str:
        return f"{rng.randrange(10**count):0{count}}"

    def code() -> str:
        return "".join(rng.choices(ascii_uppercase, k=rng.choice((2, 3, 3, 3, 4, 6))))

    def placeholder() -> str:
        if rng.random() < 0.7:
            return "*" * rng.randint(17, 28)
        return f"<{rng.choice(('PERSON', 'PERSON', 'EMAIL_ADDRESS', 'PHONE_NUMBER'))}_{rng.getrandbits(48):012x}>"

    return {
        "digit": lambda: str(rng.randint(1, 9)),
        "num": lambda: str(rng.randint(10, 999)),
        "year": lambda: str(rng.randint(1950, 2030)),
        "zip": lambda: digits(5),
        "time": lambda: f"{rng.randint(1, 12)}:{rng.randint(10, 59)}",
        "version": lambda: f"{digits(1)}.{digits(2)}",
        "code": code,
        "letters": lambda: "".join(rng.choices(ascii_uppercase, k=6)),
        "id": lambda: rng.choice((f"{code()}-{digits(5)}", f"#{digits(7)}", code() + digits(3), digits(8))),
        "email": lambda: rng.choice((f"{code().lower()}@example.com",) * 5 + (placeholder(),)),
        "value": placeholder,
    }


class Generator:
    def __init__(self, rng: Random, phrases: Mapping[str, list[str]], slots: Slots) -> None:
        self._rng, self._phrases, self._slots = rng, phrases, slots

    def __call__(self, template: str) -> Labelled:
        text = _CHOICE.sub(lambda match: self._rng.choice(match[1].split("|")), template)
        text = self._fill(text).replace("{{", "{").replace("}}", "}").strip(" ")
        text = _PARTICLE.sub(lambda m: m[1] if ends_in_consonant(text[: m.start()].rstrip("»")) else m[2], text)
        edges = [match.start() - count for count, match in enumerate(_MARK.finditer(text))]
        return Labelled(_MARK.sub("", text), tuple(zip(edges[::2], edges[1::2], strict=True)))

    def _fill(self, text: str) -> str:
        return _SLOT.sub(lambda match: self._fill(self._filler(match[1])), text)

    def _filler(self, slot: str) -> str:
        return self._slots[slot]() if slot in self._slots else self._rng.choice(self._phrases[slot])
