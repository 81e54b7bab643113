"""A text with its names marked, and the public files that hold such texts."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

TextRange = tuple[int, int]


@dataclass(frozen=True)
class Labelled:
    text: str
    names: tuple[TextRange, ...] = ()
    doubtful: tuple[TextRange, ...] = ()  # left out of training, as neither names nor ordinary words

    @classmethod
    def unread(cls, text: str) -> "Labelled":
        """A text that serves only as context, and gives no training examples itself."""
        return cls(text, doubtful=((0, len(text)),))

    def __add__(self, other: "Labelled") -> "Labelled":
        def moved(ranges: tuple[TextRange, ...]) -> tuple[TextRange, ...]:
            return tuple((start + len(self.text), end + len(self.text)) for start, end in ranges)

        return Labelled(self.text + other.text, self.names + moved(other.names), self.doubtful + moved(other.doubtful))

    def with_names(self, replace: Callable[[str], str]) -> "Labelled":
        """The same text with other names in it. The text must have no doubtful ranges."""
        text, names, done = "", [], 0
        for start, end in self.names:
            text += self.text[done:start]
            name = replace(self.text[start:end])
            names.append((len(text), len(text) + len(name)))
            text, done = text + name, end
        return Labelled(text + self.text[done:], tuple(names))

    def edited(self, start: int, end: int, words: str, is_name: bool) -> "Labelled":
        """A copy with `words` in place of an unlabelled range."""
        shift = len(words) - (end - start)

        def moved(ranges: tuple[TextRange, ...]) -> tuple[TextRange, ...]:
            return tuple((first + shift, last + shift) if first >= end else (first, last) for first, last in ranges)

        names = sorted(moved(self.names) + ((start, end + shift),) * is_name)
        return Labelled(self.text[:start] + words + self.text[end:], tuple(names), moved(self.doubtful))

    def recased(self, change: Callable[[str], str]) -> "Labelled":
        text = change(self.text)
        return Labelled(text, self.names, self.doubtful) if len(text) == len(self.text) else self


def read_rows(path: Path) -> Iterator[dict]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def read_labelled(path: Path) -> list[Labelled]:
    """Reads the texts of a file. Each message of a conversation is a separate text."""
    texts = (each for row in read_rows(path) for each in row.get("messages", [row]))
    return [Labelled(each.get("text") or each.get("content") or "", ranges_of(each, "PERSON")) for each in texts]


def ranges_of(row: dict, *types: str) -> tuple[TextRange, ...]:
    return tuple(sorted((each["start"], each["end"]) for each in row["spans"] if each["type"] in types))


def is_held_out(key: str) -> bool:
    """A fixed tenth of all texts, templates and names."""
    return crc32(key.encode()) % 10 == 0
