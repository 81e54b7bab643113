"""Loads the YAML files in `rules/` and in each language's folder. docs/guides/add-a-rule.md describes their syntax."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from spansieve_model.escapes import ESCAPED_QUOTES

# Replaces each character of a placeholder. No value contains it, and no label applies across it.
FILLER = "\x1a"
QUOTES = f"\"'`“”‘’{ESCAPED_QUOTES}"

_FOLDER = Path(__file__).parent
_REFERENCE = re.compile(r"\{([A-Za-z_]+)\}")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Match = re.Match[str]


class Regex:
    """A regex that is compiled on first use. Compiling all the patterns takes a second, and most traffic needs few.

    `\\b` and `\\w` have their ASCII meaning, so that a particle in another script ends a word."""

    match: Callable[..., Match | None]
    fullmatch: Callable[..., Match | None]
    search: Callable[..., Match | None]
    split: Callable[..., list[str]]
    findall: Callable[..., list[str]]
    finditer: Callable[..., Iterator[Match]]

    def __init__(self, source: str, file: "File | None" = None) -> None:
        self._source, self._file = source, file

    def __getattr__(self, name: str) -> object:
        if name not in Regex.__annotations__:
            raise AttributeError(name)
        return vars(self).setdefault(name, getattr(re.compile(expand(self._source, self._file), re.ASCII), name))


class File(NamedTuple):
    language: str  # empty for a file in `rules/`
    sections: dict[str, Any]

    def get(self, section: str, name: str) -> Any:
        return self.sections.get(section, {}).get(name)


@cache
def files() -> tuple[File, ...]:
    paths = [*sorted(_FOLDER.glob("rules/*.yaml")), *sorted(_FOLDER.glob("languages/*/*.yaml"))]
    loaded = ((path.parent.name, yaml.load(path.read_bytes(), _LOADER)) for path in paths)
    return tuple(File("" if folder == "rules" else folder, sections) for folder, sections in loaded)


def entries(section: str) -> Iterator[tuple[str, Any, File]]:
    """The id, the settings and the file of each entry of a section, such as `rules`."""
    return ((id, entry, file) for file in files() for id, entry in file.sections.get(section, {}).items())


def listed(text: str) -> list[str]:
    """The phrases of a word list. `{first,last}_name` gives `first name` and `last name`."""
    choices = (
        [part.split(",") if at % 2 else [part] for at, part in enumerate(_CHOICE.split(each))] for each in text.split()
    )
    return ["".join(parts).replace("_", " ").strip() for each in choices for parts in product(*each)]


@cache
def words(name: str, language: str | None = None) -> frozenset[str]:
    """A word list, of one language or of all."""
    lists = (file.get("words", name) for file in files() if language in (None, file.language))
    return frozenset(word for each in lists if each for word in listed(each))


def any_of(phrases: Iterable[str]) -> str:
    """A regex group, longest first. Accented letters are written in both cases, since `(?i)` folds only ASCII."""
    ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + ("|".join("".join(map(either_case, phrase)) for phrase in ordered) or "(?!)") + ")"


def either_case(character: str) -> str:
    if character.isascii() or len(character.upper()) > 1 or character.lower() == character.upper():
        return re.escape(character)
    return f"(?:{character.lower()}|{character.upper()})"


def expand(source: str, file: File | None = None) -> str:
    """The pattern with each `{name}` replaced. Line breaks, and the indentation after them, are only layout."""
    return _REFERENCE.sub(lambda match: _referenced(match[1], file), re.sub(r"\n *", "", source))


def _referenced(name: str, own: File | None) -> str:
    if name.islower():
        return _of_all_languages(name)
    if name in ("FILLER", "QUOTES"):
        return FILLER if name == "FILLER" else QUOTES
    for file in (*([own] if own else []), *(each for each in files() if not each.language)):
        if source := file.get("patterns", name):
            return expand(source, file)
        if text := file.get("words", name):
            return any_of(listed(text))
    raise KeyError(f"no pattern or word list is called {name}")


@cache
def _of_all_languages(name: str) -> str:
    forms = [expand(source, file) for file in files() if (source := file.get("patterns", name))]
    if not (forms or words(name)):
        raise KeyError(f"no pattern or word list is called {name}")
    return f"(?:{'|'.join(forms + [any_of(words(name))] * bool(words(name)))})"
