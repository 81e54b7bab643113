"""What a language tells the masker, so that an ordinary word or the assistant's name does not vanish from a span."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Script:
    """One without capitals, in which particles follow a name with no space."""

    word: re.Pattern[str]
    given_name: re.Pattern[str]  # matches a full name; the group is the part that a person is called by
    after_given_name: re.Pattern[str]  # titles, and the particles used for people
    after_short_value: re.Pattern[str]  # the same, any other particle, or nothing
    is_spaced: bool = True  # whether a space comes before a name


@dataclass(frozen=True)
class PropagationWords:
    """Lists are words set apart by spaces."""

    stand_ins: str  # what programs put in a personal field when they have nothing personal to put there
    titles: str = ""  # parts of a name that are nobody's name
    ordinary_names: str = ""  # names that are everyday words too
    months: str = ""  # those of them that are months
    before_a_month: str = ""  # patterns
    abbreviations: str = ""  # their full stop ends no sentence
    script: Script | None = None


@dataclass(frozen=True)
class Introductions:
    """What a language's `assistant.py` holds: patterns for how a system prompt gives the assistant its `name`."""

    forms: tuple[str, ...]
