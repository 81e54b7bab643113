"""Matchers that only one language or its countries have: `phones.py`, `ids.py`, `banks.py` and `addresses.py` there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from spansieve.detect.languages import load
from spansieve.detect.rule import Matcher, TextRange, per_language


@dataclass(frozen=True)
class Local:
    shapes: tuple[Matcher, ...] = ()
    cued: tuple[Matcher, ...] = ()
    unsure: tuple[Matcher, ...] = ()  # shapes so plain that any cue knows their type better
    is_loose: bool = False  # its shapes fit other languages' values too, so theirs rank first
    without_city: Callable[[str], list[TextRange]] | None = None


@cache
def _ranked(topic: str) -> dict[str, Local]:
    return dict(sorted(load(topic, Local).items(), key=lambda each: each[1].is_loose))


def shapes(topic: str) -> tuple[Matcher, ...]:
    return per_language(_ranked(topic), lambda own: own.shapes)


def cued(topic: str) -> tuple[Matcher, ...]:
    return per_language(_ranked(topic), lambda own: own.cued)


def unsure(topic: str) -> tuple[Matcher, ...]:
    return per_language(_ranked(topic), lambda own: own.unsure)


def without_city(address: str) -> list[TextRange]:
    """The street and postcode of a value that is known to be an address, if all the rest is the names of places."""
    return [span for own in _ranked("addresses").values() if own.without_city for span in own.without_city(address)]
