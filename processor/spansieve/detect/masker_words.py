"""The words that stop the masker from masking an ordinary word or the assistant's name throughout a span."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Script:
    """How names are written in a script without capitals, where particles follow a name with no space."""

    word: re.Pattern[str]
    given_name: re.Pattern[str]  # matches a full name; the group is the part that a person is called by
    after_given_name: re.Pattern[str]  # titles, and the particles used for people
    after_short_value: re.Pattern[str]  # the same, plus any other particle or the end of the word
    is_spaced: bool = True  # whether a space comes before a name


@dataclass(frozen=True)
class PropagationWords:
    """The type that each language's `propagation.py` fills in. Lists are space-separated."""

    stand_ins: str  # dummy values that programs put in personal fields, such as "unknown"
    titles: str = ""  # parts of a name that identify nobody, such as "dr" or "von"
    ordinary_names: str = ""  # names that are everyday words too
    months: str = ""  # the ordinary names that are months
    before_a_month: str = ""  # patterns for the text before a month in a date
    abbreviations: str = ""  # words whose full stop does not end a sentence
    script: Script | None = None


@dataclass(frozen=True)
class Introductions:
    """Filled in by a language's `assistant.py`: patterns for how a system prompt names the assistant (group `name`)."""

    forms: tuple[str, ...]
