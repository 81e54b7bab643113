"""Source code and its manuals, as examples of text that has many rare words but almost no names."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from training.labelled import Labelled

SUFFIXES = {".py", ".go", ".js", ".ts", ".java", ".c", ".h", ".sh", ".sql", ".yaml", ".toml", ".proto", ".md"}
LINES, PIECES_OF_A_FILE, PIECES_OF_A_PROJECT = 25, 8, 400

_CREDITS = re.compile(r"(?i)author|copyright|\(c\)|thanks|contribut|written by|\w@\w+\.|(?-i:\bby @?[A-Z]| @[a-z])")
_ABOUT_PEOPLE = re.compile(r"(?i)change|history|release|author|maintainer|contribut|governance|notice|licen[cs]e")
_PART = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_COMMENT = re.compile(r"(?<=# )[\w ,.']{12,}$|(?<=// )[\w ,.']{12,}$", re.MULTILINE)
_STRING = re.compile(r"""(?<=[ (\[=]["'])[\w ]{3,}(?=["'])""")


@dataclass
class Code:
    pieces: list[str]
    projects: Counter[str]  # for each word in lower case, how many projects use it


def read_code(folder: Path) -> Code:
    """A sample of each project, which is a subfolder, without the passages that credit somebody."""
    code = Code([], Counter())
    for project in sorted(folder.iterdir()):
        rng, pieces = Random(project.name), []
        paths = sorted(path for path in project.rglob("*.*") if path.suffix in SUFFIXES)
        rng.shuffle(paths)
        for path in paths:
            if len(pieces) < PIECES_OF_A_PROJECT and path.is_file() and not _ABOUT_PEOPLE.search(path.name):
                usable = list(_pieces(path))
                pieces += rng.sample(usable, min(len(usable), PIECES_OF_A_FILE))
        code.pieces += pieces
        code.projects.update(sorted({part.lower() for part in _PART.findall("\n".join(pieces))}))
    return code


def _pieces(path: Path) -> Iterator[str]:
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines(keepends=True)[:2000]
    pieces = ("".join(lines[at : at + LINES]) for at in range(0, len(lines), LINES))
    return (piece for piece in pieces if 100 < len(piece) < 2500 and not _CREDITS.search(piece))


def with_people(
    rng: Random, piece: str, name: Callable[[], str], sentence: Callable[[], Labelled]
) -> Iterator[Labelled]:
    """Puts a person into a comment and a string of the piece, so that the tagger does not learn to skip code."""
    for pattern in (_COMMENT, _STRING):
        if places := list(pattern.finditer(piece)):
            start, end = rng.choice(places).span()
            before, after = piece[:start][-40:], piece[end:][:40]
            inner = sentence()
            if pattern is _STRING and rng.random() < 0.5:
                inner = Labelled(whole := name(), ((0, len(whole)),))
            yield Labelled.unread(before) + inner + Labelled.unread(after)
