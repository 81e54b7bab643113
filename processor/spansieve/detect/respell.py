"""Rewrites numbers that are given digit by digit, so that the rules can read them like any other number."""

from collections.abc import Iterator

from spansieve.detect import data
from spansieve.detect.data import Regex
from spansieve.detect.finding import PHONE_NUMBER, Candidate, Evidence, Rule
from spansieve_model.escapes import Change, Decoded, Offsets, apply_changes

SAID_NUMBER = Rule("said_number", 73)
_LONG_NUMBER = Regex(r"\d{7,}")
PREFILTER = data.expand("{SAID_START}")
_VALUES = {word: value for value, entry, _ in data.entries("digits") for word in data.listed(entry)}
_SAID = Regex("{SAID}")
_PART = Regex(r"(?i)(?:({repeated_digits}) )?(\d|{spaced_digits}|{joined_digits})|\b([A-Z]) ")
_TIMES = {word: times for times, entry, _ in data.entries("repeats") for word in data.listed(entry)}


def respell(text: str) -> Decoded:
    """`8841` for "8 8 4 1" or "double eight four one"."""
    changes = list(_changes(text))
    return Decoded(apply_changes(text, changes), [Offsets(changes)]) if changes else Decoded(text)


def long_numbers(text: str, respelled: Decoded) -> Iterator[Candidate]:
    """People spell out a long number in words only to dictate it, and most often it is a phone's."""
    for number in _LONG_NUMBER.finditer(respelled.text):
        if not text[slice(*respelled.original(*number.span()))][-1].isdigit():
            yield Candidate(*number.span(), PHONE_NUMBER, Evidence.WEAK, SAID_NUMBER)


def _changes(text: str) -> Iterator[Change]:
    for match in _SAID.finditer(text):
        parts = (part.groups("") for part in _PART.finditer(match[0]))
        digits = "".join(
            letter or str(_VALUES.get(one.lower(), one)) * int(_TIMES.get(times.lower(), 1))
            for times, one, letter in parts
        )
        if len(digits) <= 4 or digits not in "01234567890":  # someone counting
            yield *match.span(), digits
