"""Loads the matchers that are specific to a language, from its `phones.py`, `ids.py`, `banks.py` and `addresses.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from spansieve.detect.languages import load
from spansieve.detect.rule import Matcher, TextRange, per_language


@dataclass(frozen=True)
class Local:
    shapes: tuple[Matcher, ...] = ()
    with_context: tuple[Matcher, ...] = ()
    weak_shapes: tuple[Matcher, ...] = ()  # shapes so generic that a match with a context word outranks them
    is_loose: bool = False  # True if its shapes also fit other languages' values, so that those languages rank first
    without_city: Callable[[str], list[TextRange]] | None = None


@cache
def _ranked(topic: str) -> dict[str, Local]:
    return dict(sorted(load(topic, Local).items(), key=lambda each: each[1].is_loose))


def shapes(topic: str) -> tuple[Matcher, ...]:
    return per_language(_ranked(topic), lambda own: own.shapes)


def with_context(topic: str) -> tuple[Matcher, ...]:
    return per_language(_ranked(topic), lambda own: own.with_context)


def weak_shapes(topic: str) -> tuple[Matcher, ...]:
    return per_language(_ranked(topic), lambda own: own.weak_shapes)


def without_city(address: str) -> list[TextRange]:
    """The street and postcode of a known address, provided that the rest of it is only place names."""
    return [each for own in _ranked("addresses").values() if own.without_city for each in own.without_city(address)]
