"""Plain texts, saved as lines of {"text": ...}, with or without labels."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from spansieve.config.errors import Failure
from spansieve.config.sidecar import MIB
from spansieve.tools.importers.files import name_of, open_input

_LONGEST_LINE = 64 * MIB
_MOST_LABELS = 10_000  # per text, since the whole text is searched for each value
_IN_A_WORD = re.compile("[A-Za-z]{2}|[0-9]{2}")
T = TypeVar("T")


class Label(NamedTuple):
    type: str
    places: list[tuple[int, int]]


class Labelled(NamedTuple):
    line: int
    text: str
    labels: list[Label]


def read_texts(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each text with its line number."""
    return _read(path, '{"text": "..."}', lambda number, row: (number, row["text"]))


def read_labelled(path: Path) -> Iterator[Labelled]:
    form = '{"text": "...", "values": [{"value": "...", "type": "..."}]}'
    return _read(path, form, lambda number, row: Labelled(number, row["text"], list(_labels(row))))


def _read(path: Path, form: str, convert: Callable[[int, dict[str, Any]], T]) -> Iterator[T]:
    """Split at line feeds only, since a JSON string may contain U+2028. Blank lines are skipped."""
    name = name_of(path)
    with open_input(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE + 1), b""), 1):
            try:
                if (row := _row_of(line)) is not None:
                    yield convert(number, row)
            except LookupError as error:
                raise Failure(f"{name}, line {number}: {error}") from None
            except ValueError as error:
                raise Failure(f"{name}, line {number}: {error}; each line must be like {form}") from None


def _row_of(line: bytes) -> dict[str, Any] | None:
    if len(line) > _LONGEST_LINE:
        raise ValueError(f"it is longer than {_LONGEST_LINE // MIB} MB")
    try:
        source = line.decode("utf-8-sig")
        if not source.strip():
            return None
        row = json.loads(source)
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8") from None
    except (ValueError, RecursionError):
        raise ValueError("it is not one whole JSON value") from None
    if not isinstance(row, dict) or not isinstance(row.get("text"), str):
        raise ValueError("it has no string under `text`")
    return row


def _labels(row: dict[str, Any]) -> Iterator[Label]:
    """Error messages never quote a value. A text with nothing personal needs an empty list."""
    text, lists = row["text"], {name: row[name] for name in ("values", "spans") if row.get(name) is not None}
    if not lists or not all(isinstance(each, list) for each in lists.values()):
        raise ValueError("it has no list under `values` or `spans`")
    for name, labels in lists.items():
        if len(labels) > _MOST_LABELS:
            raise LookupError(f"it has more than {_MOST_LABELS:,} labels; split the text")
        for number, label in enumerate(labels, 1):
            which = f"item {number} of `{name}`"
            match name, label:
                case "values", {"value": str() | int() as value, "type": str(type)} if type.strip():
                    if not (places := _places(text, str(value).strip())):
                        raise LookupError(f"{which} is not in its text; copy it exactly, letter case included")
                case "spans", {"start": int(start), "end": int(end), "type": str(type)} if type.strip():
                    if not 0 <= start < end <= len(text):
                        raise LookupError(f"{which} is not in its text, which has {len(text):,} code points")
                    places = [(start, end)]
                case _:
                    raise ValueError(
                        f"{which} needs `type` and {'`value`' if name == 'values' else '`start` and `end`'}"
                    )
            yield Label(type.strip().upper(), places)


def _places(text: str, value: str) -> list[tuple[int, int]]:
    """The ranges where the value occurs. "Ann" inside "Annual" counts only if "Ann" occurs nowhere else."""
    places = [match.span() for match in re.finditer(re.escape(value), text)] if value else []
    return [each for each in places if not any(at and _IN_A_WORD.match(text, at - 1) for at in each)] or places
